"""The waterfalls that a style adds to tall faces, where none was drawn."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.cast import meet
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part, on_body
from brushwork.painters.ink.drawing.scenery.pen import pen_for
from brushwork.painters.ink.drawing.scenery.shape import shape_of
from brushwork.painters.ink.drawing.scenery.waterfalls import waterfall
from brushwork.painters.ink.drawing.terrain import Terrain, component_of

# Lengths are in pixels of the plan.
_HEIGHT = 120, 190
_BREADTH = 5, 10
"""At the lip and at the foot."""
_DRIFT = 14
_APART = 200
"""From any waterfall that was drawn."""


def falls(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    """Those that may show in a window. Only a tall, broad face has one."""
    if not hand.style.falls or C.CLOSE_MOUNTAIN not in terrain.components:
        return []
    bodies, around = terrain.bodies, window.grown(96)
    lips, keys = terrain.sites(around._replace(top=around.top - _HEIGHT[1]), 210, 250, "falls")
    below = terrain.run(bodies, lips, 10j, _HEIGHT[1] // 10)
    beside = np.minimum(*(terrain.run(bodies, lips, step, 4) for step in (10, -10)))
    kept = (component_of(terrain.at(bodies, lips)) == C.CLOSE_MOUNTAIN) & (below > _HEIGHT[0]) & (beside > 25)
    kept &= (terrain.run(bodies, lips, -10j, 6) > 55) & Dice(keys).chance(0.45 * hand.style.falls)
    drawn = [each.thing.bounds.grown(_APART) for each in terrain.cast if each.thing.component is C.WATERFALL]
    parts = []
    for lip, height, key in zip(lips[kept], below[kept].tolist(), keys[kept].tolist(), strict=True):
        thing = _thread(lip, int(height), key)
        if not any(meet(thing.bounds, each) for each in drawn):
            pen = pen_for(thing.bounds, key, hand)
            waterfall(pen, shape_of(thing, hand.style.zoom))
            parts += on_body(pen.parts, int(terrain.at(bodies, lip)), inside=True)
    return parts


def _thread(lip: complex, height: int, key: int) -> Thing:
    middle, drift = _DRIFT + _BREADTH[1], Dice(key ^ 1).roll(-_DRIFT, _DRIFT)
    (narrow, broad), mask = np.divide(_BREADTH, 2), np.zeros((height, 2 * middle), np.uint8)
    corners = [(-narrow, 0), (narrow, 0), (drift + broad, height), (drift - broad, height)]
    cv2.fillPoly(mask, [np.add(corners, (middle, 0)).astype(np.int32)], 255)
    return Thing.cut_from(C.WATERFALL, mask, int(lip.real) - middle, int(lip.imag), kind="cascade")
