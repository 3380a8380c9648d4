"""The folds that give land its shape: main ones in chains, and lesser ones on those."""

from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import along

FOLD_REACH = 184
"""No fold, with its shading, lies further than this to either side of its summit."""
FOLD_DROP = 280
"""Nor further than this below it."""

FOLD_POINTS, _LESSER_POINTS = 33, 17
_CHAIN = 5
_CLIMB = 48
_TALLEST, _WIDEST = 190, 100
_FACES, _GRANDEUR = (70, 170), (0.8, 1.3)
"""The size of the patches over which a mountain's folds grow and shrink, and how far they do."""
_OVERHANG = 40
"""How far a fold's shadow, lesser folds and trees may pass its edge."""
_TURNS_A_ROW = 2.0**-18
"""A fold lower down the picture is nearer."""


class Forms(NamedTuple):
    body: np.ndarray
    keys: np.ndarray
    edge: np.ndarray
    """(forms, points), from left to right."""
    inward: np.ndarray
    """From each point of the edge to the heart of the form."""
    turn: np.ndarray

    def plus(self, other: Forms) -> Forms:
        return Forms(*map(np.concatenate, zip(self, other, strict=True)))

    def chosen(self, which: np.ndarray | slice) -> Forms:
        return Forms(*(each[which] for each in self))


class _Folding(NamedTuple):
    """Lengths are in pixels of the plan."""

    across: float
    down: float
    """The spacing of summits."""
    height: tuple[float, float]
    spread: tuple[float, float]
    """Half the width, over the height."""
    chain: float
    """The mean number of folds that step down from one summit."""


_FOLDINGS = {
    C.CLOSE_MOUNTAIN: _Folding(66, 56, (75, 160), (0.42, 0.72), 1.9),
    C.ROCK: _Folding(50, 40, (40, 85), (0.5, 0.95), 1.5),
    C.GROUND: _Folding(80, 30, (18, 44), (1.7, 3.2), 1.5),
    C.GRASS: _Folding(130, 44, (12, 26), (2.8, 4.2), 1.0),
}


class Brood(NamedTuple):
    """How lesser folds lie on a greater one."""

    most: int
    size: tuple[float, float]
    """Over the greater one's."""
    wander: float
    """How far from its spine they stray, as a share of its edge."""
    depth: float
    """And how far down toward its heart."""
    least_height: float
    broad: float = 100
    """A taller fold has lesser ones mostly at its summit."""
    points: int = _LESSER_POINTS


LESSER = Brood(most=5, size=(0.24, 0.48), wander=0.34, depth=0.6, least_height=8)
LEAST = Brood(most=4, size=(0.34, 0.62), wander=0.38, depth=0.6, least_height=4)
PEBBLES = Brood(most=3, size=(0.36, 0.6), wander=0.4, depth=0.6, least_height=3)


class _Outcrop(NamedTuple):
    most: int = 2
    """On one length of ridge."""
    odds: float = 0.6
    height: tuple[float, float] = (16, 42)
    spread: tuple[float, float] = (0.55, 1.0)
    proud: tuple[float, float] = (0, 4)


_OUTCROP = _Outcrop()


class _Arch(NamedTuple):
    """The profile of a fold. Each pair is a range."""

    short_flank: tuple[float, float] = (0.45, 0.9)
    """Its length, over the other's."""
    roundness: tuple[float, float] = (0.25, 0.9)
    ledge: tuple[float, float] = (0.25, 0.5)
    """The share of a flank that runs level before it turns a corner and falls sheer."""
    shoulders: tuple[float, float] = (0.03, 0.15)
    sway: float = 0.07
    facets: float = 0.06
    """These three are depths, over the fold's size. Facets deepen with the style's crag."""


_ARCH = _Arch()


