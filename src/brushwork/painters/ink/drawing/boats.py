"""Boats: what a low building becomes when it lies on open water."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import BLADE, HAIR, LIMB, RULED, Hand, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint
from brushwork.painters.ink.drawing.plots import Plot
from brushwork.painters.ink.drawing.terrain import Terrain, component_of


class Boat(NamedTuple):
    half_length: tuple[float, float] = (13, 46)
    """Its limits, in pixels of the plan."""
    under_sail: float = 0.35
    """The share of boats that are. The rest have an angler."""
    load: float = 0.8
    ribs: int = 5
    hull: Tint = Tint(0.2, 0, 0.8)
    awning: Tint = Tint(0.16, 0.1, 0.8)
    sail: Tint = Tint(0.07, 0, 0.7)
    robe: Tint = Tint(0.15, 0.6, 0)


SAMPAN = Boat()
# Shapes are in half lengths, from the middle of the waterline, with the bow to the right.
_ALONG = np.linspace(-1, 1, 9)
_GUNWALE = _ALONG - 1j * (0.1 + 0.12 * _ALONG**2 + 0.03 * _ALONG)
_KEEL = 0.97 * _ALONG - 1j * (0.2 * _ALONG**4 + 0.03 * _ALONG)
_MAST = 0.2 - 0.04 * _ALONG - 1j * (0.8 + 0.68 * _ALONG)
_LEECH = _MAST[1:-1] - (0.42 + 0.16 * swell(7)) + 0.08j
_ROBE = np.array([0.44 - 0.14j, 0.46 - 0.3j, 0.53 - 0.39j, 0.61 - 0.31j, 0.67 - 0.17j])
_HAT = np.array([0.41 - 0.4j, 0.55 - 0.47j, 0.68 - 0.41j])
_ROD = np.array([0.62 - 0.27j, 1.0 - 0.46j, 1.42 - 0.52j, 1.44 + 0.02j])
_HOOP = 0.13 * np.cos(np.linspace(np.pi, 0, 7)) - 1j * (0.26 * np.sin(np.linspace(np.pi, 0, 7)) + 0.12)


def is_afloat(terrain: Terrain, plot: Plot) -> bool:
    """Sky counts as water, because a layer that holds a boat leaves the water to the layer behind."""
    under = component_of(terrain.at(terrain.bodies, plot.foot + np.array([-4j, 4j, 10j])))
    return (plot.foot - plot.top).imag <= terrain.tallest_boat and bool(np.isin(under, (C.WATER, C.SKY)).all())


def boat(plot: Plot, hand: Hand, kind: Boat = SAMPAN) -> list[Part]:
    """A sampan with a mat awning and an angler, or under sail."""
    dice, load, (shortest, longest) = Dice(plot.key), kind.load, kind.half_length
    half, bow = float(np.clip((plot.left + plot.right) / 2, shortest * hand.style.nib, longest)), dice.sign()
    middle = plot.foot + (plot.right - plot.left) / 2 - 3j

    def placed(points: np.ndarray) -> np.ndarray:
        return middle + half * (bow * points.real + 1j * points.imag)

    parts: list[Part]
    if dice.chance(kind.under_sail):
        mast, leech = placed(_MAST), placed(_LEECH)
        parts = [Covers(np.concatenate([mast[1:-1], leech[::-1]]), kind.sail), Strokes(leech, load, 1.1)]
        parts += [Strokes(np.stack([mast[1:-1], leech], 1), 0.6 * load, 1, RULED), Strokes(mast, load, 1.6)]
    else:
        parts = [Covers(placed(_ROBE), kind.robe), Strokes(placed(_ROBE), load, 1.4)]
        parts += [Strokes(placed(_HAT), load, half * np.array([0.01, 0.08, 0.01]), LIMB)]
        parts += [Strokes(placed(_ROD), 0.6 * load, 0.9, RULED)]
    ribs = placed(np.linspace(-0.52, -0.08, hand.more(kind.ribs, 0.7))[:, None] + _HOOP)
    awning, hull = np.concatenate([ribs[0, :4], ribs[-1, 3:]]), placed(np.stack([_GUNWALE, _KEEL]))
    wake = placed(dice.roll(-0.6, 0.6, 3, 1) + _ALONG * dice.roll(0.4, 0.9, 3, 1)) + np.array([[2j], [5j], [9j]])
    return [
        *parts,
        Covers(awning, kind.awning),
        Strokes(ribs[:, :4], 0.7 * load, 1, HAIR),
        Strokes(awning, load, 1.2, RULED),
        Covers(np.concatenate([hull[0], hull[1, ::-1]]), kind.hull),
        Strokes(hull, load, 1.7),
        Strokes(wake, 0.25 * load, 1.3, BLADE),
    ]
