"""Buildings: cottages, pavilions and halls, seen from a little above. A narrow, tall region becomes a pagoda."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import FIBRE, HAIR, LIMB, RULED, Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint
from brushwork.painters.ink.drawing.plots import Plot

HOUSE_PITCH = 54
TALLEST_HOUSE = 120


class House(NamedTuple):
    """Lengths are in pixels of the plan."""

    width: tuple[float, float] = (22, 76)
    storey: float = 0.6
    """Its height, over the width."""
    outbuildings: float = 0.7
    """The share of houses that have one."""
    thatched: float = 0.6
    fenced_from: float = 34
    peopled_from: float = 48
    """The widths from which a house has a fence, and may have someone in it."""
    tile_pitch: float = 3.6
    walls: Tint = Tint(0.02, 0, 0.25)
    room: Tint = Tint(0.14, 0.1, 0.4)
    thatch: Tint = Tint(0.08, 0, 0.8)
    tiles: Tint = Tint(0.18, 0.3, 0.45)


COTTAGE = House()
_SEATED = np.array([-0.34, -0.26 - 0.5j, -0.05 - 0.72j, 0.17 - 0.55j, 0.2 - 0.3j, 0.48 - 0.15j, 0.46, 0.02 - 0.87j])
"""A robe and then a head, in heights of the figure."""


def house(plot: Plot, hand: Hand, kind: House = COTTAGE) -> list[Part]:
    dice, height, room = Dice(plot.key), (plot.foot - plot.top).imag, plot.left + plot.right
    narrowest, widest = kind.width
    width = float(np.clip(min(room, 1.8 * height + 12), narrowest * hand.style.nib, widest) * dice.roll(0.85, 1.05))
    storey, parts = kind.storey * width, []
    if room < 0.8 * height:
        middle, storeys = plot.foot + (plot.right - plot.left) / 2, max(1, round(height / (0.8 * storey)))
        for level in range(storeys):
            parts += _hall(middle - 0.72j * storey * level, width * (1 - 0.3 * level / storeys), 0, dice, hand, kind)
        return parts
    for row in reversed(range(max(1, int(height / storey + 0.3)))):
        foot = complex(plot.foot + dice.roll(-9, 9) * (row > 0) - 1j * storey * (row + dice.roll(0, 0.15)))
        turn = int(dice.sign())
        if dice.chance(kind.outbuildings):  # it shows behind, at an angle
            parts += _hall(foot + width * (0.34 * turn - 0.24j), 0.72 * width, -turn, dice, hand, kind)
        parts += _hall(foot, width * float(dice.roll(0.85, 1)), turn, dice, hand, kind)
    if width > kind.fenced_from:
        parts += _fence(plot.foot + width * (0.08j - 0.3 * turn), -turn * width, dice, hand)
    return parts


def _fence(start: complex, run: float, dice: Dice, hand: Hand) -> list[Part]:
    """Wattle, curving back from the yard."""
    along = np.linspace(0, 1, hand.more(abs(run) / 5))
    feet = start + 0.52 * run * np.sin(1.9 * along) + 1j * abs(run) * (0.1 * along - 0.22 * along**3)
    rises = abs(run) * (dice.about(0.012, len(feet)) - 1j * dice.roll(0.12, 0.18, len(feet)))
    return [Strokes(np.stack([feet, feet + rises], 1), 0.62, 1.2, HAIR), Strokes(feet - 0.08j * abs(run), 0.5, 1)]


def _scholar(seat: complex, height: float, facing: int) -> list[Part]:
    figure = seat + height * (facing * _SEATED.real + 1j * _SEATED.imag)
    robe, head = figure[:-1], figure[-1] - height * np.array([0, 0.08j])
    return [Covers(robe, Tint(0, 0.3, 0)), Strokes(robe, 0.75, 1), Strokes(head, 0.85, 0.2 * height, LIMB)]


def _between(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.stack([starts, (starts + ends) / 2, ends], -1)


def _hall(foot: complex, width: float, turn: int, dice: Dice, hand: Hand, kind: House) -> list[Part]:
    """`turn` says which end wall shows: -1, 1, or 0 for a hall seen from the front. Shapes are in widths."""

    def placed(*points: complex) -> np.ndarray:
        unit = np.array(points)
        return foot + width * ((turn or 1) * unit.real + 1j * (unit.imag + 0.09 * abs(turn) * unit.real))

    corner, end = (0.22, 0.43 - 0.12j) if turn else (0.36, 0.36)
    walls = placed(-0.38 - 0.36j, -0.38, 0, corner, end, end - 0.3j, -0.4j)
    posts = placed(*np.linspace(-0.38, corner, 4), end)
    # The middle bay stands open on a dim room, and the others have latticed windows over a rail.
    room = np.array([posts[1], posts[2], posts[2] - 0.28j * width, posts[1] - 0.28j * width])
    bars = (posts[[0, 2], None] + (posts[1] - posts[0]) * np.linspace(0.2, 0.8, hand.more(max(2, width // 15)))).ravel()
    parts: list[Part] = [
        Covers(walls, kind.walls),
        Covers(room, kind.room),
        Strokes(_between(posts - 0.3j * width, posts), 0.68, 1.3, RULED),
        Strokes(_between(walls[1:4], walls[2:5]), 0.6, 1.3, RULED),
        Strokes(_between(bars - 0.22j * width, bars - 0.1j * width), 0.5, 0.9, RULED),
        Strokes(_between(posts[[0, 2]], posts[[1, 3]]) - 0.09j * width, 0.55, 1.2, RULED),
    ]
    if dice.chance(0.6) and width > kind.peopled_from:
        parts += _scholar(room[:2].mean() - 1j, 0.21 * width, turn or 1)
    # A cottage has a long ridge and straight eaves; a pavilion's roof comes nearly to a point.
    thatched, pointed = dice.chance(kind.thatched) and turn != 0, dice.chance(1 / 3)
    sweep, span = (0.2, 0.25 if pointed else 1.3) if thatched else (1, 1)
    eaves = placed(-0.56 - 0.06j * sweep, -0.42 - 0.01j, -0.1, corner, corner + 0.17 - 0.03j * sweep) - 0.27j * width
    rise = 0.545 + 0.1 * (span < 1) + 0.015 * sweep * np.array([1, 0, 0, 0, 1])
    ridge, back = placed(*span * np.array([-0.28, -0.2, 0, 0.18, 0.26]) - 1j * rise), placed(end + 0.17 - 0.33j)
    hips = _between(ridge[[0, -1, -1]], np.array([eaves[0], eaves[-1], back[0]]))
    hips[:, 1] += 0.035j * sweep * width
    spacing = np.linspace(0, 4, hand.more(max(4, width // kind.tile_pitch)))
    tiles = _between(np.interp(spacing, range(5), ridge), np.interp(spacing, range(5), eaves))
    roof = np.concatenate([eaves, hips[2, ::-1], ridge[::-1], hips[0]])
    return [
        *parts,
        Covers(roof, kind.thatch if thatched else kind.tiles),
        Strokes(tiles[:, ::-1], 0.4, 1.3, FIBRE) if thatched else Strokes(tiles, 0.42, 1.1, RULED),
        Strokes(np.concatenate([hips, _between(eaves[-1:], back)]), 0.72, 1.5, RULED),
        Strokes(np.stack([eaves, ridge]), 0.8, 1.9, RULED),
    ]
