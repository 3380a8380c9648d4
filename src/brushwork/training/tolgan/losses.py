"""The paper's feature matching loss (section 3.2.3). Its hinge loss is in `training/adversarial.py`."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.features import FrozenFeatures

_STAGE_WEIGHTS = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1.0)
"""The paper gives no w_i. These are SPADE's."""


class FeatureMatchingLoss(nn.Module):
    """L_FM = sum_i w_i |VGG_i(y) - VGG_i(G(z))|^2, a perceptual loss. Both pictures are ink density."""

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.features = FrozenFeatures(backbone, range(len(_STAGE_WEIGHTS)))

    def forward(self, made: Tensor, real: Tensor) -> Tensor:
        terms = zip(_STAGE_WEIGHTS, self.features(1 - made), self.features(1 - real), strict=True)
        return torch.stack([weight * F.mse_loss(ours, theirs) for weight, ours, theirs in terms]).sum()
