"""Moment matching for batches that are too small to have moments of their own."""

import torch
from torch import Tensor, nn

_REAL_REMEMBERED = 500
"""Pictures."""
_GAP_KEPT = 0.96
"""The share of the running gap that outlasts one more picture."""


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
        self.count.index_add_(0, combinations, self.count.new_ones(len(real)))
        news = (real - self.real[combinations]) / self.count[combinations, None].clamp(max=_REAL_REMEMBERED)
        self.real.index_add_(0, combinations, news)
        # The pictures of one group together move its gap as far as they would in turn.
        together = (groups[:, None] == groups).sum(1, keepdim=True)
        errors = made.detach() - self.real[combinations] - self.gap[groups]
        self.gap.index_add_(0, groups, errors * (1 - _GAP_KEPT**together) / together)
        return self.gap[groups] + (made - made.detach())
