"""A loss that asks each patch of a picture to be more like a near patch of a real painting.

It does not fight back as a discriminator does, so it gives clean washes where the discriminator alone gives a pattern.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_KEPT = 12_000
_ASKED = 512
_PRICE_RISE = 0.01


class NearestPatchLoss(nn.Module):
    bank: Tensor
    prices: Tensor

    def __init__(self, real: Tensor) -> None:
        """`real` is (patches, channels): one stage of frozen features of many real paintings."""
        super().__init__()
        self.register_buffer("bank", _some_patches(real, _KEPT), persistent=False)
        self.register_buffer("prices", torch.zeros(_KEPT))

    def forward(self, made: Tensor) -> Tensor:
        patches = _some_patches(made, _ASKED)
        nearest = (patches.detach() @ self.bank.T - self.prices).argmax(1)
        # A patch grows dearer each time it is chosen, or a few bland ones would serve for everything.
        self.prices.mul_(0.998).index_add_(0, nearest, self.prices.new_full((_ASKED,), _PRICE_RISE))
        return 1 - (patches * self.bank[nearest]).sum(1).mean()


def _some_patches(patches: Tensor, count: int) -> Tensor:
    return F.normalize(patches[torch.randint(len(patches), (count,), device=patches.device)].float(), dim=1)
