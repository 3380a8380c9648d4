"""What stands nearest at each pixel of a window, and so which marks are hidden."""

import cv2
import numpy as np

from brushwork.geometry import Bounds

_CELL = 4
_RADII = np.array([1, 2, 3, 5, 8, 14])
"""In cells: the sizes of the squares over which the least and the greatest rank are kept."""


class Depth:
    """A mark shows where the rank lies between the mark's ground and its own rank."""

    def __init__(self, ranks: np.ndarray, window: Bounds) -> None:
        self.ranks, self._window = ranks, window
        plane, extremes = ranks.astype(np.float32), []
        for extreme in (cv2.erode, cv2.dilate):
            cells = extreme(plane, np.ones((_CELL, _CELL)), anchor=(0, 0))[::_CELL, ::_CELL].copy()
            extremes.append(np.stack([extreme(cells, np.ones((2 * radius + 1,) * 2)) for radius in _RADII]))
        self._least, self._greatest = extremes

    def may_show(self, middles: np.ndarray, reach: np.ndarray, grounds: np.ndarray, ranks: np.ndarray) -> np.ndarray:
        """False only if nothing of a mark can show within its reach of these points. Both are in pixels."""
        level, cells = np.searchsorted(_RADII * _CELL, reach + 1), (middles - complex(*self._window[:2])) / _CELL
        places = np.ravel_multi_index(
            (level, cells.imag.astype(np.intp), cells.real.astype(np.intp)), self._least.shape, "clip"
        )
        return (level == len(_RADII)) | (self._least.take(places) <= ranks) & (self._greatest.take(places) >= grounds)
