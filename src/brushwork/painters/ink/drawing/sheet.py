"""The surface that the underdrawing is made on.

Points are complex numbers, x + iy in canvas pixels, so that turning and scaling a stroke is one product.
Later marks replace earlier ones, which is how near things hide far ones.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from brushwork.geometry import Bounds

FINENESS = 2
"""Lines are drawn this many times larger, then reduced, for hairlines and smooth edges."""

_AHEAD = 1 << 12

Wash = tuple[float, float, float]
"""Ink, cool pigment and warm pigment, each from 0 to 1."""


class Sheet:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        width, height = bounds.extent
        self.line = np.zeros((FINENESS * height, FINENESS * width), np.uint8)
        self.wash = np.zeros((height, width, 4), np.uint8)
        """The three parts of a `Wash`, then 255 wherever something stands."""

    def placed(self, paths: np.ndarray, scale: int = FINENESS) -> np.ndarray:
        """Paths (..., points) as this sheet's own pixels (..., points, 2), for lines or, at scale 1, for washes.

        Every method takes either form. Placing many paths at once is much quicker than placing them as they are drawn.
        """
        if paths.dtype == np.int32:
            return paths
        # Casting rounds toward zero, so points are moved well clear of zero first.
        shift = (0.2505 * scale + _AHEAD) * (1 + 1j) - scale * complex(self.bounds.left, self.bounds.top)
        scaled = np.ascontiguousarray(paths * scale + shift)
        return scaled.view(np.float64).astype(np.int32).reshape(*paths.shape, 2) - _AHEAD

    def strokes(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Even strokes along paths. A path of one point is a dot."""
        if paths.size:
            cv2.polylines(self.line, self._listed(paths, FINENESS), False, 255 * darkness, _thickness(width * FINENESS))

    def tapered(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Strokes that end in a point: quicker than `shapes` of a `ribbon`, for small marks in their hundreds."""
        if paths.size:
            pixels = self._listed(paths, FINENESS)
            thick, thin, joint = _thickness(width * FINENESS), _thickness(width), (2 * pixels.shape[1] - 1) // 3
            cv2.polylines(self.line, np.ascontiguousarray(pixels[:, joint:]), False, 255 * darkness, thin)
            cv2.polylines(self.line, np.ascontiguousarray(pixels[:, : joint + 1]), False, 255 * darkness, thick)

    def shapes(self, outlines: np.ndarray, darkness: float | np.ndarray) -> None:
        """Fills outlines with solid ink, of one darkness or one each. A darkness of 0 erases."""
        if outlines.size:
            pixels = self._listed(outlines, FINENESS)
            levels = darkness.tolist() if isinstance(darkness, np.ndarray) else [darkness] * len(pixels)
            for outline, level in zip(pixels, levels, strict=True):
                cv2.fillPoly(self.line, [outline], 255 * level)

    def washes(self, outlines: np.ndarray, washes: Sequence[Sequence[float]]) -> None:
        """Fills outlines with one wash each."""
        for outline, (ink, cool, warm) in zip(self._listed(outlines, 1), washes, strict=True):
            cv2.fillPoly(self.wash, [outline], (255 * ink, 255 * cool, 255 * warm, 255))

    def wet_strokes(self, paths: np.ndarray, wash: Wash, width: float) -> None:
        if paths.size:
            levels = [255 * float(part) for part in (*wash, 1)]
            cv2.polylines(self.wash, self._listed(paths, 1), False, levels, _thickness(width))

    def cover(self, outline: np.ndarray, wash: Wash) -> None:
        """Hides whatever lies behind one outline."""
        self.shapes(outline, 0)
        self.washes(outline, [wash])

    def _listed(self, paths: np.ndarray, scale: int) -> np.ndarray:
        pixels = self.placed(paths, scale)
        pixels = pixels.reshape(-1, pixels.shape[-2], 2)
        return pixels.repeat(2, 1) if pixels.shape[1] == 1 else pixels


def _thickness(width: float) -> int:
    # OpenCV draws thick lines about a pixel wider than asked.
    return max(1, int(width - 0.1))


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
