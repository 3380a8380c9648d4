"""Frozen ImageNet features, and the pieces of critics and losses that both painters use."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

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


class RunningGap(nn.Module):
    """How far the average of a statistic over recent paintings is from its average over real ones.

    Matching each picture to a real one would give every sky the texture of a field. Matching averages
    leaves each free to follow its subject, and works with a batch too small to have an average of its own.
    """

    real: Tensor
    count: Tensor
    gap: Tensor

    def __init__(self, size: int, combinations: int, groups: int) -> None:
        super().__init__()
        self.register_buffer("real", torch.zeros(combinations, size))
        self.register_buffer("count", torch.zeros(combinations))
        self.register_buffer("gap", torch.zeros(groups, size))

    def forward(self, made: Tensor, real: Tensor, combinations: Tensor, groups: Tensor) -> Tensor:
        """The gap of each picture's group. Its value is the running one, and its gradient that of `made`."""
        for one, other, combination, group in zip(made.detach(), real, combinations, groups, strict=True):
            self.count[combination] += 1
            self.real[combination] += (other - self.real[combination]) / self.count[combination].clamp(max=500)
            self.gap[group] += 0.04 * (one - self.real[combination] - self.gap[group])
        return self.gap[groups] + (made - made.detach())


def critic_hinge(real: Sequence[Tensor], made: Sequence[Tensor]) -> Tensor:
    losses = [F.relu(1 - one).mean() + F.relu(1 + other).mean() for one, other in zip(real, made, strict=True)]
    return torch.stack(losses).mean()


def painter_hinge(made: Sequence[Tensor]) -> Tensor:
    return -torch.stack([scores.mean() for scores in made]).mean()


def moments(stage: Tensor) -> Tensor:
    """Each picture's channel means and deviations: (batch, 2 * channels)."""
    mean, power = (each.mean((2, 3), dtype=torch.float32) for each in (stage, stage.square()))
    return torch.cat([mean, (power - mean.square()).clamp(1e-2).sqrt()], 1)


@contextmanager
def held(critic: nn.Module) -> Iterator[None]:
    """Saves working out the critic's gradients, which a painter's update would not use."""
    critic.requires_grad_(False)
    yield
    critic.requires_grad_(True)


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
