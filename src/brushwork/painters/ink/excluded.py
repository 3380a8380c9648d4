"""Keeps excluded paper blank, whatever is painted around it."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.runtime.tiles import window_of

_MARGIN = 4
_EDGE = 70
"""The level of the blurred mask, out of 255, at which the paper is wholly blank. Its corners stay inside."""


def blanked(ink: np.ndarray, labels: np.ndarray, window: Bounds, factor: int, loop: bool) -> np.ndarray:
    """`ink` is RGB, with any coverage after it, over a window of a grid `factor` times finer than that of `labels`."""
    around = window.aligned(factor).coarser(factor).grown(_MARGIN)
    excluded = window_of(labels, around, loop) == Component.EXCLUDED
    if not excluded.any():
        return ink
    soft = np.maximum(cv2.GaussianBlur(excluded * np.uint8(255), (5, 5), 0), excluded * np.uint8(_EDGE))
    soft = cv2.resize(soft, around.finer(factor).extent, interpolation=cv2.INTER_LINEAR_EXACT)
    slope = factor * 255 / _EDGE
    blank = cv2.addWeighted(soft, slope, soft, 0, 255 - slope * _EDGE)[window.within(around.finer(factor))]
    planes = cv2.split(ink)
    return cv2.merge(
        [*(cv2.max(plane, blank) for plane in planes[:3]), *(cv2.min(each, ~blank) for each in planes[3:])]
    )
