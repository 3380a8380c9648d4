"""A closed outline on a map stands for the whole shape."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C

_NEVER_FILLED = (C.SKY, C.PATH, C.EXCLUDED)
_BACKGROUNDS = (C.SKY, C.FAR_MOUNTAIN, C.CLOSE_MOUNTAIN, C.GROUND, C.GRASS, C.WATER)
_THICKEST = 0.05
"""Of a line, over the map's short side."""
_THINNER_THAN_HOLE = 2
"""A line is at least this many times thinner than what it goes around."""
_LEAST_HOLE = 0.015
"""Across, over the map's short side."""


def filled_outlines(labels: np.ndarray) -> np.ndarray:
    """Fills each thin ring that has the same background inside as out. Whatever else is inside it stays."""
    filled, short, rings = labels.copy(), min(labels.shape), []
    for component in np.flatnonzero(cv2.calcHist([labels], [0], None, [len(C)], [0, len(C)])).tolist():
        if component not in _NEVER_FILLED:
            outlines, family = cv2.findContours(
                (labels == component).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
            )
            holes: dict[int, list[np.ndarray]] = {}
            for outline, parent in zip(outlines, family[0, :, 3].tolist(), strict=True):
                if parent >= 0 and cv2.contourArea(outline) > (_LEAST_HOLE * short) ** 2:
                    holes.setdefault(parent, []).append(outline)
            rings += [(component, outlines[parent], inner) for parent, inner in holes.items()]
    # The largest first, so that a ring within a ring is filled over it.
    for component, outer, holes_within in sorted(rings, key=lambda ring: -cv2.contourArea(ring[1])):
        _fill(filled, labels, component, outer, holes_within)
    return filled


def _fill(filled: np.ndarray, labels: np.ndarray, component: int, outer: np.ndarray, holes: list[np.ndarray]) -> None:
    hollow, rim = sum(map(cv2.contourArea, holes)), sum(cv2.arcLength(hole, True) for hole in holes)
    thickness = 2 * (cv2.contourArea(outer) - hollow) / (cv2.arcLength(outer, True) + rim)
    if thickness > min(_THICKEST * min(labels.shape), 4 * hollow / rim / _THINNER_THAN_HOLE):
        return
    left, top, width, height = cv2.boundingRect(outer)
    box = Bounds(left, top, left + width, top + height).grown(2).clipped(Bounds(0, 0, *labels.shape[::-1]))
    part = labels[box.slices]
    whole, inside = (
        cv2.drawContours(np.zeros_like(part), each, -1, 1, cv2.FILLED, offset=(-box.left, -box.top))
        for each in ([outer], holes)
    )
    outside = part[cv2.dilate(whole, np.ones((3, 3), np.uint8)) > whole]
    behind = np.intersect1d(outside, _BACKGROUNDS) if len(outside) else [C.SKY]
    filled[box.slices][(inside > 0) & np.isin(part, behind)] = component
