"""Losses that hold a painting to the picture that it started from."""

from torch import Tensor
from torch.nn import functional as F

from brushwork.painters.oil.palette import TO_OPPONENT
from brushwork.training.devices import constant


def colour_losses(made: Tensor, start: Tensor) -> dict[str, Tensor]:
    """How far broad areas have turned in hue or changed in saturation, and how far they have moved in tone."""
    ours, theirs = (_opponent(F.avg_pool2d(pictures, 4)) for pictures in (made, start))
    chroma = (theirs[:, 1:].square().sum(1) + 1e-4).sqrt()
    along = (ours[:, 1:] * theirs[:, 1:]).sum(1) / chroma
    across = (ours[:, 1] * theirs[:, 2] - ours[:, 2] * theirs[:, 1]) / chroma
    hue = F.relu(across.abs() - 0.018) + F.relu(0.85 * chroma - 0.018 - along)
    hue = hue + F.relu(along - 1.3 * chroma - 0.025)
    hue = hue + 25 * hue.square()  # or it would pay to put all the change into a few garish spots
    return {"hue": hue.mean(), "tone": F.relu((ours[:, 0] - theirs[:, 0]).abs() - 0.04).mean()}


def grain_loss(made: Tensor, start: Tensor) -> Tensor:
    """How much the generator alternates from pixel to pixel. Enlarged, that shows as ringing."""
    change = made - start
    return (change.diff(4, 2).abs().mean() + change.diff(4, 3).abs().mean()) / 16


def _opponent(pictures: Tensor) -> Tensor:
    return F.conv2d(pictures, constant(TO_OPPONENT.tolist(), pictures)[..., None, None]).float()
