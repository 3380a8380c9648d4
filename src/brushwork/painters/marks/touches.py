"""Finds the pixels that a mark touches, and where on the mark each lies. It knows nothing of ink or oil.

All but `shapes_of` is for kernels (`runtime/compiled.py`).
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.compiled import Doubles, Floats, Keys, Points

_SKEW = complex(1e-3 * np.exp(0.7j))
"""It gives a dot a direction, and keeps every side off the level and the upright."""
_FAR = 1e30
_BLOCK = 8

RUN = 264
"""Touches are handed over up to this many at a time, as rows of one small table. A compiler that sees rows at fixed
distances can work on several touches at once."""
PIXEL, ALONG, ACROSS, RADIUS, SPARE = range(0, 5 * RUN, RUN)
"""Where the rows start: the index into the flattened window; the way from where the brush landed, negative in the round
head; the way from the spine, with a sign; half the mark's width there; and rows for the medium. In working pixels."""
_ROWS = 24


class Shapes(NamedTuple):
    """Marks on a window of a grid with `scale` pixels to a working pixel."""

    spines: Points
    widths: Floats
    keys: Keys
    total: int
    points: int
    window: Bounds
    scale: float
    touches: Doubles


def shapes_of(marks: Marks, window: Bounds, scale: float) -> Shapes:
    total, points = marks.spines.shape
    # A kernel would read or write outside its arrays.
    if points < 2 or any(len(rows) != total for rows in marks.rows().values()):
        raise ValueError("marks need two points, and a row of every array each")
    if not np.isfinite(marks.spines.sum() + marks.widths.sum() + marks.wetness.sum()):
        raise ValueError("a mark has no place, width or wetness")
    widths = np.broadcast_to(marks.widths, marks.spines.shape).ravel()
    shown = total if scale >= marks.shows_from else 0
    return Shapes(marks.spines.ravel(), widths, marks.keys, shown, points, window, scale, np.zeros(_ROWS * RUN))


def padded(count: int) -> int:
    """A loop of this length leaves no odd touches to be done one by one. What lies past `count` is stale."""
    return count + 3 & ~3


def clamped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def widest(shapes: Shapes, mark: int) -> float:
    width = 0.0
    for point in range(mark * shapes.points, (mark + 1) * shapes.points):
        width = max(width, shapes.widths[point])
    return width


def is_near(shapes: Shapes, mark: int, reach: float) -> bool:
    """False only if nothing within `reach` of the spine lies in the window."""
    left, top, right, bottom = _FAR, _FAR, -_FAR, -_FAR
    for point in range(mark * shapes.points, (mark + 1) * shapes.points):
        x, y = shapes.spines[point].real, shapes.spines[point].imag
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    window, scale, far = shapes.window, shapes.scale, 1.5 * reach + 0.1  # a tip's corners stick out
    across = (right + far) * scale > window.left and (left - far) * scale < window.right
    return across and (bottom + far) * scale > window.top and (top - far) * scale < window.bottom


