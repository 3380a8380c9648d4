"""The moon is never painted. The night is washed in around it, and it is the paper that is left."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.ink.drawing.brush import WET, evenly, ribbon, swell
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, band, curve
from brushwork.painters.ink.drawing.scenery.shape import Shape
from brushwork.painters.marks.raster import tangents


class _Night(NamedTuple):
    """Lengths are in radii of the moon."""

    reach: tuple[float, float] = (4.3, 2.3)
    """Of the wash, across and up."""
    tint: Tint = Tint(0.17, 0.45, 0)
    gap: float = 2.0
    """In working pixels, from the rim to the wash."""
    coats: int = 18
    moon: Tint = Tint(0, 0, 0.14)
    crescent_below: float = 0.74
    """The share of its hull that a shape fills, under which it was drawn as a crescent."""


_NIGHT = _Night()
_TURN = np.exp(2j * np.pi * np.arange(72) / 72)
_LARGEST_GLOW = 48
"""In working pixels. The wash about a larger moon reaches no further from its rim."""


def moon(pen: Pen, shape: Shape) -> None:
    rows, columns = np.nonzero(shape.mask)
    hull = cv2.convexHull(np.column_stack([columns, rows]))
    (x, y), radius = cv2.minEnclosingCircle(hull)
    middle, radius = complex(shape.points(np.array(x + 0.5), np.array(y + 0.5))), max(radius, 6)
    hollow = len(rows) < _NIGHT.crescent_below * cv2.contourArea(hull)
    kind = shape.kind or ("crescent" if hollow else "full")
    if not hollow:  # a circle drawn by hand is an oval, and the moon is between its two radii
        radius = (radius + max(np.sqrt(len(rows) / np.pi), 6)) / 2
    pen = pen.at(middle, radius).sized(1)
    disc = _TURN
    if kind == "crescent":
        lit = shape.points(columns, rows).mean() - middle if hollow else 1 - 0.55j
        arc = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 36))
        disc = band(arc, 0.36 * arc.real + 1j * arc.imag) * np.exp(1j * np.angle(lit))
    _glow(pen.at(0.8 * disc.mean()))
    # A wash is soft at its edge, so it stops short, and a last stroke is taken right up to the rim.
    gap, arcs = _NIGHT.gap / pen.unit, np.append(disc, disc[:2])[np.arange(0, 72, 12)[:, None] + np.arange(13)]
    pen.wash(disc - 1j * gap * tangents(disc), Tint())
    pen.solid(arcs, 3.2 * gap, 0.09 * max(0.6, min(pen.hand.style.wash, 1.2)))
    pen.cover(disc, _NIGHT.moon)
    pen.line(arcs, 0.8, 0.5 * max(0, 1 - 2 * pen.hand.style.wash))
    if kind == "veiled":
        for start, level, length, girth in ((-2, -0.32, 2.9, 0.2), (-0.7, -0.62, 2.8, 0.24), (0.3, 0.22, 1.9, 0.13)):
            _wisp(pen, start + 1j * level, length, girth, 0.24)


def _glow(pen: Pen) -> None:
    """Coats of wash, each darker and closer than the last, and drawn out sideways into cloud."""
    (across, up), share = _NIGHT.reach, min(1, _LARGEST_GLOW / pen.unit)
    phases = pen.dice.roll(0, 7, 3)
    streaks = np.sin(7 * _TURN.imag + phases[0] + 1.3 * _TURN.real) + 0.6 * np.sin(
        15 * _TURN.imag + phases[1] + _TURN.real
    )
    far = (across + 0.65 * streaks) * _TURN.real + 1j * up * _TURN.imag
    for near in evenly(0, 1, _NIGHT.coats + 1)[1:]:
        outline = 1.1 * _TURN + (far - 1.1 * _TURN) * share * (1 - near)
        pen.wash(outline, Tint(*np.multiply(_NIGHT.tint, near**1.35)))


def _wisp(pen: Pen, start: complex, length: float, girth: float, tone: float) -> None:
    along = evenly(0, 1, 5)
    spines = (
        start + length * along + 0.05j * np.sin(6 * along + pen.dice.roll(0, 7, 2, 1)) + np.array([[0], [0.3 - 0.07j]])
    )
    pen.cover(ribbon(curve(spines[0], 17), girth * swell(17, 1.5)), _NIGHT.tint._replace(ink=0.9 * _NIGHT.tint.ink))
    pen.solid(spines, girth * np.array([0.05, 0.5, 0.7, 0.4, 0.05]), 0.5 * tone, WET)
