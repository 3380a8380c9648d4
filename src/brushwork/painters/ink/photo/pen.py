"""Takes down the drawing's stock motifs as marks, fitted to a photo's tones."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import msgspec
import numpy as np

from brushwork.geometry import Extent
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, ranked
from brushwork.painters.ink.drawing.strokes import marks_of
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.raster import polygons
from brushwork.runtime.fields import sampled

_FAINTEST = 0.05


class Pen:
    """Takes parts that are planned on a grid with `zoom` working pixels to each of its own.

    Each mark is as dark as the plane `weights` says. Washes are left out, because the photo has its own.
    """

    def __init__(self, sketch: Sketch, weights: np.ndarray, zoom: float = 1.0, nib: float = 1.0) -> None:
        self.hand = Hand(msgspec.structs.replace(sketch.style, scale=zoom))
        self._weights, self._zoom, self._nib = weights, zoom, nib
        self._parts: list[Part] = []
        self.covered: np.ndarray = np.zeros(weights.shape, np.float32)
        """1 inside whatever has a tone of its own, such as a trunk."""

    def take(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self._parts.append(part)
            if isinstance(part, Covers) and part.tint is not None:
                cv2.fillPoly(self.covered, self.placed(part.outlines), 1)

    def marks(self) -> list[Marks]:
        placed = list(zip(self._parts, ranked(self._parts)[1:], strict=True))
        hidden, batches = np.zeros(self._weights.shape, np.int32), []
        covers = [
            each
            for part, ranks in placed
            if isinstance(part, Covers)
            for each in zip(ranks.tolist(), self.placed(part.outlines), strict=True)
        ]
        for rank, outline in sorted(covers, key=lambda each: each[0]):
            cv2.fillPoly(hidden, [outline], rank)
        for marks in marks_of([(part, ranks) for part, ranks in placed if isinstance(part, Strokes)], self.hand):
            assert marks.ranks is not None
            spines = marks.spines * self._zoom
            weights = sampled(self._weights, spines) * (sampled(hidden, spines) <= np.reshape(marks.ranks, (-1, 1)))
            shown = weights > _FAINTEST
            loads = np.minimum(marks.loads * weights.sum(1) / np.maximum(shown.sum(1), 1), 0.9)
            fitted = replace(marks, spines=spines, widths=marks.widths * shown * self._zoom * self._nib, loads=loads)
            batches.append(fitted.chosen((loads > _FAINTEST) & (shown.sum(1) >= min(spines.shape[1], 4))))
        return batches

    def placed(self, outlines: np.ndarray) -> list[np.ndarray]:
        height, width = self.covered.shape
        return polygons(outlines.reshape(-1, outlines.shape[-1]), Extent(width, height).bounds, self._zoom)
