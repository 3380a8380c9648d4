"""People, as they are put in landscapes: a few strokes of robe, and a posture that tells what they are doing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, between, curve, path
from brushwork.painters.ink.drawing.scenery.shape import Shape

_STATURE = 100
"""Every pose is this many units tall, faces right, and has its feet at the origin."""
_SMALLEST = 17
"""In working pixels. Anything less is a speck."""
_FINE_FROM = 0.42
"""Pixels of the picture to a unit, from which there is room for eyes, beards and folds."""
_SKIN, _STRAW = Tint(0.02, 0, 0.55), Tint(0.1, 0, 0.85)
_ROBES = (Tint(0.0, 0.05, 0.1), Tint(0.07, 0.75, 0), Tint(0.03, 0, 0.9))


class Pose(NamedTuple):
    draw: Callable[[Pen, Tint], None]
    width: float
    """Over its height."""
    middle: float = 0
    """In units from the origin."""


def figure(pen: Pen, shape: Shape) -> None:
    """One person as tall as the shape, or a company if it is very wide."""
    height, wide = max(shape.height, _SMALLEST), 1 / shape.tallness
    suited = ("scholar", "traveller") if wide < 0.8 else ("porter", "rider") if wide < 1.1 else ("seated", "angler")
    count = min(round(wide / 0.9), 7) if wide > 2.2 else 1
    names = ("porter", "traveller", "scholar", "rider") if count > 1 else suited
    facing = -1 if shape.kind is None and pen.dice.chance(0.5) else 1
    for index in range(count):
        name = shape.kind or names[int(pen.dice.roll(0, len(names)))]
        pose, foot = POSES[name], shape.width * ((index + 0.5) / count - 0.5)
        person(pen, name, foot - facing * pose.middle * height / _STATURE, height, facing)
        pen.sized(height).ripple(
            foot + height * path("-0.1 -0.01, 0.16 -0.06"), height * pose.width * np.array([0.8, 0.5])
        )


def person(pen: Pen, name: str, foot: complex, height: float, facing: int = 1) -> None:
    robe = _ROBES[int(pen.dice.roll(0, len(_ROBES)))]
    POSES[name].draw(pen.at(foot, facing * height / _STATURE).sized(_STATURE), robe)


def _fine(pen: Pen, *paths: str) -> None:
    if pen.unit / pen.hand.nib**1.4 > _FINE_FROM:
        for each in paths:
            pen.hair(path(each), 0.8)


def _head(pen: Pen, middle: complex, scale: float = 1, tilt: float = 0, hat: bool = False) -> None:
    head = pen.at(middle, 1.08 * scale, tilt=tilt)
    head.form("4.5 5, 5.3 1.2, 6.4 -1.6, 5.2 -3, 4.4 -6.2, 1 -7, -2.5 -4.5 | -4 -6, -5.5 0, -3 6", _SKIN, 0.65)
    _fine(head, "1.8 0.6, 3.9 0.9", "1.4 2.4, 4.2 2.8", "3.6 -6, 5.6 -10, 5.4 -15", "1.8 -7, 3.4 -11, 4 -14")
    head.solid(path("-4 -3, -4.6 1.5, -2 5.2, 3.6 5.4"), (2, 4.8, 5, 2.2), 1.15)
    if not hat:
        head.solid(path("-2.4 6.5, -3.6 9, -4.6 11"), (3.6, 5.4, 4.2), 1.15)
        head.hair(path("-5 8, -10 5, -12 -1, -17 -4"), 1)
        return
    head.form("-15 1, -7 6.5, 0 13 | 0 13, 7 8, 15 4 | 15 4, 0 1.6, -15 1", _STRAW, 0.9)
    _fine(head, "0 12, -7 2", "0 12, 0 2.5", "0 12, 7 3.5")


def _legs(pen: Pen, *legs: str) -> None:
    """Each runs from the knee by way of the ankle to the toe."""
    for leg in map(path, legs):
        pen.solid(between(leg[0], leg[1], 3), (5, 4.4, 2.6), 0.8)
        pen.solid(between(leg[1], leg[2], 3), (3.2, 3.2, 1.6), 1.1)


def _scholar(pen: Pen, robe: Tint) -> None:
    """Looking up, with his hands in his sleeves."""
    pen.solid(path("8 1.5, 14 2, 18 5"), (3, 4, 2), 1.15)
    pen.form(
        "-4 81, -10 74, -12 60, -12 42, -16 20, -25 3 | -25 3, -14 0.5, -3 2, 6 0.5, 13 3"
        "| 4 80, 9 74, 11 62, 11 42, 11 20, 13 3",
        robe,
    )
    pen.glaze(path("-8 52, -11 28, -18 5"), 7, 0.2)
    _fine(pen, "-6 44, -8 24, -15 4", "3 33, 3 18, 1 4", "-2 38, -3 22, -6 8")
    pen.solid(path("-12 56, -9 55, -5 55"), 3, 1.1)
    pen.hair(path("-12 55, -19 46, -21 35, -29 26"), 1)
    pen.form("8 74, 14 68, 22 66 | 22 66, 23 53, 19 39 | 19 39, 11 48", robe)
    pen.form("-5 76, -7 66, -4 54, 2 42, 10 31 | 17 63, 17 52, 15 40, 10 31 | 17 63, 9 64, 4 68, 3 73", robe)
    pen.solid(path("16.5 63, 16.5 52, 14.5 40, 10 32"), (2.6, 3, 2.6, 1), 0.9)
    _fine(pen, "-1 63, 3 53, 9 43", "6 62, 9 55, 12 50")
    pen.solid(path("-4 81, 1 76, 8 71"), (2.6, 3, 1.5))
    _head(pen, 1 + 87j, tilt=0.2)


def _traveller(pen: Pen, robe: Tint) -> None:
    """Stooped over a staff, with a pack."""
    _legs(pen, "-11 20, -19 5, -13 1", "6 19, 10 2, 18 1.5")
    pen.form("-6 76, -15 79, -23 71, -23 58, -12 53", _STRAW)
    _fine(pen, "-15 78, -17 66, -15 55", "-23 66, -11 67")
    pen.form(
        "2 79, -7 74, -12 61, -14 44, -22 19 | -22 19, -9 15, 3 16, 15 19 | 9 77, 12 69, 11 55, 11 36, 15 19", robe
    )
    pen.glaze(path("-8 48, -11 34, -16 21"), 8, 0.2)
    _fine(pen, "-6 46, -8 32, -13 18", "3 44, 3 30, 5 18")
    pen.solid(path("-13 51, -4 49, 8 51"), 3)
    pen.line(path("23 94, 25 78, 25 62, 29 30, 31 0"), 1.15, 1.1)
    pen.form("-1 74, -1 63, 7 52, 16 43 | 22 63, 21 52, 16 43 | 22 63, 13 64, 8 71", robe)
    pen.solid(path("22 61, 25 62, 27 62"), 4, 0.7)
    _head(pen, 8 + 85j, tilt=-0.08, hat=True)


def _boatman(pen: Pen, robe: Tint) -> None:
    """Leaning on his oar."""
    _legs(pen, "-13 24, -22 4, -15 1", "13 24, 11 2, 19 1.5")
    pen.form("-9 43, -17 25 | -17 25, -9 20 | -9 20, 3 38, 9 22 | 9 22, 18 24 | 13 46, 18 24", _ROBES[0])
    pen.form("8 80, -1 75, -7 60, -13 41 | -13 41, 1 38, 14 43 | 15 77, 17 69, 12 57, 14 43", robe)
    pen.solid(path("-8 55, 2 52, 12 54"), 3)
    pen.form("5 73, 11 61, 22 55, 33 60 | 33 60, 31 66 | 31 66, 21 65, 14 74", robe)
    pen.solid(path("31 63, 34 63, 37 64"), 4.5, 0.6)
    _head(pen, 15 + 85j, tilt=-0.12, hat=True)


def _porter(pen: Pen, robe: Tint) -> None:
    """Two baskets on a pole."""
    _legs(pen, "-16 20, -22 6, -16 1", "12 21, 12 2, 20 1.5")
    pen.form("-11 42, -13 29, -20 21 | -20 21, -13 16 | -13 16, -4 27, 1 40", _ROBES[0])
    pen.form("-1 40, 6 29, 8 19 | 8 19, 17 20 | 11 43, 16 32, 17 20", _ROBES[0])
    pen.form("-1 80, -8 74, -10 60, -15 40 | -15 40, 0 37, 13 41 | 6 79, 10 72, 9 58, 13 41", robe)
    pen.solid(path("-10 55, 0 53, 9 55"), 3)
    pen.line(path("-42 71, -22 76, 0 78, 22 76, 43 71"), 1.3, 1.1)
    pen.form("-2 73, 2 63, 12 58, 21 70 | 21 70, 17 74 | 17 74, 11 67, 6 74", robe)
    for side in (-35, 36):
        load = pen.at(side)
        load.hair(between(73j, path("-9 42, 9 42"), 3), 0.9)
        load.form(
            "-11 42, 0 44, 11 42 | 11 42, 10 30, 6 23 | 6 23, -6 23 | -11 42, -10 30, -6 23", _STRAW._replace(ink=0.25)
        )
        _fine(load, "-10 37, 0 35, 10 37", "-9 31, 0 29, 9 31", "-4 42, -3 24", "4 42, 3 24")
    _head(pen, 4 + 86j, hat=True)


def _seated(pen: Pen, robe: Tint) -> None:
    """At ease, with an arm on one knee."""
    pen.form(
        "-7 68, -19 58, -25 38, -31 18, -44 4 | -44 4, -20 0, 10 2, 34 0, 54 4"
        "| 18 38, 28 41, 37 34, 43 17, 54 4 | 7 66, 15 55, 18 38",
        robe,
    )
    pen.glaze(path("-17 52, -24 25, -34 7"), 10, 0.2)
    _fine(pen, "-21 30, -22 15, -30 4", "33 30, 33 15, 40 4", "-10 14, 4 7, 24 7")
    pen.solid(path("28 40, 36 41, 42 36"), (6, 6, 2.5), 0.45)
    pen.form("-12 59, -12 44, -2 28, 13 13 | 30 42, 25 25, 13 13 | 30 42, 14 43, 4 52", robe)
    pen.solid(path("29 41, 24 25, 13 14"), (4, 4.4, 1.5), 0.9)
    _fine(pen, "-5 45, 3 34, 13 24", "8 42, 14 35, 19 31")
    pen.solid(path("-7 68, 1 60, 13 53"), (4, 4.6, 2))
    _head(pen, 1 + 79j, 1.6, 0.22)


def _angler(pen: Pen, robe: Tint) -> None:
    """Hunched in a straw cape."""
    pen.form("14 40, 27 38, 35 22, 42 4 | 42 4, 10 0, -24 2", robe)
    pen.line(path("18 30, 48 62, 80 84, 104 88"), 1.0, 1.1)
    pen.hair(path("104 88, 105 40, 104 -14"), 0.6)
    _fine(pen, "24 30, 24 16, 30 4", "6 16, 10 8, 20 4")
    back, hem = curve(path("-4 68, -19 57, -29 34, -38 6"), 9), curve(path("-38 6, -14 8, 8 20, 25 38"), 9)
    pen.cover(np.concatenate([back, hem, path("14 62")]), _STRAW._replace(ink=0.2))
    pen.line(back)
    shares = evenly(0, 1, max(3, pen.room_for(60, 22)))
    straws = between(along(path("-8 66, 12 62"), shares), along(hem, shares) + pen.dice.about(2, len(shares)) * 1j, 7)
    pen.hair(straws[:, :2:-1], 0.9)
    pen.hair(straws[::2, 3::-1], 0.8)
    _head(pen, 6 + 75j, 1.75, -0.12, hat=True)


def _rider(pen: Pen, robe: Tint) -> None:
    """A poet on a donkey."""
    _legs(pen.at(0, 0.7), "-30 48, -28 2, -23 1.5", "18 48, 14 2, 19 1.5")
    pen.solid(path("-33 42, -39 33, -40 18"), (2, 2.2, 4))
    for leg in ("-28 36, -28 22, -34 14, -35 1", "17 34, 22 22, 27 14, 25 2"):
        pen.solid(path(leg), (10, 4.6, 3, 3.2), 0.9)
    for ear in ("32 58, 29 65, 27 73", "35 58, 36 66, 37 73"):
        pen.solid(path(ear), (2, 4, 0.8), 1.1)
    pen.form(
        "-34 42, -23 49, 0 46, 16 48, 27 57, 34 60 | 34 60, 42 53, 49 42, 45 38, 37 43, 31 45"
        "| 31 45, 23 33, 12 25, -8 24, -26 27, -34 34, -34 42",
        Tint(0.5, 0.1, 0.3),
    )
    pen.solid(path("15 49, 25 56, 33 60"), (1.5, 3.6, 2.4), 1.1)
    pen.hair(path("12 60, 26 47, 43 43"), 1)
    pen.solid(path("6 28, 8 22, 14 21"), (3.5, 3.5, 2), 1.15)
    pen.form("-3 82, -11 75, -14 60, -20 45 | -20 45, -10 35, 2 27, 11 27 | 3 81, 7 70, 8 53, 12 42, 11 27", robe)
    pen.form("-6 76, -6 65, 0 55, 8 47 | 15 62, 13 53, 8 47 | 15 62, 6 64, 2 72", robe)
    _fine(pen, "-11 54, -6 42, 2 31")
    _head(pen, 1 + 88j, 0.85, hat=True)


POSES = {
    "scholar": Pose(_scholar, 0.5),
    "traveller": Pose(_traveller, 0.55, 4),
    "boatman": Pose(_boatman, 0.6, 6),
    "porter": Pose(_porter, 0.9),
    "seated": Pose(_seated, 1.0, 5),
    "angler": Pose(_angler, 0.9, 22),
    "rider": Pose(_rider, 0.9, 4),
}
