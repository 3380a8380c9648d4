"""Oil as a medium: it covers, mixes with what is wet under it, breaks over the weave and stands in relief."""

from functools import cached_property, partial

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.cloth import blotches, cloth
from brushwork.painters.marks.oil_light import lit, settle
from brushwork.painters.marks.oil_marks import Strokes, lay, nearness_of
from brushwork.painters.marks.oil_touches import Canvas
from brushwork.painters.marks.touches import clamped
from brushwork.runtime.compiled import Bytes, Floats, kernel

MARGIN = 2
"""The light on a pixel depends on the paint this many pixels away."""

_LEAN, _STIFF, _MOTTLE, _GRIT = 41, 57, 2.1, 0.37
"""Sizes, in lumps of paint."""


class Surface:
    """One window of canvas, on a grid with `scale` pixels to a working pixel."""

    def __init__(self, window: Bounds, scale: float, corner: complex = 0) -> None:
        """The grid starts at `corner` of the cloth, in working pixels."""
        self.window, self.scale, self._shape, self._nearness = window, scale, window.extent[::-1], nearness_of(scale)
        self._blotches = partial(blotches, window, scale, corner)
        paint, pulled = np.zeros((*self._shape, 4), np.float32), np.zeros((window.extent.pixels + 1, 2), np.float32)
        weave, lumps = cloth(window, scale, corner)
        lean = stiff = looseness = np.zeros(0, np.float32)
        if self._nearness:
            # No two passages of a real canvas are handled alike.
            lean, stiff = (np.tanh(2.6 * self._blotches(size)) * self._nearness for size in (_LEAN, _STIFF))
            weave *= 1 - 0.35 * self._nearness + 0.5 * lean
            looseness = np.full(self._shape, self._nearness, np.float32)
        self._canvas = Canvas(paint, pulled, weave, lumps, lean, stiff, looseness)

    def stain(self, colours: np.ndarray, cell: float, primer: tuple[int, int, int], bare: float) -> None:
        """Scrubs in ragged patches, `cell` working pixels wide, of uint8 RGB. The primer shows on the threads."""
        _stain(self._canvas, self.window, 1 / (cell * self.scale), colours, colours.shape[:2], primer, bare)

    def lay(self, strokes: Strokes) -> None:
        if self.scale >= strokes.shows_from:
            lay(strokes, self._canvas, self.window, self.scale)

    @cached_property
    def lit(self) -> np.ndarray:
        """uint8 RGB under one raking light, once all is laid. It is wrong within `MARGIN` of the window's edge."""
        if self._nearness:
            settle(self._canvas, self._blotches(_MOTTLE), self._blotches(_GRIT), self._nearness)
        return lit(self._canvas, self.scale, self._nearness)

    def glaze(self, change: np.ndarray, cell: float) -> np.ndarray:
        """A smooth plane with a value every `cell` working pixels, as the strokes carry it: sharp at their edges."""
        places = np.empty((*self._shape, 2), np.float32)
        _carry(self._canvas, self.window, self.scale, cell, places)
        return cv2.remap(change, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@kernel
def _stain(
    canvas: Canvas,
    window: Bounds,
    step: float,
    colours: Bytes,
    shape: tuple[int, int],
    primer: tuple[float, float, float],
    bare: float,
) -> None:
    pixel = 0
    for row in range(window.top, window.bottom):
        for column in range(window.left, window.right):
            weave, lumps = canvas.weave[pixel], canvas.lumps[pixel]
            x = int(clamped((column + 0.5) * step + 1.1 * lumps + 0.2 * weave, 0.0, shape[1] - 1.0))
            y = int(clamped((row + 0.5) * step + 0.7 * lumps - 0.4 * weave, 0.0, shape[0] - 1.0))
            at = 3 * (y * shape[1] + x)
            # A dark stain hides the primer better.
            rubbed = clamped((weave + 0.3 * lumps + 0.6) * (2 * bare / 255) * colours[at + 1], 0.0, 1.0)
            for channel in range(3):
                canvas.paint[4 * pixel + channel] = colours[at + channel] * (1 - rubbed) + primer[channel] * rubbed
            pixel += 1


@kernel
def _carry(canvas: Canvas, window: Bounds, scale: float, cell: float, places: Floats) -> None:
    pixel = 0
    for row in range(window.top, window.bottom):
        for column in range(window.left, window.right):
            drift = 0.2 * canvas.lumps[pixel]
            places[2 * pixel] = ((column + 0.5) / scale - 0.8 * canvas.pulled[2 * pixel + 2] + drift) / cell - 0.5
            places[2 * pixel + 1] = ((row + 0.5) / scale - 0.8 * canvas.pulled[2 * pixel + 3] + drift) / cell - 0.5
            pixel += 1
