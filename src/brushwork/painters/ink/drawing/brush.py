"""The shapes that a brush leaves. Points are complex numbers, and paths have the shape (..., points)."""

from functools import cache

import numpy as np

from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import smoothing

# Pressure from landing to lifting: a dab is an almond, and a longer stroke has a nail's head and a rat's tail.
_DAB = (0.55, 1.15, 1.25, 1.0, 0.35)
_STROKE = (0.55, 1.25, 1.15, 1.0, 0.9, 0.65, 0.15)


def ribbon(paths: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """The outlines of strokes whose width changes along the way."""
    across = 0.5j * tangents(paths) * np.maximum(widths - 0.4, 0)
    return np.concatenate([paths + across, (paths - across)[..., ::-1]], -1)


def swell(points: int, power: float = 0.6) -> np.ndarray:
    """The pressure of a brush that lands, presses and lifts."""
    return np.sin(np.linspace(0.04, 0.97, points) * np.pi) ** power


def touched(paths: np.ndarray, width: float) -> tuple[np.ndarray, np.ndarray]:
    """The outline of a quick stroke along each of the paths (strokes, points), and its share of the ink."""
    curve, pressure = _curve(paths.shape[1])
    span = paths[:, -1:] - paths[:, :1]
    # No two are alike. Chance comes from a stroke's own shape, so it is the same in every window.
    widths = width * (1 + 0.25 * np.sin(37 * span.real + 53 * span.imag))
    tones = 1 + 0.2 * np.sin(59 * span.real[:, 0] - 41 * span.imag[:, 0])
    overrun = span / (np.abs(span) + 1e-9) * widths * np.linspace(-0.6, 0.6, len(pressure))
    return ribbon(np.einsum("sp,pq->sq", paths, curve) + overrun, widths * pressure), tones


@cache
def _curve(points: int) -> tuple[np.ndarray, np.ndarray]:
    """A matrix from a path to a smooth curve along it, and the pressure at each point of that."""
    profile, terms = _DAB if points == 2 else _STROKE, min(points, 5)
    along = np.linspace(0, 1, min(2 * points + 1, 10))
    return smoothing(points, along, terms), np.interp(along, np.linspace(0, 1, len(profile)), profile)
