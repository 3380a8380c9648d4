"""Fills many polygons, one over another, so that each is the same in every window."""

import math
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.compiled import Integers, Points, kernel

_NUDGE = 0.0013
"""In pixels. It keeps a corner off the edge of a pixel, where each turn of a loop could round differently."""


class Polygons(NamedTuple):
    corners: Points
    starts: Integers
    """Where each begins among the corners, and then where the last ends."""


class _Plane(NamedTuple):
    values: Integers
    left: int
    top: int
    width: int
    height: int
    scale: float


def polygons_of(outlines: list[np.ndarray]) -> Polygons:
    """From arrays (outlines, points)."""
    sizes = np.repeat([0, *(each.shape[1] for each in outlines)], [1, *map(len, outlines)])
    corners = np.concatenate([np.zeros(0, complex), *(each.ravel() for each in outlines)])
    return Polygons(corners, sizes.cumsum(dtype=np.int32))


def fill(
    plane: np.ndarray, window: Bounds, scale: float, polygons: Polygons, which: np.ndarray, values: np.ndarray | int
) -> None:
    """The plane covers the window, with four bytes to a pixel. It takes an int32 for each of `which`, in turn."""
    if len(which):
        most = int((polygons.starts[which + 1] - polygons.starts[which]).max())
        target = _Plane(plane.view(np.int32), window.left, window.top, *window.extent, scale)
        crossings = np.empty((1 + most, target.height), np.int32)
        _fill(target, polygons, which, np.full(len(which), values, np.int32), len(which), crossings)


@kernel
def _fill(
    plane: _Plane, polygons: Polygons, which: Integers, values: Integers, count: int, crossings: Integers
) -> None:
    """`crossings` holds, for each row, how many sides cross it, and below that their columns from left to right."""
    height = plane.height
    for row in range(height):
        crossings[row] = 0
    for turn in range(count):
        first, stop, value = polygons.starts[which[turn]], polygons.starts[which[turn] + 1], values[turn]
        before, top, bottom = _pixel(plane, polygons.corners[stop - 1]), height, 0
        for at in range(first, stop):
            corner = _pixel(plane, polygons.corners[at])
            upper, lower = (before, corner) if before[1] < corner[1] else (corner, before)
            _side(plane, upper, lower, value, crossings)
            before, top, bottom = corner, min(top, corner[1]), max(bottom, corner[1])
        for row in range(max(top, 0), min(bottom, height)):
            for at in range(1, crossings[row], 2):
                _span(plane, row, crossings[at * height + row], crossings[(at + 1) * height + row], value)
            crossings[row] = 0


def _pixel(plane: _Plane, point: complex) -> tuple[int, int]:
    column, row = math.floor(point.real * plane.scale + _NUDGE), math.floor(point.imag * plane.scale + _NUDGE)
    return column - plane.left, row - plane.top


def _side(plane: _Plane, upper: tuple[int, int], lower: tuple[int, int], value: int, crossings: Integers) -> None:
    """Draws it, since a polygon includes its outline, and notes where it crosses each row."""
    (column, top), run, rise = upper, lower[0] - upper[0], lower[1] - upper[1]
    slope, height = run / max(rise, 1), plane.height
    half = max(abs(slope) - 1, 0.0) / 2 if rise else abs(slope)
    for row in range(max(top, 0), min(top + rise + 1, height)):
        across = slope * (row - top) + 0.5
        left, right = max(math.floor(across - half), min(run, 0)), min(math.floor(across + half), max(run, 0))
        _span(plane, row, column + left, column + right, value)
        if row < top + rise:
            crossings[row] += 1
            at, crossing = crossings[row] * height + row, column + math.floor(across)
            while at >= 2 * height and crossings[at - height] > crossing:
                crossings[at] = crossings[at - height]
                at -= height
            crossings[at] = crossing


def _span(plane: _Plane, row: int, first: int, last: int, value: int) -> None:
    for at in range(row * plane.width + max(first, 0), row * plane.width + min(last + 1, plane.width)):
        plane.values[at] = value
