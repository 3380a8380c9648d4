"""Small things in great numbers: far trees, grass and ripples."""

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.marks import conifers
from brushwork.painters.ink.drawing.sheet import Sheet, ribbon, swell
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style


def draw_far_trees(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """Rows of abbreviated trees. In a deep wood, bands of mist part the rows."""
    feet, keys = _sites_on(sheet, terrain, C.FAR_TREE, 13, 13)
    if not len(feet):
        return
    dice = Dice(keys)
    above, below = terrain.run(terrain.labels, feet, -6j, 10), terrain.run(terrain.labels, feet, 6j, 10)
    in_row = (feet.imag + 70 * terrain.patches(feet, "rows", 110, 160)) % 58 < 17
    kept = np.where(above + below > 70, in_row | (below < 10), dice.chance(np.where(below < 14, 0.95, 0.3)))
    heights = np.clip(above + 16, 20, 50) * dice.roll(0.55, 1.1)
    round_crowned = (terrain.patches(feet, "kinds", 60, 60) + dice.roll(-0.15, 0.15)) > 0.55
    trunks, boughs = conifers(feet + 3j, heights, dice.roll(-1, 1, 9))
    spots = np.sqrt(dice.roll(0, 1, 20)) * np.exp(1j * dice.roll(0, 7, 20))
    crowns = (feet - 0.6j * heights)[:, None] + heights[:, None] * (0.27 * spots.real + 0.3j * spots.imag)
    dots = crowns[..., None] + dice.roll(0.3, 1.6, 20, 1) * np.array([-1, 1])
    tones = dice.roll(0, 1) + 0.5 * (below < 14)
    crown_lines = np.stack([feet - 0.35j * heights, feet - 0.7j * heights], 1)[kept]
    sheet.strokes(crown_lines, 0, 11)
    sheet.wet_strokes(crown_lines, (0.15 * style.wash**0.7, 0.7, 0.05), 14)
    for low, high, darkness in ((0, 0.55, 0.28), (0.55, 1.1, 0.46), (1.1, 2, 0.7)):
        these = kept & (tones >= low) & (tones < high)
        sheet.strokes(boughs[these & ~round_crowned], darkness * style.line, 1.8 * style.weight)
        sheet.strokes(dots[these & round_crowned], darkness * style.line, 2.2 * style.weight)
        sheet.strokes(trunks[these & ~round_crowned], (darkness + 0.1) * style.line, 1.2)
        stems = trunks[these & round_crowned]
        sheet.strokes(stems @ np.array([[1, 0.4], [0, 0.6]]), (darkness + 0.1) * style.line, 1.4)


def draw_grass(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    roots, keys = _sites_on(sheet, terrain, C.GRASS, 11, 9)
    if not len(roots):
        return
    dice = Dice(keys)
    near_edge = np.minimum(*(terrain.run(terrain.labels, roots, step, 3) for step in (5j, -5j))) < 12
    kept = dice.chance(np.maximum(0.3 * near_edge, 3.4 * terrain.patches(roots, "tufts", 90, 22) - 2.25))
    lean = np.linspace(-0.45, 0.45, 5) + dice.roll(-0.2, 0.2, 5) + dice.roll(0, 0.3, 1)
    lengths = dice.roll(0.5, 1, 5) * dice.roll(8, 20, 1)
    rise = np.linspace(0, 1, 4)
    blades = (roots[:, None] + 11 * lean)[..., None] + lengths[..., None] * (lean[..., None] * rise**2 - 1j * rise)
    dark = dice.chance(0.5)
    sheet.tapered(blades[kept & ~dark], 0.32 * style.line, 1.2)
    sheet.tapered(blades[kept & dark], 0.6 * style.line, 1.1 * style.weight)


def draw_ripples(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    """A few patches of fine lines; water is mostly paper."""
    middles, keys = _sites_on(sheet, terrain, C.WATER, 34, 6)
    if not len(middles):
        return
    dice, along = Dice(keys), np.linspace(-1, 1, 13)
    lengths = dice.roll(12, 36, 1)
    waves = dice.roll(0.3, 1.3, 1) * np.sin(lengths * along / 6 + dice.roll(0, 7, 1))
    paths = middles[:, None] + lengths * along + 1j * waves
    afloat = (component_of(terrain.at(terrain.bodies, paths[:, ::3])) == C.WATER).all(1)
    patch = terrain.patches(middles, "ripples", 120, 40) + 0.4 * terrain.patches(middles, "breeze", 700, 700)
    kept = afloat & dice.chance(np.minimum(4 * (patch - 1.12 + 0.3 * style.ripples), 0.8))
    darkness = style.line * dice.roll(0.12, 0.3)
    order = np.flatnonzero(kept)[np.argsort(darkness[kept])]
    sheet.shapes(ribbon(paths, dice.roll(0.9, 1.6, 1) * swell(13))[order], darkness[order])


def _sites_on(sheet: Sheet, terrain: Terrain, component: C, across: int, down: int) -> tuple[np.ndarray, np.ndarray]:
    points, keys = terrain.sites(sheet.bounds.grown(28), across, down, component.title)
    on_it = terrain.at(terrain.labels, points) == component
    return points[on_it], keys[on_it]
