"""The order of work: land, small things, houses and trees, guide lines, mist."""

from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing.boats import draw_boat, is_afloat
from brushwork.painters.ink.drawing.forms import FOLD_DROP, FOLD_REACH
from brushwork.painters.ink.drawing.houses import HOUSE_PITCH, TALLEST_HOUSE, draw_house
from brushwork.painters.ink.drawing.land import draw_land
from brushwork.painters.ink.drawing.overcast import draw_overcast
from brushwork.painters.ink.drawing.plots import plots
from brushwork.painters.ink.drawing.scatter import draw_grass, draw_reeds, draw_ripples
from brushwork.painters.ink.drawing.sheet import Sheet, fineness_of
from brushwork.painters.ink.drawing.terrain import ALIGNMENT, TERRAIN_REACH, Terrain
from brushwork.painters.ink.drawing.trees import TALLEST_TREE, TREE_PITCH, TREE_REACH, draw_tree
from brushwork.painters.ink.drawing.woods import draw_far_trees
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise

_MARGIN = 32
"""OpenCV draws a segment a little differently once it is clipped, so the sheet's edge is kept clear of the window."""
_BORDER = 8
"""How far past the canvas the scene's edges are continued."""

DRAWING_REACH = FOLD_REACH + 64 + TERRAIN_REACH + 8
"""A change to the scene affects nothing further than this to either side."""


@dataclass(frozen=True)
class Underdrawing:
    """uint8 planes over one window."""

    labels: np.ndarray
    line: np.ndarray
    wash: np.ndarray
    cool: np.ndarray
    warm: np.ndarray
    coverage: np.ndarray


def underdraw(
    scene: Scene,
    window: Bounds,
    style: Style,
    noise: Noise,
    factor: int = 1,
    hasty: bool = False,
    bare_sky: bool = False,
) -> Underdrawing:
    """Draws one window of a grid that is `factor` times finer than the working one.

    The scene and the noise are on the plan's grid, which is the working one shrunk by the style's zoom. They loop
    sideways if the noise has a period.
    A hasty drawing looks only at the scene close around the window, and leaves out small marks.
    With `bare_sky` the sky takes no wash in any style.
    """
    fineness, wanted = fineness_of(style, factor), window
    window = window.aligned(fineness).coarser(fineness).finer(2)
    limits = scene.extent.bounds.grown(_BORDER).aligned(ALIGNMENT)
    limits = Bounds(*map(min, limits[:2], window[:2]), *map(max, limits[2:], window[2:]))
    if noise.period:
        limits = Bounds(-(2**40), limits.top, 2**40, limits.bottom)
    if hasty:  # the many small marks cost most, and are missed least
        style = replace(style, stones=0, falls=0, moss=0, fibres=0, dabs=0)
    sheet = Sheet(window.grown(4 if hasty else _MARGIN).aligned(4).clipped(limits), style, factor)
    left, top, right, bottom = sheet.bounds
    beside, above = (24, 24) if hasty else (DRAWING_REACH, FOLD_DROP + 80 + TERRAIN_REACH)
    area = Bounds(left - beside, top - above, right + beside, bottom + above)
    area = area.aligned(ALIGNMENT).clipped(limits)
    terrain = Terrain(scene, area, noise, style)
    draw_land(sheet, terrain, style)
    if style.overcast:
        draw_overcast(sheet, terrain, style, bare_sky)
    draw_ripples(sheet, terrain, style)
    draw_grass(sheet, terrain, style)
    if not hasty:
        draw_reeds(sheet, terrain, style)
    draw_far_trees(sheet, terrain, style)
    around = window.grown(round(TREE_PITCH / style.zoom) if hasty else TREE_REACH)
    houses = [(plot, False) for plot in plots(terrain, around, C.BUILDING, HOUSE_PITCH, TALLEST_HOUSE)]
    trees = [(plot, True) for plot in plots(terrain, around, C.CLOSE_TREE, round(TREE_PITCH * style.nib), TALLEST_TREE)]
    for plot, is_tree in sorted(houses + trees, key=lambda each: (each[0].foot.imag, each[0].key)):
        if is_tree:
            draw_tree(sheet, terrain, plot, style)
        elif not is_afloat(terrain, plot):
            draw_house(sheet, plot, style)
        elif plot.central:
            draw_boat(sheet, plot, style)
    return _finished(sheet, terrain, wanted, style)


def _finished(sheet: Sheet, terrain: Terrain, window: Bounds, style: Style) -> Underdrawing:
    zoomed = sheet.bounds.finer(sheet.fineness).coarser(2)
    crop = window.within(zoomed)

    def enlarged(plane: np.ndarray, interpolation: int = cv2.INTER_LINEAR_EXACT) -> np.ndarray:
        return cv2.resize(plane, zoomed.extent, interpolation=interpolation)[crop]

    wash = cv2.GaussianBlur(sheet.wash, (5, 5), 0)
    # The brush is loaded, runs dry and is loaded again.
    load = cv2.convertScaleAbs(terrain.noise.fork("load").smooth(sheet.bounds, 11, 15), alpha=95, beta=150)
    misty = sheet.bounds.grown(32).clipped(terrain.area)
    if (mist := terrain.labels[misty.within(terrain.area)] == C.MIST).any():
        spread = cv2.blur(cv2.blur(mist * np.uint8(255), (51, 33)), (35, 23))[sheet.bounds.within(misty)]
        clear = cv2.LUT(spread, (255 * (1 - np.arange(256) / 215).clip(0) ** 1.5).astype(np.uint8))
        load, wash = cv2.multiply(load, clear, scale=1 / 255), cv2.multiply(wash, cv2.merge([clear] * 4), scale=1 / 255)
    line = cv2.multiply(enlarged(sheet.lines(), cv2.INTER_AREA), enlarged(load), scale=1 / 210)
    if terrain.scene.lines is not None:
        spread = cv2.GaussianBlur(terrain.plane(terrain.scene.lines, sheet.bounds), (7, 7), 1.4 / style.zoom)
        pressure = terrain.noise.fork("guide lines").smooth(sheet.bounds, 19)
        line = np.maximum(line, _brushed(enlarged(spread), enlarged(pressure), style))
    # In whole numbers, because OpenCV breaks ties between two nearest pixels by the size of the window.
    rows = 2 * np.arange(window.top, window.bottom) // sheet.fineness - terrain.area.top
    columns = 2 * np.arange(window.left, window.right) // sheet.fineness - terrain.area.left
    labels = terrain.labels[rows[0] : rows[-1] + 1].take(columns, 1).take(rows - rows[0], 0)
    return Underdrawing(labels, line, *map(enlarged, cv2.split(wash)))


def _brushed(spread: np.ndarray, pressure: np.ndarray, style: Style) -> np.ndarray:
    """The user's guide lines, given blurred, swelling and thinning as a brush does."""
    inked = ((spread / np.float32(255) - 0.36 + 0.28 * pressure) * 7).clip(0, 1)
    return (inked * (170 + 70 * pressure) * min(style.line, 1.05)).astype(np.uint8)
