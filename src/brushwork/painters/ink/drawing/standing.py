"""Calls the motif of each thing that stands on the land, from back to front."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.bundles import TURN_SPAN, Bundle, bundled
from brushwork.painters.ink.drawing.cast import Member, meet
from brushwork.painters.ink.drawing.falls import falls
from brushwork.painters.ink.drawing.footings import is_copse
from brushwork.painters.ink.drawing.mists import veiled
from brushwork.painters.ink.drawing.parts import FRONT, Part, Strokes, on_body
from brushwork.painters.ink.drawing.planting import copse, planted_tree
from brushwork.painters.ink.drawing.plots import Plot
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
_OVERHANG = 24, 0.6, 190
"""How far a motif may pass its shape, in pixels of the plan: the least, the share of its size, and the most."""
_GLOW = 130
"""But a moon's wash, and a seated angler's rod, go further."""
_KEPT = 512
_JUST_BEHIND = 0.005
_ROOTED = 0.992
"""Among a body's turns, what grows on it comes after its folds and before what stands there."""


def standing_things(terrain: Terrain, window: Bounds, hand: Hand) -> list[Part]:
    parts, (least, share, most) = falls(terrain, window, hand), _OVERHANG
    steps = itertools.count()
    for member, hidden_by in zip(terrain.cast, terrain.next_bodies, strict=True):
        thing = member.thing
        reach = _GLOW if thing.component in (C.MOON, C.FIGURE) else least
        if not meet(thing.bounds, window.grown(min(reach + round(share * max(thing.bounds.extent)), most))):
            continue
        if thing.component is C.WATER:
            parts += on_body(water_marks(member, terrain, window.grown(least), hand), int(body_of(np.array(C.WATER))))
            continue
        turn = hidden_by - _JUST_BEHIND if hidden_by else FRONT
        if thing.component is C.MOON and terrain.scene.things is None:
            turn = _ROOTED
        (left, top, right, _), own = thing.bounds, []
        # The window, as the unflipped thing sees it.
        seen = window.shifted(-left, -top)
        seen = seen._replace(left=right - window.right, right=right - window.left) if thing.flipped else seen
        for bundle in _bundles(member, seen, hand):
            if meet(bundle.bounds, seen.grown(least)):
                corner = complex(right if thing.flipped else left, top)
                own += bundle.placed(corner, turn + TURN_SPAN * next(steps), thing.flipped)
        parts += veiled(own, thing, terrain) if own else []
    return parts


def rooted(parts: list[Part], terrain: Terrain) -> list[Part]:
    """Puts each stroke just before the body that it is over, so that whatever stands in front of that hides it."""

    def turn(part: Part) -> np.ndarray:
        points = part[0][..., [0, -1]] if isinstance(part, Strokes) else part[0]
        return terrain.at(terrain.bodies, points).max(-1) + _ROOTED

    return [part._replace(turn=turn(part)) for part in parts]


def _bundles(member: Member, window: Bounds, hand: Hand) -> Iterator[Bundle]:
    """They and the window are in the frame of the unflipped mask."""
    thing, (least, share, _) = member.thing, _OVERHANG
    if thing.component in _MOTIFS:
        yield _motif(thing.component, thing.kind, member.unflipped.tobytes(), thing.bounds.extent, member.key, hand)
    elif is_copse(thing):
        yield _copse(thing.bounds.extent, member.key, hand)
    elif thing.component is C.CLOSE_TREE:
        for plot in member.plots:
            reach = 2 * least + 2 * share * abs(plot.foot - plot.top)
            if window.left - reach < plot.foot.real < window.right + reach:
                yield _tree(plot, member.key, thing.kind, hand)


# Each is wanted again for the next tile, and for the next move of the studio's pen.
@lru_cache(maxsize=_KEPT)
def _motif(component: C, kind: str | None, mask: bytes, extent: Extent, key: int, hand: Hand) -> Bundle:
    thing = Thing(component, np.frombuffer(mask, np.uint8).reshape(extent[::-1]), extent.bounds, kind=kind)
    pen = pen_for(thing.bounds, key, hand)
    _MOTIFS[component](pen, shape_of(thing, hand.style.zoom))
    return bundled(pen.parts)


@lru_cache(maxsize=_KEPT)
def _tree(plot: Plot, grove: int, kind: str | None, hand: Hand) -> Bundle:
    return bundled(planted_tree(plot, hand, grove, kind))


@lru_cache(maxsize=_KEPT)
def _copse(extent: Extent, key: int, hand: Hand) -> Bundle:
    return bundled(copse(*extent, key, hand))
