"""Birds in flight, which fill their shape as a flock. Each is drawn two units from wing tip to wing tip."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.parts import PAPER
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, between, path
from brushwork.painters.ink.drawing.scenery.shape import Shape


class Flock(NamedTuple):
    span: tuple[float, float]
    """The limits of a bird's, in working pixels."""
    share: float
    """The span, over the square root of the shape's area."""
    spacing: float
    """In spans."""
    scatter: float
    """From 0, in one line, to 1, all over the shape."""


FLOCKS = {
    "geese": Flock((15, 38), 0.3, 0.95, 0.3),
    "swallows": Flock((14, 34), 0.28, 0.8, 1.0),
    "cranes": Flock((28, 80), 0.62, 0.95, 0.7),
}
_MOST = 40
_BEATS = (
    ("0.08 0.04, 0.02 0.42, -0.2 0.72, -0.52 0.95", "0.14 0.04, 0.3 0.36, 0.3 0.62, 0.14 0.88"),
    ("0.05 0.02, -0.22 0.36, -0.58 0.46, -0.98 0.36", "0.14 0.04, 0.36 0.4, 0.66 0.56, 0.98 0.56"),
    ("0.08 0, 0.06 -0.32, -0.14 -0.58, -0.46 -0.72", "0.1 0.04, 0.06 0.36, -0.16 0.6, -0.5 0.72"),
)
"""The near wing and the far, from shoulder to tip: raised, spread, and gliding."""


def birds(pen: Pen, shape: Shape) -> None:
    name = shape.kind or ("geese" if pen.dice.chance(0.7) else "swallows")
    flock, upright = FLOCKS[name], shape.tallness > 1
    span = float(np.clip(flock.share * np.count_nonzero(shape.mask) ** 0.5, *flock.span))
    one, other = shape.left_and_right(17) if upright else shape.top_and_bottom(17)
    length = float(np.abs(np.diff((one + other)[1:-1])).sum() / 2)
    count = int(np.clip(length / span / flock.spacing + 0.5, 1, _MOST))
    wobble, sizes, tilts, beats = pen.dice.roll(0, 1, _MOST, 4)[:count].T
    shares = (np.arange(count) + 0.35 + 0.3 * tilts) / count
    aside = 0.5 + flock.scatter * (count > 1) * 0.8 * ((0.618 * np.arange(count) + 0.25 * wobble) % 1 - 0.5)
    places = along(one, shares) + (along(other, shares) - along(one, shares)) * aside
    facing = -1 if (one + other)[2].imag > (one + other)[-3].imag + 4 else 1  # they climb
    nearness = (shares if facing < 0 else 1 - shares) if count > 2 else np.ones(count)
    for place, near, size, tilt, beat in zip(places, nearness, sizes, tilts, beats, strict=True):
        scale = span / 2 * (0.68 + 0.3 * near + 0.14 * size)
        bird = pen.at(place, facing * scale, tilt=facing * (0.12 + (0.2 + 0.6 * flock.scatter) * (tilt - 0.5))).sized(2)
        wings = [path(each) for each in _BEATS[int(beat * 3)]]
        {"geese": _goose, "swallows": _swallow, "cranes": _crane}[name](bird, wings, 0.85 + 0.25 * near)


def _goose(pen: Pen, wings: list[np.ndarray], tone: float) -> None:
    pen.solid(wings[1], (0.2, 0.22, 0.14, 0.02), 0.75 * tone)
    pen.solid(path("-0.52 -0.06, -0.2 -0.05, 0.12 -0.01, 0.36 0.04"), (0.04, 0.2, 0.23, 0.09), 0.85 * tone)
    pen.solid(path("0.3 0.03, 0.55 0.07, 0.72 0.1, 0.88 0.08"), (0.1, 0.07, 0.13, 0.02), tone)
    pen.solid(wings[0], (0.26, 0.27, 0.17, 0.02), tone)


def _swallow(pen: Pen, wings: list[np.ndarray], tone: float) -> None:
    for wing in wings:
        pen.solid(wing, (0.24, 0.22, 0.12, 0.01), tone)
    pen.solid(path("-0.3 -0.04, 0 -0.02, 0.26 0.03, 0.46 0.03"), (0.08, 0.22, 0.22, 0.02), tone)
    for tip in (-0.85 + 0.1j, -0.82 - 0.26j):
        pen.solid(np.array([-0.25 - 0.04j, 0.5 * tip - 0.1 - 0.01j, tip]), (0.1, 0.07, 0.01), tone)


def _crane(pen: Pen, wings: list[np.ndarray], tone: float) -> None:
    """White, with a black neck and black flight feathers, and its legs trailing."""
    pen.line(np.stack([path("-0.3 -0.06, -0.65 -0.14, -1 -0.17"), path("-0.3 -0.07, -0.62 -0.18, -0.95 -0.25")]), 0.8)
    for wing in (wings[1], None, wings[0]):
        if wing is None:
            pen.form(
                "0.36 0.05, 0.1 0.1, -0.2 0.05, -0.46 -0.04 | -0.46 -0.04, -0.15 -0.13, 0.15 -0.09, 0.36 0.01",
                PAPER,
                0.8,
            )
            pen.solid(path("0.33 0.03, 0.55 0.06, 0.74 0.13, 0.82 0.14"), (0.11, 0.07, 0.07, 0.1), tone)
            pen.hair(path("0.84 0.14, 1.04 0.13"), 1)
            continue
        roots = along(wing, evenly(0.05, 0.92, 9))
        tips = roots + (wing[-1] - wing[-2]) * evenly(0, 0.55, 9) - evenly(0.36, 0.1, 9) - 0.08j
        pen.cover(np.concatenate([wing, tips[::-1]]))
        feathers = np.stack([0.55 * roots + 0.45 * tips, 0.25 * roots + 0.75 * tips, tips], -1)
        pen.hair(between(tips, roots, 3), 0.45)
        pen.solid(feathers, (0.07, 0.13, 0.05), tone * evenly(1.1, 0.6, 9))
        pen.line(wing, 0.9)
