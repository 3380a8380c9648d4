"""Outlines and paths as arrays of points."""

from itertools import pairwise

import numpy as np

from brushwork.geometry import Bounds

LONGEST_SIDE = 16
"""Of a polygon, in pixels. OpenCV draws a side differently once it is clipped, so this far from an edge it matters."""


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


def runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For runs of these lengths laid end to end: the run that each place is in, and how far into it."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts).take(owners)
