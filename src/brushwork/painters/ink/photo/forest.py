"""Where a wood fills its part of the picture, and whether it shows trunks of its own there."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.look.flow import slopes
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import blurred, ramp

_WALL = (81, 151)
"""A wood that holds a box this high and wide, in working pixels, has no outline that tells its trees."""
_TRUNK = 41
"""An upright edge that lasts for about this many working pixels is a trunk, a cane or a hanging bough."""


class Forest(NamedTuple):
    """Both from 0 to 1."""

    stems: np.ndarray
    """Where its own uprights tell it, and are painted as they stand."""
    wall: np.ndarray
    """Where no single tree shows, so that the painter supplies some."""


def forest_of(look: Look) -> Forest:
    trees = look.region(C.CLOSE_TREE, C.FAR_TREE) if look.outdoors else np.zeros_like(look.light)
    wide = cv2.morphologyEx(trees, cv2.MORPH_OPEN, np.ones(_WALL, np.uint8)) if trees.any() else trees
    if not wide.any():
        return Forest(wide, wide)
    wide, light = ramp(blurred(wide, 14), 0.15, 0.5), blurred(look.light, 1)
    upright = blurred(np.abs(slopes(cv2.blur(light, (1, _TRUNK))).real) * trees, 30)
    level = blurred(np.abs(slopes(cv2.blur(light, (_TRUNK, 1))).imag) * trees, 30)
    stems = ramp(upright / (level + np.float32(0.001)), 1.45, 2.0) * ramp(upright, 0.003, 0.006)
    stems *= wide
    # No tree is made up among real ones.
    return Forest(stems, wide * (1 - stems) * ramp(blurred(stems, 110), 0.35, 0.15))