def each_touch(shapes: Shapes, mark: int, margin: float, work: Callable[..., None], state: Any) -> None:
    """Calls `work(state, touches, count, the mark's length)` until all is done, out to `margin` past the edge.

    Each segment of the spine is a bar, mitred to its neighbours. The first and last run on to hold the round tips.
    Left edges are inside, so bars that share a mitre share no pixel.
    """
    window, scale, bars, length = shapes.window, shapes.scale, shapes.points - 1, 0.0
    for bar in range(bars):
        length += _bar(shapes, mark, bar)[1]
    (heading, size), touches, count = _bar(shapes, mark, 0), shapes.touches, 0
    before, bend, gone, step = heading, 0.0, 0.0, 1 / scale
    for bar in range(bars):
        after, next_size = _bar(shapes, mark, min(bar + 1, bars - 1))
        turn = after * heading.conjugate()
        next_bend = clamped(turn.imag / (1.0001 + turn.real), -1.0, 1.0)  # the tangent of half the turn
        start, end = _point(shapes, mark, bar), _point(shapes, mark, bar + 1)
        radius, next_radius = (
            shapes.widths[mark * shapes.points + bar] / 2,
            shapes.widths[mark * shapes.points + bar + 1] / 2,
        )
        reach = (max(radius, next_radius) + margin) * scale
        tail, tail_cut = _end(start, -heading, -before, reach, 1.0 if bar == 0 else abs(bend))
        head, head_cut = _end(end, heading, after, reach, 1.0 if bar == bars - 1 else abs(next_bend))
        slope, half = heading.real / heading.imag, reach / abs(heading.imag)
        rise, cosine, sine = reach * abs(heading.real), heading.real * step, heading.imag * step
        top = _first_past(min(tail, head) - rise, window.top, window.bottom)
        for row in range(top, _first_past(max(tail, head) + rise, window.top, window.bottom)):
            y = row - start.imag
            middle = start.real + slope * y
            left, right = _cut(_cut((middle - half, middle + half), tail_cut, row), head_cut, row)
            first_pixel = (row - window.top) * (window.right - window.left) - window.left
            stop = _first_past(right, window.left, window.right)
            for first in range(_first_past(left, window.left, window.right), stop, _BLOCK):
                if count > RUN - _BLOCK:
                    work(state, touches, count, length)
                    count = 0
                pixel, from_start = float(first_pixel + first), first - start.real
                for each in range(_BLOCK):  # what lies past the stop is written over next time
                    x, at = from_start + each, count + each
                    across = y * cosine - x * sine
                    # The share of the bar that is gone runs from mitre to mitre, so that it has no step at either.
                    share = (x * cosine + y * sine - across * bend) / max(size - across * (bend + next_bend), size / 5)
                    touches[PIXEL + at], touches[ALONG + at] = pixel + each, gone + size * share
                    touches[ACROSS + at] = across
                    touches[RADIUS + at] = radius + (next_radius - radius) * clamped(share, 0.0, 1.0)
                count += min(stop - first, _BLOCK)
        before, heading, bend, gone, size = heading, after, next_bend, gone + size, next_size
    work(state, touches, count, length)


def _first_past(place: float, low: int, high: int) -> int:
    """Clamped again once whole, so that not even a place that is no number leads outside the window."""
    return min(max(math.ceil(clamped(place, low - 1.0, high + 1.0)), low), high)


def _point(shapes: Shapes, mark: int, point: int) -> complex:
    """In pixels, whose centres are whole numbers."""
    return (shapes.spines[mark * shapes.points + point] + _SKEW * point) * shapes.scale - (0.5 + 0.5j)


def _bar(shapes: Shapes, mark: int, bar: int) -> tuple[complex, float]:
    """Its direction, and its length in working pixels."""
    step = shapes.spines[mark * shapes.points + bar + 1] - shapes.spines[mark * shapes.points + bar] + _SKEW
    size = math.sqrt(step.real * step.real + step.imag * step.imag)
    return step * (1 / size), size


def _end(
    point: complex, outward: complex, onward: complex, reach: float, past: float
) -> tuple[float, tuple[float, float, bool]]:
    """The row that one end of a bar reaches, and the line that cuts it: offset, slope, and whether on the left.

    A mitre runs through its point of the spine. At a tip, or past a right angle, the bar is cut square further on.
    """
    tip = point + outward * (reach * past)
    through, normal = (point, outward + onward) if past < 1 else (tip, outward)
    slope = -normal.imag / normal.real
    return tip.imag, (through.real - slope * through.imag, slope, normal.real < 0)


def _cut(span: tuple[float, float], line: tuple[float, float, bool], row: int) -> tuple[float, float]:
    bound = line[0] + line[1] * row
    return (max(span[0], bound), span[1]) if line[2] else (span[0], min(span[1], bound))
