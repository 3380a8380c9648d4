"""Finds the pixels that marks touch, and where on its mark each lies. It knows nothing of ink or oil."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.depth import Depth
from brushwork.painters.marks.marks import Marks

_BATCH_PIXELS = 60_000
"""Marks are taken about this much area at a time, which keeps the work in the processor's cache."""
_SKEW = 1e-3 * np.exp(0.7j)
_FAR = 1e30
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


def touches(
    marks: Marks, margins: np.ndarray, window: Bounds, scale: float, depth: Depth | None = None
) -> Iterator[Touches]:
    """Out to each mark's margin past its edge. `window` is on a grid with `scale` pixels to a working pixel."""
    if scale < marks.shows_from or not len(marks.spines):
        return
    reach = (np.maximum(marks.widths[:, 1:], marks.widths[:, :-1]) / 2 + margins[:, None]) * scale
    middles, steps = (marks.spines[:, 1:] + marks.spines[:, :-1]) * (scale / 2), np.diff(marks.spines) * scale
    x, y, far = middles.real, middles.imag, np.maximum(np.abs(steps.real), np.abs(steps.imag)) / 2 + 1.5 * reach
    seen = (x + far > window.left) & (x - far < window.right) & (y + far > window.top) & (y - far < window.bottom)
    if depth and marks.ranks is not None and marks.grounds is not None:
        seen &= depth.may_show(middles, far, marks.grounds[:, None], marks.ranks[:, None])
    reach *= seen
    areas = ((np.abs(steps) + reach) * 2 * reach).sum(1)
    chosen = np.flatnonzero(areas)
    for batch in np.split(chosen, np.flatnonzero(np.diff(np.cumsum(areas[chosen]) // _BATCH_PIXELS)) + 1):
        if len(batch):
            yield _touches(marks, batch, reach[batch], window, scale, depth)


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


def _touches(
    marks: Marks, batch: np.ndarray, reach: np.ndarray, window: Bounds, scale: float, depth: Depth | None
) -> Touches:
    """Each segment of a spine is a bar, mitred to its neighbours. The first and last run on to hold the round tips."""
    # The skew gives a dot a direction, and keeps every side off the level and the upright.
    spines = (marks.spines[batch] + _SKEW * np.arange(marks.spines.shape[1])) * scale - (0.5 + 0.5j)
    steps, radii = np.diff(spines), marks.widths[batch] / 2
    lengths = np.abs(steps)
    heading, gone = steps / lengths, np.cumsum(lengths, 1)
    turn = heading[:, 1:] * heading[:, :-1].conj()
    bends = np.zeros(spines.shape)
    bends[:, 1:-1] = (turn.imag / (1.0001 + turn.real)).clip(-1, 1)  # the tangent of half the turn
    bars, rows, starts, counts = _spans(spines, heading, bends, reach, window)

    spans, offsets = runs(counts)
    pixels = ((rows - window.top) * window.extent.width + starts - window.left).take(spans) + offsets
    owners = batch.repeat(steps.shape[1])
    if depth and marks.ranks is not None and marks.grounds is not None:
        nearest, own = depth.ranks.take(pixels), owners.take(bars)
        shown = (nearest <= marks.ranks.take(own).take(spans)) & (nearest >= marks.grounds.take(own).take(spans))
        kept = np.flatnonzero(shown)
        spans, offsets, pixels = spans.take(kept), offsets.take(kept), pixels.take(kept)
    which = bars.take(spans)

    def of_pixels(values: np.ndarray) -> np.ndarray:
        return values.astype(np.float32).take(which)

    # From the start of its bar, by a way that rounds alike in every window.
    x = (starts - np.floor(spines[:, :-1].real).take(bars)).astype(np.float32).take(spans) + offsets.astype(np.float32)
    x -= of_pixels(spines[:, :-1].real % 1)
    y = (rows - spines[:, :-1].imag.take(bars)).astype(np.float32).take(spans)
    cosine, sine, size = of_pixels(heading.real / scale), of_pixels(heading.imag / scale), of_pixels(lengths / scale)
    across = y * cosine - x * sine
    # The share of the bar that is gone runs from mitre to mitre, so that it has no step at either.
    share = x * cosine + y * sine - across * of_pixels(bends[:, :-1])
    share /= np.maximum(size - across * of_pixels(bends[:, :-1] + bends[:, 1:]), np.float32(0.2) * size)
    along = of_pixels((gone - lengths) / scale) + size * share
    radius = of_pixels(radii[:, :-1]) + of_pixels(np.diff(radii)) * share.clip(0, 1)
    return Touches(
        pixels, owners.take(which), along, across, radius, of_pixels(gone[:, -1].repeat(steps.shape[1]) / scale)
    )


def _spans(
    spines: np.ndarray, heading: np.ndarray, bends: np.ndarray, reach: np.ndarray, window: Bounds
) -> tuple[np.ndarray, ...]:
    """For each row of each bar: the bar, the row, the first column and the number of pixels.

    Left edges are inside, so bars that share a mitre share no pixel.
    """
    past = np.abs(bends)
    past[:, 0] = past[:, -1] = 1
    tail, head = spines[:, :-1] - heading * reach * past[:, :-1], spines[:, 1:] + heading * reach * past[:, 1:]
    rise = reach * np.abs(heading.real)
    top, bottom = np.minimum(tail.imag, head.imag) - rise, np.maximum(tail.imag, head.imag) + rise
    first, stop = (np.ceil(each).clip(window.top, window.bottom).astype(np.intp).ravel() for each in (top, bottom))
    bars, rows = runs((stop - first) * (reach.ravel() > 0))
    rows += first.take(bars)
    down = rows.astype(np.float64)

    def crossing(point: np.ndarray, normal: np.ndarray) -> np.ndarray:
        slope = -normal.imag / normal.real
        return (point.real - slope * point.imag).take(bars) + slope.take(bars) * down

    middle, half = crossing(tail, 1j * heading), (reach / np.abs(heading.imag)).take(bars)
    left, right = middle - half, middle + half
    # A mitre runs through its point of the spine. At a tip, or past a right angle, the bar is cut square further on.
    normals = np.concatenate([heading[:, :1], heading[:, 1:] + heading[:, :-1], heading[:, -1:]], 1)
    for end, tip, sign in ((np.s_[:, :-1], tail, 1), (np.s_[:, 1:], head, -1)):
        mitred = past[end] < 1
        normal = sign * np.where(mitred, normals[end], heading)
        bound, away = (
            crossing(np.where(mitred, spines[end], tip), normal),
            np.where(normal.real > 0, 0, _FAR).take(bars),
        )
        np.maximum(left, bound - away, out=left)
        np.minimum(right, bound + (_FAR - away), out=right)
    left, right = (np.ceil(side).clip(window.left, window.right).astype(np.intp) for side in (left, right))
    kept = np.flatnonzero(right > left)
    return bars.take(kept), rows.take(kept), left.take(kept), (right - left).take(kept)


def runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For runs of these lengths laid end to end: the run that each place is in, and how far into it."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts).take(owners)
