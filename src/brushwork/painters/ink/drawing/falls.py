"""Waterfalls: a thread of bare paper that drops in steps down a dark cleft."""

from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import FIBRE, RUB, Hand, ribbon, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import FRONT, Covers, Part, Strokes, Tint, Washes, on_body
from brushwork.painters.ink.drawing.stones import heaps
from brushwork.painters.ink.drawing.terrain import Terrain, component_of


class Fall(NamedTuple):
    """Lengths are in pixels of the plan."""

    drops: tuple[float, ...] = (0.22, 0.3, 0.48)
    """Each step's share of the height."""
    widths: tuple[float, ...] = (6, 8.5, 11)
    throw: tuple[float, float] = (6, 12)
    """How far each step lands to one side."""
    cleft: tuple[tuple[float, float], ...] = ((34, 0.3), (17, 0.5))
    """The width and tone of each wash around the water."""
    stones: float = 8.0


THREAD = Fall()
_TALLEST = 190
_DOWN = np.linspace(0, 1, 7)


def falls(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """The waterfalls that may show in a window. Only a tall, broad face has one."""
    bodies, around = terrain.bodies, window.grown(96)
    lips, keys = terrain.sites(around._replace(top=around.top - _TALLEST), 210, 250, "falls")
    below = terrain.run(bodies, lips, 10j, _TALLEST // 10)
    beside = np.minimum(*(terrain.run(bodies, lips, step, 4) for step in (10, -10)))
    kept = (component_of(terrain.at(bodies, lips)) == C.CLOSE_MOUNTAIN) & (below > 120) & (beside > 25)
    kept &= (terrain.run(bodies, lips, -10j, 6) > 55) & Dice(keys).chance(0.45 * hand.style.falls)
    found = zip(lips[kept], below[kept], keys[kept], terrain.at(bodies, lips[kept]), strict=True)
    return [part for lip, height, key, body in found for part in on_body(fall(lip, height, key, hand), body, True)]


def fall(lip: complex, height: float, key: int, hand: Hand, kind: Fall = THREAD) -> list[Part]:
    dice, count = Dice(key), len(kind.drops)
    drops = height * np.array(kind.drops) * dice.roll(0.85, 1.05, count)
    throws = dice.sign() * dice.roll(*kind.throw, count) * (-1) ** np.arange(count)
    steps = throws + 1j * drops
    lips = lip + np.cumsum(steps) - steps
    paths = lips[:, None] + throws[:, None] * _DOWN**0.6 + 1j * drops[:, None] * _DOWN**1.4
    widths = np.array(kind.widths)[:, None] * (0.75 + 0.6 * _DOWN)
    parts: list[Part] = []
    for width, tone in kind.cleft:
        cleft = ribbon(paths, widths + width * swell(7, 0.3) * dice.roll(0.6, 1.2, *paths.shape))
        parts.append(Washes(cleft, Tint(tone * hand.style.wash**0.5, 0.5, 0.2)))
    water = ribbon(paths, widths)
    sides = water.reshape(2 * count, -1)
    threads = paths[:, None] + widths[:, None] * dice.roll(-0.35, 0.35, hand.more(2), 1)
    seats = (lips - np.sign(throws) * (widths[:, 0] + 9))[:, None] + np.array([-4, 0, 4]) - 4j
    return [
        *parts,
        Washes(ribbon(paths, widths + 3), Tint()),
        Strokes(sides, 0.4, 9, RUB),
        Covers(water),
        Strokes(sides, 0.6, 2.2),
        Strokes(threads, 0.25, 1, FIBRE),
        *heaps(seats, np.full(count, kind.stones), np.ones(count), dice.keys(count), hand, FRONT),
    ]
