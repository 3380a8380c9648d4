"""The surface that the underdrawing is made on.

Points are complex numbers, x + iy in pixels of the plan, so that turning and scaling a stroke is one product.
Later marks replace earlier ones, which is how near things hide far ones.
"""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.brush import touched
from brushwork.painters.ink.styles import Style

_AHEAD = 1 << 12

Wash = tuple[float, float, float]
"""Ink, cool pigment and warm pigment, each from 0 to 1."""


class Strokes(Protocol):
    """What trees need of a sheet."""

    def strokes(self, paths: np.ndarray, darkness: float, width: float) -> None: ...

    def touches(self, paths: np.ndarray, darkness: float, width: float) -> None: ...

    def shapes(self, outlines: np.ndarray, darkness: float | np.ndarray) -> None: ...

    def cover(self, outline: np.ndarray, wash: Wash) -> None: ...

    def wet_strokes(self, paths: np.ndarray, wash: Wash, width: float) -> None: ...


def fineness_of(style: Style, factor: int) -> int:
    """Pixels of the lines' grid to each of the plan. That grid is twice the picture's, for smooth edges."""
    return round(2 * style.zoom) * factor


class Sheet:
    def __init__(self, bounds: Bounds, style: Style, factor: int = 1) -> None:
        """`factor` is how many times finer than the working grid the picture is to be."""
        self.bounds, self.nib, self.factor = bounds, style.nib, factor
        self.fineness = fineness = fineness_of(style, factor)
        """Lines are drawn this many times larger than washes."""
        self._hair = 0.6 * style.weight
        """The width of the finest lines, which only a heavy brush makes more than a pixel."""
        width, height = bounds.extent
        self.line = np.zeros((fineness * height, fineness * width), np.uint8)
        self.wash = np.zeros((height, width, 4), np.uint8)
        """The three parts of a `Wash`, then 255 wherever something stands."""

    def placed(self, paths: np.ndarray, scale: int | None = None) -> np.ndarray:
        """Paths (..., points) as this sheet's own pixels (..., points, 2), for lines or, at scale 1, for washes.

        Every method takes either form. Placing many paths at once is much quicker than placing them as they are drawn.
        """
        if paths.dtype == np.int32:
            return paths
        scale = scale or self.fineness
        # Casting rounds toward zero, so points are moved well clear of zero first.
        shift = (0.2505 * scale + _AHEAD) * (1 + 1j) - scale * complex(self.bounds.left, self.bounds.top)
        scaled = np.ascontiguousarray(paths * scale + shift)
        return scaled.view(np.float64).astype(np.int32).reshape(*paths.shape, 2) - _AHEAD

    def strokes(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Even strokes along paths. A path of one point is a dot."""
        if paths.size:
            cv2.polylines(self.line, self._listed(paths), False, 255 * darkness, self._pen(width))

    def touches(self, paths: np.ndarray, darkness: float, width: float) -> None:
        """Dabs or quick strokes, which land, press and lift."""
        if paths.size:
            outlines, tones = touched(paths.reshape(-1, paths.shape[-1]), width * self.nib)
            self.shapes(outlines, darkness * tones)

    def shapes(self, outlines: np.ndarray, darkness: float | np.ndarray) -> None:
        """Fills outlines with solid ink, of one darkness or one each. A darkness of 0 erases."""
        if outlines.size:
            pixels = self._listed(outlines)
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

    def fine(self, plane: np.ndarray) -> np.ndarray:
        """A plane of the washes' grid, on that of the lines."""
        return cv2.resize(plane, None, fx=self.fineness, fy=self.fineness, interpolation=cv2.INTER_NEAREST)

    def cover(self, outline: np.ndarray, wash: Wash) -> None:
        """Hides whatever lies behind one outline."""
        self.shapes(outline, 0)
        self.washes(outline, [wash])

    def lines(self) -> np.ndarray:
        """The finished lines. OpenCV widens each mark by a pixel, so a finer grid makes that up, and keeps its tone."""
        return cv2.dilate(self.line, np.ones((self.factor, self.factor), np.uint8)) if self.factor > 1 else self.line

    def _pen(self, width: float) -> int:
        thickness = _thickness((width if width > 1.05 else width * self._hair) * self.nib * self.fineness / self.factor)
        return thickness * self.factor if thickness > 1 else 1

    def _listed(self, paths: np.ndarray, scale: int | None = None) -> np.ndarray:
        pixels = self.placed(paths, scale)
        pixels = pixels.reshape(-1, pixels.shape[-2], 2)
        return pixels.repeat(2, 1) if pixels.shape[1] == 1 else pixels


def _thickness(width: float) -> int:
    # OpenCV draws thick lines about a pixel wider than asked.
    return max(1, int(width - 0.1))
