"""The few great forms that a large mountain is built of. Each bears a spine of folds, and has mist behind it."""

import math
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.forms import FOLD_DROP, FOLD_POINTS, FOLD_REACH, Brood, Forms, arches, near, turns
from brushwork.painters.ink.drawing.parts import Part, Strokes, spread
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style


class _Rank(NamedTuple):
    """Lengths are in pixels of the plan, and each pair but the first is a range."""

    name: str
    pitch: tuple[int, int]
    above: tuple[int, int]
    """How much of the mountain lies above a summit."""
    beside: int
    height: tuple[float, float]
    spread: tuple[float, float]
    """Half the width, over the height."""
    stands_at: float
    """It is as near as a fold whose summit is lower by this share of its height."""


_SPURS = _Rank("spurs", (150, 105), above=(32, 999), beside=30, height=(140, 200), spread=(0.6, 0.85), stands_at=0.95)
_CROWNS = _Rank("crowns", (70, 32), above=(0, 24), beside=20, height=(90, 150), spread=(0.45, 0.7), stands_at=-0.5)
_LEAST_BELOW, _WIDEST = 104, 122
_MIST, _THICKEST = 46, 0.85
"""How high mist rises behind a spur, and the share of a stroke that it may hide."""
SPINE = Brood(most=8, size=(0.26, 0.48), wander=0.3, depth=0.8, least_height=14, broad=1000, points=FOLD_POINTS)
SHOULDERS = Brood(most=9, size=(0.13, 0.26), wander=0.62, depth=0.05, least_height=8, broad=1000)
BANDS = np.array([(-1.7, 0.12, 0.05), (-0.9, 0, 0), (0, 1.0, 1), (0.14, 0.6, 0.7), (0.38, 0.2, 0.3)])
"""Of its shading. Where a fold has shadow behind it, a spur has mist, and is itself the darker."""


def spurs(terrain: Terrain, window: Bounds, style: Style) -> Forms:
    return _forms(_SPURS, terrain, window, style)


def crowns(terrain: Terrain, window: Bounds, style: Style) -> Forms:
    """Folds along the skyline, behind all the rest. Without them, chance would leave some summits bare."""
    return _forms(_CROWNS, terrain, window, style)


def _forms(rank: _Rank, terrain: Terrain, window: Bounds, style: Style) -> Forms:
    left, top, right, bottom = window
    around = Bounds(left - FOLD_REACH, top - FOLD_DROP, right + FOLD_REACH, bottom + 2 * _MIST)
    summits, keys = terrain.sites(around, *rank.pitch, rank.name, C.CLOSE_MOUNTAIN)
    bodies, body = terrain.bodies, terrain.at(terrain.bodies, summits)
    above, below = terrain.run(bodies, summits, -8j, 5), terrain.run(bodies, summits, 8j, 22)
    beside = np.minimum(*(terrain.run(bodies, summits + 30j, step, 3) for step in (-10, 10)))
    kept = (component_of(body) == C.CLOSE_MOUNTAIN) & (above >= rank.above[0]) & (above <= rank.above[1])
    kept &= (beside >= rank.beside) & (below >= _LEAST_BELOW)
    summits, keys, body, dice = summits[kept], keys[kept], body[kept], Dice(keys[kept])
    if not len(keys):
        none = np.zeros((0, FOLD_POINTS), complex)
        return Forms(body, keys, none, none, np.zeros(0))
    height, side = np.minimum(dice.roll(*rank.height), below[kept] + 30), dice.sign()
    size = np.minimum(height * dice.roll(*rank.spread) / style.steep**0.5, _WIDEST) + 1j * height
    edge, inward = arches(summits, size, side, side * dice.roll(0, 0.12), dice, style.crag, style, FOLD_POINTS)
    forms = Forms(body, keys, edge, inward, turns(body, summits.imag + rank.stands_at * height, keys))
    return near(forms, window.grown(_MIST))


def misted(parts: list[Part], great: Forms) -> list[Part]:
    """Strokes grow pale as they near the crest of a spur that stands before them."""
    if not len(great.body):
        return parts
    left, right = great.edge.real.min(1, keepdims=True), great.edge.real.max(1, keepdims=True)
    columns = left + (right - left) * evenly(0, 1, FOLD_POINTS)
    crests = np.array(
        [np.interp(x, np.sort(edge.real), edge.imag) for x, edge in zip(columns, great.edge, strict=True)]
    )
    strokes = [part for part in parts if isinstance(part, Strokes)]
    shapes = [part.paths.shape[:-1] for part in strokes]
    middles = np.concatenate([part.paths.mean(-1).ravel() for part in strokes])
    turn = np.concatenate([spread(part.turn, shape) for part, shape in zip(strokes, shapes, strict=True)])
    behind = (turn < great.turn[:, None]) & (turn >= great.body[:, None])
    spur, stroke = np.nonzero(behind & (middles.real > left) & (middles.real < right))
    across = (middles.real[stroke] - left[spur, 0]) / (right - left)[spur, 0]
    crest = np.interp(spur * FOLD_POINTS + across * (FOLD_POINTS - 1), np.arange(crests.size), crests.ravel())
    above, mist = (crest - middles.imag[stroke]) / _MIST, np.zeros(len(turn))
    # Toward its ends and its foot, a spur runs into the folds around it.
    ends = (6 * np.minimum(across, 1 - across)).clip(0, 1)
    np.maximum.at(mist, stroke, (1.2 - above).clip(0, 1) * (4 + above).clip(0, 1) * ends)
    shares = iter(np.split(1 - _THICKEST * mist, np.cumsum(list(map(math.prod, shapes)))))
    return [
        part._replace(load=part.load * next(shares).reshape(part.paths.shape[:-1]))
        if isinstance(part, Strokes)
        else part
        for part in parts
    ]
