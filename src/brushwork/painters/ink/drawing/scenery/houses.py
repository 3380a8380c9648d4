"""Buildings. Each is drawn one unit wide, with the middle of its base at the origin."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.scenery import timber
from brushwork.painters.ink.drawing.scenery.pen import Pen, between, curve, path
from brushwork.painters.ink.drawing.scenery.shape import Shape
from brushwork.painters.ink.drawing.scenery.timber import BACK, THATCH, TILE


class House(NamedTuple):
    draw: Callable[[Pen, float], None]
    """Takes the height."""
    tallness: tuple[float, float]
    """The least and the most that it can have, as height over width."""


class _Village(NamedTuple):
    """Lengths are in working pixels."""

    house_width: tuple[float, float] = (34, 78)
    pitch: float = 0.88
    """From house to house, over the width of one."""
    row_height: float = 0.42
    from_width: float = 2.7
    """A shape so many times wider than tall is a village, unless a kind was chosen."""


_VILLAGE = _Village()
_NARROWEST = 16


def house(pen: Pen, shape: Shape) -> None:
    tallness, homely = shape.tallness, "cottage" if pen.dice.chance(0.6) else "hall"
    suited = "pagoda" if tallness > 1.55 else "tower" if tallness > 1.15 else homely
    kind = shape.kind or ("village" if tallness * _VILLAGE.from_width < 1 and shape.width > 60 else suited)
    if kind == "village":
        _village(pen, shape)
    else:
        _build(
            pen, HOUSES[kind], 0, max(shape.width, _NARROWEST), shape.height, 1 if shape.kind else int(pen.dice.sign())
        )


def _build(pen: Pen, kind: House, foot: complex, width: float, height: float, facing: int) -> None:
    """Out of its proportions, a house meets the shape halfway."""
    tallness = float(np.clip(height / width, *kind.tallness))
    width *= min(height / width / tallness, 1.6) ** 0.5
    kind.draw(pen.at(foot, facing * width).sized(min(1, 1.3 * tallness)).freehand(1), tallness)


def _village(pen: Pen, shape: Shape) -> None:
    width = float(np.clip(1.25 * shape.height, *_VILLAGE.house_width))
    width = min(width, max(0.55 * shape.width, _NARROWEST))
    count = max(2, round(shape.width / width / _VILLAGE.pitch))
    tops, bottoms = (edge[1::2] for edge in shape.top_and_bottom(2 * count + 1))
    homes = []
    for top, bottom in zip(tops, bottoms, strict=True):
        rows = max(1, round((top - bottom).imag / width / _VILLAGE.row_height - 0.3))
        for row, (aside, back, size, sort) in enumerate(pen.dice.roll(0, 1, rows, 4).tolist()):
            foot = bottom + width * (
                0.4 * (aside - 0.5) + 0.35 * (row % 2) + 1j * (_VILLAGE.row_height * row + 0.2 * back)
            )
            homes.append((foot, width * (0.78 + 0.27 * size), sort))
    for foot, size, sort in sorted(homes, key=lambda home: -home[0].imag):
        _build(
            pen, HOUSES["hall" if sort < 0.3 else "cottage"], foot, size, 0.6 * size, 1 if sort * 10 % 1 < 0.5 else -1
        )


def _cottage(pen: Pen, height: float) -> None:
    """Deep, soft thatch over plaster, and a wattle fence."""
    eaves = 0.44 * height
    timber.room(pen, -0.39 + 0.02j, 0.62, 0.38, eaves, "wdo", "-")
    rise = height - eaves - 0.05
    timber.hipped_roof(pen, -0.52 + 1j * (eaves - 0.03), 0.82, 0.54, rise, THATCH)
    ties = evenly(-0.15, 0.16, 4) + 1j * (eaves + rise + 0.035)
    pen.rule(ties + 0.02j, ties - 0.012 - 0.05j, 1.1, 0.9)
    if pen.dice.chance(0.6) and pen.unit > 40:
        count = max(4, pen.room_for(0.17, 13))
        feet = curve(path("-0.56 0.06, -0.52 -0.01, -0.4 -0.04, -0.24 -0.05"), count)
        pen.rule(feet + pen.dice.about(0.006, count) + 1j * pen.dice.roll(0.11, 0.16, count), feet, 0.85, 0.85)
        pen.line(feet[::3] + 0.07j, 0.8, 0.8)


def _terrace(pen: Pen, height: float) -> None:
    near = np.array([-0.44, 0.26, 0.26 + 0.48 * BACK]) + 1j * height
    timber.platform(pen, near, near[[0, 0, 2]] + np.array([0, 0.48 * BACK, 0]), height)
    timber.stairs(pen, -0.08 + 1j * height, 0.17, 1.25 * height)


def _hall(pen: Pen, height: float) -> None:
    """A tiled and hipped roof, on a terrace."""
    floor, eaves = 0.07 * height, 0.5 * height
    _terrace(pen, floor)
    timber.room(pen, -0.37 + 1j * (floor + 0.02), 0.6, 0.34, eaves - floor, "wdw" if height > 0.62 else "wwdww")
    timber.hipped_roof(pen, -0.53 + 1j * (eaves - 0.02), 0.82, 0.56, 0.9 * (height - eaves) - 0.05, TILE)


def _tower(pen: Pen, height: float) -> None:
    """Two storeys, with a balcony above the lower roof."""
    _terrace(pen, 0.045 * height)
    timber.room(pen, -0.36 + 0.06j * height, 0.58, 0.34, 0.28 * height, "wdw")
    timber.hipped_roof(pen, -0.53 + 0.31j * height, 0.82, 0.56, 0.12 * height, TILE._replace(lift=0.45), 0.22)
    floor = -0.3 + 1j * (0.43 * height + 0.035)
    timber.room(pen, floor, 0.48, 0.28, 0.29 * height, "wdw")
    rail = floor - 0.04 + np.append(evenly(0, 0.55, 5), 0.55 + 0.34 * BACK) - 0.01j
    timber.railing(pen, rail, 0.07 * height)
    timber.hipped_roof(pen, -0.47 + 0.72j * height, 0.72, 0.5, 0.25 * height - 0.06, TILE)


def _pagoda(pen: Pen, height: float) -> None:
    """Six-sided storeys, each narrower than the last, under a spire."""
    storeys, spire, base = int(np.clip(2 * round(height / 0.95 - 0.35) + 1, 3, 13)), 0.16 * height**0.8, 0.07
    levels = base + (height - spire - base) * evenly(0, 1, storeys + 1) ** 0.93
    corners = timber.ring(1j * (base + 0.04), 0.42)
    timber.platform(pen, corners[3:], corners[3::-1], base)
    for storey, (floor, ceiling) in enumerate(pairwise(levels)):
        radius, tall, last = 0.5 - 0.17 * storey / storeys, ceiling - floor, storey == storeys - 1
        feet = timber.ring(1j * (floor + 0.04), 0.6 * radius)[3:]
        for side in range(3):
            timber.wall(
                pen, feet[side], feet[side + 1], 0.72 * tall, "-a-"[side], timber.STONE if side == 2 else timber.PLASTER
            )
        eaves, rise = 1j * (floor + 0.68 * tall + 0.04), tall * (0.55 if last else 0.32)
        timber.pointed_roof(pen, eaves, radius, rise, TILE._replace(lift=0.55), 0.04 if last else 0.58)
    foot = eaves + 1j * rise
    timber.posts(pen, np.array([foot]), np.array([1j * height]), 0.02)
    rings = between(foot, 1j * height, 6)[:4]
    pen.solid(rings[:, None] + np.outer(evenly(0.055, 0.02, 4), [-1, 0, 1]), 0.025)


HOUSES = {
    "cottage": House(_cottage, (0.45, 0.8)),
    "hall": House(_hall, (0.45, 0.8)),
    "tower": House(_tower, (0.9, 1.5)),
    "pagoda": House(_pagoda, (1.4, 6)),
}
