"""The underdrawing behind the painting that a page shows, by which only what an edit changed is painted again."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.ink.canvas import InkCanvas

_UNKNOWN = 255
"""In all four planes at once, which no drawing has."""
_ROUNDING = 1
"""Two windows of one drawing may differ by this many levels."""
_RIM = 8
"""And by more within this many pixels of the edge of one, where a wash dries differently."""


class Revision(NamedTuple):
    """How one window of a canvas differs from what is shown."""

    canvas: InkCanvas
    window: Bounds
    changed: Bounds | None
    """What must be painted again. It may pass the window."""
    around: Bounds
    planes: np.ndarray
    differs: np.ndarray
    """These two cover `around`, which is all that the new pixels depend on."""


class ShownDrawing:
    def __init__(self, sketch: Extent) -> None:
        self._sketch = sketch
        self._planes: np.ndarray | None = None

    def forget(self, bounds: Bounds) -> None:
        """This part of the sketch is to be painted again, whether or not its drawing changes."""
        if self._planes is not None:
            self._planes[bounds.rescaled(self._sketch, Extent(*self._planes.shape[1::-1])).slices] = _UNKNOWN

    def revision(self, canvas: InkCanvas, window: Bounds) -> Revision:
        """It alters nothing here, so it may be worked out in another thread and then dropped."""
        # Past half of its halo, the network changes a pixel by a level or so.
        whole, spill = canvas.extent.bounds, (canvas.model.description.halo or 0) // 2
        around, drawn = window.grown(2 * spill).clipped(whole), window.grown(_RIM)
        drawing = canvas.keep_drawing(drawn)
        planes = cv2.merge([drawing.line, drawing.wash, drawing.cool, drawing.warm])
        planes = planes[around.within(canvas.seen_from(drawn))]
        shown = np.full_like(planes, _UNKNOWN) if self._planes is None else self._planes[around.slices]
        differs = ~cv2.inRange(cv2.absdiff(planes, shown), (0,) * 4, (_ROUNDING,) * 4)
        left, top, width, height = cv2.boundingRect(np.ascontiguousarray(differs[window.within(around)]))
        changed = Bounds(left, top, left + width, top + height).shifted(*window[:2]).grown(spill).clipped(whole)
        return Revision(canvas, window, changed if width else None, around, planes, differs)

    def expect(self, revision: Revision) -> None:
        """Its pixels are about to be sent, and may or may not arrive."""
        if self._planes is None:
            self._planes = np.full((*revision.canvas.extent[::-1], 4), _UNKNOWN, np.uint8)
        cv2.copyTo(np.full_like(revision.planes, _UNKNOWN), revision.differs, self._planes[revision.around.slices])

    def confirm(self, revision: Revision) -> None:
        assert self._planes is not None
        here = revision.window.within(revision.around)
        cv2.copyTo(revision.planes[here], revision.differs[here], self._planes[revision.window.slices])
