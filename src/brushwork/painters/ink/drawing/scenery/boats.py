"""Boats, drawn two units long with the bow to the right and the waterline at the origin."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.figures import person
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, band, between, curve, path
from brushwork.painters.ink.drawing.scenery.shape import Shape


class Boat(NamedTuple):
    freeboard: float
    sheer: tuple[float, float]
    """How far the stern and the bow rise."""
    crew: tuple[tuple[str, float, float], ...]
    """Each one's pose, place and height."""
    awning: tuple[float, float] | None = None
    """From where to where."""
    oar: str | None = None
    masts: tuple[tuple[float, float], ...] = ()
    """Each one's place, and share of the full height."""


BOATS = {
    "sampan": Boat(
        0.1, (0.15, 0.11), (("boatman", -0.7, 0.52), ("seated", 0.55, 0.31)), (-0.3, 0.26), "-0.47 0.52, -1.22 -0.04"
    ),
    "skiff": Boat(0.085, (0.1, 0.13), (("angler", 0.42, 0.5),)),
    "sail": Boat(0.13, (0.22, 0.1), (("seated", -0.74, 0.2),), (-0.56, -0.2), masts=((0.66, 0.6), (0.1, 1))),
    "ferry": Boat(
        0.09,
        (0.11, 0.09),
        (("boatman", -0.68, 0.5), ("seated", -0.22, 0.29), ("seated", 0.14, 0.27), ("scholar", 0.55, 0.48)),
        oar="-0.4 0.74, -0.72 -0.1",
    ),
}
_HULL, _HOLD, _MATTING, _CANVAS = Tint(0.1, 0, 0.85), Tint(0.04, 0, 0.6), Tint(0.09, 0.1, 0.8), Tint(0.07, 0, 0.65)
_SHORTEST = 30
"""In working pixels."""
_ALONG = np.linspace(-1, 1, 13)


def boat(pen: Pen, shape: Shape) -> None:
    rowed = ("sampan", "sampan", "skiff", "skiff", "ferry")[int(pen.dice.roll(0, 5))]
    kind = BOATS[shape.kind or ("sail" if shape.tallness > 0.62 else rowed)]
    half = max(shape.width, _SHORTEST) / 2
    pen = pen.at(0.04j * half, half * (1 if shape.kind else int(pen.dice.sign()))).sized(1.3).freehand(0.9)
    rise = np.where(_ALONG < 0, *kind.sheer) * np.abs(_ALONG) ** 2.6
    gunwale = _ALONG + 1j * (kind.freeboard + rise)
    far, keel = gunwale + 0.055j * (1 - _ALONG**4), 0.95 * _ALONG + 1j * (rise + 0.5 * kind.freeboard) * _ALONG**4
    pen.ripple(path("-0.35 -0.04, 0.5 -0.06, -0.05 -0.13, -1 -0.1, 0.3 -0.21"), np.array([0.75, 0.6, 0.6, 0.3, 0.3]))
    pen.cover(band(far, gunwale), _HOLD)
    pen.line(far, 0.8, 0.8)
    thwarts = np.array([1, 2, 3, 9, 10, 11])
    pen.rule(far[thwarts] + 0.03, gunwale[thwarts], 0.6, 0.7)
    for place, share in kind.masts:
        _sail(
            pen.at(place + 1j * kind.freeboard, share), float(np.clip(shape.height / half, 1.3, 2.6)) - kind.freeboard
        )
    if kind.awning:
        _awning(pen, *(along(gunwale, (np.array(kind.awning) + 1) / 2)))
    for pose, place, height in kind.crew:
        person(pen, pose, along(gunwale, np.array((place + 1) / 2)) - 0.01j, height)
    pen.cover(band(gunwale, keel), _HULL)
    pen.glaze((0.3 * gunwale + 0.7 * keel)[1:-1], 0.6 * kind.freeboard, 0.35)
    pen.line(gunwale, 1.35)
    pen.line(keel, 1.1, 0.85)
    pen.rule(gunwale[[0, -1]], keel[[0, -1]])
    if pen.room_for(kind.freeboard) > 1:
        pen.hair((gunwale + keel) / 2)
    if kind.oar:
        pen.rule(*path(kind.oar))


def _awning(pen: Pen, aft: complex, fore: complex) -> None:
    """A tunnel of matting, whose dark mouth shows at the fore end."""
    hoop = curve(path("-0.07 0, -0.065 0.15, 0 0.27, 0.09 0.29, 0.16 0.2, 0.17 0.05"), 11)
    pen.cover(fore + hoop, Tint(0.55, 0, 0.3))
    pen.cover(band(aft + hoop[:6], fore + hoop[:6]), _MATTING)
    pen.hair(between(aft, fore, pen.room_for(0.7 * abs(fore - aft), 24) + 2)[:, None] + hoop[5::-1], 0.6)
    pen.line(fore + hoop, 1.1)
    pen.line(between(aft, fore, 3)[:2, None] + hoop[:6])
    pen.rule(aft + hoop[5], fore + hoop[5])


def _sail(pen: Pen, height: float) -> None:
    """A battened lugsail, bellied between its battens."""
    battens = max(3, pen.room_for(0.4 * height, 7))
    luff = curve(path("0.13 0.16, 0.17 0.5, 0.12 0.84"), battens + 1)
    leech = curve(path("-0.55 0.2, -0.66 0.5, -0.58 0.8, -0.36 1"), battens + 1)
    luff, leech = (each.real + 1j * height * each.imag for each in (luff, leech))
    pen.hair(between(leech[:-1:2], -0.8 + 0.1j, 3), 0.35)
    pen.cover(band(luff, leech), _CANVAS)
    pen.line(between(luff, leech, 3) + np.array([0, 0.025j, 0]), 0.95, 0.9)
    pen.line(between(leech[:-1], leech[1:], 3) + np.array([0, 0.025, 0]), 0.8)
    pen.line(luff, 0.8)
    pen.rule(1j * height, 0, 1.4)
    pen.solid(1j * height + path("0 0, -0.08 0.03, -0.19 0.02"), (0.04, 0.035, 0.005), 0.8)
