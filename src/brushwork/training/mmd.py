"""Maximum mean discrepancy: each picture should be like the real works, and unlike the last few that were made."""

from collections import defaultdict, deque

import torch
from torch import Tensor, nn

_REMEMBERED = 48
_MEASURED = 200


class MMDLoss(nn.Module):
    """Its gradient is that of the maximum mean discrepancy, with recent pictures standing in for a large batch.

    Matching averages alone lets every picture take on the same mannerism.
    """

    real: Tensor
    groups: Tensor

    def __init__(self, real: Tensor, groups: Tensor) -> None:
        """`real` has a row of features for each real picture, and `groups` says whose it is."""
        super().__init__()
        self.register_buffer("real", real.contiguous())
        self.register_buffer("groups", groups)
        self.width = float(torch.pdist(real[:_MEASURED]).square().median()) + 1e-6
        self.recent: dict[int, deque[Tensor]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def forward(self, made: Tensor, groups: Tensor) -> Tensor:
        gaps = []
        for one, group in zip(made, groups.tolist(), strict=True):
            recent = self.recent[group]
            recent.append(one.detach())
            gaps.append(
                self._likeness(one, torch.stack(list(recent))) - self._likeness(one, self.real[self.groups == group])
            )
        return torch.stack(gaps).mean()

    def _likeness(self, one: Tensor, others: Tensor) -> Tensor:
        return torch.exp(-(others - one).square().sum(1) / self.width).mean()
