"""The two sets of sizes and settings for the one recipe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """A generator's shape. Each level is half the size of the one before."""

    widths: tuple[int, ...]
    blocks: tuple[int, ...]
    """Residual blocks at each level."""
    local: bool
    """Stored statistics and skip connections: it retouches its input, and can be run in tiles."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    forward: Layout
    backward: Layout
    underpainted: bool
    """Whether the generator starts from planned strokes, not from the bare photo."""
    frozen_critic: bool
    """A jury of frozen networks judges paintings, beside a shallower PatchGAN."""
    critic_width: int
    batch: int
    crop: int
    judged: int
    """The side to which a crop is resized for the critic."""
    backward_side: int
    gram_side: int
    gram_stages: int
    pooled_grams: bool
    """Gram matrices are compared as running averages, not picture against picture."""
    painter_rate: float
    critic_rate: float
    betas: tuple[float, float]
    steps: int
    genre_noise: float = 0.1
    adversarial: float = 1.0
    backward_adversarial: float = 1.0
    attribute: float = 1.0
    reconstruction: float = 10.0
    gram: float = 1e-4
    rehearsal: float = 150.0
    """In fine-tuning, how firmly names that the new paintings lack are held to what they painted before."""
    hue: float = 0.0
    tone: float = 0.0
    strokes: float = 0.0
    grain: float = 0.0


PRESETS = {
    # The paper gives the resolution and the loss weights. Widths and optimiser are those of CycleGAN, which it extends.
    "published": Preset(
        forward=Layout((64, 128, 256), (0, 0, 9), local=False),
        backward=Layout((64, 128, 256), (0, 0, 9), local=False),
        underpainted=False,
        frozen_critic=False,
        critic_width=64,
        batch=1,
        crop=256,
        judged=256,
        backward_side=256,
        gram_side=256,
        gram_stages=4,
        pooled_grams=False,
        painter_rate=2e-4,
        critic_rate=2e-4,
        betas=(0.5, 0.999),
        steps=200_000,
    ),
    "compact": Preset(
        forward=Layout((16, 32, 48, 96), (0, 1, 1, 2), local=True),
        backward=Layout((8, 16), (0, 1), local=True),
        underpainted=True,
        frozen_critic=True,
        critic_width=16,
        batch=4,
        crop=256,
        judged=224,
        backward_side=48,
        gram_side=48,
        gram_stages=2,
        pooled_grams=True,
        painter_rate=4e-4,
        critic_rate=1e-3,
        betas=(0.1, 0.99),
        steps=3300,
        adversarial=0.2,
        backward_adversarial=0.05,
        attribute=0.05,
        reconstruction=2.0,
        gram=4.0,
        hue=24.0,
        tone=3.0,
        strokes=3.0,
        grain=12.0,
    ),
}
