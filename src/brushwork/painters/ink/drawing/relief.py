"""Follows a scene's shade: lights are left as paper, shadows are washed and stroked, and creases get a line."""

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.runtime.fields import halved_angle, sampled, traced

_REACH = 32
# For each component: the wash in a full shadow, and how readily it takes strokes.
_TREATMENTS = {
    C.WATER: (0.09, 0),
    C.CLOSE_MOUNTAIN: (0.28, 1),
    C.FAR_MOUNTAIN: (0.26, 0.55),
    C.ROCK: (0.22, 0.8),
    C.GROUND: (0.26, 0.85),
    C.GRASS: (0.22, 0.6),
}
_WASHES, _STROKES = np.array([_TREATMENTS.get(each, (0, 0)) for each in C]).T
_WASH_BY_BODY = (255 * _WASHES[component_of(np.arange(7))]).astype(np.uint8)
_LEVELS = np.arange(256, dtype=np.uint8).view(np.int8) / 127
_LIT = (255 * (1 + 1.3 * (_LEVELS + 0.15)).clip(0.08, 1)).astype(np.uint8)
_SHADOWED = (255 * _LEVELS.clip(0) ** 0.8).astype(np.uint8)


def draw_relief(sheet: Sheet, terrain: Terrain, clear: np.ndarray, style: Style) -> None:
    """`clear` covers the sheet, and runs from 0 where mist hides the land to 255."""
    if terrain.scene.shade is None:
        return
    region = sheet.bounds.grown(_REACH)
    shade = terrain.plane(terrain.scene.shade, region)
    if shade.any():
        _wash(sheet, terrain, np.ascontiguousarray(shade[sheet.bounds.within(region)]), clear, style)
        _stroke(sheet, terrain, shade.view(np.int8) * np.float32(1 / 127), clear, style)


def _wash(sheet: Sheet, terrain: Terrain, shade: np.ndarray, clear: np.ndarray, style: Style) -> None:
    lit = cv2.LUT(shade, _LIT)
    sheet.line[:] = cv2.multiply(sheet.line, sheet.fine(lit), scale=1 / 255)
    strength = _WASH_BY_BODY.take(terrain.bodies[sheet.bounds.within(terrain.area)] & 15)
    strength = cv2.multiply(strength, clear, scale=1 / 255)
    shadow = cv2.multiply(cv2.LUT(shade, _SHADOWED), strength, scale=style.wash**0.5 / 255)
    ink, cool, warm, coverage = cv2.split(sheet.wash)
    ink, cool = (cv2.add(cv2.multiply(plane, lit, scale=1 / 255), shadow) for plane in (ink, cool))
    sheet.wash[:] = cv2.merge([ink, cool, warm, coverage])


def _stroke(sheet: Sheet, terrain: Terrain, shade: np.ndarray, clear: np.ndarray, style: Style) -> None:
    """Strokes run along the edges of shadows, so they follow the gullies and strata of the place."""
    corner = complex(*sheet.bounds.grown(_REACH)[:2])
    half = cv2.resize(shade, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    slope = cv2.Sobel(half, -1, 1, 0, scale=1 / 8) + 1j * cv2.Sobel(half, -1, 0, 1, scale=1 / 8)
    # Squared, opposite slopes agree, so the two sides of a gully do not cancel.
    grain = cv2.GaussianBlur((-(slope**2)).astype(np.complex64)[..., None].view(np.float32), (7, 7), 0)
    grain = grain.view(np.complex64)[..., 0]

    def at(plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        return sampled(plane, points - corner, 0.5)

    points, keys = terrain.sites(sheet.bounds, 7, 6, "relief")
    kinds, dice = component_of(terrain.at(terrain.bodies, points)), Dice(keys)
    darkness, edge = at(half, points), np.sqrt(np.abs(at(grain, points)))
    wet = (kinds == C.WATER) & dice.chance(0.36 * darkness - 0.08)
    ripples = points[:, None] + dice.roll(6, 20, 1) * np.linspace(-1, 1, 5) + 1j * dice.roll(-0.7, 0.7, 5)
    sheet.strokes(ripples[wet], 0.24 * style.line, 1.25)

    weight = _STROKES[kinds] * (0.4 * darkness + 3.8 * edge) * (darkness > -0.15)
    weight *= clear[points.imag.astype(int) - sheet.bounds.top, points.real.astype(int) - sheet.bounds.left] / 255
    kept = dice.chance(weight * (0.5 + 0.35 * style.fibres) - 0.2)
    points, weight, steps = points[kept], (weight * dice.roll(0.6, 1.3))[kept], dice.roll(3, 8)[kept]
    paths = traced(lambda ahead: halved_angle(at(grain, ahead)), points, steps, 3)
    ends = component_of(terrain.at(terrain.bodies, paths[:, [0, -1]]))
    weight *= (_STROKES[ends] > 0).all(1)
    for low, high, tone, width in ((0.01, 0.55, 0.24, 1.5), (0.55, 0.95, 0.42, 1.7), (0.95, np.inf, 0.68, 2.1)):
        sheet.touches(paths[(weight >= low) & (weight < high)], tone * style.line, width * style.weight)
