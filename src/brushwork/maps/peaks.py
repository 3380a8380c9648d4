"""Tells apart mountains that were drawn overlapping in one colour, by the notch between them."""

from itertools import pairwise

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.maps.planes import PLANE_DEPTH

_MOST_PEAKS = 40
_LEAST_NOTCH = 0.05, 0.2
"""Its depth, over the map's short side and over the height of the lower peak beside it."""
_DEPTHS = np.zeros(256, np.uint8)
_DEPTHS[[C.FAR_MOUNTAIN, C.CLOSE_MOUNTAIN]] = 1, PLANE_DEPTH
_DEPTHS[[C.GROUND, C.GRASS, C.ROCK]] = PLANE_DEPTH + _MOST_PEAKS + 1


def implied_depth(labels: np.ndarray, loop: bool = False) -> np.ndarray | None:
    """A plane of depth in which each such mountain lies before or behind the next, or None if there are none."""
    depth, mountains = None, (labels == C.CLOSE_MOUNTAIN).view(np.uint8)
    for outline in cv2.findContours(mountains, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        at_seam = loop and (left == 0 or left + width == labels.shape[1])
        if at_seam or min(width, height) < _LEAST_NOTCH[0] * min(labels.shape) + 3:
            continue
        box = np.s_[top : top + height, left : left + width]
        mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline], 1, offset=(-left, -top)) & mountains[box]
        skyline, feet = mask.argmax(0), height - mask[::-1].argmax(0)
        against_sky = np.isin(labels[(top + skyline - 1).clip(0), left + np.arange(width)], (C.SKY, C.FAR_MOUNTAIN))
        notches = _notches(skyline, feet, against_sky, _LEAST_NOTCH[0] * min(labels.shape))[: _MOST_PEAKS - 1]
        if notches:
            depth = cv2.LUT(labels, _DEPTHS) if depth is None else depth
            depth[box] += _steps(skyline, feet, sorted(notches), height) * mask
    return depth


def _notches(skyline: np.ndarray, feet: np.ndarray, against_sky: np.ndarray, least: float) -> list[int]:
    """Columns, the deepest of each stretch first."""
    found, stretches = [], [(0, len(skyline))]
    for start, stop in stretches:
        part = skyline[start:stop]
        rim = np.maximum(np.minimum.accumulate(part), np.minimum.accumulate(part[::-1])[::-1])
        depths = (part - rim) * against_sky[start:stop]
        at = int(depths.argmax())
        if depths[at] > max(least, _LEAST_NOTCH[1] * (feet[start + at] - rim[at])):
            found.append(start + at)
            stretches += [(start, start + at), (start + at + 1, stop)]
    return found


def _steps(skyline: np.ndarray, feet: np.ndarray, notches: list[int], height: int) -> np.ndarray:
    """The mountain whose foot is lower, or else the smaller, is nearer, and its flanks run on across the others."""
    spans = list(pairwise([0, *notches, len(skyline) - 1]))
    summits = [start + int(skyline[start : stop + 1].argmin()) for start, stop in spans]
    steps = np.zeros((height, len(skyline)), np.uint8)
    order = sorted(zip(spans, summits, strict=True), key=lambda each: feet[each[1]] + 0.1 * skyline[each[1]])
    for step, (span, summit) in enumerate(order):
        sides = []
        for end in span:
            above = (end + summit) // 2
            slant = np.clip((end - above) / max(skyline[end] - skyline[above], 1), -1.5, 1.5)
            sides.append([(end, 0), (end, skyline[end]), (end + slant * (height - skyline[end]), height)])
        cv2.fillPoly(steps, [np.rint(sides[0] + sides[1][::-1]).astype(np.int32)], step)
    return steps
