"""Losses that pull a painting toward its attributes, and those that hold it to its photo."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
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


class RunningGap(nn.Module):
    """How far the average of a statistic over recent paintings is from its average over real ones.

    Matching each picture to a real one would give every sky the texture of a field. Matching averages
    leaves each free to follow its subject, and works with a batch too small to have an average of its own.
    """

    real: Tensor
    count: Tensor
    gap: Tensor

    def __init__(self, size: int, combinations: int, groups: int) -> None:
        super().__init__()
        self.register_buffer("real", torch.zeros(combinations, size))
        self.register_buffer("count", torch.zeros(combinations))
        self.register_buffer("gap", torch.zeros(groups, size))

    def forward(self, made: Tensor, real: Tensor, combinations: Tensor, groups: Tensor) -> Tensor:
        """The gap of each picture's group. Its value is the running one, and its gradient that of `made`."""
        for one, other, combination, group in zip(made.detach(), real, combinations, groups, strict=True):
            self.count[combination] += 1
            self.real[combination] += (other - self.real[combination]) / self.count[combination].clamp(max=500)
            self.gap[group] += 0.04 * (one - self.real[combination] - self.gap[group])
        return self.gap[groups] + (made - made.detach())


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


def stroke_loss(made: Tensor, start: Tensor) -> Tensor:
    """How much of the planned strokes has been wiped away, or drowned in other marks.

    Most real paintings are calmer than the ones that people know a painter by, so the critic alone would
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


def grain_loss(made: Tensor, start: Tensor) -> Tensor:
    """How much the generator alternates from pixel to pixel. Enlarged, that shows as ringing."""
    change = made - start
    return (change.diff(4, 2).abs().mean() + change.diff(4, 3).abs().mean()) / 16


def _marks(pictures: Tensor) -> Tensor:
    return pictures - F.interpolate(F.avg_pool2d(pictures, 4), scale_factor=4, mode="bilinear")


def _opponent(pictures: Tensor) -> Tensor:
    return F.conv2d(pictures, pictures.new_tensor(TO_OPPONENT)[..., None, None]).float()
