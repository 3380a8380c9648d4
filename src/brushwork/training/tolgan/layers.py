"""The small parts that TOLGAN's networks are made of."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.maps.components import NETWORK_IDS, Component

LABELS = int(NETWORK_IDS)


def conv3x3(inputs: int, outputs: int, stride: int = 1) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 3, stride, 1)


def leaky(features: Tensor) -> Tensor:
    return F.leaky_relu(features, 0.2)


def stored_norm(channels: int) -> nn.Module:
    """Batch norm. It paints with stored statistics, so no part of a picture depends on parts far away."""
    return nn.BatchNorm2d(channels, affine=False, momentum=0.03)


def one_hot(labels: Tensor) -> Tensor:
    """(batch, 1, height, width) ids to one float plane per component."""
    return (labels.int() == torch.arange(LABELS, device=labels.device, dtype=torch.int32).view(1, -1, 1, 1)).float()


def mask_of(labels: Tensor, components: Iterable[Component]) -> Tensor:
    """1 where the ids are any of these components, and 0 elsewhere."""
    return torch.stack([labels == each.value for each in components]).any(0).float()
