"""Makes what is painted solid, so that it can stand before anything, with ink and never paper at its edge."""

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.painters.ink.paper import PAPERS, Paper, on_paper
from brushwork.runtime.tiles import window_of

# Lengths are in working pixels.
_GAP = 5
"""Gaps up to this wide, such as those between leaves, are filled with paper."""
_MIST_BLUR = (61, 33)
_STROKE = 64
"""The ink, out of 255, from which a mark bounds a gap. A paler wash is left to show through."""
_EDGE_WIDTH = 9
_EDGE_INK = 22, 140
"""The least ink, out of 255, within a prop and at its outline."""
_PROPS = (C.ROCK, C.CLOSE_TREE, C.FAR_TREE, C.BUILDING, C.BRIDGE, C.PAVILION, C.FIGURE, C.BOAT)


def only_props(labels: np.ndarray) -> bool:
    """Whether a map holds single things, and no landscape."""
    present = {*np.flatnonzero(cv2.calcHist([labels], [0], None, [len(C)], [0, len(C)])).tolist()} - {C.SKY}
    return bool(present) and present <= set(_PROPS)


def solid_part(ink: np.ndarray, labels: np.ndarray, loop: bool) -> np.ndarray:
    """uint8: where paper backs the ink, which is RGB and coverage on a grid some times finer than that of `labels`."""
    grid = Extent(*labels.shape[::-1])
    padded, factor = grid.bounds.grown(max(_MIST_BLUR)), len(ink) // grid.height
    coarse = window_of(cv2.resize(ink, grid, interpolation=cv2.INTER_AREA), padded, loop)
    strokes = (coarse[..., :3].min(2) < 255 - _STROKE) * np.uint8(255)
    closed = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_GAP, _GAP)))
    # Both are drawn back from the outline, which so keeps its sharpness and gains no rim of paper.
    solid = cv2.erode(closed, np.ones((_GAP, _GAP), np.uint8))
    covered = cv2.erode(np.ascontiguousarray(ink[..., 3]), np.ones((1 + factor // 2 * 2,) * 2, np.uint8))
    if (mist := window_of(labels, padded, loop) == C.MIST).any():
        solid = cv2.addWeighted(solid, 1, cv2.GaussianBlur(mist * np.uint8(255), _MIST_BLUR, 0), 2, 0)
    whole = cv2.max(covered, cv2.resize(solid[grid.bounds.within(padded)], ink.shape[1::-1]))
    # Strokes that run on past a thing leave pinholes beside it.
    return cv2.morphologyEx(whole, cv2.MORPH_CLOSE, np.ones((_GAP * factor | 1,) * 2, np.uint8))


def ink_edges(ink: np.ndarray, solid: np.ndarray, factor: int) -> None:
    """Shades the edge where the brush left it bare, to melt into paper that a prop does not have."""
    outside = cv2.blur(~solid, (_EDGE_WIDTH * factor | 1,) * 2)
    inner, outer = _EDGE_INK
    shade = cv2.multiply(cv2.convertScaleAbs(outside, alpha=(outer - inner) / 128, beta=inner), solid, scale=1 / 255)
    np.minimum(ink[..., :3], ~shade[..., None], out=ink[..., :3])


def cut_from_paper(block: np.ndarray, paper: Paper, window: Bounds, period: int | None) -> np.ndarray:
    """RGBA, from ink on white and its solid part. Over its own paper it looks as the ink would."""
    absorbed = 255 - block[..., :3]
    alpha = cv2.max(cv2.convertScaleAbs(absorbed.max(2), alpha=2), np.ascontiguousarray(block[..., 3]))
    ink = 255 - cv2.divide(absorbed, cv2.merge([alpha] * 3), scale=255)
    return np.dstack([on_paper(ink, paper if paper.colour else PAPERS["white"], window, period), alpha])
