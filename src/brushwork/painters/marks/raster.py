"""Finds the pixels that marks touch, and where on its mark each lies. It knows nothing of ink or oil."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.marks import Marks

_BATCH_PIXELS = 60_000
"""Marks are taken about this much area at a time, which keeps the work in the processor's cache."""
LONGEST_SIDE = 16
"""Of a polygon, in pixels. OpenCV draws a side differently once it is clipped, so this far from an edge it matters."""


class Touches(NamedTuple):
    """One entry for each pixel under each mark. Lengths are in working pixels."""

    pixels: np.ndarray
    """Indices into the flattened window."""
    marks: np.ndarray
    along: np.ndarray
    """From where the brush landed. It is negative in the round head."""
    across: np.ndarray
    """From the spine, with a sign."""
    radius: np.ndarray
    length: np.ndarray
    """Of the whole mark."""


def touches(marks: Marks, margins: np.ndarray, window: Bounds, scale: float) -> Iterator[Touches]:
    """Out to each mark's margin past its edge. `window` is on a grid with `scale` pixels to a working pixel."""
    if scale < marks.shows_from or not len(marks.spines):
        return
    reach = marks.widths.max(1) / 2 + margins
    x, y, far = marks.spines.real * scale, marks.spines.imag * scale, 1.5 * reach * scale
    seen = (x.max(1) + far > window.left) & (x.min(1) - far < window.right)
    chosen = np.flatnonzero(seen & (y.max(1) + far > window.top) & (y.min(1) - far < window.bottom))
    lengths = np.abs(np.diff(marks.spines[chosen])).sum(1)
    areas = np.cumsum((lengths + 2 * reach[chosen]) * 2 * reach[chosen]) * scale**2
    for batch in np.split(chosen, np.flatnonzero(np.diff(areas // _BATCH_PIXELS)) + 1):
        if len(batch):
            yield _touches(marks, batch, margins[batch, None], window, scale)


def polygons(outlines: np.ndarray, window: Bounds, scale: float) -> list[np.ndarray]:
    """Outlines (outlines, points) as OpenCV takes them, in the pixels of a window."""
    corners = outlines.ravel() * scale + (0.0013 + 0.0013j)
    sides = (np.roll(outlines, -1, 1) - outlines).ravel() * scale
    counts = (np.abs(sides) / (LONGEST_SIDE - 0.01)).astype(np.intp) + 1
    owners, steps = runs(counts)
    points = corners.take(owners) + (sides / counts).take(owners) * steps - complex(*window[:2])
    pixels = np.floor(points.view(np.float64)).astype(np.int32).reshape(-1, 2)
    stops = np.cumsum(counts.reshape(outlines.shape).sum(1)).tolist()
    return [pixels[start:stop] for start, stop in pairwise([0, *stops])]


def tangents(paths: np.ndarray) -> np.ndarray:
    """Unit directions at each point of paths (..., points)."""
    steps = np.empty_like(paths)
    steps[..., :-1] = paths[..., 1:] - paths[..., :-1]
    steps[..., -1] = 0
    steps[..., 1:] += steps[..., :-1].copy()
    return steps / (np.abs(steps) + 1e-9)


def _touches(marks: Marks, batch: np.ndarray, margins: np.ndarray, window: Bounds, scale: float) -> Touches:
    """Each mark is a strip of triangles, with one more rung at each end to hold its round tips."""
    spines = marks.spines[batch] + 1e-3 * np.arange(marks.spines.shape[1])  # so that a dot has a direction
    along = np.cumsum(np.abs(np.diff(spines, prepend=spines[:, :1])), 1)
    lengths, rungs = along[:, -1], np.r_[0, : spines.shape[1], -1]
    heading, radius = tangents(spines)[:, rungs], marks.widths[batch][:, rungs] / 2
    reach = radius + margins
    past = reach * np.r_[-1, np.zeros(spines.shape[1]), 1]
    sides = np.array([-1, 1])
    corners = ((spines[:, rungs] + past * heading)[..., None] + (1j * heading * reach)[..., None] * sides) * scale
    values = [(along[:, rungs] + past).repeat(2, 1), reach[..., None] * sides, radius.repeat(2, 1)]
    threes = np.arange(2 * len(rungs) - 2)[:, None] + np.arange(3)

    def by_triangle(strip: np.ndarray) -> np.ndarray:
        return strip.reshape(len(batch), -1)[:, threes].reshape(-1, 3)

    corners = by_triangle(corners) - (0.5 + 0.5j)
    triangles, rows, starts, counts = _spans(corners, window)
    spans, steps = runs(counts)
    first, second = (corners[:, 1:] - corners[:, :1]).T
    area = (first.conj() * second).imag
    area[area == 0] = 1
    offsets, run = starts + 1j * rows - corners[triangles, 0], steps.astype(np.float32)

    def interpolated(strip: np.ndarray) -> np.ndarray:
        at = by_triangle(strip)
        slope = (1j * ((at[:, 2] - at[:, 0]) * first - (at[:, 1] - at[:, 0]) * second) / area)[triangles]
        base = at[triangles, 0] + (slope.conj() * offsets).real
        return base.astype(np.float32).take(spans) + slope.real.astype(np.float32).take(spans) * run

    owners = triangles // len(threes)
    pixels = ((rows - window.top) * window.extent.width + starts - window.left).take(spans) + steps
    along, across, radius = map(interpolated, values)
    return Touches(pixels, batch[owners].take(spans), along, across, radius, lengths.astype(np.float32)[owners][spans])


def _spans(corners: np.ndarray, window: Bounds) -> tuple[np.ndarray, ...]:
    """For each row of each triangle: the triangle, the row, the first column and the number of pixels.

    Left and top edges are inside, so triangles that share an edge share no pixel.
    """
    top, middle, bottom = np.take_along_axis(corners, corners.imag.argsort(1), 1).T
    first, stop = (np.ceil(each.imag).clip(window.top, window.bottom).astype(np.intp) for each in (top, bottom))
    triangles, rows = runs(stop - first)
    rows += first[triangles]

    def crossing(upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        slope = (lower - upper).real / np.maximum((lower - upper).imag, 1e-9)
        return (upper.real - slope * upper.imag)[triangles] + slope[triangles] * rows

    long, short = crossing(top, bottom), crossing(top, middle)
    np.copyto(short, crossing(middle, bottom), where=rows >= middle.imag[triangles])
    left, right = (
        np.ceil(side(long, short)).clip(window.left, window.right).astype(np.intp) for side in (np.minimum, np.maximum)
    )
    kept = np.flatnonzero(right > left)
    return triangles[kept], rows[kept], left[kept], (right - left)[kept]


def runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For runs of these lengths laid end to end: the run that each place is in, and how far into it."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts).take(owners)
