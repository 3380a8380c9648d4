"""Sees that every body of water shows, by its ripples or by a shore."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.things import LAND, Thing
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.cast import Member, meet, sections
from brushwork.painters.ink.drawing.footings import is_sea
from brushwork.painters.ink.drawing.parts import Part
from brushwork.painters.ink.drawing.scenery import lakes
from brushwork.painters.ink.drawing.scenery.pen import pen_for
from brushwork.painters.ink.drawing.scenery.shape import Shape, enlarged
from brushwork.painters.ink.drawing.terrain import Terrain

_SHORE_IN_SIGHT = 100
"""Within so many pixels of the plan, land says that the blank beside it is a sea, which then needs no marks."""
_EDGE = 4
_RIPPLED = 0.55
"""The share of a lake on blank paper that has ripples. Between banks, the style decides."""
_IS_LAND = np.isin(np.arange(256), list(LAND)).view(np.uint8)


def water_marks(member: Member, terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    thing, canvas = member.thing, terrain.scene.extent
    sea, parts = is_sea(member, canvas), []
    for each in sections(thing, terrain.noise.period) if sea and not member.section else [thing]:
        if meet(each.bounds, window):
            key = member.key ^ (each.bounds.left % canvas.width if sea else 0)
            parts += _marks(each, key, sea, terrain, hand)
    return parts


def _marks(thing: Thing, key: int, sea: bool, terrain: Terrain, hand: Hand) -> list[Part]:
    around = thing.bounds.grown(_SHORE_IN_SIGHT if sea else _EDGE)
    labels, here = terrain.plane(terrain.scene.labels, around), thing.bounds.within(around)
    seen = thing.mask * (labels[here] == C.WATER)
    if not seen.any():
        return []
    near = np.ones((2 * _EDGE - 1, 2 * _EDGE - 1), np.uint8)
    bare = cv2.dilate((labels == C.SKY) * np.uint8(255), near)
    if sea and (cv2.LUT(labels, _IS_LAND) & cv2.dilate((labels == C.WATER).view(np.uint8), near)).any():
        # Such a sea may melt into the sky at its horizon, but nowhere else.
        bare &= ~cv2.dilate(
            (labels == C.SKY) * np.uint8(255), np.ones((3 * _EDGE, 1), np.uint8), anchor=(0, 3 * _EDGE - 1)
        )
        if not (bare[here] & seen).any():
            return []
    pen, zoom = pen_for(thing.bounds, key, hand), hand.style.zoom
    unbounded = bool((bare[here] & seen).any())
    if hand.hasty and not unbounded:
        return []
    lakes.ripples(pen, Shape(enlarged(seen, zoom)), _RIPPLED if unbounded else min(hand.style.ripples, 1) / 2)
    if unbounded:
        lakes.shore(pen, Shape(enlarged(thing.mask, zoom)), Shape(enlarged(bare[here], zoom)))
    return pen.parts
