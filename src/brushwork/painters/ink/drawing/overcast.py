"""The wash over sky and water that makes bare paper read as snow or moonlight."""

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style

_HAZE = 24


def draw_overcast(sheet: Sheet, terrain: Terrain, style: Style, bare_sky: bool) -> None:
    def field(purpose: str, across: int, down: int) -> np.ndarray:
        return terrain.noise.fork(purpose).smooth(sheet.bounds, across, down)

    around = sheet.bounds.grown(_HAZE).clipped(terrain.area)
    kinds, here = component_of(terrain.bodies[around.within(terrain.area)]), sheet.bounds.within(around)
    water, sky = kinds[here] == C.WATER, kinds[here] == C.SKY
    # A wash is laid in several coats, and each dries with a ragged edge.
    ragged = field("tide", 17, 6) + 0.5 * field("grain", 4, 3)
    clouds = field("clouds", 260, 64) + 0.35 * field("scud", 70, 17) + 0.09 * ragged
    clouds += 0.05 * np.sin(19 * clouds) + 0.06 * ragged + np.where(water, np.float32(0.1), np.float32(0.45))
    # A mountain's foot is lost in mist, which must thin out over the water and not end at a line.
    mountains = ((kinds == C.FAR_MOUNTAIN) | (kinds == C.CLOSE_MOUNTAIN)) * np.uint8(255)
    haze = cv2.blur(mountains, (_HAZE + 1, 2 * _HAZE + 1))[here] * water
    tone = cv2.convertScaleAbs(clouds * (1 - haze / np.float32(120)).clip(0), alpha=30 * style.overcast)
    washed = cv2.max(sheet.wash, cv2.merge([tone, tone, 0 * tone, 0 * tone]))
    cv2.copyTo(washed, (water if bare_sky else water | sky).view(np.uint8), sheet.wash)
