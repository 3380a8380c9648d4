"""The paper's losses, by its names for them. x is a photo, y a real painting, and c the attributes."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.training.adversarial import discriminator_hinge, frozen, generator_hinge
from brushwork.training.features import gram
from brushwork.training.recipe import Step


@dataclass(frozen=True, kw_only=True)
class Weights:
    """The defaults are the paper's."""

    forward_adversarial: float = 1.0
    backward_adversarial: float = 1.0
    regression: float = 1.0
    reconstruction: float = 10.0
    style: float = 1e-4


def attribute_regression_loss(logits: Tensor, attributes: Tensor, sizes: Sequence[int]) -> Tensor:
    """L_reg: the cross-entropy of each attribute, added up. `sizes` says how many values each has."""
    logs = torch.cat([part.log_softmax(-1) for part in logits.split(list(sizes), -1)], -1)
    return -(logs * attributes).sum(-1).mean()


def style_preserving_loss(made: Sequence[Tensor], real: Sequence[Tensor]) -> Tensor:
    """L_s: the L1 distance between the Gram matrices of two batches' VGG16 features."""
    distances = [(gram(ours) - gram(theirs)).abs().sum(1) for ours, theirs in zip(made, real, strict=True)]
    return torch.stack(distances).sum(0).mean()


def cycle_step(
    networks: nn.ModuleDict,
    weights: Weights,
    *,
    photo: Tensor,
    made: Tensor,
    recovered: Tensor,
    real: Tensor,
    attributes: Tensor,
    sizes: Sequence[int],
) -> Step:
    """Yields the update of D_y and D_x, and returns every loss of G and F but L_s.

    `made` is G(x, c) and `recovered` is F(G(x, c)).
    """
    of_paintings, of_photos = networks["painting_discriminator"], networks["photo_discriminator"]
    on_real, on_made = of_paintings(real), of_paintings(made.detach())
    on_photos = of_photos(torch.cat([photo, recovered.detach()])).chunk(2)
    losses = {
        "forward_adversarial": discriminator_hinge([on_real.scores], [on_made.scores]),
        "backward_adversarial": discriminator_hinge(on_photos[:1], on_photos[1:]),
        "regression": weights.regression * attribute_regression_loss(on_real.logits, attributes, sizes),
    }
    yield "discriminators", losses

    with frozen(of_paintings), frozen(of_photos):
        on_made, on_recovered = of_paintings(made), of_photos(recovered)
    losses = {
        "forward_adversarial": generator_hinge([on_made.scores]),
        "backward_adversarial": generator_hinge([on_recovered]),
        "regression": attribute_regression_loss(on_made.logits, attributes, sizes),
        "reconstruction": F.l1_loss(recovered, photo),
    }
    return {name: getattr(weights, name) * loss for name, loss in losses.items()}
