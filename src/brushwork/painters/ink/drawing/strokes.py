"""From a motif's strokes to marks: each gets its own pressure, load, dryness and tremor."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import Hand, Touch, evenly
from brushwork.painters.ink.drawing.dice import TABLE, rolled
from brushwork.painters.ink.drawing.parts import Strokes, spread
from brushwork.painters.ink.drawing.terrain import ALIGNMENT
from brushwork.painters.marks.marks import Marks, joined
from brushwork.runtime.compiled import Doubles, Integers, Keys, Points, kernel
from brushwork.runtime.noise import Noise

FAINTEST = 0.02
_DARKEST = 0.95
_SMOOTH_BELOW = 0.8
"""Under this nib a picture is large enough to show the corners of a path, so its points are doubled."""
_DRIER = 0.11
"""What one unit of a style's dryness adds to a mark's, and takes from its wetness."""


class _Touches(NamedTuple):
    """One row for each part, with the hand and the style worked in."""

    pressures: Doubles
    """At each point."""
    variety: Doubles
    tremor: Doubles
    dryness: Doubles
    wetness: Doubles
    """These two are ranges."""
    narrowing: Doubles


class _Made(NamedTuple):
    """The fields of `Marks`, which are altered in place."""

    spines: Points
    widths: Doubles
    loads: Doubles
    dryness: Doubles
    wetness: Doubles
    keys: Keys


def marks_of(placed: Iterable[tuple[Strokes, np.ndarray]], hand: Hand) -> list[Marks]:
    """A few large batches, from any number of parts. Each part comes with a rank for every one of its strokes.

    The marks' grounds are 1 if they are to be kept inside a body.
    """
    alike = defaultdict(list)
    for (paths, load, width, touch, _, inside), ranks in placed:
        if len(ranks):
            shape, points = paths.shape[:-1], paths.shape[-1]
            doubled = points < 3 or (hand.nib < _SMOOTH_BELOW and (len(touch.pressure) != 3 or not touch.rounded))
            rows = paths.reshape(-1, points), spread(load, shape), spread(width, shape, points)
            alike[points, doubled, doubled and touch.rounded].append((touch, *rows, -ranks if inside else ranks))
    batches = defaultdict(list)
    for (_, doubled, rounded), found in alike.items():
        touches, *columns = zip(*found, strict=True)
        paths, loads, widths, ranks = map(np.concatenate, columns)
        if len(kept := np.flatnonzero(loads > FAINTEST)):
            owners = np.arange(len(found), dtype=np.int32).repeat(list(map(len, columns[-1])))[kept]
            made = _untouched(
                paths.take(kept, 0), widths.take(kept, 0), loads[kept] * hand.style.line, doubled, rounded
            )
            points, ranks = made.spines.shape[1], ranks[kept]
            _touch(made, len(kept), points, owners, _touches(touches, points, hand), TABLE)
            grounds, stages = (ranks < 0).astype(np.int32), np.array([touch.stage for touch in touches])[owners]
            batches[points].append(Marks(*made, ranks=np.abs(ranks), grounds=grounds, stages=stages))
    return [joined(each) if each[1:] else each[0] for each in batches.values()]


def _untouched(paths: np.ndarray, widths: np.ndarray, loads: np.ndarray, doubled: bool, rounded: bool) -> _Made:
    # Chance comes from where a stroke lies, in a way that is the same on every turn of a loop.
    place, given = (paths[:, 0] + 2 * paths[:, -1]) * 64 + (0.37 + 0.37j), paths.shape[1]
    keys = Noise(0).bits(np.floor(place.real).astype(np.int64) % (64 * ALIGNMENT), place.imag.astype(np.int64))
    if doubled:
        paths, widths = paths @ doubling(given, rounded), widths @ doubling(given, False)
    return _Made(paths.astype(complex, copy=False), widths, loads, np.empty(len(keys)), np.empty(len(keys)), keys)


def _touches(touches: tuple[Touch, ...], points: int, hand: Hand) -> _Touches:
    style = hand.style
    profiles, dryness, wetness, variety, tremor, thinning, *_ = zip(*touches, strict=True)
    narrowing, drier = np.power(style.weight**0.7 * style.nib * hand.nib, thinning), _DRIER * style.dryness
    return _Touches(
        np.array([pressures(each, points) for each in profiles]),
        np.array(variety),
        np.array(tremor),
        np.add(dryness, drier),
        np.subtract(wetness, drier),
        narrowing,
    )


@kernel
def _touch(made: _Made, count: int, points: int, owners: Integers, touches: _Touches, table: Doubles) -> None:
    for mark in range(count):
        key, own, first = made.keys[mark], owners[mark], mark * points
        variety, tremor, before = touches.variety[own], touches.tremor[own], made.spines[first]
        breadth = touches.narrowing[own] * rolled(table, key, 1, 0, 1 - variety, 1 + variety)
        for at in range(points):
            point, width = made.spines[first + at], made.widths[first + at] * breadth
            step, before = made.spines[first + min(at + 1, points - 1)] - before, point
            aside = (
                width
                * rolled(table, key, 2, at, -tremor, tremor)
                / (math.sqrt(step.real * step.real + step.imag * step.imag) + 1e-9)
            )
            made.spines[first + at] = point + 1j * step * aside
            waver = rolled(table, key, 3, at, 1 - 1.5 * tremor, 1 + 1.5 * tremor)
            made.widths[first + at] = width * touches.pressures[own * points + at] * waver
        made.loads[mark] = min(made.loads[mark] * rolled(table, key, 4, 0, 1 - variety, 1 + 0.7 * variety), _DARKEST)
        dryness = rolled(table, key, 5, 0, touches.dryness[2 * own], touches.dryness[2 * own + 1])
        wetness = rolled(table, key, 6, 0, touches.wetness[2 * own], touches.wetness[2 * own + 1])
        made.dryness[mark], made.wetness[mark] = min(max(dryness, 0.0), 1.0), min(max(wetness, 0.0), 1.0)


@cache
def pressures(profile: tuple[float, ...], points: int) -> np.ndarray:
    return np.interp(evenly(0, 1, points), evenly(0, 1, len(profile)), profile)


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
