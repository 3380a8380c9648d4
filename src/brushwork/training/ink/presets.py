"""The settings of the guided ink painter's recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from torch import Tensor

from brushwork.training.recipe import Packing


@dataclass(frozen=True)
class Preset:
    name: str
    widths: tuple[int, ...]
    """Channels of each stage, from half size down."""
    halo: int
    crop: int
    zoom: tuple[float, float]
    """The range of sizes at which a prepared painting is cropped."""
    paired: int
    """Crops of real paintings that the generator repaints in a step."""
    drawn: int
    """Crops of composed scenes in a step, which have no painting to match."""
    betas: tuple[float, float]
    generator_rate: float
    discriminator_rate: float
    epochs: int
    studied: int = 1600
    """The most crops of real paintings that the losses remember."""
    packing: Packing | None = None
    enhancer_steps: int = 300
    """The enhancer is trained alone for this long, then frozen."""

    def as_wide_as(self, painter: Mapping[str, Tensor]) -> Preset:
        """A stored painter goes on training at its own widths. Stages that it lacks keep the preset's."""
        widths = tuple(
            len(painter.get(f"generator.decoder.{stage}.narrow.weight", range(width)))
            for stage, width in enumerate(self.widths)
        )
        return replace(self, widths=widths)


_COMPACT = Preset(
    name="compact",
    widths=(16, 48, 80),
    halo=64,
    crop=256,
    zoom=(0.95, 1.3),
    paired=1,
    drawn=3,
    betas=(0.1, 0.99),
    generator_rate=4e-4,
    discriminator_rate=1.2e-3,
    epochs=12,
)
# A wider network would be too slow for the pen, so a GPU buys a larger batch and a longer run.
_GPU = replace(_COMPACT, name="compact-gpu", paired=4, drawn=12, epochs=60, studied=4000, packing=Packing(1000, 10))

PRESETS = {preset.name: preset for preset in (_COMPACT, _GPU)}
