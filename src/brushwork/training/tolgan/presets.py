"""The settings of the TOLGAN recipe. The defaults are the paper's table 1."""

from dataclasses import dataclass, replace

from torch import nn

from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.projected import View
from brushwork.training.recipe import Packing
from brushwork.training.tolgan.generator import Shape
from brushwork.training.tolgan.layers import stored_norm


@dataclass(frozen=True, kw_only=True)
class Preset:
    name: str
    shape: Shape
    discriminator_widths: tuple[int, ...] = (64, 128, 256, 512)
    crop: int = 256
    zoom: tuple[float, float] = (286 / 448, 286 / 448)
    """The range of sizes at which a prepared painting is cropped."""
    batch: int = 1
    betas: tuple[float, float] = (0.1, 0.9)
    # The paper's 2e-4 with TTUR, split as SPADE splits it.
    generator_rate: float = 2e-4 / 2
    discriminator_rate: float = 2e-4 * 2
    backbone: str | None = "vgg19.tv_in1k"
    """Of the feature matching loss. None is the networks of the projected discriminator, which is then added."""
    epochs: int = 120
    views: tuple[View, ...] = ()
    """What the projected discriminator sees of a crop."""
    studied: int = 1600
    """The most crops of real paintings that it remembers."""
    packing: Packing | None = None
    enhancer_steps: int = 300
    settling_steps: int = 1000
    """After these, batch norm keeps its statistics and the generator trains as it will paint."""


_CPU = Preset(
    name="tolgan",
    shape=Shape(widths=(32, 64, 128, 160, 192), latent=8, channels=1, enhancer_width=16, norm=stored_norm),
    discriminator_widths=(16, 32, 64, 128),
    zoom=(0.95, 1.25),
    batch=2,
    betas=(0.1, 0.99),
    generator_rate=1e-3,
    discriminator_rate=1.2e-3,
    backbone=None,
    epochs=8,
    views=(
        View(RESNET, (0, 1), 128, share=0.5),  # strokes at their own size; the others see forms
        View(VGG16, (1, 2), 96),
        View(RESNET, (1, 2, 3, 4), 128),
        View(EFFICIENTNET, (1, 2, 3, 4), 128),
    ),
)
_GPU = replace(
    _CPU,
    name="tolgan-gpu",
    discriminator_widths=(32, 64, 128, 256),
    batch=8,
    generator_rate=7e-4,
    epochs=120,
    settling_steps=2500,
    views=(
        View(RESNET, (0, 1), 256),
        View(VGG16, (1, 2), 160),
        View(RESNET, (1, 2, 3, 4), 160),
        View(EFFICIENTNET, (1, 2, 3, 4), 256),
    ),
    studied=4800,
    packing=Packing(batches=2500, echoes=4),
)
_FULL = Shape(widths=(64, 128, 256, 512, 1024), latent=512, channels=3, enhancer_width=64, norm=nn.InstanceNorm2d)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset(name="published", shape=_FULL),
        _CPU,
        _GPU,
        replace(_CPU, name="tolgan-paper-losses", backbone=VGG16),
        replace(_GPU, name="tolgan-paper-losses-gpu", backbone=VGG16, generator_rate=2e-4, discriminator_rate=4e-4),
        replace(
            _GPU,
            name="tolgan-full",
            shape=replace(_GPU.shape, widths=_FULL.widths),
            discriminator_widths=Preset.discriminator_widths,
            generator_rate=4e-4,
        ),
    )
}
