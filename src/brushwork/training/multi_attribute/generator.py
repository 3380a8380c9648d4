"""The generator (the paper's figure 2): convolutions down, AdaIN residual blocks, and upsampling with convolutions."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn

from brushwork.training.multi_attribute.layers import AttributeMLP, Modulation, Unit, convolution, doubled


@dataclass(frozen=True)
class Layout:
    widths: tuple[int, ...]
    """Each level is half the size of the one before."""
    blocks: int
    outer_kernel: int = 7
    up_kernel: int = 5
    normalised_throughout: bool = True
    """If not, layers outside the residual blocks are only scaled and shifted, which keeps the photo's light."""

    @property
    def multiple(self) -> int:
        return 2 ** (len(self.widths) - 1)


class AdaIN(Modulation):
    """Adaptive instance norm: each channel of the picture takes the mean and deviation that the attributes ask for."""

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        # Written out, because PyTorch's own norms are slow on a CPU in this memory layout.
        centred = features - features.mean((2, 3), keepdim=True)
        variance = (centred * centred).mean((2, 3), keepdim=True)
        scale, shift = self.scale_and_shift(style)
        return torch.addcmul(shift, centred, scale * (variance + 1e-5).rsqrt())


class ResidualBlock(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first, self.second = Unit(channels, channels, AdaIN), convolution(channels, channels, 3)
        self.norm = AdaIN(channels)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        return features + self.norm(self.second(self.first(features, style)), style)


class Generator(nn.Module):
    """G(x, c), from RGB in [0, 1] to the same. With no attributes it is the backward generator F."""

    def __init__(self, layout: Layout, attributes: int = 0) -> None:
        super().__init__()
        widths, norm = layout.widths, AdaIN if layout.normalised_throughout else Modulation
        self.mlp = AttributeMLP(attributes)
        self.stem = Unit(3, widths[0], norm, layout.outer_kernel)
        self.downs = nn.ModuleList(Unit(fine, coarse, norm, 4, 2) for fine, coarse in pairwise(widths))
        self.level = str(len(self.downs))
        self.blocks = nn.ModuleDict(
            {self.level: nn.ModuleList(ResidualBlock(widths[-1]) for _ in range(layout.blocks))}
        )
        self.ups = nn.ModuleList(Unit(coarse, fine, norm, layout.up_kernel) for fine, coarse in pairwise(widths))
        self.head = convolution(widths[0], 3, layout.outer_kernel)
        for block in self.modules():
            if isinstance(
                block, ResidualBlock
            ):  # blocks start weak, so that the photo gets through from the first step
                block.norm.affine.bias.data[: widths[-1]] = -0.9

    def forward(self, pictures: Tensor, attributes: Tensor | None = None) -> Tensor:
        style = self.mlp(pictures.new_zeros(1, 1) if attributes is None else attributes)
        return self.decoded(self.encoded(pictures, style), style)

    def encoded(self, pictures: Tensor, style: Tensor) -> Tensor:
        features = pictures * 2 - 1
        for layer in (self.stem, *self.downs):
            features = layer(features, style)
        return features

    def decoded(self, features: Tensor, style: Tensor) -> Tensor:
        for block in self.blocks[self.level].children():
            features = block(features, style)
        for up in reversed(self.ups):
            features = up(doubled(features), style)
        return (self.head(features).float().tanh() + 1) / 2
