"""The sun or the moon, reserved as paper in a pale wash, and its path on the water."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.planes import blurred, levels, ramp
from brushwork.painters.look.sun import Sun
from brushwork.painters.marks.marks import Wash


class _Halo(NamedTuple):
    """Lengths are in working pixels."""

    radii: tuple[float, float] = (9, 32)
    """The disc is kept between these, because glare makes a sun larger than it is."""
    reach: float = 130
    """How far past the disc the wash goes up and down."""
    stretch: float = 2.2
    """It goes this many times as far to the sides, as clouds do."""
    depth: float = 0.24
    on_water: float = 0.17


_HALO = _Halo()


def halo(sketch: Sketch, sun: Sun) -> tuple[Wash, np.ndarray]:
    """The wash, and from 0 to 1 the paper that is reserved in it."""
    look, open_air = sketch.look, 1 - sketch.emphasis.solid
    radius, away = float(np.clip(sun.radius, *_HALO.radii)), sun.distances(look.light.shape)
    y, x = np.ogrid[: look.extent.height, : look.extent.width]
    aside, below = np.abs(x - sun.centre.real).astype(np.float32), (y - sun.centre.imag).astype(np.float32)
    water = blurred(look.region(C.WATER), 1) * open_air
    sky = open_air - water
    disc = ramp(away, radius + 1.3, radius - 1.3) * sky
    bands = sketch.patches("halo", 170, 26) + 0.4 * sketch.patches("halo", 50, 9)
    around = ramp(np.hypot(aside / _HALO.stretch, below), radius + _HALO.reach, radius) ** 1.5
    around *= (1 + 1.3 * bands * ramp(away, radius, 3 * radius)).clip(0)
    # The path is where the photo's water shines under the sun, drawn out level as ripples are.
    under = water * ramp(aside, 2.5 * radius + 0.25 * np.abs(below).max() + 1, radius)
    level = cv2.blur(look.light, (9, 1))
    beside = (level * water).sum(1, keepdims=True) / (water.sum(1, keepdims=True) + 1)
    shine = (level - beside) * under
    shine /= max(levels(shine, under, 97)[0], 0.12)
    path = ramp(shine * (1 + 1.6 * sketch.patches("glints", 34, 3)), 0.35, 0.6)
    wet = water * ramp(aside, _HALO.stretch * _HALO.reach, radius) * ramp(below, 2.5 * _HALO.reach, 0) * (1 + bands)
    depth = (_HALO.depth * around * sky + _HALO.on_water * wet) * np.sqrt(sketch.emphasis.presence)
    reserved = np.maximum(disc, path)
    return Wash(look.extent.bounds, [1 - reserved], [depth], np.full_like(depth, 0.1)), reserved
