"""The loss that keeps planned strokes in the picture."""

import torch
from torch import Tensor
from torch.nn import functional as F


def stroke_loss(made: Tensor, start: Tensor) -> Tensor:
    """How much of the planned strokes has been wiped away, or drowned in other marks.

    Most real paintings are calmer than the ones that people know a painter by, so the discriminator alone would
    smooth every stroke away.
    """
    losses = []
    for scale in (1, 2):
        ours, theirs = (_marks(F.avg_pool2d(pictures.float(), scale)) for pictures in (made, start))
        # Shares, not amounts, so that a ripple in a calm sky costs more than the same ripple in foliage.
        shared, our_power, their_power = (
            F.avg_pool2d(product.sum(1, keepdim=True), 8) + 2e-5 for product in (ours * theirs, ours**2, theirs**2)
        )
        losses.append((F.relu(0.9 - shared / their_power) + 1 - shared * (our_power * their_power).rsqrt()).mean())
    return torch.stack(losses).sum()


def _marks(pictures: Tensor) -> Tensor:
    return pictures - F.interpolate(F.avg_pool2d(pictures, 4), scale_factor=4, mode="bilinear")
