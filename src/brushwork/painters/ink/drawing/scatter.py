"""Small things in great numbers: grass, reeds and ripples."""

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style

_WAVE = 26


def draw_grass(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    roots, keys = _sites_on(sheet, terrain, C.GRASS, 11, 9)
    if not len(roots):
        return
    dice = Dice(keys)
    near_edge = np.minimum(*(terrain.run(terrain.labels, roots, step, 3) for step in (5j, -5j))) < 12
    kept = dice.chance(np.maximum(0.3 * near_edge, 3.4 * terrain.patches(roots, "tufts", 90, 22) - 2.25))
    lean = np.linspace(-0.45, 0.45, 5) + dice.roll(-0.2, 0.2, 5) + dice.roll(0, 0.3, 1)
    sizes = style.growth * terrain.perspective(roots)[:, None] ** 2
    lengths = sizes * dice.roll(0.5, 1, 5) * dice.roll(8, 20, 1)
    rise = np.linspace(0, 1, 4)
    blades = (roots[:, None] + 11 * sizes * lean)[..., None] + lengths[..., None] * (
        lean[..., None] * rise**2 - 1j * rise
    )
    dark = dice.chance(0.5)
    sheet.touches(blades[kept & ~dark], 0.32 * style.line, 1.2)
    sheet.touches(blades[kept & dark], 0.6 * style.line, 1.1 * style.weight)


def draw_ripples(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """A few patches of fine lines; water is mostly paper."""
    if style.ripples > 1:
        _draw_waves(sheet, terrain, style)
        return
    middles, keys = _sites_on(sheet, terrain, C.WATER, 34, 6)
    if not len(middles):
        return
    patch = terrain.patches(middles, "ripples", 120, 40) + 0.4 * terrain.patches(middles, "breeze", 700, 700)
    stirred = Dice(keys ^ np.uint32(1)).chance(np.minimum(4 * (patch - 1.12 + 0.3 * style.ripples), 0.8))
    middles, dice, along = middles[stirred], Dice(keys[stirred]), np.linspace(-1, 1, 13)
    lengths = dice.roll(12, 36, 1)
    waves = dice.roll(0.3, 1.3, 1) * np.sin(lengths * along / 6 + dice.roll(0, 7, 1))
    paths = middles[:, None] + lengths * along + 1j * waves
    afloat = (component_of(terrain.at(terrain.bodies, paths[:, ::3])) == C.WATER).all(1)
    darkness = style.line * dice.roll(0.12, 0.3)
    order = np.flatnonzero(afloat)[np.argsort(darkness[afloat])]
    sheet.shapes(ribbon(paths, dice.roll(0.9, 1.6, 1) * swell(13))[order], darkness[order])


def _draw_waves(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """Rows of scallops, each cresting in the troughs of the last, that come and go with the breeze."""
    around, period = sheet.bounds.grown(2 * _WAVE), terrain.noise.period
    pitch = period / max(1, round(period / _WAVE)) if period else _WAVE
    rows, columns = np.mgrid[
        around.top // 5 : around.bottom // 5, int(around.left // pitch) : int(around.right // pitch) + 1
    ]
    middles = ((columns + rows % 2 / 2) * pitch + 5j * rows).ravel()
    middles = middles[component_of(terrain.at(terrain.bodies, middles)) == C.WATER]
    if not len(middles):
        return
    along = np.linspace(-0.5, 0.5, 5)
    paths = middles[:, None] + pitch * along - 11j * along**2
    # The whole net heaves, so that no two rows are ruled alike.
    for heave, across, down in ((26 + 15j, 80, 40), (9 + 4j, 21, 13)):
        paths += heave * (terrain.patches(paths.ravel(), f"swell {across}", across, down).reshape(paths.shape) - 0.5)
    afloat = (component_of(terrain.at(terrain.bodies, paths[:, ::2] + 3j)) == C.WATER).all(1)
    strength = afloat * (terrain.patches(middles, "ripples", 190, 60) + 0.5 * style.ripples - 1.1)
    for least, darkness in ((0.02, 0.04), (0.12, 0.08), (0.28, 0.14)):
        sheet.strokes(paths[strength > least], darkness * style.line, 1.08)


def draw_reeds(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """Beds of reeds, in the shallows along low banks."""
    roots, keys = _sites_on(sheet, terrain, C.WATER, 5, 9)
    bodies = component_of(terrain.at(terrain.bodies, roots[:, None] + np.array([0, -16j, 12j, -28, 28])))
    shallow = (bodies[:, 0] == C.WATER) & np.isin(bodies[:, 1:], (C.GROUND, C.GRASS)).any(1)
    roots, keys = roots[shallow], keys[shallow]
    if not len(roots):
        return
    dice, rise = Dice(keys), np.linspace(0, 1, 4)
    beds = terrain.patches(roots, "reeds", 60, 50) + 0.7 * terrain.perspective(roots)  # too fine to see far off
    kept = dice.chance(6 * (beds - 1.52 + 0.08 * min(style.moss, 1.3)))
    wind = terrain.patches(roots, "wind", 2000, 2000)[:, None] - 0.5
    heights = dice.roll(0.45, 1, 3) * dice.roll(16, 30, 1) * style.growth * terrain.perspective(roots)[:, None]
    stems = (roots[:, None] + dice.roll(-3, 3, 3))[..., None] + heights[..., None] * (
        (wind + dice.roll(-0.2, 0.2, 3))[..., None] * rise**2 - 1j * rise
    )
    # Blades rise close to the stem. Short ones that stood out from it would read as letters.
    blades = (wind[..., None] + dice.roll(-0.3, 0.3, 3, 2) - 0.7j) * 0.5 * heights[..., None]
    leaves = stems[..., 1:3, None] + blades.real[..., None] * rise**2 + 1j * blades.imag[..., None] * rise
    dark = dice.chance(0.45)
    for these, darkness in ((kept & ~dark, 0.2), (kept & dark, 0.42)):
        sheet.strokes(stems[these], darkness * style.line, 0.7)
        sheet.strokes(leaves[these], darkness * style.line, 0.7)


def _sites_on(sheet: Sheet, terrain: Terrain, component: C, across: int, down: int) -> tuple[np.ndarray, np.ndarray]:
    points, keys = terrain.sites(sheet.bounds.grown(28), across, down, component.title)
    on_it = terrain.at(terrain.labels, points) == component
    return points[on_it], keys[on_it]
