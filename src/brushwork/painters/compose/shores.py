"""Motifs of banks, and of the rocks, trees and houses on them."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose import outlines
from brushwork.painters.compose.mountains import Member, hill, members
from brushwork.painters.compose.outlines import Range
from brushwork.painters.compose.passage import Passage, Place

_ROCKS = (
    Member(aside=0, width=(1.15, 1.6), height=(0.75, 1.2)),
    Member(aside=0.75, width=(0.65, 0.95), height=(0.45, 0.7), forward=0.14),
    Member(aside=-0.68, width=(0.4, 0.6), height=(0.28, 0.44), forward=0.22),
)
_GROVE = (
    Member(aside=0, width=(0.52, 0.74), height=(0.9, 1.08), forward=(-0.02, 0.03)),
    Member(aside=0.32, width=(0.4, 0.55), height=(0.66, 0.8), forward=(-0.02, 0.04)),
    Member(aside=-0.36, width=(0.34, 0.46), height=(0.54, 0.65), forward=(-0.02, 0.04)),
    Member(aside=0.68, width=(0.3, 0.42), height=(0.5, 0.6), forward=(-0.02, 0.04)),
)
_GROVE_WOODLAND = (0, 0.3, 0.45, 0.8)
"""The woodland above which each of those trees stands."""
_WOODS = (Member(aside=0, width=1, height=1), Member(aside=0.6, width=1, height=1, forward=-0.12))
_WOODS_WOODLAND = ((0, 0.45), (0.45, 1))
_WOODS_BY_WOODLAND = (0.6, 1.4)
_HEADLAND = (
    Member(aside=-0.12, width=0.72, height=1, forward=-0.05),
    Member(aside=-0.3, width=0.45, height=(0.4, 0.6), forward=0.02),
    Member(aside=0.16, width=0.4, height=0),  # where woods or a hamlet stand
)
# In shares of the height of a house, from the back.
_VILLAGE = (
    Member(aside=(-1.4, -1), width=(1.15, 1.35), height=(0.72, 0.8), forward=(-1.15, -1.05)),
    Member(aside=(0.9, 1.4), width=(1.15, 1.45), height=(0.75, 0.85), forward=(-1.15, -1.05)),
    Member(aside=(2.5, 2.9), width=(1.2, 1.5), height=(0.8, 0.9), forward=(-0.5, -0.2)),
    Member(aside=(-2.4, -2.1), width=(1.3, 1.6), height=(0.85, 0.95), forward=(-0.15, 0.1)),
    Member(aside=(-0.2, 0.2), width=(1.7, 2.1), height=(1, 1.1), forward=0.1),
)
_HAMLET = _VILLAGE[-2:]
_HOUSE_WIDTH = (1.45, 1.8)
_PAVILION_WIDTH = (1.05, 1.25)
_LEDGE = (240, 36)
"""Width and depth, in pixels like the rest."""
_TONGUE_DEPTH = 24
_LOWEST_TREE = 60
_SHORE_RANK = 60
"""Whatever stands less than this many pixels behind the back of a shore is drawn over it."""


class _Headland(NamedTuple):
    shore_width: float = 1.35
    """As a share of its own."""
    shore_depth: float = 42
    """In pixels, like the rest."""
    inset: float = 12
    woods_height: float = 34
    house_height: float = 28


class _Bank(NamedTuple):
    top: Range = (62, 96)
    """Pixels above the bottom edge."""
    depth: float = 104
    tree_inset: float = 24
    rock_inset: Range = (46, 60)
    rock_height: Range = (0.22, 0.36)
    """As a share of the trees'."""
    rock_aside: Range = (0.14, 0.28)
    """As a share of the width, like the rest."""
    grass_width: float = 0.36
    spit_width: float = 1.25
    slope_width: float = 1.5


_HEAD, _BANK = _Headland(), _Bank()


def shore(view: Passage, at: Place) -> None:
    """Spits of flat land that begin at the foot and run forward by the height."""
    outline = outlines.spit(view.hand, at.width * view.land, at.height, min(3, 1 + int(at.height / _TONGUE_DEPTH)))
    view.put(Component.GROUND, outline, at, at.foot - _SHORE_RANK)


def slope(view: Passage, at: Place) -> None:
    """A rise of ground, under whatever else is in its plane."""
    view.put(Component.GROUND, outlines.peak(view.hand, at.width * view.land, at.height, 0.25), at, rank=1)


