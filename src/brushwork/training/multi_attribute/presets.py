"""The settings of the Multi-Attribute recipe. The paper gives the size and the loss weights; the rest is CycleGAN's."""

from dataclasses import dataclass, field, replace

from brushwork.painters.multi_attribute.feed import Feed
from brushwork.training.multi_attribute.generator import Layout
from brushwork.training.multi_attribute.objective import Weights

_FULL = Layout((64, 128, 256), blocks=9)


@dataclass(frozen=True, kw_only=True)
class Preset:
    name: str
    forward: Layout = _FULL
    backward: Layout = _FULL
    discriminator_width: int = 64
    feed: Feed = field(default_factory=Feed)
    crop: int = 256
    backward_side: int = 256
    """The side to which a crop is resized for the backward generator."""
    gram_side: int = 256
    """Of the part of a crop that VGG16 sees."""
    gram_stages: int = 4
    batch: int = 1
    weights: Weights = field(default_factory=Weights)
    projected: bool = False
    """Whether a projected discriminator and its losses are added to the paper's."""
    generator_rate: float = 2e-4
    discriminator_rate: float = 2e-4
    betas: tuple[float, float] = (0.5, 0.999)
    steps: int = 200_000
    packed_batches: int | None = None


_SHIPPED = Preset(
    name="multi-attribute",
    forward=Layout((16, 48, 96), blocks=4, outer_kernel=3, up_kernel=3, normalised_throughout=False),
    backward=Layout((16, 32), blocks=1, outer_kernel=3, up_kernel=3, normalised_throughout=False),
    discriminator_width=16,
    feed=Feed(short_side=384, grain=0.02),
    crop=176,
    backward_side=48,
    gram_side=48,
    gram_stages=2,
    batch=4,
    weights=Weights(forward_adversarial=0.3, backward_adversarial=0.05, regression=0.1, reconstruction=4.0),
    projected=True,
    generator_rate=1e-3,
    discriminator_rate=1e-3,
    betas=(0.3, 0.99),
    steps=3000,
)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset(name="published"),
        _SHIPPED,
        replace(
            _SHIPPED,
            name="multi-attribute-paper-losses",
            weights=Weights(),
            projected=False,
            gram_side=96,
            gram_stages=4,
        ),
        replace(
            _SHIPPED,
            name="multi-attribute-gpu",
            forward=replace(_SHIPPED.forward, widths=_FULL.widths, blocks=_FULL.blocks),
            backward=replace(_SHIPPED.backward, widths=_FULL.widths, blocks=_FULL.blocks),
            discriminator_width=Preset.discriminator_width,
            batch=16,
            generator_rate=4e-4,
            steps=12_000,
            packed_batches=1500,
        ),
    )
}
