"""What a brush of ink leaves on paper."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.marks import Marks, density
from brushwork.painters.marks.touches import (
    ACROSS,
    ALONG,
    PIXEL,
    RADIUS,
    RUN,
    SPARE,
    Shapes,
    clamped,
    each_touch,
    is_near,
    padded,
    shapes_of,
    widest,
)
from brushwork.runtime.compiled import Bytes, Doubles, Floats, Integers, kernel
from brushwork.runtime.noise import Noise

_TABLE, _CELL = 1024, 8
_NEAREST = 2**31 - 1
_SIDE, _TOOTH, _FIBRES, _BRISTLES, _DENSITY = range(SPARE, SPARE + 5 * RUN, RUN)


class Ink(NamedTuple):
    """Lengths are in working pixels."""

    ragged: float = 0.75
    """How far the paper's fibres move the edge of a mark."""
    bleed: float = 2.6
    """How far the wettest mark spreads."""
    hair: float = 1.15
    """The width of a streak that the bristles leave."""
    streak: float = 26.0
    """And its length."""
    lopsided: float = 0.42
    """How much darker one side of a stroke is, where the tip of the brush ran."""
    rim: float = 0.3
    """How much darker the edge of a moist mark dries."""
    fading: float = 0.45
    """The share of its load that a stroke has lost by its tail."""
    grain: float = 0.14
    """How unevenly a wash settles in the fibres."""
    thirst: tuple[float, float, float] = (0.3, 0.85, 0.3)
    """How much of a dry stroke is missing: everywhere, by its tail, and at its sides."""
    crisp: float = 3.0
    """How suddenly a dry stroke goes from ink to paper."""
    parting: float = 0.8
    catching: float = 0.6
    """How far the bristles decide where it does, and how far the tooth."""
    settling: float = 0.0
    """How unevenly a stroke settles on the tooth."""
    size: float = 1.0
    """Of the paper's fibres and the brush's hairs. It scales the lengths above."""


class Sheet(NamedTuple):
    """Planes over one window."""

    laid: Floats
    """The density so far."""
    tooth: Floats
    fibres: Floats
    ranks: Integers
    """Of what stands nearest. A mark shows where that lies between the mark's ground and its own rank."""
    clear: Bytes
    """How far a mark that has a ground shows, from 0 to 255."""


def lay(marks: Marks, sheet: Sheet, window: Bounds, scale: float, ink: Ink) -> None:
    count = len(marks.keys)
    ranks = np.full(count, _NEAREST) if marks.ranks is None else marks.ranks
    grounds = np.zeros(count) if marks.grounds is None else marks.grounds
    loads = _Loads(density(marks.loads), marks.dryness, marks.wetness, ranks, grounds)
    _ink_marks(shapes_of(marks, window, scale), loads, sheet, ink, _bristles())


class _Loads(NamedTuple):
    """One for each mark."""

    depths: Floats
    dryness: Floats
    wetness: Floats
    ranks: Integers
    grounds: Integers


class _Brush(NamedTuple):
    """What is the same all over a mark."""

    spread: float
    hairs: float
    first_hair: int
    start: int
    """These three place it in the table of bristles."""
    leaning: float
    dryness: float
    rim: float
    depth: float
    rank: int
    ground: int


@kernel
def _ink_marks(shapes: Shapes, loads: _Loads, sheet: Sheet, ink: Ink, bristles: Floats) -> None:
    for mark in range(shapes.total):
        width, wetness, key = widest(shapes, mark), loads.wetness[mark], shapes.keys[mark]
        spread = ink.bleed * wetness * wetness * min(width / 7, 2 * ink.size)
        margin = 0.6 / shapes.scale + 0.5 * ink.ragged * ink.size + spread
        if is_near(shapes, mark, width / 2 + margin):
            brush = _Brush(
                spread,
                width * (0.5 * _CELL / ink.hair / ink.size),
                (key & _TABLE - 1) + _TABLE,
                (key >> 10 & _TABLE - 1) + _TABLE,
                (key >> 20 & 63) / 31.5 - 1,
                loads.dryness[mark],
                ink.rim * 4 * wetness * (1 - wetness),
                loads.depths[mark],
                loads.ranks[mark],
                loads.grounds[mark],
            )
            each_touch(shapes, mark, margin, _ink_touches, (brush, sheet, ink, bristles, shapes.scale))