def rocks(view: Passage, at: Place) -> None:
    """A large rock with small ones at its foot."""
    for one in members(view, at._replace(width=at.height), _ROCKS):
        view.put(Component.ROCK, outlines.sketched(view.hand, outlines.BOULDER, one.width, one.height), one)


def grove(view: Passage, at: Place) -> None:
    """A tall tree and its lower companions."""
    for one, needs in zip(members(view, at._replace(width=at.height), _GROVE), _GROVE_WOODLAND, strict=True):
        outline = outlines.sketched(view.hand, outlines.CROWN, one.width, max(_LOWEST_TREE, one.height))
        view.put(Component.CLOSE_TREE, outline, one, woodland=needs)


def woods(view: Passage, at: Place) -> None:
    """Distant trees, and a second row beside them in well-wooded country."""
    width = at.width * float(np.interp(view.request.woodland, (0, 1), _WOODS_BY_WOODLAND))
    for one, needs in zip(members(view, at, _WOODS), _WOODS_WOODLAND, strict=True):
        outline = outlines.sketched(view.hand, outlines.THICKET, width, one.height)
        view.put(Component.FAR_TREE, outline, one, woodland=view.hand.roll(needs))


def house(view: Passage, at: Place) -> None:
    view.put(Component.BUILDING, outlines.HOUSE * (at.height * view.hand.roll(_HOUSE_WIDTH), at.height), at)


def ledge(view: Passage, at: Place) -> None:
    """Level ground for one thing to stand on."""
    view.put(Component.GROUND, outlines.spit(view.hand, *_LEDGE, 1), at.moved(forward=-_LEDGE[1] / 2), rank=3)


def pavilion(view: Passage, at: Place) -> None:
    ledge(view, at)
    view.put(Component.PAVILION, outlines.PAVILION * (at.height * view.hand.roll(_PAVILION_WIDTH), at.height), at)


def hamlet(view: Passage, at: Place) -> None:
    """Two houses of about this height, with trees behind."""
    _settle(view, at, _HAMLET)


def village(view: Passage, at: Place) -> None:
    _settle(view, at, _VILLAGE)


def _settle(view: Passage, at: Place, plan: tuple[Member, ...]) -> None:
    houses = members(view, at._replace(width=at.height), plan)
    behind = houses[0].moved(forward=-at.height / 4, width=at.height * (2 + len(plan)), height=1.5 * at.height)
    woods(view, behind._replace(x=(behind.x + at.x) / 2))
    for one in houses:
        view.put(Component.BUILDING, outlines.HOUSE * (one.width, one.height), one, kind="cottage")


def headland(view: Passage, at: Place) -> None:
    """Two hills on a spit of land, with woods."""
    woods(view, _headland(view, at)._replace(height=_HEAD.woods_height))


def settled_headland(view: Passage, at: Place) -> None:
    hamlet(view, _headland(view, at)._replace(height=_HEAD.house_height))


def _headland(view: Passage, at: Place) -> Place:
    """Returns the level ground that is left."""
    shore(view, at.moved(forward=-_HEAD.inset, width=at.width * _HEAD.shore_width, height=_HEAD.shore_depth))
    *hills, level = members(view, at, _HEADLAND)
    for one in hills:
        hill(view, one)
    return level.moved(forward=_HEAD.inset)


def near_bank(view: Passage, at: Place) -> None:
    """The usual foreground: a bank on the bottom edge, with rocks, and trees of this height."""
    hand, side = view.hand, view.hand.side()
    rise, width = hand.roll(_BANK.top), max(at.width * view.land, 1.5 * at.height)
    top = at._replace(foot=view.bottom - rise, plane=Plane.NEAR)
    view.put(Component.GROUND, outlines.spit(hand, width * _BANK.spit_width, _BANK.depth, 3), top, rank=0)
    outward = (at.x - view.width / 2) * 0.3
    slope(view, top.moved(outward, _BANK.depth + 30, width=width * _BANK.slope_width, height=_BANK.depth + 44))
    grass = outlines.spit(hand, width * _BANK.grass_width, _TONGUE_DEPTH, 1)
    view.put(Component.GRASS, grass, top.moved(-side * width * _BANK.grass_width / 2, rise / 2), rank=2)
    grove(view, top.moved(forward=_BANK.tree_inset))
    aside, height = side * width * hand.roll(_BANK.rock_aside), at.height * hand.roll(_BANK.rock_height)
    rocks(view, top.moved(aside, hand.roll(_BANK.rock_inset), height=height))
