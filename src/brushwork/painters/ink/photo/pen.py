"""Takes down the drawing's stock motifs as marks, fitted to a photo's tones."""

from collections import defaultdict

import cv2
import numpy as np

from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.sheet import Wash
from brushwork.painters.ink.photo.sketch import DAB, STROKE, Sketch, brushed
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled

_FAINTEST = 0.05


class Pen:
    """Stands in for the drawing's sheet, on a grid with `zoom` working pixels to each of its own.

    Each mark is as dark as the plane `weights` says. What is erased or covered hides the marks made before it.
    """

    def __init__(self, sketch: Sketch, weights: np.ndarray, zoom: float = 1.0, nib: float = 1.0) -> None:
        self._sketch, self._weights, self._zoom, self._nib = sketch, weights, zoom, nib * zoom**0.5
        self._taken: dict[int, list[tuple[np.ndarray, ...]]] = defaultdict(list)
        self._turn = 0
        self._hidden_at = np.zeros(weights.shape, np.float32)
        self.covered = np.zeros(weights.shape, np.float32)
        """1 inside whatever was covered, such as a trunk."""

    def touches(self, paths: np.ndarray, darkness: float, width: float) -> None:
        paths = paths.reshape(-1, paths.shape[-1])
        if paths.shape[1] == 2:
            paths = paths @ np.array([[1, 0.55, 0], [0, 0.45, 1]])
        profile = DAB if paths.shape[1] == 3 else STROKE
        pressure = np.interp(np.linspace(0, 1, paths.shape[1]), np.linspace(0, 1, len(profile)), profile)
        self._take(paths, width * self._nib * pressure, darkness)

    def strokes(self, paths: np.ndarray, darkness: float, width: float) -> None:
        if darkness:
            self.touches(paths, darkness, 0.85 * width)
        elif paths.size:
            self._turn += 1
            pixels = self.placed(paths).repeat(2, 1)
            cv2.polylines(self._hidden_at, pixels, False, self._turn, max(1, round(0.8 * width * self._zoom)))

    def shapes(self, outlines: np.ndarray, darkness: float | np.ndarray) -> None:
        """Takes ribbons, whose second half runs back along the first."""
        one, other = np.split(outlines.reshape(-1, outlines.shape[-1]), 2, 1)
        self._take((one + other[:, ::-1]) / 2, (np.abs(one - other[:, ::-1]) + 0.3) * self._zoom**0.7, darkness)

    def cover(self, outline: np.ndarray, wash: Wash) -> None:
        self._turn += 1
        for plane, value in ((self._hidden_at, self._turn), (self.covered, 1)):
            cv2.fillPoly(plane, self.placed(outline), value)

    def wet_strokes(self, paths: np.ndarray, wash: Wash, width: float) -> None:
        """The photo has washes of its own."""

    def marks(self) -> list[Marks]:
        batches = []
        for points, taken in self._taken.items():
            paths, widths, darkness, turns = (np.concatenate(each) for each in zip(*taken, strict=True))
            weights = sampled(self._weights, paths) * (sampled(self._hidden_at, paths) <= turns[:, None])
            shown = weights > _FAINTEST
            loads = darkness * weights.sum(1) / np.maximum(shown.sum(1), 1)
            kept = (loads > _FAINTEST) & (shown.sum(1) >= min(points, 4))
            keys = self._sketch.keys("pen", paths[kept, 0])
            dice, short = Dice(keys), points <= 4
            loads = np.minimum(loads[kept] * dice.roll(0.75, 1.15), 0.9)
            dryness = dice.roll(0, 0.3) if short else dice.roll(0.25, 0.8) + 0.1 * self._sketch.style.dryness
            widths = (widths * shown)[kept] * dice.roll(0.8, 1.25, 1)
            batches.append(brushed(paths[kept], keys, (1,), widths, loads, dryness, 0.45 if short else 0.1))
        return batches

    def _take(self, paths: np.ndarray, widths: np.ndarray, darkness: float | np.ndarray) -> None:
        if count := len(paths):
            entry = paths * self._zoom, np.broadcast_to(widths, paths.shape), np.full(count, darkness)
            self._taken[paths.shape[1]].append((*entry, np.full(count, self._turn)))

    def placed(self, paths: np.ndarray) -> np.ndarray:
        paths = paths.reshape(-1, paths.shape[-1]) * self._zoom
        return np.stack([paths.real, paths.imag], -1).astype(np.int32)
