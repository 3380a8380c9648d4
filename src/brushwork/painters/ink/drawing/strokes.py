"""From a motif's strokes to marks: each gets its own pressure, load, dryness and tremor."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from brushwork.painters.ink.drawing.brush import Hand, Touch
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Strokes, spread
from brushwork.painters.ink.drawing.terrain import ALIGNMENT
from brushwork.painters.marks.marks import Marks, joined
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.noise import Noise

FAINTEST = 0.02
_DARKEST = 0.95
_SMOOTH_BELOW = 0.8
"""Under this nib a picture is large enough to show the corners of a path, so its points are doubled."""
_DRIER = 0.11
"""What one unit of a style's dryness adds to a mark's, and takes from its wetness."""


def marks_of(placed: Iterable[tuple[Strokes, np.ndarray]], hand: Hand) -> list[Marks]:
    """A few large batches, from any number of parts. Each part comes with a rank for every one of its strokes.

    The marks' grounds are 1 if they are to be kept inside a body.
    """
    alike = defaultdict(list)
    for (paths, load, width, touch, _, inside), ranks in placed:
        if len(ranks):
            shape, points = paths.shape[:-1], paths.shape[-1]
            rows = paths.reshape(-1, points), spread(load, shape), spread(width, shape, points)
            alike[touch, points].append((*rows, -ranks if inside else ranks))
    batches = defaultdict(list)
    for (touch, _), found in alike.items():
        paths, loads, widths, ranks = (np.concatenate(each) for each in zip(*found, strict=True))
        if len(kept := np.flatnonzero(loads > FAINTEST)):
            marks = _touched(paths[kept], loads[kept], widths[kept], ranks[kept], touch, hand)
            batches[marks.spines.shape[1]].append(marks)
    return [joined(each) for each in batches.values()]


def _touched(
    paths: np.ndarray, loads: np.ndarray, widths: np.ndarray, ranks: np.ndarray, touch: Touch, hand: Hand
) -> Marks:
    style, given = hand.style, paths.shape[1]
    # Chance comes from where a stroke lies, in a way that is the same on every turn of a loop.
    place = (paths[:, 0] + 2 * paths[:, -1]) * 64 + (0.37 + 0.37j)
    keys = Noise(0).bits(np.floor(place.real).astype(np.int64) % (64 * ALIGNMENT), place.imag.astype(np.int64))
    doubled = given < 3 or (hand.nib < _SMOOTH_BELOW and (len(touch.pressure) != 3 or not touch.rounded))
    if doubled:
        paths, widths = paths @ doubling(given, touch.rounded), widths @ doubling(given, False)
    dice, points = Dice(keys), paths.shape[1]
    widths = widths * (style.weight**0.7 * style.nib * hand.nib) ** touch.thinning
    widths *= dice.roll(1 - touch.variety, 1 + touch.variety, 1)
    paths = paths + 1j * tangents(paths) * widths * dice.roll(-touch.tremor, touch.tremor, points)
    widths *= pressures(touch.pressure, points) * dice.roll(1 - 1.5 * touch.tremor, 1 + 1.5 * touch.tremor, points)
    loads = np.minimum(loads * style.line * dice.roll(1 - touch.variety, 1 + 0.7 * touch.variety), _DARKEST)
    dryness = (dice.roll(*touch.dryness) + _DRIER * style.dryness).clip(0, 1)
    wetness = (dice.roll(*touch.wetness) - _DRIER * style.dryness).clip(0, 1)
    inside, stages = (ranks < 0).astype(np.int32), np.full(len(keys), touch.stage)
    return Marks(paths, widths, loads, dryness, wetness, keys, ranks=np.abs(ranks), grounds=inside, stages=stages)


@cache
def pressures(profile: tuple[float, ...], points: int) -> np.ndarray:
    return np.interp(np.linspace(0, 1, points), np.linspace(0, 1, len(profile)), profile)


@cache
def doubling(points: int, rounded: bool) -> np.ndarray:
    """The matrix that puts a point between each two of a path: on the curve through four, or straight between."""
    given = np.eye(points)
    if points == 1:
        return np.ones((1, 3))
    between = (given[:, :-1] + given[:, 1:]) / 2
    if rounded and points > 2:
        bends = np.pad(np.diff(given, 2), ((0, 0), (1, 1)), "edge")
        between -= (bends[:, :-1] + bends[:, 1:]) / 16
    return np.insert(given, np.arange(1, points), between, 1)
