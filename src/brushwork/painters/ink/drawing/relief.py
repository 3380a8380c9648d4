"""Follows a scene's shade: lights are left as paper, shadows are washed and stroked, and creases get a line."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import BLADE, FIBRE, Hand, evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part, Strokes
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.flow import grain, headings, slopes
from brushwork.runtime.fields import sampled, traced


class _Treatment(NamedTuple):
    wash: float = 0
    """In a full shadow."""
    strokes: float = 0
    """How readily it takes them."""


_TREATMENTS = {
    C.WATER: _Treatment(0.09, 0),
    C.CLOSE_MOUNTAIN: _Treatment(0.28, 1),
    C.FAR_MOUNTAIN: _Treatment(0.26, 0.55),
    C.ROCK: _Treatment(0.22, 0.8),
    C.GROUND: _Treatment(0.26, 0.85),
    C.GRASS: _Treatment(0.22, 0.6),
}
_STROKES = np.array([_TREATMENTS.get(each, _Treatment()).strokes for each in C])
_REACH = 40
_PITCH = (7, 6)
_LEVELS = np.arange(256, dtype=np.uint8).view(np.int8) / 127
_LIT = (255 * (1 + 1.3 * (_LEVELS + 0.15)).clip(0.08, 1)).astype(np.uint8)
_SHADOWED = (255 * _LEVELS.clip(0) ** 0.8).astype(np.uint8)


def in_relief(
    terrain: Terrain, box: Bounds, kind: C, clear: np.ndarray, style: Style
) -> tuple[np.ndarray, np.ndarray | None]:
    """A body's clearness with its lights taken out, and the glaze of its shadows."""
    if terrain.scene.shade is None:
        return clear, None
    shade = np.ascontiguousarray(terrain.plane(terrain.scene.shade, box))
    shadow = cv2.multiply(cv2.LUT(shade, _SHADOWED), clear, scale=_TREATMENTS[kind].wash * style.wash**0.5 / 255)
    return cv2.multiply(clear, cv2.LUT(shade, _LIT), scale=1 / 255), cv2.merge([shadow, shadow, 0 * shade, 0 * shade])


def creases(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Strokes run along the edges of shadows, so they follow the gullies and strata of the place."""
    if terrain.scene.shade is None:
        return []
    region = window.grown(_REACH)
    shade = terrain.plane(terrain.scene.shade, region).view(np.int8) * np.float32(1 / 127)
    half = cv2.resize(shade, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    flow = grain(slopes(half), 1.4)

    def at(plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        return sampled(plane, points - complex(*region[:2]), 0.5)

    points, keys = terrain.sites(window, *_PITCH, "relief")
    bodies, dice = terrain.at(terrain.bodies, points), Dice(keys)
    kinds, turns = component_of(bodies), bodies + 0.8
    darkness, edge = at(half, points), np.abs(at(flow, points))
    wet = (kinds == C.WATER) & dice.chance(0.36 * darkness - 0.08)
    ripples = points[:, None] + dice.roll(6, 20, 1) * evenly(-1, 1, 5) + 1j * dice.roll(-0.7, 0.7, 5)
    weight = _STROKES[kinds] * (0.4 * darkness + 3.8 * edge) * (darkness > -0.15)
    kept = dice.chance(weight * (0.5 + 0.35 * hand.style.fibres) - 0.2)
    loads, steps = (0.12 + 0.4 * weight * dice.roll(0.6, 1.3))[kept].clip(0, 0.7), dice.roll(3, 7)[kept]
    paths = traced(lambda ahead: headings(at(flow, ahead)), points[kept], steps, 3)
    return [
        Strokes(ripples[wet], 0.24, 1.25, BLADE, turns[wet], True),
        Strokes(paths, loads, 1.3 + 1.4 * loads[:, None], FIBRE, turns[kept], True),
    ]
