"""A teacher that asks each patch of a picture to be more like the nearest patch of a real painting.

It does not fight back as a critic does, so it gives clean washes where the critic alone gives a pattern.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_KEPT = 24_000
_ASKED = 400


class PatchTeacher(nn.Module):
    bank: Tensor

    def __init__(self, real: Tensor) -> None:
        """`real` is one stage of frozen features of many real paintings."""
        super().__init__()
        self.register_buffer("bank", _some_patches(real, _KEPT))

    def forward(self, made: Tensor) -> Tensor:
        patches = _some_patches(made, _ASKED)
        nearest = self.bank[(patches.detach() @ self.bank.T).argmax(1)]
        return 1 - (patches * nearest).sum(1).mean()


def _some_patches(stage: Tensor, count: int) -> Tensor:
    """Unit vectors at evenly spread positions."""
    patches = stage.permute(0, 2, 3, 1).flatten(0, 2)
    return F.normalize(patches[torch.linspace(0, len(patches) - 1, min(count, len(patches))).long()], dim=1)
