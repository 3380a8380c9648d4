"""Losses that pull a painting toward its attributes, and those that hold it to its photo."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from brushwork.painters.oil.subject import TO_OPPONENT


def attribute_loss(logits: Tensor, attributes: Tensor, sizes: Sequence[int]) -> Tensor:
    """Cross-entropy of each attribute, added up. `logits` may have a leading dimension of heads."""
    logs = torch.cat([part.log_softmax(-1) for part in logits.split(list(sizes), -1)], -1)
    return -(logs * attributes).sum(-1).mean()


def gram(stage: Tensor) -> Tensor:
    """(batch, channels * channels), averaged over positions."""
    flat = stage.flatten(2)
    return (flat @ flat.transpose(1, 2)).flatten(1) / flat.shape[2]


def colour_losses(made: Tensor, start: Tensor) -> tuple[Tensor, Tensor]:
    """How far broad areas have turned in hue or changed in saturation, and how far they have moved in tone."""
    ours, theirs = (_opponent(F.avg_pool2d(pictures, 4)) for pictures in (made, start))
    chroma = (theirs[:, 1:].square().sum(1) + 1e-4).sqrt()
    along = (ours[:, 1:] * theirs[:, 1:]).sum(1) / chroma
    across = (ours[:, 1] * theirs[:, 2] - ours[:, 2] * theirs[:, 1]) / chroma
    hue = F.relu(across.abs() - 0.018) + F.relu(0.85 * chroma - 0.018 - along)
    hue = hue + F.relu(along - 1.3 * chroma - 0.025)
    hue = hue + 25 * hue.square()  # or it would pay to put all the change into a few garish spots
    return hue.mean(), F.relu((ours[:, 0] - theirs[:, 0]).abs() - 0.04).mean()


def grain_loss(made: Tensor, start: Tensor) -> Tensor:
    """How much the generator alternates from pixel to pixel. Enlarged, that shows as ringing."""
    change = made - start
    return (change.diff(4, 2).abs().mean() + change.diff(4, 3).abs().mean()) / 16


def _opponent(pictures: Tensor) -> Tensor:
    return F.conv2d(pictures, pictures.new_tensor(TO_OPPONENT)[..., None, None]).float()
