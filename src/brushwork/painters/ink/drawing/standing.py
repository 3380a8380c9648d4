"""Calls the motif of each thing that stands on the land, from back to front."""

from collections.abc import Callable

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.cast import Member, meet
from brushwork.painters.ink.drawing.falls import falls
from brushwork.painters.ink.drawing.footings import is_copse
from brushwork.painters.ink.drawing.mists import veiled
from brushwork.painters.ink.drawing.parts import FRONT, Part, Strokes
from brushwork.painters.ink.drawing.planting import copse, planted_tree
from brushwork.painters.ink.drawing.scenery.birds import birds
from brushwork.painters.ink.drawing.scenery.boats import boat
from brushwork.painters.ink.drawing.scenery.bridges import bridge
from brushwork.painters.ink.drawing.scenery.figures import figure
from brushwork.painters.ink.drawing.scenery.houses import house
from brushwork.painters.ink.drawing.scenery.moon import moon
from brushwork.painters.ink.drawing.scenery.paths import footpath
from brushwork.painters.ink.drawing.scenery.pavilions import pavilion
from brushwork.painters.ink.drawing.scenery.pen import Pen, pen_for
from brushwork.painters.ink.drawing.scenery.shape import Shape, shape_of
from brushwork.painters.ink.drawing.scenery.waterfalls import waterfall
from brushwork.painters.ink.drawing.terrain import Terrain, body_of
from brushwork.painters.ink.drawing.waters import water_marks

_MOTIFS: dict[C, Callable[[Pen, Shape], None]] = {
    C.BUILDING: house,
    C.WATERFALL: waterfall,
    C.BRIDGE: bridge,
    C.PAVILION: pavilion,
    C.FIGURE: figure,
    C.BOAT: boat,
    C.PATH: footpath,
    C.MOON: moon,
    C.BIRDS: birds,
}
_OVERHANG = 40, 1.2, 190
"""How far a motif may pass its shape, in pixels of the plan: the least, the share of its size, and the most."""
_JUST_BEHIND = 0.005
_ROOTED = 0.992
"""Among a body's turns, what grows on it comes after its folds and before what stands there."""


def standing_things(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    parts, (least, share, most) = falls(terrain, window, hand), _OVERHANG
    for member, hidden_by in zip(terrain.cast, terrain.next_bodies, strict=True):
        thing = member.thing
        around = window.grown(min(least + round(share * max(thing.bounds.extent)), most))
        if not meet(thing.bounds, around):
            continue
        turn = hidden_by - _JUST_BEHIND if hidden_by else FRONT
        if thing.component is C.WATER:
            own, turn = water_marks(member, terrain, window.grown(least), hand), body_of(np.array(C.WATER)) + _ROOTED
        elif thing.component in _MOTIFS:
            pen = pen_for(thing, member.key, hand)
            _MOTIFS[thing.component](pen, shape_of(thing, hand.style.zoom))
            own = pen.parts
            if thing.component is C.MOON and terrain.scene.things is None:
                turn = _ROOTED
        else:
            own = [part._replace(**{part._fields[0]: member.placed(part[0])}) for part in _trees(member, window, hand)]
        own = veiled(own, thing, terrain) if own and thing.component is not C.WATER else own
        parts += own if turn == FRONT else [part._replace(turn=part.turn - FRONT + turn) for part in own]
    return parts


def rooted(parts: list[Part], terrain: Terrain) -> list[Part]:
    """Puts each stroke just before the body that it is over, so that whatever stands in front of that hides it."""

    def turn(part: Part) -> np.ndarray:
        points = part[0][..., [0, -1]] if isinstance(part, Strokes) else part[0]
        return terrain.at(terrain.bodies, points).max(-1) + _ROOTED

    return [part._replace(turn=turn(part)) for part in parts]


def _trees(member: Member, window: Bounds, hand: Hand) -> list[Part]:
    thing = member.thing
    if is_copse(thing):
        return copse(*thing.bounds.extent, member.key, hand)
    if thing.component is not C.CLOSE_TREE:
        return []
    parts = []
    for plot in member.plots:
        x, reach = member.placed(np.array(plot.foot)).real, _OVERHANG[0] + abs(plot.foot - plot.top)
        if window.left - reach < x < window.right + reach:
            parts += planted_tree(plot, hand, member.key, thing.kind)
    return parts
