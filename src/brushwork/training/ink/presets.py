"""The two settings of the one TOLGAN recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from torch import Tensor

from brushwork.errors import BrushworkError
from brushwork.training.ink.networks import Shape


@dataclass(frozen=True)
class Preset:
    name: str
    shape: Shape
    halo: int | None
    crop: int
    zoom: tuple[float, float]
    """The range of sizes at which a prepared painting is cropped."""
    paired: int
    """Crops of real paintings that the generator repaints in a step."""
    drawn: int
    """Crops of composed scenes in a step, which have no painting to match."""
    betas: tuple[float, float]
    generator_rate: float
    critic_rate: float
    backbone: str
    """Of the feature loss, where no jury judges."""
    epochs: int
    enhancer_steps: int = 300
    """The enhancer is trained alone for this long, then frozen."""

    def with_backbone(self, name: str | None) -> "Preset":
        if name and not self.backbone:
            raise BrushworkError(f"the {self.name} preset has its own networks: leave out --backbone")
        return replace(self, backbone=name) if name else self

    def as_wide_as(self, painter: Mapping[str, Tensor]) -> "Preset":
        """A stored painter goes on training at its own widths. Stages that it lacks keep the preset's."""
        widths = tuple(
            len(painter.get(f"generator.decoder.{stage}.narrow.weight", range(width)))
            for stage, width in enumerate(self.shape.widths)
        )
        return replace(self, shape=replace(self.shape, widths=widths))


PRESETS = {
    "published": Preset(
        name="published",
        shape=Shape(widths=(64, 128, 256, 512, 1024), latent=512, enhancer_width=64, guided=False),
        halo=None,
        crop=256,
        zoom=(286 / 448, 286 / 448),
        paired=1,
        drawn=0,
        betas=(0.1, 0.9),
        # The paper's 2e-4 with TTUR, split as SPADE splits it.
        generator_rate=2e-4 / 2,
        critic_rate=2e-4 * 2,
        backbone="vgg19.tv_in1k",
        epochs=120,
    ),
    "compact": Preset(
        name="compact",
        shape=Shape(widths=(16, 48, 80), latent=1, enhancer_width=16, guided=True),
        halo=64,
        crop=256,
        zoom=(0.95, 1.3),
        paired=1,
        drawn=3,
        betas=(0.1, 0.99),
        generator_rate=4e-4,
        critic_rate=1.2e-3,
        backbone="",
        epochs=12,
    ),
}
