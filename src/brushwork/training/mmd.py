"""Maximum mean discrepancy: each picture should be like the real works, and unlike the last few that were made."""

import torch
from torch import Tensor, nn

_REMEMBERED = 48
"""Made pictures for each group."""
_MEASURED = 200


class MMDLoss(nn.Module):
    """Its gradient is that of the maximum mean discrepancy, with recent pictures standing in for a large batch.

    Matching averages alone lets every picture take on the same mannerism.
    """

    real: Tensor
    groups: Tensor
    recent: Tensor
    recent_groups: Tensor

    def __init__(self, real: Tensor, groups: Tensor) -> None:
        """`real` has a row of features for each real picture, and `groups` says whose it is."""
        super().__init__()
        self.register_buffer("real", real.contiguous())
        self.register_buffer("groups", groups)
        self.register_buffer("recent", real[:0].clone())
        self.register_buffer("recent_groups", groups[:0].clone())
        self.width = float(torch.pdist(real[:_MEASURED]).square().median()) + 1e-6
        self.remembered = _REMEMBERED * len(groups.unique())

    def forward(self, made: Tensor, groups: Tensor) -> Tensor:
        kept = max(self.remembered, len(made))
        self.recent = torch.cat([made.detach(), self.recent])[:kept]
        self.recent_groups = torch.cat([groups, self.recent_groups])[:kept]
        to_recent = self._likeness(made, self.recent, groups[:, None] == self.recent_groups)
        return (to_recent - self._likeness(made, self.real, groups[:, None] == self.groups)).mean()

    def _likeness(self, made: Tensor, others: Tensor, akin: Tensor) -> Tensor:
        """Of each made picture, on average, to the others of its group."""
        with torch.autocast(made.device.type, enabled=False):
            distances = made.square().sum(1, keepdim=True) - 2 * made @ others.T + others.square().sum(1)
        return (torch.exp(-distances / self.width) * akin).sum(1) / akin.sum(1)