def plan_folds(terrain: Terrain, window: Bounds, style: Style) -> Forms:
    """The main folds that may show in the window."""
    left, top, right, bottom = window
    around = Bounds(left - FOLD_REACH, top - FOLD_DROP, right + FOLD_REACH, bottom + _OVERHANG + _CLIMB)
    summits, keys, limits = _summits(terrain, around, style)
    below, above = terrain.run(terrain.bodies, summits, 8j, 22), terrain.run(terrain.bodies, summits, -8j, 10)
    lopsided = terrain.run(terrain.bodies, summits, -10, 6) - terrain.run(terrain.bodies, summits, 10, 6)
    body, dice = terrain.at(terrain.bodies, summits), Dice(keys)
    # A fold near the ridge starts on it, so that the skyline is made of forms and not cut out around them.
    climb = above * (above <= _CLIMB) * (component_of(body) != C.GROUND)
    summits, below, above = summits - 1j * climb, below + climb, above - climb
    # The rock changes slowly along a scroll, and from seed to seed.
    grain, crag = (terrain.patches(summits, purpose, 600, 600) for purpose in ("grain", "crag"))
    wanted = np.minimum(dice.roll(*limits[:, :2].T) * style.folds * (0.75 + 0.55 * grain) * limits[:, 5], _TALLEST)
    height = np.minimum(wanted, below + 16)
    steep = np.where(component_of(body) == C.CLOSE_MOUNTAIN, style.steep, 1)
    # Low hills get low, wide folds; near a flank the folds run down it.
    width = np.minimum(dice.roll(*limits[:, 2:4].T) * np.sqrt(wanted * np.maximum(height, wanted / 2)) / steep, _WIDEST)
    height *= 0.7 + 0.3 * np.minimum((above + below) / 160, 1)
    side = np.where(np.abs(lopsided) > 15, np.sign(lopsided), dice.sign())
    # A chain of like folds, each a step lower and to one side, is how a painter builds a spur.
    drift = (side * dice.sign() * dice.roll(0.3, 1) * np.minimum(width, 40))[:, None]
    steps = drift * dice.roll(0.1, 0.45, _CHAIN) + 1j * dice.roll(0.12, 0.28, _CHAIN) * np.minimum(height, 84)[:, None]
    shrink = dice.roll(0.7, 1.05, _CHAIN) * 0.9 ** np.arange(_CHAIN)
    shrink[:, 0] = 1
    site, link = np.nonzero(np.arange(_CHAIN) < dice.roll(0.2, 1.8, 1) * limits[:, 4:5] / limits[:, 5:] ** 2)
    summit, size = (summits[:, None] + np.cumsum(steps, 1) - steps[:, :1])[site, link], shrink[site, link]
    keys, lean = keys[site] * (2 * link + 1).astype(np.uint32), (side * dice.roll(0.0, 0.22))[site]
    sizes, crag = size * (width + 1j * height)[site], style.crag * (0.3 + 1.4 * crag[site, None])
    edge, inward = arches(summit, sizes, side[site], lean, Dice(keys), crag, style, FOLD_POINTS)
    turn = turns(body[site], summit.imag + 0.35 * height[site], keys)
    return near(Forms(body[site], keys, edge, inward, turn), window)


def lesser_folds(greater: Forms, brood: Brood, style: Style) -> Forms:
    """They crowd the spine of some folds and leave others bare, and each falls away as the flank under it does."""
    dice, count = Dice(greater.keys ^ np.uint32(7)), brood.most
    depths = (np.arange(count) + dice.roll(-0.6, 0.6, count)).clip(0) / count
    places = 0.5 + brood.wander * (dice.roll(-0.5, 0.5, 1) + dice.roll(-0.6, 0.6, count)) * (0.7 + depths)
    summits = along(greater.edge, places) + along(greater.inward, places) * (brood.depth * depths - 0.02)
    width, height = (np.ptp(part, axis=1)[:, None] for part in (greater.edge.real / 2, greater.edge.imag))
    sizes = dice.roll(*brood.size, count) * (width * dice.roll(1.0, 1.5, count) + 1j * height)
    plain = np.minimum(brood.broad / (height + 1), 1) ** 2
    present = dice.chance(dice.roll(0.3, 1.3, 1) * np.where(depths < 0.3, 1, plain), count) & (
        sizes.imag > brood.least_height
    )
    parent, keys = np.nonzero(present)[0], dice.keys(count)[present]
    aside = (places - 0.5)[present]
    edge, inward = arches(
        summits[present], sizes[present], np.sign(aside), aside, Dice(keys), style.crag, style, brood.points
    )
    # Just after the greater fold, by less for each generation.
    turn = greater.turn[parent] + (0.1 + depths[present]) * _TURNS_A_ROW * (brood.least_height / 40) ** 4
    return Forms(greater.body[parent], keys, edge, inward, turn)


def outcrops(ridges: Forms, style: Style) -> Forms:
    """Lesser folds that stand a little proud of a ridge, so that the skyline is made of forms."""
    dice, count = Dice(ridges.keys ^ np.uint32(9)), _OUTCROP.most
    places, run = dice.roll(0.15, 0.85, count), ridges.edge[:, -1:] - ridges.edge[:, :1]
    slope = (run.imag * np.sign(run.real) / (np.abs(run) + 1e-6)).repeat(count, 1)
    heights = dice.roll(*_OUTCROP.height, count) * np.abs(ridges.inward[:, :1]).clip(0, 50) / 50 * (1 + np.abs(slope))
    level = component_of(ridges.body)[:, None] == C.GROUND
    sizes = heights * (dice.roll(*_OUTCROP.spread, count) * (1 + level) / (1 + np.abs(slope)) + 1j * (1 - 0.4 * level))
    summits = along(ridges.edge, places) - 1j * dice.roll(*_OUTCROP.proud, count) - 0.3 * sizes.real * slope
    present = dice.chance(_OUTCROP.odds * (1 - 0.5 * level), count) & (sizes.imag > LEAST.least_height)
    keys, slope, body = dice.keys(count)[present], slope[present], ridges.body[np.nonzero(present)[0]]
    side = np.where(slope < 0, -1, 1)
    edge, inward = arches(
        summits[present], sizes[present], side, -0.1 * slope, Dice(keys), style.crag, style, _LESSER_POINTS
    )
    return Forms(body, keys, edge, inward, turns(body, summits[present].imag, keys))


