"""Makes what is painted solid, so that it can stand before anything, with ink and never paper at its edge."""

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.painters.ink.paper import PAPERS, Paper, on_paper
from brushwork.runtime.tiles import window_of

# Lengths are in working pixels.
_GAP = 11
"""Gaps up to this wide, such as those between leaves or between a trunk's two lines, are filled with paper."""
_TRIM = 27
"""Where no stroke bounds a thing, its paper ends half this far inside it."""
_MIST_BLUR = (61, 33)
_STROKE = 52
"""The ink, out of 255, from which a mark bounds a thing. A paler wash is left to show through."""
_EXPANSES = (C.CLOSE_MOUNTAIN, C.FAR_MOUNTAIN, C.GROUND, C.GRASS, C.WATER, C.MOON)
"""These are paper right up to their outlines, which the brush often leaves out."""
_PROPS = (C.ROCK, C.CLOSE_TREE, C.FAR_TREE, C.BUILDING, C.BRIDGE, C.PAVILION, C.FIGURE, C.BOAT)


def only_props(labels: np.ndarray) -> bool:
    """Whether a map holds single things, and no landscape."""
    present = {*np.flatnonzero(cv2.calcHist([labels], [0], None, [len(C)], [0, len(C)])).tolist()} - {C.SKY}
    return bool(present) and present <= set(_PROPS)


def solid_part(ink: np.ndarray, labels: np.ndarray, loop: bool) -> np.ndarray:
    """uint8: where paper backs the ink, which is RGB and coverage on a grid some times finer than that of `labels`."""
    grid = Extent(*labels.shape[::-1])
    padded = grid.bounds.grown(max(_MIST_BLUR))
    coarse = window_of(cv2.resize(ink, grid, interpolation=cv2.INTER_AREA), padded, loop)
    labels, covered = window_of(labels, padded, loop), (coarse[..., 3] > 250) * np.uint8(255)
    strokes = (coarse[..., :3].min(2) < 255 - _STROKE) * np.uint8(255)
    expanses, props = (
        cv2.dilate(np.isin(labels, each) * np.uint8(255), _square(_TRIM)) for each in (_EXPANSES, _PROPS)
    )
    core = cv2.blur(cv2.erode(covered, _square(_TRIM)), (_GAP, _GAP))
    solid = cv2.max(core, strokes | covered & expanses & ~props)
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_GAP, _GAP)))
    # Drawn back from the outline, which keeps its full sharpness and gains no rim of paper.
    solid = cv2.erode(solid | covered & _enclosed(solid), _square(3))
    if (mist := labels == C.MIST).any():
        solid = cv2.addWeighted(solid, 1, cv2.GaussianBlur(mist * np.uint8(255), _MIST_BLUR, 0), 2, 0)
    return cv2.resize(solid[grid.bounds.within(padded)], ink.shape[1::-1])


def cut_from_paper(block: np.ndarray, paper: Paper, window: Bounds, period: int | None) -> np.ndarray:
    """RGBA, from ink on white and its solid part. Over its own paper it looks as the ink would."""
    absorbed = 255 - block[..., :3]
    alpha = cv2.max(cv2.convertScaleAbs(absorbed.max(2), alpha=2), np.ascontiguousarray(block[..., 3]))
    ink = 255 - cv2.divide(absorbed, cv2.merge([alpha] * 3), scale=255)
    return np.dstack([on_paper(ink, paper if paper.colour else PAPERS["white"], window, period), alpha])


def _enclosed(solid: np.ndarray) -> np.ndarray:
    """The holes in it, and itself."""
    outlines = cv2.findContours((solid > 127).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros_like(solid), outlines, -1, 255, cv2.FILLED)


def _square(side: int) -> np.ndarray:
    return np.ones((side, side), np.uint8)
