"""Frozen ImageNet features, and the statistics that losses take of them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.backbones import fold_norms, normalised, pretrained


class FrozenFeatures(nn.Module):
    """Pictures (batch, 1 or 3, height, width) in [0, 1] to one feature map per stage."""

    def __init__(self, name: str, stages: Sequence[int]) -> None:
        super().__init__()
        network = pretrained(name, features_only=True, out_indices=tuple(stages))
        self.channels: list[int] = network.feature_info.channels()  # type: ignore[union-attr,operator]
        fold_norms(network)
        self.network = network.to(memory_format=torch.channels_last)
        self.standardisers = nn.ModuleList(nn.Identity() for _ in stages)

    @torch.no_grad()
    def calibrate(self, pictures: Tensor) -> None:
        """From now on, each channel has zero mean and about unit variance on pictures like these."""
        self.standardisers = nn.ModuleList(_Standardiser(stage) for stage in self._raw(pictures))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        return [scale(stage) for scale, stage in zip(self.standardisers, self._raw(pictures), strict=True)]

    def _raw(self, pictures: Tensor) -> list[Tensor]:
        return self.network(normalised(pictures, self.network).contiguous(memory_format=torch.channels_last))


class _Standardiser(nn.Module):
    scale: Tensor
    shift: Tensor

    def __init__(self, stage: Tensor) -> None:
        super().__init__()
        deviation, mean = torch.std_mean(stage.float(), (0, 2, 3), keepdim=True)
        scale = 1 / (deviation + 0.2 * deviation.mean())  # nearly dead channels must not be blown up
        self.register_buffer("scale", scale)
        self.register_buffer("shift", -mean * scale)

    def forward(self, stage: Tensor) -> Tensor:
        return torch.addcmul(self.shift.to(stage), stage, self.scale.to(stage))


def moments(stage: Tensor) -> Tensor:
    """Each picture's channel means and deviations: (batch, 2 * channels)."""
    mean, power = (each.mean((2, 3), dtype=torch.float32) for each in (stage, stage.square()))
    return torch.cat([mean, (power - mean.square()).clamp(1e-2).sqrt()], 1)


def gram(stage: Tensor) -> Tensor:
    """(batch, channels * channels), averaged over positions."""
    flat = stage.flatten(2)
    return (flat @ flat.transpose(1, 2)).flatten(1) / flat.shape[2]


def resized(pictures: Tensor, side: int) -> Tensor:
    return (
        pictures
        if pictures.shape[-1] == side
        else F.interpolate(pictures.float(), side, mode="bicubic", antialias=True)
    )


def middle(pictures: Tensor, share: float) -> Tensor:
    """The square at the middle of square pictures, with this share of their side."""
    margin, side = int(pictures.shape[-1] * (1 - share) / 2), pictures.shape[-1]
    return pictures[..., margin : side - margin, margin : side - margin]
