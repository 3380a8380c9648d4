"""The settings of the guided oil painter's recipe."""

from dataclasses import dataclass, replace

from brushwork.training.multi_attribute.objective import Weights
from brushwork.training.recipe import Packing


@dataclass(frozen=True)
class Layout:
    """A generator's shape. Each level is half the size of the one before."""

    widths: tuple[int, ...]
    blocks: tuple[int, ...]
    """Residual blocks at each level."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    name: str
    forward: Layout
    backward: Layout
    discriminator_width: int
    batch: int
    crop: int
    discriminator_side: int
    """The side to which a crop is resized for the discriminators."""
    backward_side: int
    gram_side: int
    gram_stages: int
    weights: Weights
    generator_rate: float
    discriminator_rate: float
    betas: tuple[float, float]
    steps: int
    studied: int = 2400
    """The most crops of real paintings that the losses remember."""
    packing: Packing | None = None


_COMPACT = Preset(
    name="compact",
    forward=Layout((16, 32, 48, 96), (0, 1, 1, 2)),
    backward=Layout((8, 16), (0, 1)),
    discriminator_width=16,
    batch=4,
    crop=256,
    discriminator_side=224,
    backward_side=48,
    gram_side=48,
    gram_stages=2,
    weights=Weights(forward_adversarial=0.2, backward_adversarial=0.05, regression=0.05, reconstruction=2.0, style=4.0),
    generator_rate=4e-4,
    discriminator_rate=1e-3,
    betas=(0.1, 0.99),
    steps=3300,
)
_GPU = replace(_COMPACT, name="compact-gpu", batch=12, steps=10_000, studied=4800, packing=Packing(700, 16))

PRESETS = {preset.name: preset for preset in (_COMPACT, _GPU)}
