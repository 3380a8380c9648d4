"""The discriminators: D_x for photos is a plain PatchGAN, and D_y for paintings also names their attributes."""

from itertools import pairwise
from typing import NamedTuple

from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm


class Prediction(NamedTuple):
    scores: Tensor
    """How real each patch looks."""
    logits: Tensor
    """(batch, attribute values)."""


def patch_gan(width: int, outputs: int, depth: int) -> nn.Module:
    """A PatchGAN on pixels."""
    layers: list[nn.Module] = []
    for inputs, channels in pairwise([3, *(width * 2**level for level in range(depth))]):
        layers += [spectral_norm(nn.Conv2d(inputs, channels, 4, 2, 1)), nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers, spectral_norm(nn.Conv2d(channels, outputs, 3, padding=1)))


class PaintingDiscriminator(nn.Module):
    """A PatchGAN that also names a painting's attributes."""

    def __init__(self, width: int, depth: int, values: int) -> None:
        super().__init__()
        self.layers = patch_gan(width, 1 + values, depth)

    def forward(self, pictures: Tensor) -> Prediction:
        scores, named = self.layers(pictures * 4 - 2).tensor_split([1], 1)
        return Prediction(scores, named.mean((2, 3)) * 4)  # spectral norm keeps outputs too small for a sure answer
