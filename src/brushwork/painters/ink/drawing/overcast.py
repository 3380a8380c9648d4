"""The wash over sky and water that makes bare paper read as snow or moonlight."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style


class _Weather(NamedTuple):
    """Sizes are in pixels of the plan, across and down."""

    clouds: tuple[int, int] = (260, 64)
    scud: tuple[int, int] = (70, 17)
    tone: float = 30
    """In levels of 255, for clouds of depth 1."""
    on_water: float = 0.1
    in_sky: float = 0.45
    """The least depth of the clouds."""
    haze: int = 24
    """A mountain's foot is lost in mist, which thins out over the water for this far."""


_WEATHER = _Weather()


def overcast(terrain: Terrain, window: Bounds, style: Style) -> np.ndarray:
    """uint8 ink, cool and warm, and then 0."""
    around = window.grown(_WEATHER.haze).clipped(terrain.area)
    kinds, here = component_of(terrain.bodies[around.within(terrain.area)]), window.within(around)
    water = cv2.blur((kinds == C.WATER) * np.float32(1), (3, 3))[here]
    clouds = terrain.noise.fork("clouds").smooth(window, *_WEATHER.clouds)
    clouds += 0.35 * terrain.noise.fork("scud").smooth(window, *_WEATHER.scud) + 0.1
    clouds += _WEATHER.in_sky + (_WEATHER.on_water - _WEATHER.in_sky) * water
    mountains = ((kinds == C.FAR_MOUNTAIN) | (kinds == C.CLOSE_MOUNTAIN)) * np.uint8(255)
    haze = cv2.blur(mountains, (_WEATHER.haze + 1, 2 * _WEATHER.haze + 1))[here] * water
    mist = cv2.blur((terrain.labels[around.within(terrain.area)] == C.MIST) * np.uint8(255), (_WEATHER.haze + 1,) * 2)
    haze += cv2.blur(mist, (_WEATHER.haze + 1,) * 2)[here] * np.float32(0.55)
    tone = cv2.convertScaleAbs(clouds * (1 - haze / np.float32(120)).clip(0), alpha=_WEATHER.tone * style.overcast)
    return cv2.merge([tone, tone, 0 * tone, 0 * tone])
