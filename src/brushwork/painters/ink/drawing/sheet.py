"""The surface that the underdrawing is made on.

Points are complex numbers, x + iy in canvas pixels, so that turning and scaling a stroke is one product.
Later marks replace earlier ones, which is how near things hide far ones.
"""

import cv2
import numpy as np

from brushwork.geometry import Bounds

FINENESS = 2
"""Lines are drawn this many times larger, then reduced, for hairlines and smooth edges."""

Wash = tuple[float, float, float]
"""Ink, cool pigment and warm pigment, each from 0 to 1."""

BLANK: Wash = (0, 0, 0)


class Sheet:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        width, height = bounds.extent
        self.line = np.zeros((FINENESS * height, FINENESS * width), np.uint8)
        self.wash = np.zeros((height, width, 4), np.uint8)
        """The three parts of a `Wash`, then 255 wherever something stands."""
        self._origin = np.array(bounds[:2], np.int32)

    def strokes(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Even strokes along paths (..., points). A path of one point is a dot."""
        if paths.size:
            cv2.polylines(
                self.line, self._paths(paths, FINENESS), False, _level(darkness), _thickness(width * FINENESS)
            )

    def tapered(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Strokes that end in a point: a quick stand-in for `shapes` of a `ribbon`, for small marks in their hundreds."""
        self.strokes(paths, darkness, width / 2)
        self.strokes(paths[..., : (2 * paths.shape[-1] + 2) // 3], darkness, width)

    def shapes(self, outlines: np.ndarray, darkness: float | np.ndarray) -> None:
        """Fills outlines (..., points) with solid ink; a darkness of 0 erases."""
        if outlines.size:
            levels = np.broadcast_to(np.minimum(255 * darkness, 255), outlines.shape[:-1]).ravel().tolist()
            for outline, level in zip(self._paths(outlines, FINENESS), levels, strict=True):
                cv2.fillPoly(self.line, [outline], level)

    def washes(self, outlines: np.ndarray, washes: np.ndarray | list[Wash]) -> None:
        """Fills outlines (count, points) with one wash each."""
        levels = np.minimum(255 * np.asarray(washes), 255).tolist()
        for outline, level in zip(self._paths(outlines, 1), levels, strict=True):
            cv2.fillPoly(self.wash, [outline], (*level, 255))

    def wet_strokes(self, paths: np.ndarray, wash: Wash, width: float) -> None:
        if paths.size:
            cv2.polylines(self.wash, self._paths(paths, 1), False, (*map(_level, wash), 255), _thickness(width))

    def cover(self, outline: np.ndarray, wash: Wash = BLANK) -> None:
        """Hides whatever lies behind one outline."""
        self.shapes(outline, 0)
        self.washes(outline[None], [wash])

    def _paths(self, paths: np.ndarray, scale: int) -> np.ndarray:
        paths = paths.reshape(-1, paths.shape[-1])
        scaled = (paths.repeat(2, 1) if paths.shape[1] == 1 else paths) * scale + (0.501 + 0.501j) * scale / 2
        pairs = np.ascontiguousarray(scaled, np.complex128).view(np.float64).reshape(len(paths), -1, 2)
        return np.floor(pairs).astype(np.int32) - self._origin * scale


def _level(amount: float) -> float:
    return min(255.0, 255.0 * float(amount))


def _thickness(width: float) -> int:
    # OpenCV draws thick lines about a pixel wider than asked.
    return max(1, round(width - 0.6))


def tangents(paths: np.ndarray) -> np.ndarray:
    """Unit directions at each point of paths (..., points)."""
    steps = np.empty_like(paths)
    steps[..., :-1] = paths[..., 1:] - paths[..., :-1]
    steps[..., -1] = 0
    steps[..., 1:] += steps[..., :-1].copy()
    return steps / (np.abs(steps) + 1e-9)


def ribbon(paths: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """The outlines of strokes whose width changes along the way."""
    across = 0.5j * tangents(paths) * np.maximum(widths - 0.4, 0)
    return np.concatenate([paths + across, (paths - across)[..., ::-1]], -1)


def swell(points: int, power: float = 0.6) -> np.ndarray:
    """The pressure of a brush that lands, presses and lifts."""
    return np.sin(np.linspace(0.04, 0.97, points) * np.pi) ** power
