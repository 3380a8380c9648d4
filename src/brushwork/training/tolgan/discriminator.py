"""The discriminator (the paper's section 3.2.2)."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import spectral_norm

from brushwork.training.tolgan.layers import LABELS, one_hot


class MultiScaleDiscriminator(nn.Module):
    """Two scales, four layers each, instance norm, and the map beside the picture."""

    def __init__(self, channels: int, widths: tuple[int, ...], scales: int = 2) -> None:
        super().__init__()
        self.scales = nn.ModuleList(self._one(channels + LABELS, widths) for _ in range(scales))

    @staticmethod
    def _one(inputs: int, widths: tuple[int, ...]) -> nn.Module:
        layers: list[nn.Module] = [nn.Conv2d(inputs, widths[0], 4, 2, 2), nn.LeakyReLU(0.2)]
        for wide, wider in pairwise(widths):
            conv = nn.Conv2d(wide, wider, 4, 1 if wider == widths[-1] else 2, 2, bias=False)
            layers += [spectral_norm(conv), nn.InstanceNorm2d(wider), nn.LeakyReLU(0.2)]
        return nn.Sequential(*layers, nn.Conv2d(widths[-1], 1, 4, 1, 2))

    def forward(self, ink: Tensor, labels: Tensor) -> list[Tensor]:
        pair = torch.cat([2 * ink - 1, F.interpolate(one_hot(labels), scale_factor=2)], 1)
        pair = pair.contiguous(memory_format=torch.channels_last)
        return [scale(F.avg_pool2d(pair, 2**index) if index else pair) for index, scale in enumerate(self.scales)]
