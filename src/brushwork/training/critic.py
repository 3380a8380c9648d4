"""A critic made of small heads on a frozen ImageNet network, and the losses that go with it."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.parametrizations import spectral_norm

from brushwork.training.backbones import RESNET, fold_norms, normalised, pretrained


class FrozenFeatures(nn.Module):
    """Pictures (batch, 1 or 3, height, width) in [0, 1] to one feature map per stage."""

    def __init__(self, name: str = RESNET, stages: Sequence[int] = (1, 2, 3)) -> None:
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
        return self.network(normalised(pictures).contiguous(memory_format=torch.channels_last))


class _Standardiser(nn.Module):
    scale: Tensor
    shift: Tensor

    def __init__(self, stage: Tensor) -> None:
        super().__init__()
        deviation, mean = torch.std_mean(stage, (0, 2, 3), keepdim=True)
        scale = 1 / (deviation + 0.2 * deviation.mean())  # nearly dead channels must not be blown up
        self.register_buffer("scale", scale)
        self.register_buffer("shift", -mean * scale)

    def forward(self, stage: Tensor) -> Tensor:
        return torch.addcmul(self.shift, stage, self.scale)


def critic_head(channels: int, outputs: int = 1, width: int = 64) -> nn.Module:
    """Scores each position of one stage's features."""
    return nn.Sequential(
        spectral_norm(nn.Conv2d(channels, width, 1)),
        nn.LeakyReLU(0.2),
        spectral_norm(nn.Conv2d(width, width, 3, padding=1)),
        nn.LeakyReLU(0.2),
        spectral_norm(nn.Conv2d(width, outputs, 1)),
    )


def critic_hinge(real: Sequence[Tensor], made: Sequence[Tensor]) -> Tensor:
    losses = [F.relu(1 - one).mean() + F.relu(1 + other).mean() for one, other in zip(real, made, strict=True)]
    return torch.stack(losses).mean()


def painter_hinge(made: Sequence[Tensor]) -> Tensor:
    return -torch.stack([scores.mean() for scores in made]).mean()


def moments(stage: Tensor) -> Tensor:
    """Each picture's channel means and deviations: (batch, 2 * channels)."""
    mean = stage.mean((2, 3))
    return torch.cat([mean, (stage.square().mean((2, 3)) - mean.square()).clamp(1e-5).sqrt()], 1)
