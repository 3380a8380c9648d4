"""The small parts that generators steered by attributes are made of."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_STYLE_WIDTH = 64


class AttributeMLP(nn.Sequential):
    """Unfolds the one-hot attributes c into a style, from which each layer takes its AdaIN parameters."""

    def __init__(self, values: int) -> None:
        first = nn.Linear(max(values, 1), _STYLE_WIDTH)
        nn.init.normal_(first.weight)  # few inputs are hot, so each must count
        super().__init__(first, nn.LeakyReLU(0.2), nn.Linear(_STYLE_WIDTH, _STYLE_WIDTH))


class Modulation(nn.Module):
    """Gives each channel the scale and shift that the style asks for."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.affine = nn.Linear(_STYLE_WIDTH, 2 * channels)
        nn.init.normal_(self.affine.weight, std=0.02)
        nn.init.zeros_(self.affine.bias)

    def scale_and_shift(self, style: Tensor) -> tuple[Tensor, Tensor]:
        scale, shift = self.affine(style)[..., None, None].chunk(2, 1)
        return 1 + scale, shift

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        scale, shift = self.scale_and_shift(style)
        return torch.addcmul(shift, features, scale)


class Unit(nn.Module):
    """A convolution, a modulation and a ReLU."""

    def __init__(self, inputs: int, outputs: int, norm: type[Modulation], kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolution, self.norm = convolution(inputs, outputs, kernel, stride), norm(outputs)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        return F.relu(self.norm(self.convolution(features), style))


def convolution(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Conv2d:
    # With zeros for padding, a network trained on small crops learns to draw from the border.
    padding = (kernel - 1) // 2
    return nn.Conv2d(inputs, outputs, kernel, stride, padding, padding_mode="replicate" if padding else "zeros")


def doubled(features: Tensor) -> Tensor:
    return F.interpolate(features, scale_factor=2, mode="bilinear")
