"""ChipGAN (He et al., 2018): CycleGAN with a brush stroke loss and an ink wash discriminator.

The paper finds strokes with HED. Here, Sobel edges at two scales stand in.
"""

from pathlib import Path

import torch
from baseline import least_squares
from cyclegan import CycleGAN
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.training.devices import constant
from brushwork.training.multi_attribute.discriminators import patch_gan
from brushwork.training.recipe import Batch, Step

STROKE_WEIGHT, WASH_WEIGHT = 10.0, 0.05


class ChipGAN(CycleGAN):
    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        self.trained["wash_discriminator"] = nn.ModuleList(patch_gan(32, 1, 3) for _ in self.artists)

    def optimisers(self) -> dict[str, Optimizer]:
        return super().optimisers() | {"wash_discriminator": self.adam("wash_discriminator")}

    def further_losses(self, made: Tensor, batch: Batch) -> Step:
        discriminator = self.of_artist("wash_discriminator", batch)
        ours, theirs = diffused(made), diffused(batch["real"])
        losses = {
            "real": least_squares(discriminator, theirs, 1),
            "made": least_squares(discriminator, ours.detach(), 0),
        }
        yield "wash_discriminator", losses
        return {
            "wash": WASH_WEIGHT * least_squares(discriminator, ours, 1),
            "strokes": STROKE_WEIGHT * balanced_cross_entropy(edge_logits(made), edge_logits(batch["start"]).sigmoid()),
        }


def diffused(pictures: Tensor) -> Tensor:
    """Eroded and blurred, as ink spreads in paper."""
    return F.avg_pool2d(F.avg_pool2d(-F.max_pool2d(-pictures, 5, 1, 2), 7, 1), 7, 1)


def edge_logits(pictures: Tensor) -> Tensor:
    sobel, grey = constant([[1, 0, -1], [2, 0, -2], [1, 0, -1]], pictures) / 4, pictures.mean(1, keepdim=True)
    slopes = (F.conv2d(each, torch.stack([sobel, sobel.T])[:, None]) for each in (grey, F.avg_pool2d(grey, 2)))
    return torch.cat([20 * (each.float().square().sum(1) + 1e-6).sqrt().flatten() - 3 for each in slopes])


def balanced_cross_entropy(logits: Tensor, edges: Tensor) -> Tensor:
    share = edges.mean()
    return share * F.binary_cross_entropy_with_logits(logits, edges, pos_weight=(1 - share) / share)
