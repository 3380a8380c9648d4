"""The two discriminators. The one for paintings also names their attributes."""

from itertools import pairwise
from typing import NamedTuple

from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm


class Verdict(NamedTuple):
    scores: Tensor
    """How real each patch looks."""
    logits: Tensor
    """(batch, attribute values)."""


def patch_critic(width: int, outputs: int, depth: int) -> nn.Module:
    """A PatchGAN on pixels."""
    layers: list[nn.Module] = []
    for inputs, channels in pairwise([3, *(width * 2**level for level in range(depth))]):
        layers += [spectral_norm(nn.Conv2d(inputs, channels, 4, 2, 1)), nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers, spectral_norm(nn.Conv2d(channels, outputs, 3, padding=1)))


class PaintingCritic(nn.Module):
    """A PatchGAN that also names a painting's attributes."""

    def __init__(self, width: int, depth: int, values: int) -> None:
        super().__init__()
        self.heads = nn.Sequential(patch_critic(width, 1 + values, depth))  # checkpoints name its weights so

    def forward(self, pictures: Tensor) -> Verdict:
        scores, named = self.heads(pictures * 4 - 2).tensor_split([1], 1)
        return Verdict(scores, named.mean((2, 3)) * 4)  # spectral norm keeps outputs too small for a sure answer
