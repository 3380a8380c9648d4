"""Linear probes on DINOv2's patches: too slow to ship, but from few labels they label photos for small networks."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.geometry import Extent
from brushwork.training.backbones import DINO, normalised, pretrained
from brushwork.training.devices import has_bf16

_SIDE, _PATCHES = 336, 24


class PatchFeatures:
    """From uint8 RGB pixels of any shape to (patches, channels)."""

    def __init__(self) -> None:
        self.backbone = pretrained(DINO, img_size=_SIDE)

    @torch.no_grad()
    def __call__(self, pixels: np.ndarray) -> Tensor:
        square = torch.from_numpy(cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC))
        scaled = normalised(square.permute(2, 0, 1)[None] / 255, self.backbone)
        with torch.autocast("cpu", enabled=has_bf16("cpu")):
            tokens = self.backbone.forward_features(scaled)  # type: ignore[operator]
        return tokens[0, self.backbone.num_prefix_tokens :].float()


def patch_means(planes: np.ndarray) -> Tensor:
    """From float32 (height, width, channels) to (patches, channels)."""
    return F.adaptive_avg_pool2d(torch.from_numpy(planes).permute(2, 0, 1), _PATCHES).flatten(1).T


def spread(scores: Tensor, extent: Extent) -> Tensor:
    """From (patches, channels) to (channels, height, width)."""
    return F.interpolate(scores.T.reshape(1, -1, _PATCHES, _PATCHES), extent[::-1], mode="bilinear")[0]


def fitted_probe(features: Tensor, targets: Tensor, loss: Callable[..., Tensor], steps: int = 1500) -> nn.Module:
    """A linear map from (patches, channels) to scores, fitted to lower `loss(scores, targets)`."""
    torch.manual_seed(0)
    head = nn.Linear(features.shape[1], targets.shape[1])
    optimiser = torch.optim.AdamW(head.parameters(), 3e-3, weight_decay=0.5)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        drawn = torch.randint(len(features), (2048,))
        optimiser.zero_grad()
        loss(head(features[drawn].float()), targets[drawn]).backward()
        optimiser.step()
        schedule.step()
    return head
