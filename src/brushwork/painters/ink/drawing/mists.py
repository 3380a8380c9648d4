"""Where the land gives way to paper: in drawn mist, in a waterfall's spray, and behind things too small to compete."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.cast import LYING, meet
from brushwork.painters.ink.drawing.terrain import Terrain

# Lengths are in pixels of the plan.
_REACH = 48
_THROUGH_MIST = (255 * (1 - np.arange(256) / 215).clip(0) ** 1.5).astype(np.uint8)
_CLEAR_OF_MIST = (C.CLOSE_TREE, C.BUILDING, C.PAVILION, C.BRIDGE, C.FIGURE, C.BOAT, C.BIRDS)
"""In a flat map these stand before any mist that does not hide their feet."""
_CLEARINGS = {C.FIGURE: 0.8, C.PAVILION: 0.72, C.BRIDGE: 0.6, C.BUILDING: 0.5, C.BIRDS: 0.7}
"""How much of the land behind each is left out."""
_WIDEST_CLEARING = 60
_SPRAY = 26, 15
"""Its radii, past the foot of the water."""


def through_mist(terrain: Terrain, bounds: Bounds) -> np.ndarray | None:
    """uint8: how much shows through the mist that was drawn, if there is any."""
    around, clear = bounds.grown(_REACH).clipped(terrain.area), None
    labels, here = terrain.labels[around.within(terrain.area)], bounds.within(around)
    if terrain.scene.things is None:
        banks = [((labels == C.MIST) * np.uint8(255), 0, _before_flat_mist(terrain))]
    else:
        banks = [
            (_union([member.thing], around), terrain.next_bodies[at], [each.thing for each in terrain.cast[at + 1 :]])
            for at, member in enumerate(terrain.cast)
            if member.thing.component is C.MIST and meet(member.thing.bounds, around)
        ]
    for mist, next_body, before in (bank for bank in banks if bank[0].any()):
        kept = _union(
            [thing for thing in before if thing.component not in (*LYING, C.MIST, C.WATERFALL, C.PATH)], around
        )
        kept = cv2.blur(cv2.dilate(kept, np.ones((7, 7), np.uint8)), (7, 7))
        if next_body:
            nearer = (terrain.bodies[around.within(terrain.area)] >= next_body) * np.uint8(255)
            kept = cv2.max(kept, cv2.blur(cv2.dilate(nearer, np.ones((3, 3), np.uint8)), (3, 3)))
        through = cv2.max(cv2.LUT(cv2.blur(cv2.blur(mist, (51, 33)), (35, 23)), _THROUGH_MIST), kept)[here]
        clear = through if clear is None else cv2.multiply(clear, through, scale=1 / 255)
    return clear


def clearings(terrain: Terrain, region: Bounds, coarse: int) -> np.ndarray:
    """The share of the land that is kept, on a grid so many times coarser than the region."""
    grid = region.coarser(coarse)
    kept = np.ones(grid.extent[::-1], np.float32)
    for thing in (member.thing for member in terrain.cast):
        (left, top, right, bottom), (width, height) = thing.bounds, thing.bounds.extent
        if thing.component is C.WATERFALL:
            foot = (
                np.flatnonzero(thing.mask[-1 - height // 12])
                if thing.mask[-1 - height // 12].any()
                else np.arange(width)
            )
            x, y, across, down, share = left + foot.mean(), bottom, len(foot) / 2 + _SPRAY[0], _SPRAY[1], 1.0
        elif thing.component in _CLEARINGS:
            x, y, share = (left + right) / 2, (top + bottom) / 2, _CLEARINGS[thing.component]
            across, down = (
                min(0.6 * width + 0.5 * height + 5, _WIDEST_CLEARING),
                min(0.6 * height + 2, _WIDEST_CLEARING),
            )
        else:
            continue
        box = Bounds(*(int(each // coarse) for each in (x - 2 * across, y - 2 * down, x + 2 * across, y + 2 * down)))
        if not (seen := box.grown(1).clipped(grid)).empty:
            rows, columns = (coarse * (each + 0.5) for each in np.ogrid[seen.slices])
            away = ((columns - x) / across) ** 2 + ((rows - y) / down) ** 2
            kept[seen.within(grid)] *= 1 - share * np.exp(-(away**1.5))
    return kept


def _before_flat_mist(terrain: Terrain) -> list[Thing]:
    def foot(thing: Thing) -> np.ndarray:
        return np.array(complex((thing.bounds.left + thing.bounds.right) / 2, thing.bounds.bottom + 2))

    things = [member.thing for member in terrain.cast if member.thing.component in _CLEAR_OF_MIST]
    return [thing for thing in things if terrain.at(terrain.labels, foot(thing)) != C.MIST]


def _union(things: list[Thing], window: Bounds) -> np.ndarray:
    mask = np.zeros(window.extent[::-1], np.uint8)
    for thing in things:
        if not (seen := thing.bounds.clipped(window)).empty:
            mask[seen.within(window)] |= thing.mask[seen.within(thing.bounds)]
    return mask
