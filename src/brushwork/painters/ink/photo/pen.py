"""Takes down the drawing's stock motifs as marks, fitted to a photo's tones."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec
import numpy as np

from brushwork.geometry import Extent
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.fills import fill
from brushwork.painters.ink.drawing.grounds import Patches, patches_of
from brushwork.painters.ink.drawing.parts import Part, Strokes, ranked
from brushwork.painters.ink.drawing.strokes import marks_of
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.marks.marks import Marks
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

    def take(self, parts: Iterable[Part]) -> None:
        self._parts += parts

    def covered(self) -> np.ndarray:
        """1 inside whatever has a tone of its own, such as a trunk."""
        patches = patches_of(self._parts, ranked(self._parts)[1:])
        return (self._nearest(patches, patches.hiding & patches.tinted) > 0).astype(np.float32)

    def marks(self) -> list[Marks]:
        ranks, batches = ranked(self._parts)[1:], []
        patches, placed = patches_of(self._parts, ranks), zip(self._parts, ranks, strict=True)
        hidden = self._nearest(patches, patches.hiding)
        for marks in marks_of([(part, rank) for part, rank in placed if isinstance(part, Strokes)], self.hand):
            assert marks.ranks is not None
            spines = marks.spines * self._zoom
            weights = sampled(self._weights, spines) * (sampled(hidden, spines) <= np.reshape(marks.ranks, (-1, 1)))
            shown = weights > _FAINTEST
            loads = np.minimum(marks.loads * weights.sum(1) / np.maximum(shown.sum(1), 1), 0.9)
            fitted = replace(marks, spines=spines, widths=marks.widths * shown * self._zoom * self._nib, loads=loads)
            batches.append(fitted.chosen((loads > _FAINTEST) & (shown.sum(1) >= min(spines.shape[1], 4))))
        return batches

    def _nearest(self, patches: Patches, wanted: np.ndarray) -> np.ndarray:
        """At each pixel, the rank of the nearest that is wanted."""
        order, plane = np.argsort(patches.ranks), np.zeros(self._weights.shape, np.int32)
        order = order[wanted[order]]
        fill(plane, Extent(*plane.shape[::-1]).bounds, self._zoom, patches.polygons, order, patches.ranks[order])
        return plane
