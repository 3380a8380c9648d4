"""The settings of the Multi-Attribute recipe. The paper gives the size and the loss weights; the rest is CycleGAN's."""

from dataclasses import dataclass, field, replace
from typing import Any

from brushwork.painters.multi_attribute.feed import Feed
from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.multi_attribute.generator import Layout
from brushwork.training.multi_attribute.objective import Weights
from brushwork.training.projected import View
from brushwork.training.recipe import Packing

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
    views: tuple[View, ...] = ()
    """What a projected discriminator sees of a crop. Without any, the losses are the paper's alone."""
    studied: int = 2400
    """The most crops of real paintings that it remembers."""
    generator_rate: float = 2e-4
    discriminator_rate: float = 2e-4
    betas: tuple[float, float] = (0.5, 0.999)
    steps: int = 200_000
    packing: Packing | None = None


_CPU = Preset(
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
    views=(
        View(VGG16, (0, 1, 2), 80, share=0.7),
        View(RESNET, (1, 2, 3, 4), 128),
        View(EFFICIENTNET, (1, 2, 3, 4), 128),
    ),
    generator_rate=1e-3,
    discriminator_rate=1e-3,
    betas=(0.3, 0.99),
    steps=3000,
)
_GPU = replace(
    _CPU,
    name="multi-attribute-gpu",
    discriminator_width=32,
    crop=256,
    backward_side=64,
    gram_side=96,
    batch=8,
    views=(
        View(VGG16, (0, 1, 2), 128, share=0.7),
        View(RESNET, (1, 2, 3, 4), 192),
        View(EFFICIENTNET, (1, 2, 3, 4), 192),
    ),
    studied=4000,
    steps=10_000,
    packing=Packing(batches=2000, echoes=4),
)
_PAPER_LOSSES: dict[str, Any] = {"weights": Weights(), "views": (), "gram_stages": 4, "generator_rate": 4e-4}

PRESETS = {
    preset.name: preset
    for preset in (
        Preset(name="published"),
        _CPU,
        _GPU,
        replace(_CPU, name="multi-attribute-paper-losses", gram_side=96, **_PAPER_LOSSES),
        replace(_GPU, name="multi-attribute-paper-losses-gpu", gram_side=256, backward_side=256, **_PAPER_LOSSES),
        replace(
            _GPU,
            name="multi-attribute-full",
            forward=replace(_GPU.forward, widths=_FULL.widths, blocks=_FULL.blocks),
            backward=replace(_GPU.backward, widths=_FULL.widths, blocks=_FULL.blocks),
            discriminator_width=Preset.discriminator_width,
            generator_rate=4e-4,
        ),
    )
}
