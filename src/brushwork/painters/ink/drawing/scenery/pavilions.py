"""Pavilions: a roof on open posts. Each is drawn one unit wide."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.scenery import timber
from brushwork.painters.ink.drawing.scenery.figures import person
from brushwork.painters.ink.drawing.scenery.pen import Pen, between, path
from brushwork.painters.ink.drawing.scenery.shape import Shape
from brushwork.painters.ink.drawing.scenery.timber import THATCH, TILE, Roofing


class Pavilion(NamedTuple):
    """Levels are shares of the whole height."""

    roofing: Roofing
    tallness: tuple[float, float]
    """The least and the most, as height over width."""
    floor: float
    eaves: tuple[float, ...]
    stilts: bool = False
    railed: bool = True


_SWEPT = TILE._replace(sag=0.17, lift=0.3)
PAVILIONS = {
    "thatched": Pavilion(THATCH._replace(sag=0.04, lift=0.05), (0.7, 1.15), 0.07, (0.58,), railed=False),
    "tiled": Pavilion(_SWEPT, (0.75, 1.25), 0.11, (0.58,)),
    "two-tiered": Pavilion(_SWEPT, (1.1, 1.7), 0.08, (0.44, 0.69)),
    "stilted": Pavilion(_SWEPT, (0.9, 1.5), 0.27, (0.66,), stilts=True),
}
_NARROWEST = 20
_OCCUPIED_FROM = 56
"""The width in working pixels from which someone may be sitting inside."""


def pavilion(pen: Pen, shape: Shape) -> None:
    plain = "tiled" if pen.dice.chance(0.6) else "thatched"
    kind = PAVILIONS[shape.kind or ("two-tiered" if shape.tallness > 1.25 else plain)]
    height = float(np.clip(shape.tallness, *kind.tallness))
    width = max(shape.width * min(shape.tallness / height, 1.6) ** 0.7, _NARROWEST)
    pen = pen.at(0, width).sized(1).freehand(0.8)
    floor, eaves = kind.floor * height + 0.03, [share * height for share in kind.eaves]
    edge, feet = timber.ring(1j * floor, 0.42), timber.ring(1j * floor, 0.32)
    if kind.stilts:
        piles = timber.ring(0.05j, 0.36)
        timber.posts(pen, piles[1:], piles[1:] + 1j * (floor - 0.06), 0.018, 0.8)
        pen.rule(piles[3:6] + 0.04j, piles[4:] + 1j * (floor - 0.12), 0.7, 0.6)
        pen.ripple(path("-0.25 -0.01, 0.28 0, 0 -0.07"), 0.3)
    timber.platform(pen, edge[3:], edge[3::-1], 0.03 if kind.stilts else 0.55 * floor)
    if not kind.stilts:
        timber.stairs(pen, edge[4:6].mean(), 0.2, 0.75 * floor)
    up, rail = 1j * (eaves[0] - floor), 0.2 * (eaves[0] - floor)
    timber.posts(pen, feet[1:3] + 0.06 * np.array([1, -1]), feet[1:3] + 0.06 * np.array([1, -1]) + up, 0.012, 0.5)
    if pen.dice.chance(0.7) and width > _OCCUPIED_FROM:
        person(pen, "seated", 1j * (floor - 0.02), min(0.27, 0.6 * up.imag), int(pen.dice.sign()))
    timber.posts(pen, feet[3:], feet[3:] + up, 0.02)
    pen.rule(feet[3:6] + 0.83 * up, feet[4:] + 0.83 * up, 0.8, 0.8)
    for side in ((3, 4, 5) if kind.stilts else (3, 5)) if kind.railed else ():
        timber.railing(pen, between(feet[side], feet[side + 1], 3), rail)
    tip = 0.91 * height
    if len(eaves) > 1:
        skirt = 0.5 * (eaves[1] - eaves[0])
        timber.pointed_roof(pen, 1j * eaves[0], 0.52, skirt, kind.roofing._replace(lift=0.55), 0.45)
        neck = timber.ring(1j * (eaves[0] + skirt), 0.23)[3:]
        for side in range(3):
            timber.wall(pen, neck[side], neck[side + 1], 1.1 * skirt, "w")
    timber.pointed_roof(pen, 1j * eaves[-1], 0.52 if len(eaves) == 1 else 0.42, tip - eaves[-1], kind.roofing)
    timber.finial(pen, 1j * tip, 0.09 * min(height, 1.1))
