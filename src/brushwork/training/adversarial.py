"""The hinge loss of a GAN. A discriminator may give several maps of scores, one for each scale or stage."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def discriminator_hinge(real: Sequence[Tensor], made: Sequence[Tensor]) -> Tensor:
    losses = [F.relu(1 - one).mean() + F.relu(1 + other).mean() for one, other in zip(real, made, strict=True)]
    return torch.stack(losses).mean()


def generator_hinge(made: Sequence[Tensor]) -> Tensor:
    return -torch.stack([scores.mean() for scores in made]).mean()


@contextmanager
def frozen(discriminator: nn.Module) -> Iterator[None]:
    """Saves working out the discriminator's gradients, which a generator's update would not use."""
    discriminator.requires_grad_(False)
    yield
    discriminator.requires_grad_(True)
