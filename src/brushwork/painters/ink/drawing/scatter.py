"""Small things in great numbers: grass, reeds and ripples. Lengths are in pixels of the plan."""

from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import BLADE, HAIR, Hand, evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part, Strokes
from brushwork.painters.ink.drawing.terrain import Terrain, component_of


class _Tufts(NamedTuple):
    pitch: tuple[int, int]
    """Across and down."""
    blades: int
    height: tuple[float, float]
    spread: float
    """How far the outer blades lean, over their height."""
    loads: tuple[float, float]
    width: float


class _Ripples(NamedTuple):
    pitch: tuple[int, int] = (34, 6)
    half_length: tuple[float, float] = (12, 36)
    heave: tuple[float, float] = (0.3, 1.2)
    load: tuple[float, float] = (0.12, 0.3)
    width: float = 1.2
    wave: tuple[int, int] = (20, 4)
    """The length of one scallop in a net of waves, and the spacing of its rows."""


_GRASS = _Tufts((11, 9), blades=5, height=(6, 15), spread=0.45, loads=(0.3, 0.6), width=1.2)
_REEDS = _Tufts((5, 9), blades=3, height=(13, 25), spread=0.2, loads=(0.22, 0.5), width=0.95)
_RIPPLES = _Ripples()
_REACH = 28
_RISE = np.linspace(0, 1, 3)


def grass(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    roots, keys = _sites_on(terrain, window, C.GRASS, _GRASS.pitch)
    if not len(roots):
        return []
    near_edge = np.minimum(*(terrain.run(terrain.labels, roots, step, 3) for step in (5j, -5j))) < 12
    kept = Dice(keys).chance(np.maximum(0.3 * near_edge, 3.4 * terrain.patches(roots, "tufts", 90, 22) - 2.25))
    sizes = hand.style.growth * terrain.perspective(roots[kept]) ** 2
    return [_tufts(roots[kept], sizes, 0.15, Dice(~keys[kept]), hand, _GRASS)]


def reeds(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Beds of reeds, in the shallows along low banks."""
    roots, keys = _sites_on(terrain, window, C.WATER, _REEDS.pitch)
    if not len(roots):
        return []
    bodies = component_of(terrain.at(terrain.bodies, roots[:, None] + np.array([0, -16j, 12j, -28, 28])))
    shallow = (bodies[:, 0] == C.WATER) & np.isin(bodies[:, 1:], (C.GROUND, C.GRASS)).any(1)
    roots, keys, style = roots[shallow], keys[shallow], hand.style
    if not len(roots):
        return []
    beds = terrain.patches(roots, "reeds", 60, 50) + 0.7 * terrain.perspective(roots)  # too fine to see far off
    kept = Dice(keys).chance(6 * (beds - 1.52 + 0.08 * min(style.moss, 1.3)))
    roots, dice = roots[kept], Dice(~keys[kept])
    wind = terrain.patches(roots, "wind", 2000, 2000)[:, None] - 0.5
    stems = _tufts(roots, style.growth * style.nib * terrain.perspective(roots), wind, dice, hand, _REEDS)
    # Leaves rise close to the stem. Short ones that stood out from it would read as letters.
    heights = (stems.paths[..., :1] - stems.paths[..., -1:]).imag
    reach = (wind[..., None] + dice.roll(-0.4, 0.4, heights.shape[1], 1)) * _RISE**2 - 0.7j * _RISE
    return [stems, stems._replace(paths=stems.paths[..., 1:2] + 0.5 * heights * reach)]


def ripples(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """A few patches of fine lines; water is mostly paper."""
    if C.WATER not in terrain.components:
        return []
    if hand.style.ripples > 1:
        return _waves(terrain, window, hand)
    middles, keys = _sites_on(terrain, window, C.WATER, _RIPPLES.pitch)
    if not len(middles):
        return []
    patch = terrain.patches(middles, "ripples", 120, 40) + 0.4 * terrain.patches(middles, "breeze", 700, 700)
    stirred = Dice(~keys).chance(np.minimum(4 * (patch - 1.12 + 0.3 * hand.style.ripples), 0.8))
    dice, run, count = Dice(keys[stirred]), evenly(-1, 1, 9), hand.more(1)
    lengths = dice.roll(*_RIPPLES.half_length, count, 1) * hand.nib**0.3
    waves = dice.roll(*_RIPPLES.heave, 1, 1) * np.sin(lengths * run / 5 + dice.roll(0, 7, 1, 1))
    paths = (middles[stirred, None] + dice.disc(9, 3, count))[..., None] + lengths * run + 1j * waves
    loads = dice.roll(*_RIPPLES.load, count) * _afloat(terrain, paths[..., ::2])
    return [Strokes(paths, loads, _RIPPLES.width, BLADE)]


def _waves(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Rows of scallops, each cresting in the troughs of the last, that come and go with the breeze."""
    (wave, row), period = _RIPPLES.wave, terrain.noise.period
    left, top, right, bottom = window.grown(2 * wave)
    pitch = period / max(1, round(period / wave)) if period else wave
    rows, columns = np.mgrid[top // row : bottom // row, int(left // pitch) : int(right // pitch) + 1]
    middles = ((columns + rows % 2 / 2) * pitch + 1j * row * rows).ravel()
    middles = middles[_afloat(terrain, middles[:, None] + 0.01)]
    strength = terrain.patches(middles, "ripples", 190, 60) + 0.5 * hand.style.ripples - 1.1
    middles, strength, run = middles[strength > 0.05], strength[strength > 0.05], evenly(-0.55, 0.55, 5)
    paths = middles[:, None] + pitch * run - 1.9j * row * run**2
    # The whole net heaves, so that no two rows are ruled alike.
    for heave, across, down in ((26 + 15j, 80, 40), (7 + 3j, 21, 13)):
        paths += heave * (terrain.patches(paths.ravel(), f"swell {across}", across, down).reshape(paths.shape) - 0.5)
    loads = np.minimum(0.6 * strength, 0.2) * _afloat(terrain, paths + 3j) / hand.nib**0.5
    return [Strokes(paths, loads, _RIPPLES.width, BLADE)]


def _tufts(
    roots: np.ndarray, sizes: np.ndarray, wind: np.ndarray | float, dice: Dice, hand: Hand, kind: _Tufts
) -> Strokes:
    count = hand.more(kind.blades)
    heights = sizes[:, None] * dice.roll(*kind.height, 1) * dice.roll(0.45, 1, count)
    lean = dice.roll(-kind.spread, kind.spread, count)
    feet = roots[:, None] + 12 * sizes[:, None] * lean + 1j * dice.roll(-1, 1, count)
    blades = feet[..., None] + heights[..., None] * ((lean + wind)[..., None] * _RISE**2 - 1j * _RISE)
    return Strokes(blades, dice.roll(*kind.loads, 1), kind.width, HAIR._replace(pressure=(0.9, 1.1, 0.8, 0.2)))


def _afloat(terrain: Terrain, paths: np.ndarray) -> np.ndarray:
    return (component_of(terrain.at(terrain.bodies, paths)) == C.WATER).all(-1)


def _sites_on(terrain: Terrain, window: Bounds, kind: C, pitch: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    points, keys = terrain.sites(window.grown(_REACH), *pitch, kind.title, kind)
    on_it = terrain.at(terrain.labels, points) == kind
    return points[on_it], keys[on_it]