def turns(body: np.ndarray, rows: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return body + _TURNS_A_ROW * (FOLD_DROP + rows + keys / 2**32)


def near(forms: Forms, window: Bounds) -> Forms:
    (left, top, right, bottom), x, y = window.grown(_OVERHANG), forms.edge.real, forms.edge.imag
    lowest = np.maximum(y.max(1), y[:, 0] + forms.inward[:, 0].imag)
    return forms.chosen((x.max(1) > left) & (x.min(1) < right) & (lowest > top) & (y.min(1) < bottom))


def _summits(terrain: Terrain, window: Bounds, style: Style) -> tuple[np.ndarray, ...]:
    """Their places and keys, and for each the limits of its folding, and then its grandeur."""
    found = []
    for component, (across, down, height, spread, chain) in _FOLDINGS.items():
        purpose = f"folds {component.value}"
        points, keys = terrain.sites(window, across * style.folds, down * style.folds, purpose, component)
        on_it = component_of(terrain.at(terrain.bodies, points)) == component
        if component in (C.GROUND, C.GRASS) and on_it.any():  # mounds come in drifts, with level ground between
            on_it[on_it] = terrain.patches(points[on_it], "mounds", 170, 60) > 0.46
        points, keys, grandeur = points[on_it], keys[on_it], np.ones(on_it.sum())
        if component == C.CLOSE_MOUNTAIN:  # a few broad faces, between spines of small folds
            grandeur = np.interp(terrain.patches(points, "faces", *_FACES), (0.3, 0.7), _GRANDEUR)
        kept = Dice(~keys).chance(1 / grandeur)  # any fewer leave holes of bare wash
        limits = np.column_stack([np.tile((*height, *spread, chain), (len(keys), 1)), grandeur])
        found.append((points[kept], keys[kept], limits[kept]))
    return tuple(np.concatenate(part) for part in zip(*found, strict=True))


def arches(
    summit: np.ndarray,
    size: np.ndarray,
    side: np.ndarray,
    lean: np.ndarray,
    dice: Dice,
    crag: np.ndarray | float,
    style: Style,
    points: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Lopsided edges, and the way inward from them. `size` is half the width and the height, as x and y."""
    run, width, height = evenly(-1, 1, points), size.real[:, None], size.imag[:, None]
    across = np.where(run * side[:, None] > 0, run, run * dice.roll(*_ARCH.short_flank, 1))
    roundness = dice.roll(*_ARCH.roundness, 1) / (0.7 + crag)
    drop = (np.hypot(across, roundness) - roundness) / (np.hypot(1, roundness) - roundness)
    square, corner = np.minimum(1, style.ledges * dice.roll(0.5, 1.6, 1)), dice.roll(*_ARCH.ledge, 1)
    beyond = ((np.abs(across) - corner) / (1 - corner)).clip(0)
    drop += square * (0.95 * beyond + 0.05 * np.abs(across) - drop)
    across += square * (np.sign(across) * (0.66 * np.minimum(np.abs(across) / corner, 1) + 0.3 * beyond) - across)
    arch = width * across + (1j + lean[:, None]) * height * drop
    shoulders = (np.abs(np.sin(dice.roll(3, 8, 1) * run + dice.roll(0, 7, 1))) - 0.6) * dice.roll(*_ARCH.shoulders, 1)
    sway = _ARCH.sway * np.sin(dice.roll(2, 4.5, 1) * run + dice.roll(0, 7, 1))
    # Straight facets between a few random corners read as rock.
    facets = along(dice.roll(-1, 1, points // 3 + 1), (run[None] + 1) / 2) * _ARCH.facets * (0.4 + crag)
    edge = summit[:, None] + arch - 1j * tangents(arch) * np.minimum(width, height) * (shoulders + sway + facets)
    heart = summit + (1j + lean) * size.imag * 1.05 + side * size.real * dice.roll(-0.1, 0.3)
    return edge, heart[:, None] - edge
