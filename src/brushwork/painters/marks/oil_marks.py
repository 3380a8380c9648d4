"""Marks in oil, and the loading of the brush for each."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.cloth import softened
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.oil_touches import CELL, OIL, TABLE, Brush, Canvas, Colour, leeway, paint_touches
from brushwork.painters.marks.touches import Shapes, clamped, each_touch, is_near, shapes_of, widest
from brushwork.runtime.compiled import Floats, kernel
from brushwork.runtime.noise import Noise

_AFAR, _CLOSE = 1.3, 3.0
"""Between these scales, in pixels to a working pixel, what shows only from close by comes in."""
_STRAY = (22.0, 18.0, 8.0)
"""How far a streak of ill-mixed pigment is paler, warmer and rosier than its stroke, at most, in 8-bit levels."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Strokes(Marks):
    """Marks in oil. A load is how well the paint hides, and a wet edge melts into the paint beside it."""

    pigments: np.ndarray
    """(marks, 3, RGB from 0 to 255): what is left unmixed in the brush, its own colour, and what it drags along."""
    bodies: np.ndarray
    """From 0, a stain, to 1, the thickest paint."""
    looseness: np.ndarray | None = None
    """From close by: at 0 or None a mark is laid with care, and at 1 it wanders, frays and is streaked."""


def nearness_of(scale: float) -> float:
    return clamped((scale - _AFAR) / (_CLOSE - _AFAR), 0.0, 1.0)


def lay(strokes: Strokes, canvas: Canvas, window: Bounds, scale: float) -> None:
    looseness = np.zeros(len(strokes.keys)) if strokes.looseness is None else strokes.looseness
    loads = _Loads(strokes.pigments, strokes.loads, strokes.dryness, strokes.wetness, strokes.bodies, looseness)
    _oil_marks(shapes_of(strokes, window, scale), loads, canvas, _bristles(round(scale, 1)))


class _Loads(NamedTuple):
    """For each mark."""

    pigments: Floats
    hiding: Floats
    dryness: Floats
    wetness: Floats
    bodies: Floats
    looseness: Floats


@kernel
def _oil_marks(shapes: Shapes, loads: _Loads, canvas: Canvas, bristles: Floats) -> None:
    nearness = nearness_of(shapes.scale)
    for mark in range(shapes.total):
        width = widest(shapes, mark)
        margin = min(0.2 * width, 0.6 * OIL.ragged) + 0.45 / shapes.scale
        margin += leeway(width / 2, nearness * loads.looseness[mark])
        if is_near(shapes, mark, width / 2 + margin):
            state = _loaded(shapes, loads, mark, nearness), canvas, bristles, shapes.scale, nearness
            each_touch(shapes, mark, margin, paint_touches, state)


def _loaded(shapes: Shapes, loads: _Loads, mark: int, nearness: float) -> Brush:
    key, looseness = shapes.keys[mark], nearness * loads.looseness[mark]
    chord = shapes.spines[(mark + 1) * shapes.points - 1] - shapes.spines[mark * shapes.points]
    own = _colour(loads.pigments, 3 * mark + 1, (0.0, 0.0, 0.0, 0.0))
    return Brush(
        own=own,
        unmixed=_colour(loads.pigments, 3 * mark, own),
        dragged=_colour(loads.pigments, 3 * mark + 2, own),
        stray=_stray(own, key, looseness),
        hiding=loads.hiding[mark],
        dryness=loads.dryness[mark],
        wetness=loads.wetness[mark],
        body=loads.bodies[mark],
        looseness=looseness,
        leaning=_signed(key >> 20),
        normal=1j * chord * (1 / (math.sqrt(chord.real * chord.real + chord.imag * chord.imag) + 1e-6)),
        first_hair=(key & 1023) + 1024,
        start=(key >> 10 & 1023) + 1024,
    )


def _colour(pigments: Floats, index: int, less: Colour) -> Colour:
    red = clamped(pigments[3 * index], 0.0, 255.0)
    green = clamped(pigments[3 * index + 1], 0.0, 255.0)
    blue = clamped(pigments[3 * index + 2], 0.0, 255.0)
    return red - less[0], green - less[1], blue - less[2], 0.0


def _stray(own: Colour, key: int, looseness: float) -> Colour:
    light = (own[0] + own[1] + own[2]) / 3
    room = looseness * min((light + 25) / 110, (290 - light) / 110, 1.0)  # black and white take less
    pale, warm = room * _STRAY[0] * _signed(key >> 24), room * _STRAY[1] * _signed(key >> 3)
    rose = room * _STRAY[2] * _signed(key >> 13)
    return pale + 0.8 * warm + rose, pale + 0.2 * warm - 0.6 * rose, pale - warm + 0.5 * rose, 0.0


def _signed(bits: int) -> float:
    return (bits & 15) / 7.5 - 1


@lru_cache(maxsize=4)
def _bristles(scale: float) -> np.ndarray:
    """A table about zero of single hairs and of the tufts that they part into, as far as a scale shows them."""
    noise = Noise(0, TABLE.width)
    hairs = noise.fork("hairs").smooth(TABLE.bounds, CELL, CELL)
    tufts = noise.fork("tufts").smooth(TABLE.bounds, 3.6 * CELL, 1.8 * CELL)
    table = cv2.merge([2 * (plane - plane.mean()) for plane in (hairs, tufts)])
    return softened(table, 0.3 * CELL / OIL.hair / max(scale, 0.5), 0.8)