def _ink_touches(state: tuple[_Brush, Sheet, Ink, Floats, float], touches: Doubles, count: int, length: float) -> None:
    brush, sheet, ink, table, scale = state
    count = _unhidden(brush, sheet, touches, count)
    for at in range(padded(count)):
        touches[_SIDE + at] = clamped(touches[ACROSS + at] / (touches[RADIUS + at] + 0.3 * ink.size), -1.0, 1.0)
    for at in range(count):
        # Bristles spread as the brush is pressed, so streaks follow the outline of the stroke.
        row = int(touches[_SIDE + at] * brush.hairs + brush.first_hair)
        column = int(touches[ALONG + at] * (_CELL / ink.streak / ink.size) + brush.start)
        touches[_BRISTLES + at] = table[row * _TABLE + column & _TABLE * _TABLE - 1]
        pixel = int(touches[PIXEL + at])
        touches[_TOOTH + at], touches[_FIBRES + at] = sheet.tooth[pixel], sheet.fibres[pixel]
    for at in range(padded(count)):
        touches[_DENSITY + at] = _density(brush, ink, scale, length, touches, at)
    for at in range(count):
        pixel = int(touches[PIXEL + at])
        sheet.laid[pixel] += touches[_DENSITY + at] * (sheet.clear[pixel] / 255 if brush.ground else 1.0)


def _unhidden(brush: _Brush, sheet: Sheet, touches: Doubles, count: int) -> int:
    """Moves the touches that show to the front, and counts them."""
    shown = 0
    for at in range(count):
        nearest = sheet.ranks[int(touches[PIXEL + at])]
        for row in range(0, SPARE, RUN):
            touches[row + shown] = touches[row + at]
        shown += (brush.ground <= nearest) & (nearest <= brush.rank)
    return shown


def _density(brush: _Brush, ink: Ink, scale: float, length: float, touches: Doubles, at: int) -> float:
    along, across, radius, side = touches[ALONG + at], touches[ACROSS + at], touches[RADIUS + at], touches[_SIDE + at]
    on_spine, tooth, bristles = clamped(along, 0.0, length), touches[_TOOTH + at], touches[_BRISTLES + at]
    inside = radius - math.sqrt(across * across + (along - on_spine) * (along - on_spine))
    inside += touches[_FIBRES + at] * (min(radius * 0.8, ink.ragged * ink.size) + brush.spread)
    cover = clamped(inside / (1 / scale + brush.spread) + 0.5, 0.0, 1.0) * min(radius * (2.2 * scale), 1.0)
    spent, lean, (always, by_tail, at_sides) = on_spine / length, side * brush.leaning, ink.thirst
    thirst = brush.dryness * (always + by_tail * spent + at_sides * side * side - 0.3 * lean)
    left = 0.92 - thirst + bristles * ink.parting + tooth * ink.catching
    cover *= clamped(left * (ink.crisp + 0.5 * min(scale * ink.size, 4.0)), 0.0, 1.0)
    tone = 1 + 0.4 * ink.fading + ink.lopsided * lean - ink.fading * spent + tooth * ink.settling
    tone += bristles * (0.15 + 0.7 * brush.dryness) + brush.rim * clamped(1 - inside * (0.7 / ink.size), 0.0, 1.0)
    return cover * max(tone, 0.0) * brush.depth


@cache
def _bristles() -> np.ndarray:
    """A table of noise about zero, flattened: single hairs, and the tufts that they part into."""
    square = Bounds(0, 0, _TABLE // 2, _TABLE // 2)
    noise = Noise(0, square.right)
    hairs = noise.fork("hairs").smooth(square, _CELL / 2) + noise.fork("tufts").smooth(square, _CELL, 1.8 * _CELL)
    return cv2.resize(0.75 * (hairs - 1), (_TABLE, _TABLE)).ravel()
