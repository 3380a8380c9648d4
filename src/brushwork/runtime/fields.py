"""Planes read at scattered points, and paths that follow them. Points are complex numbers, x + iy."""

from collections.abc import Callable

import numpy as np


def sampled(plane: np.ndarray, points: np.ndarray, scale: float = 1.0) -> np.ndarray:
    """The values of (height, width, ...) at `scale` times the points, from its corner. Its edges repeat."""
    columns = (points.real * scale).astype(np.intp).clip(0, plane.shape[1] - 1)
    rows = (points.imag * scale).astype(np.intp).clip(0, plane.shape[0] - 1)
    return plane.reshape(-1, *plane.shape[2:]).take(rows * plane.shape[1] + columns, 0)


def halved_angle(doubled: np.ndarray) -> np.ndarray:
    """Unit directions, up to sign, from values whose angle is doubled so that opposite directions agree."""
    halved = np.abs(doubled) + doubled + 1e-6j
    return halved / np.abs(halved)


def traced(
    heading: Callable[[np.ndarray], np.ndarray],
    starts: np.ndarray,
    steps: np.ndarray,
    count: int,
    freedom: Callable[[np.ndarray], np.ndarray] | None = None,
) -> np.ndarray:
    """Paths (starts, 2 * count + 1) that run both ways along unit directions whose sign means nothing.

    `freedom` takes the points about to be reached, and gives the share of each step that is taken from there on.
    """
    direction = heading(starts) * np.array([[-1], [1]], np.float32)
    path = [np.stack([starts, starts])]
    for _ in range(count):
        ahead = heading(path[-1] + direction * steps / 2)
        direction = direction * 0.3 + np.where((ahead * direction.conj()).real < 0, -ahead, ahead)
        direction /= np.abs(direction)
        steps = steps * freedom(path[-1] + direction * steps) if freedom else steps
        path.append(path[-1] + direction * steps)
    return np.stack([point[0] for point in path[:0:-1]] + [point[1] for point in path], 1)


def smoothing(points: int, places: np.ndarray, terms: int) -> np.ndarray:
    """The matrix from a path of evenly spaced points to its best polynomial, at `places` along it from 0 to 1."""
    return np.linalg.pinv(np.vander(np.linspace(0, 1, points), terms)).T @ np.vander(places, terms).T


def along(curves: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The values of curves (curves, points) at places (curves or 1, ...), from 0 at their start to 1 at their end."""
    count, points = curves.shape
    places = (places * (points - 1)).clip(0, points - 1.001)
    whole = places.astype(np.intp)
    index = whole + (np.arange(count) * points).reshape(-1, *[1] * (places.ndim - 1))
    before = curves.take(index)
    return before + (curves.take(index + 1) - before) * (places - whole)
