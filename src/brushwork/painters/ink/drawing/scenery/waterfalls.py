"""Waterfalls: bare paper, combed with a few long lines, between dark rocks and lost in spray at the foot."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import FIBRE, RUB, evenly, ovals
from brushwork.painters.ink.drawing.parts import PAPER, Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, band, curve
from brushwork.painters.ink.drawing.scenery.rocks import CRAGGY, boulder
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
_CLEFT = Tint(0.34, 0.5, 0.2)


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
        shares, down = np.linspace(lips[leap], lips[leap + 1], _POINTS), evenly(0, 1, _POINTS)
        throw = (-1) ** leap * fall.swing * breadth * (np.sqrt(down) - 0.6)
        halves = along(half, shares) * (0.62 + 0.45 * down**0.6 if fall.swing else 0.8 + 0.25 * down**0.5)
        _leap(pen, along(middle, shares) + throw, halves, fall.strands)
    _walls(pen, middle, half, breadth)
    for leap, lip in enumerate(along(middle, lips[1:-1]), 1):
        side = (-1) ** (leap + 1)
        boulder(pen, lip + side * 0.5 * breadth - 0.1j * breadth, side * 0.45 * breadth, 0.38 * breadth)
    _plunge(pen, middle[-1], max(float(half[-1]), 7))


def _cleft(pen: Pen, middle: np.ndarray, half: np.ndarray, breadth: float) -> None:
    """The water is white because the rock beside it is dark."""
    swell = np.sin(evenly(0.5, 3, _POINTS)) ** 0.6
    for reach, share in ((1.0, 0.45), (0.55, 1.0)):
        spread = half + reach * min(10 + 0.7 * breadth, 36) * swell * pen.dice.roll(0.7, 1.2, 2, _POINTS)
        pen.wash(band(middle - spread[0], middle + spread[1]) - 3j, Tint(*np.multiply(_CLEFT, share)))


def _leap(pen: Pen, middle: np.ndarray, half: np.ndarray, strands: int) -> None:
    def streamlines(across: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        shares = np.linspace(starts, ends, 8, axis=-1)
        brow = 0.45j * half[0] * across[:, None] ** 2 * (1 - shares) ** 3
        return along(middle, shares) + along(half, shares) * across[:, None] - brow

    sides = streamlines(np.array([-1, 1]), np.zeros(2), np.ones(2))
    brow = streamlines(evenly(1, -1, 7), np.zeros(7), np.ones(7))[:, 0]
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
        pen.solid(
            gap,
            size * evenly(1.7, 0.1, 8) * pen.dice.roll(0.6, 1.3, 8),
            0.55,
            RUB._replace(pressure=(1, 1), dryness=(0.4, 0.7)),
        )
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
    """A shoulder that slopes in to the corner, and falls sheer from there. Its outer side melts into the mountain."""
    unit = np.array([0.95 + 0.3j, 0.55 + 0.24j, 0.25 + 0.06j, -0.12 - 0.08j, -0.28 - 0.36j, -0.04 - 0.6j, -0.16 - 1j])
    unit = unit + pen.dice.disc(0.16, 0.07, 7)
    edge, count = corner + reach * unit.real + 1j * drop * unit.imag, pen.hand.more(3)
    pen.cover(np.append(edge[2:], edge[4] + 0.5 * reach), _CLEFT._replace(ink=0.22 * tone))
    pen.solid(edge[3:] + 0.25 * reach, 0.45 * abs(reach), 0.36 * tone, RUB)
    pen.line(
        edge[2:] + reach * pen.dice.roll(0.15, 0.9, count, 1) + pen.dice.about(0.8, count, 5), 1.1, 0.5 * tone, FIBRE
    )
    pen.line(np.stack([edge[3::-1], edge[3:]]), 1.8, tone * np.array([0.5, 0.85]), CRAGGY)
    pen.dots(edge[2] + pen.dice.disc(0.4 * abs(reach), 2.5, 4), 2.3, tone * pen.dice.chance(0.5, 4))


def _plunge(pen: Pen, foot: complex, half: float) -> None:
    """Waves that leap outward and break in drops, rings that spread from them, and a stone to each side."""
    size = min(half, 16)
    pen.wash(ovals(np.array(foot + 0.7j * size), half + 2.2 * size, 1.9 * size, 14), PAPER)
    pen.cover(ovals(np.array(foot), half + 0.6 * size, 0.45 * size, 14), None)
    count, nested = (
        int(np.clip(2.2 * (half + size) / size, 4, 12)),
        evenly(1, 0.35, max(2, pen.room_for(0.6 * size, 4))),
    )
    across = evenly(-1, 1, count) + pen.dice.about(0.06, count)
    wave = np.array([-0.75 - 0.25j, -0.4 + 0.3j, 0.1 + 0.62j, 0.55 + 0.55j, 0.72 + 0.28j])
    waves = (
        size
        * pen.dice.roll(0.6, 1.1, count, 1, 1)
        * (wave.real * (0.5 + 0.5 * nested[:, None]) + 1j * wave.imag * nested[:, None])
    )
    middles = foot + across * half + 1j * size * (0.3 * across**2 - 0.35 + pen.dice.roll(-0.25, 0.25, count))
    pen.hair(middles[:, None, None] + np.sign(across)[:, None, None] * waves.real + 1j * waves.imag, 0.62 * nested**0.5)
    drops = pen.hand.more(7, 1.3)
    pen.dots(foot + 0.7j * size + pen.dice.disc(half + 1.4 * size, 0.6 * size, drops), 1.3, 0.35)
    for side in (-1, 1):
        boulder(
            pen,
            foot + side * (half + 1.3 * size) - 0.3j * size,
            side * size * pen.dice.roll(0.5, 0.8),
            0.55 * size,
            0.9,
        )
    rings = np.exp(1j * np.linspace((-2.9, -1.5, -2.4), (-1.7, -0.25, -0.8), 5, axis=-1)) * np.array(
        [[1], [1.15], [1.6]]
    )
    pen.hair(foot + (half + size) * rings.real + 0.75j * size * rings.imag, 0.45)
