"""Waterfalls: bare paper, combed with a few long lines, between dark rocks and lost in spray at the foot."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import FIBRE, RUB, ovals
from brushwork.painters.ink.drawing.parts import PAPER, Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, band, curve
from brushwork.painters.ink.drawing.scenery.rocks import boulder
from brushwork.painters.ink.drawing.scenery.shape import Shape


class Fall(NamedTuple):
    drop: float
    """The height of one leap, over the breadth of the water."""
    strands: int
    """That rocks on the lip part it into."""
    swing: float
    """How far each leap is thrown to one side, over the breadth."""


FALLS = {
    "ribbon": Fall(drop=1000, strands=1, swing=0),
    "cascade": Fall(drop=1.9, strands=1, swing=0.3),
    "veil": Fall(drop=1000, strands=3, swing=0),
}
_NARROWEST = 7
_LEDGE = 15, 30
"""The least and most height of a rock beside the water, in working pixels."""
_POINTS = 13
_CLEFT = Tint(0.42, 0.5, 0.2)


def waterfall(pen: Pen, shape: Shape) -> None:
    left, right = (edge[1:-1] for edge in shape.left_and_right(_POINTS + 2))
    heights = 1j * np.linspace(shape.height, 0, _POINTS)
    breadth = max(float(np.median((right - left).real)), _NARROWEST)
    middle, half = (left + right).real / 2 + heights, np.maximum((right - left).real, 0.7 * breadth) / 2
    slanting = np.ptp(middle.real) > 0.3 * shape.height
    fall = FALLS[shape.kind or ("veil" if shape.height < 2.6 * breadth else "cascade" if slanting else "ribbon")]
    pen = pen.sized(min(2 * breadth, 60))
    _cleft(pen, middle, half, breadth)
    leaps = int(np.clip(shape.height / max(fall.drop * breadth, 34) + 0.5, 3 if fall.swing else 1, 9))
    lips = np.cumsum(pen.dice.roll(0.7, 1.3, leaps + 1))
    lips = (lips - lips[0]) / (lips[-1] - lips[0])
    for leap in range(leaps):
        shares, down = np.linspace(lips[leap], lips[leap + 1], _POINTS), np.linspace(0, 1, _POINTS)
        throw = (-1) ** leap * fall.swing * breadth * (np.sqrt(down) - 0.6)
        halves = along(half, shares) * (0.62 + 0.45 * down**0.6 if fall.swing else 0.8 + 0.25 * down**0.5)
        _leap(pen, along(middle, shares) + throw, halves, fall.strands)
        if leap:
            side = (-1) ** leap
            lip = along(middle, shares[0])
            boulder(pen, lip + side * 0.55 * breadth - 0.1j * breadth, side * 0.42 * breadth, 0.36 * breadth)
    _walls(pen, middle, half, breadth)
    _plunge(pen, middle[-1], max(float(half[-1]), 7))


def _cleft(pen: Pen, middle: np.ndarray, half: np.ndarray, breadth: float) -> None:
    """The water is white because the rock beside it is dark."""
    swell = np.sin(np.linspace(0.5, 3, _POINTS)) ** 0.6
    for reach, share in ((1.0, 0.45), (0.55, 1.0)):
        spread = half + reach * min(10 + 0.7 * breadth, 36) * swell * pen.dice.roll(0.7, 1.2, 2, _POINTS)
        pen.wash(band(middle - spread[0], middle + spread[1]) - 3j, Tint(*np.multiply(_CLEFT, share)))


def _leap(pen: Pen, middle: np.ndarray, half: np.ndarray, strands: int) -> None:
    def streamlines(across: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        shares = np.linspace(starts, ends, 8, axis=-1)
        brow = 0.45j * half[0] * across[:, None] ** 2 * (1 - shares) ** 3
        return along(middle, shares) + along(half, shares) * across[:, None] - brow

    sides = streamlines(np.array([-1, 1]), np.zeros(2), np.ones(2))
    brow = streamlines(np.linspace(1, -1, 7), np.zeros(7), np.ones(7))[:, 0]
    pen.cover(np.concatenate([band(*curve(sides, 22)), brow]), PAPER)
    count = max(2, pen.room_for(1.25 * float(half.mean()), 48))
    for least, most, tone in ((0, 0, 0.6), (0.1, 0.55, 0.36)):  # the first pass curls over the lip
        jitter, start, length, load = pen.dice.roll(0, 1, count, 4).T
        across, starts = 1.8 * (np.arange(count) + 0.15 + 0.7 * jitter) / count - 0.9, least + (most - least) * start
        ends = np.minimum(starts + 0.12 + 0.6 * length**1.5, 0.97)
        pen.hair(streamlines(across, starts, ends), tone * (0.5 + 0.7 * load))
    pen.line(sides, 1.0, 0.6)
    for strand in range(1, strands):
        across, size = np.array([2 * strand / strands - 1 + pen.dice.roll(-0.12, 0.12)]), 0.2 * float(half[0])
        gap = streamlines(across, np.zeros(1), pen.dice.roll(0.35, 0.7, 1))[0]
        pen.solid(gap, size * np.linspace(1.5, 0.1, 8), 0.62, RUB._replace(pressure=(1, 1), dryness=(0.3, 0.6)))
        boulder(pen, gap[0] - 0.3j * size, size, 1.2 * size)


def _walls(pen: Pen, middle: np.ndarray, half: np.ndarray, breadth: float) -> None:
    """Ledges that step down each side and lean in over the water, fading toward the spray."""
    height, tall = float((middle[0] - middle[-1]).imag), float(np.clip(0.8 * breadth, *_LEDGE))
    count = max(2, round(height / tall / 1.3))
    for side in (-1, 1):
        for index, (drop, size, inset) in enumerate(pen.dice.roll(0, 1, count, 3).tolist()):
            share = 0.86 * (index + 0.8 * drop * (index > 0)) / count
            edge, reach = along(middle + side * half, np.array(share)), tall * (0.55 + 0.55 * size)
            top, tone = edge + side * reach * (0.05 + 0.3 * inset) + 0.1j * tall * (not index), 1.05 - 0.6 * share
            _ledge(pen, top, side * reach, tall * (1.3 + 0.9 * size), tone)


def _ledge(pen: Pen, corner: complex, reach: float, drop: float, tone: float) -> None:
    """A shelf that runs in to the corner, and falls sheer from there. Its outer side melts into the mountain."""
    unit = np.array([1.25 + 0.2j, 0.7 + 0.17j, 0.22 + 0.07j, -0.08 - 0.06j, -0.2 - 0.35j, -0.06 - 0.62j, -0.12 - 1j])
    unit = unit + pen.dice.disc(0.1, 0.04, 7)
    edge = corner + reach * unit.real + 1j * drop * unit.imag
    pen.cover(np.append(edge[2:], edge[4] + 0.4 * reach), _CLEFT._replace(ink=0.3 * tone))
    pen.solid(edge[3:] + 0.25 * reach, 0.5 * abs(reach), 0.42 * tone, RUB)
    cracks = edge[2:] + reach * pen.dice.roll(0.15, 0.9, pen.hand.more(3), 1) + pen.dice.about(0.8, pen.hand.more(3), 5)
    pen.line(cracks, 1.1, 0.5 * tone, FIBRE)
    pen.line(edge, 1.9, tone)
    pen.dots(edge[1] + pen.dice.disc(0.5 * abs(reach), 2.5, 4), 2.3, tone * pen.dice.chance(0.5, 4))


def _plunge(pen: Pen, foot: complex, half: float) -> None:
    """Curls of foam, rings that spread from them, and a stone to each side."""
    size = min(half, 17)
    pen.wash(ovals(np.array(foot + 0.5j * size), half + 1.6 * size, 1.3 * size, 14), PAPER)
    count = int(np.clip(2.6 * (half + size) / size, 4, 16))
    for row in range(2):
        middles = (
            foot + np.linspace(-1, 1, count - row) * (half + 0.5 * size) + pen.dice.disc(0.2, 0.25, count - row) * size
        )
        curl = np.exp(1j * np.linspace(3.3, -0.9, 8)) * np.linspace(1, 0.5, 8)
        curls = size * pen.dice.roll(0.36, 0.62, count - row, 1) * curl
        curls = (
            middles[:, None]
            + np.sign(middles - foot + 0.01).real[:, None] * curls.real
            + 1j * (curls.imag + size * (0.4 - 0.45 * row))
        )
        pen.cover(curls)
        pen.line(curls, 0.8, 0.5)
    for side in (-1, 1):
        boulder(
            pen,
            foot + side * (half + 1.25 * size) - 0.1j * size,
            side * size * pen.dice.roll(0.5, 0.8),
            0.55 * size,
            0.9,
        )
    rings = np.exp(1j * np.linspace((-2.9, -1.5, -2.4), (-1.7, -0.25, -0.8), 5, axis=-1)) * np.array(
        [[1], [1.15], [1.6]]
    )
    pen.hair(foot + (half + size) * rings.real + 0.75j * size * rings.imag, 0.45)
