"""Moment matching for batches that are too small to have moments of their own."""

import torch
from torch import Tensor, nn


class RunningMeanError(nn.Module):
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
