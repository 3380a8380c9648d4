"""Motifs of mountains, and of the mist and falling water among them."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose import outlines
from brushwork.painters.compose.outlines import Range
from brushwork.painters.compose.passage import Passage, Place


class Member(NamedTuple):
    """One of a group, in shares of the whole. Half of all groups are mirrored."""

    aside: Range
    width: Range
    height: Range
    forward: Range = 0
    """Of the height."""


_FAR_RANGE = (
    Member(aside=0, width=(0.5, 0.72), height=(0.85, 1.15)),
    Member(aside=0.3, width=(0.5, 0.72), height=(0.52, 0.72), forward=0.02),
    Member(aside=-0.28, width=(0.5, 0.72), height=(0.36, 0.48), forward=0.04),
)
_MASSIF = (
    Member(aside=(0.22, 0.32), width=(0.44, 0.56), height=(0.52, 0.74), forward=-0.11),
    Member(aside=(-0.05, 0.05), width=(0.58, 0.74), height=0.92, forward=-0.08),
    Member(aside=(-0.31, -0.21), width=(0.46, 0.6), height=(0.38, 0.54), forward=-0.05),
    Member(aside=(0.05, 0.15), width=(0.44, 0.56), height=(0.3, 0.44), forward=-0.02),
    Member(aside=(-0.17, 0.36), width=(0.4, 0.52), height=(0.15, 0.24)),
)
_LESSER_FORMS = (
    Member(aside=(0.1, 0.2), width=(0.4, 0.52), height=(0.52, 0.68), forward=0.005),
    Member(aside=(-0.24, -0.1), width=(0.4, 0.55), height=(0.3, 0.44), forward=0.01),
    Member(aside=(0.14, 0.32), width=(0.34, 0.46), height=(0.16, 0.26), forward=0.02),
)
_CLEFT_WALLS = (
    Member(aside=(-0.36, -0.32), width=(0.42, 0.5), height=(0.62, 0.85), forward=0.02),
    Member(aside=(0.3, 0.34), width=(0.38, 0.46), height=(0.36, 0.52), forward=0.03),
)
_LARGE = 190
"""A mountain taller than this many pixels has lesser forms before it."""
_HEADROOM = 14
"""Pixels kept between a summit and the top of the picture."""
_TALLEST_FAR = 0.86
"""As a share of the sky."""
_SLIMMEST_FAR = 1.4
_MIST_BY_EMPTINESS = (0.4, 1.6)


class _Fall(NamedTuple):
    lip: Range = (0.62, 0.74)
    """As a share of the wall's height."""
    longest: float = 300
    """In pixels, like the rest."""
    half_width: Range = (5, 8)
    spread: float = 1.9
    """The width at the pool, over that at the lip."""
    sway: Range = (3, 8)


_FALL = _Fall()


def members(view: Passage, at: Place, group: tuple[Member, ...], spread: float = 1) -> list[Place]:
    roll, side = view.hand.roll, view.hand.side()
    return [
        at.moved(
            side * roll(member.aside) * at.width * spread,
            roll(member.forward) * at.height,
            width=roll(member.width) * at.width,
            height=roll(member.height) * at.height,
        )
        for member in group
    ]


def far_range(view: Passage, at: Place) -> None:
    """Pale peaks on the horizon, falling away from the tallest."""
    for one in members(view, at._replace(plane=Plane.FAR), _FAR_RANGE):
        tall = min(one.height, view.horizon * _TALLEST_FAR)
        outline = outlines.peak(view.hand, max(one.width, _SLIMMEST_FAR * tall), tall, at.crag)
        view.put(Component.FAR_MOUNTAIN, outline, one)


def hill(view: Passage, at: Place) -> None:
    """One form."""
    # Bulk may not push a summit that was meant to be seen off the top of the picture.
    tall = min(at.height * view.bulk, max(at.height, at.foot - _HEADROOM))
    view.put(Component.CLOSE_MOUNTAIN, outlines.peak(view.hand, at.width * view.bulk, tall, at.crag), at)


def mountain(view: Passage, at: Place) -> None:
    """A main form and, if it is large, buttresses that step down from it to either side."""
    hill(view, at)
    for lesser in members(view, at, _LESSER_FORMS, view.bulk) if at.height > _LARGE else ():
        hill(view, lesser)


def massif(view: Passage, at: Place) -> None:
    """A host peak, lower guests at its sides, and spurs that step down towards the viewer."""
    for one in members(view, at, _MASSIF, view.bulk):
        hill(view, one._replace(crag=at.crag * (0.6 + 0.4 * one.height / at.height)))


def mist(view: Passage, at: Place) -> None:
    """A band across the foot of whatever stands behind it."""
    depth = at.height * float(np.interp(view.request.emptiness, (0, 1), _MIST_BY_EMPTINESS))
    view.put(Component.MIST, outlines.spit(view.hand, at.width, depth, 2), at.moved(forward=-depth / 2), at.foot + 8)


def falls(view: Passage, at: Place) -> None:
    """Water that drops down a wall of rock, in a cleft between two buttresses."""
    hand = view.hand
    hill(view, at)
    drop = min(at.height * min(view.bulk, 1) * hand.roll(_FALL.lip), _FALL.longest)
    down = np.linspace(0, 1, 24)
    sway = hand.roll(_FALL.sway) * np.sin(hand.uniform(3, 6) * down + hand.uniform(0, 2 * np.pi))
    half_width = hand.roll(_FALL.half_width) * np.interp(down, (0, 1), (1, _FALL.spread))
    outline = outlines.ribbon(np.column_stack((sway, (down - 1) * drop + at.height / 40, half_width)))
    walls = members(view, at, _CLEFT_WALLS, view.bulk)
    for wall in walls:
        hill(view, wall)
    if view.request.water:
        view.put(Component.WATERFALL, outline, at, rank=walls[-1].foot + 1)
