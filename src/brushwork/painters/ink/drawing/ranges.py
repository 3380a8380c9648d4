"""Far mountains as pointed peaks, one pale wash behind another."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.bodies import Body
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.forms import Forms
from brushwork.painters.ink.drawing.manners import MANNERS, washes_of
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.runtime.fields import along


class _Peak(NamedTuple):
    """Lengths are in pixels of the plan, and each pair is a range."""

    pitch: tuple[int, int] = (74, 46)
    """The spacing, across and down, of those below the skyline."""
    sunk: tuple[float, float] = (0, 5)
    """How far below the skyline the summits on it lie."""
    height: tuple[float, float] = (40, 70)
    spread: tuple[float, float] = (0.55, 1.5)
    """The width of a flank, over the height."""
    hollow: tuple[float, float] = (0.7, 1.1)
    """The power by which a flank falls. Under 1 it is concave."""
    blunt: tuple[float, float] = (0.04, 0.12)
    """The share of a flank over which its summit is rounded."""
    knolls: float = 0.15
    """Their height, over the peak's."""
    tone: tuple[float, float] = (0.7, 1.5)


_PEAK = _Peak()
_RUN = np.linspace(-1, 1, 33)
_REACH = 112
_FADING = (255 * np.minimum(np.arange(256) / 3, np.linspace(1, 0, 256) ** 1.5)).astype(np.uint8)
"""By depth under a crest."""


def peaks(terrain: Terrain, ridges: Forms, window: Bounds) -> Forms:
    """`ridges` are those of far mountains."""
    summits, keys = terrain.sites(window.grown(_REACH), *_PEAK.pitch, "peaks")
    body = terrain.at(terrain.bodies, summits)
    kept = component_of(body) == C.FAR_MOUNTAIN
    tops = np.take_along_axis(ridges.edge, ridges.edge.imag.argmin(1)[:, None], 1)[:, 0]
    tops += 1j * Dice(~ridges.keys).roll(*_PEAK.sunk)
    summits, keys, body = map(
        np.append, (summits[kept], keys[kept], body[kept]), (tops, ridges.keys, ridges.body), strict=True
    )
    dice = Dice(keys)
    height, widths = dice.roll(*_PEAK.height, 1), np.where(_RUN < 0, *(dice.roll(*_PEAK.spread, 1) for _ in range(2)))
    drop = np.hypot(_RUN, dice.roll(*_PEAK.blunt, 1)) ** dice.roll(*_PEAK.hollow, 1)
    drop -= drop.min(1, keepdims=True)
    knolls = np.abs(along(dice.roll(-1, 1, 11), (_RUN[None] + 1) / 2)) + 0.16 * dice.roll(0, 1, len(_RUN))
    edge = summits[:, None] + height * (widths * _RUN + 1j * (drop + _PEAK.knolls * knolls * np.abs(_RUN) ** 0.6 * 2.1))
    turn = body + (summits.imag + _REACH + keys / 2**32) * 2.0**-18
    return Forms(body, keys, edge, (summits + 1j * height[:, 0])[:, None] - edge, turn)


def as_peaks(body: Body, far: Forms, hand: Hand) -> Body:
    """A far mountain has no skyline and no wash but those of its peaks."""
    glaze = _glaze(far, body.box, body.clear, hand)
    if body.glaze is not None:
        glaze = cv2.add(glaze, cv2.resize(body.glaze, glaze.shape[1::-1], interpolation=cv2.INTER_LINEAR_EXACT))
    mask = np.minimum(body.mask, _skyline(far, body.box))
    return replace(body, mask=mask, wash=body.wash * np.array([0, 0, 0, 1], np.uint8), glaze=glaze)


def _skyline(far: Forms, box: Bounds) -> np.ndarray:
    """A soft mask of all that lies under one body's peaks."""
    columns, rows = np.arange(box.left, box.right) + 0.5, np.arange(box.top, box.bottom)[:, None] + 0.5
    mask = np.zeros(box.extent[::-1], np.uint8)
    for edge in far.edge:
        bottom = edge.imag.min() + _REACH
        part = Bounds(*np.floor([edge[0].real, edge.imag.min(), edge[-1].real, bottom]).astype(int).tolist()).clipped(
            box
        )
        if not part.empty:
            down, across = here = part.within(box)
            under = (rows[down] - np.interp(columns[across], edge.real, edge.imag) + 1).clip(0, 1)
            mask[here] = np.maximum(mask[here], 255 * under)
    return mask


def _glaze(far: Forms, box: Bounds, clear: np.ndarray, hand: Hand) -> np.ndarray:
    """The glaze of one body's peaks: each is darkest under its crest, and gone by its foot."""
    fineness = 1 if hand.nib == 1 else 2
    fine = box.finer(fineness)
    tone = np.zeros(fine.extent[::-1], np.uint8)
    far = far.chosen(np.argsort(far.turn))
    for edge, strength in zip(far.edge * fineness, Dice(far.keys >> 1).roll(*_PEAK.tone) / _PEAK.tone[1], strict=True):
        top, foot = edge.imag.min(), min(edge[0].imag, edge[-1].imag)
        part = Bounds(*np.ceil([edge[0].real, top, edge[-1].real, foot]).astype(int).tolist()).clipped(fine)
        if not part.empty:
            rows = np.arange(part.top, part.bottom, dtype=np.float32)[:, None]
            depth = rows - np.interp(np.arange(part.left, part.right), edge.real, edge.imag).astype(np.float32)
            wash = cv2.LUT(cv2.convertScaleAbs(np.maximum(depth, 0), alpha=200 / (foot - top)), _FADING)
            wash = (wash * (strength * np.minimum(2 * (foot - rows) / (foot - top), 1))).astype(np.uint8)
            here = tone[part.within(fine)]
            here[:] = cv2.addWeighted(np.maximum(here, wash), 1, np.minimum(here, wash), 0.2, 0)
    tone = cv2.multiply(tone, cv2.resize(clear, fine.extent, interpolation=cv2.INTER_LINEAR_EXACT), scale=1 / 255)
    ink, cool, _ = _PEAK.tone[1] * washes_of(np.ones(()), MANNERS[C.FAR_MOUNTAIN], hand.style)
    return cv2.merge([cv2.convertScaleAbs(tone, alpha=each) for each in (ink, cool, 0, 0)])
