"""Losses that hold a picture to its underdrawing. Alone, the discriminator stipples washes and pales contours."""

import torch
from torch import Tensor
from torch.nn import functional as F

from brushwork.training.ink.networks import PLAIN, flatten_guide
from brushwork.training.strokes import stroke_loss
from brushwork.training.tolgan.layers import mask_of

_WEIGHTS = {"drawing": 0.8, "forms": 0.6, "calm": 100.0, "strokes": 55.0, "fibres": 60.0, "grain": 0.6}


def guide_losses(ink: Tensor, guide: Tensor, labels: Tensor) -> dict[str, Tensor]:
    drawn, line = flatten_guide(guide), guide[:, :1]
    change, plain = ink - drawn, F.interpolate(mask_of(labels, PLAIN), scale_factor=2)
    broad = [F.avg_pool2d(change * (1 + 3 * plain), side).abs().mean() for side in (2, 8, 16)]
    unlined = (0.2 + 0.8 * plain) * (_blurred(line, 5) < 0.01)
    losses = {
        "drawing": torch.stack(broad).sum(),
        "forms": stroke_loss(F.avg_pool2d(ink, 2), F.avg_pool2d(drawn, 2)),
        "calm": (unlined * (change - _blurred(change, 21))).abs().mean(),
        "strokes": (F.relu(-change) * (2.5 * line - 0.5).clamp(0, 1)).mean(),
        "fibres": along_forms(change, drawn).mean(),
        "grain": ink.diff(4, 2).abs().mean() + ink.diff(4, 3).abs().mean(),
    }
    return {name: _WEIGHTS[name] * loss for name, loss in losses.items()}


def along_forms(change: Tensor, drawn: Tensor) -> Tensor:
    """How much `change` varies along the strokes of `drawn`. A dry brush leaves tracks, which do not; stipple does."""
    (x, y), (across, down) = _slopes(drawn), _slopes(change)
    xx, xy, yy = (_blurred(product, 9) for product in (x * x, x * y, y * y))
    along = ((yy + 1e-6) * across**2 - 2 * xy * across * down + (xx + 1e-6) * down**2) / (xx + yy + 2e-6)
    return (F.relu(along) + 1e-5).sqrt()


def _slopes(plane: Tensor) -> tuple[Tensor, Tensor]:
    across, down = plane.diff(1, 3), plane.diff(1, 2)
    return (across[:, :, 1:] + across[:, :, :-1]) / 2, (down[..., 1:] + down[..., :-1]) / 2


def _blurred(plane: Tensor, side: int) -> Tensor:
    return F.avg_pool2d(F.avg_pool2d(plane, (1, side), 1, (0, side // 2)), (side, 1), 1, (side // 2, 0))
