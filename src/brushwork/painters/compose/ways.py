"""Motifs of dry country and the ways through it: a valley floor, a river, a road, a bridge, and people."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose import outlines
from brushwork.painters.compose.mountains import hill
from brushwork.painters.compose.outlines import Range
from brushwork.painters.compose.passage import Passage, Place
from brushwork.painters.compose.shores import ledge


class _Winding(NamedTuple):
    """In pixels. Pairs named `far` and `near` hold at the two ends."""

    far_half_width: float
    near_half_width: float
    far_swing: float
    near_swing: float
    bend: Range
    """The depth from one bend to the next."""
    foreshortening: float
    """How much thinner it is where it runs across the picture."""


_RIVER = _Winding(
    far_half_width=22, near_half_width=100, far_swing=20, near_swing=80, bend=(85, 120), foreshortening=0.3
)
_ROAD = _Winding(far_half_width=5, near_half_width=24, far_swing=30, near_swing=90, bend=(70, 100), foreshortening=0.45)
_STEPS = _Winding(far_half_width=4, near_half_width=8, far_swing=14, near_swing=44, bend=(48, 60), foreshortening=0.8)
_RIVER_BY_WATER = (0.4, 1, 2.2)
_PLAIN_RANK, _RIVER_RANK, _ROAD_RANK, _HAZE_RANK = -4, -3, -2, -1
"""All lie under whatever stands in the middle plane."""
_OVERRUN = 40
"""Pixels by which level things run past an edge of their passage."""
_PLAIN_TONGUE = (420, 50)
"""The width and depth of the spits in which a plain ends beside open water."""
_PLAIN_BY_WATER = (1.15, 0.85)
_HAZE_DEPTH_BY_EMPTINESS = (16, 44)
"""Of the mist on a plain's far edge, in pixels."""
_HAZE_WIDTH = 0.8
"""As a share of the passage's, like the next."""
_LAKE_WIDTH = 2.2
_CLEAR_FOREGROUND = 260
"""Pixels of a hanging scroll's plain that lie before the lake, or cloud, which fills its middle."""


class _Crossing(NamedTuple):
    """In pixels."""

    abutment: float = 16
    headroom: float = 48
    """Kept between the bridge and the bottom edge."""
    leeway: float = 40
    """How far it may stray from its place to find a bend."""
    lane_length: Range = (90, 150)
    lane_fall: Range = (24, 44)
    """One lane goes this far back, and the other leaves by the bottom edge."""
    lane_half_width: tuple[tuple[float, ...], tuple[float, ...]] = ((-50, 0, 140), (3, 11, 20))
    """Distances before the bridge, and half the width at each."""
    walker_aside: Range = (10, 36)
    walker_chance: float = 0.55


_CROSSING = _Crossing()
_STATURE = (20, 42)
"""A figure's height in pixels, on the horizon and on the bottom edge."""
_BUILD = {"traveller": (0.5, 1), "scholar": (0.45, 1), "porter": (0.8, 1), "rider": (1.2, 1.3), "seated": (0.8, 0.75)}
"""Width and height, as shares of that."""
_WALKERS = ("traveller", "traveller", "scholar", "porter", "rider")
_LOOKOUT_SIZE = (40, 48)
_LOOKOUT_INSET = 12


def plain(view: Passage, at: Place) -> None:
    """Dry land from the left edge to x, and from the foot to the bottom edge. Behind, it is lost in mist."""
    depth, (width, step) = view.bottom + _OVERRUN - at.foot, _PLAIN_TONGUE
    reach = at.x * float(np.interp(view.request.water, (0, 1), _PLAIN_BY_WATER))
    outline = outlines.spit(view.hand, width * view.stretch, depth, max(1, round(depth / step)), core=reach)
    view.put(Component.GROUND, outline, Place(reach / 2, at.foot), _PLAIN_RANK)
    haze = float(np.interp(view.request.emptiness, (0, 1), _HAZE_DEPTH_BY_EMPTINESS))
    outline = outlines.spit(view.hand, view.width * _HAZE_WIDTH, haze, 2)
    view.put(Component.MIST, outline, Place(view.width / 2, at.foot - haze * 0.7), _HAZE_RANK)
    if (gap := view.bottom - _CLEAR_FOREGROUND - view.height) > -step:
        depth = gap + 2 * step
        outline = outlines.spit(view.hand, view.width * _LAKE_WIDTH, depth, round(depth / step))
        filling = Component.WATER if view.request.water else Component.MIST
        view.put(filling, outline, Place(view.width / 2, view.height - 2 * step), _HAZE_RANK)


def river(view: Passage, at: Place) -> None:
    """It rises here, and winds to the bottom edge, which it meets `width` to the right."""
    view.course = _wound(view, at, _RIVER, view.bottom + _OVERRUN)
    view.course[:, 2] *= np.interp(view.request.water, (0, 0.5, 1), _RIVER_BY_WATER) * view.stretch
    if view.request.water:
        view.put(Component.WATER, outlines.ribbon(view.course, _RIVER.foreshortening), Place(0, 0), _RIVER_RANK)


def road(view: Passage, at: Place) -> None:
    """As `river`."""
    view.course = _wound(view, at, _ROAD, view.bottom + _OVERRUN)
    view.put(Component.PATH, outlines.ribbon(view.course, _ROAD.foreshortening), Place(0, 0), _ROAD_RANK, "trail")


def _wound(view: Passage, at: Place, winding: _Winding, end: float) -> np.ndarray:
    along = np.linspace(0, 1, max(8, round((end - at.foot) / 2)))
    # Bends crowd together with distance.
    turns = np.pi * (end - at.foot) / view.hand.roll(winding.bend) * along**0.75 * view.hand.side()
    swing = np.interp(along, (0, 1), (winding.far_swing, winding.near_swing)) * view.stretch
    half_width = np.interp(along, (0, 1), (winding.far_half_width, winding.near_half_width))
    x = at.x + at.width * along + swing * np.sin(turns)
    return np.column_stack((x, at.foot + (end - at.foot) * along, half_width))


def crossing(view: Passage, at: Place) -> None:
    """A bridge of this height, at the bend of the river that is nearest to the foot, and a lane from each end."""
    hand, (x, y, half_width) = view.hand, view.course.T
    slant = np.where(y < view.bottom - _CROSSING.headroom, np.abs(np.gradient(x, y)), np.inf)
    bend = np.argmin(slant + np.abs(y - at.foot) / _CROSSING.leeway)
    at, reach = Place(x[bend], y[bend], height=at.height), half_width[bend] + _CROSSING.abutment
    along, rising = np.linspace(0, 1, 24), hand.side()
    for side in (-1, 1):
        length, fall = hand.roll(_CROSSING.lane_length), hand.roll(_CROSSING.lane_fall) * side * rising
        fall = view.bottom + _OVERRUN - at.foot if fall > 0 else fall
        rows = fall * along**2.5  # level at the bridge, and then turning away
        half_widths = np.interp(rows, *_CROSSING.lane_half_width)
        lane = np.column_stack((side * (reach + length * view.stretch * np.sin(1.3 * along)), rows - 4, half_widths))
        view.put(Component.PATH, outlines.ribbon(lane, _ROAD.foreshortening), at, _ROAD_RANK, "trail")
    if view.request.water:
        view.put(Component.BRIDGE, outlines.ARCH * (2 * reach, at.height), at)
    aside = rising * (reach + hand.roll(_CROSSING.walker_aside))
    if hand.chance(_CROSSING.walker_chance):
        walker(view, at.moved(aside))


def walker(view: Passage, at: Place) -> None:
    _figure(view, at._replace(plane=Plane.MIDDLE), view.hand.choice(_WALKERS))


def onlooker(view: Passage, at: Place) -> None:
    ledge(view, at)
    _figure(view, at, view.hand.choice(("scholar", "seated")))


def _figure(view: Passage, at: Place, kind: str) -> None:
    stature = np.interp(at.foot, (view.horizon, view.bottom), _STATURE)
    view.put(Component.FIGURE, outlines.OVAL * _BUILD[kind] * stature, at, kind=kind)


def lookout(view: Passage, at: Place) -> None:
    """A knoll with a pavilion on top, and steps that climb to it."""
    hill(view, at)
    top = at._replace(foot=view.shapes[-1].points[:, 1].min() + _LOOKOUT_INSET, width=0)
    steps = outlines.ribbon(_wound(view, top, _STEPS, at.foot), _STEPS.foreshortening)
    view.put(Component.PATH, steps, at._replace(x=0, foot=0), at.foot + 0.1, "steps")
    view.put(Component.PAVILION, outlines.PAVILION * view.hand.roll(_LOOKOUT_SIZE), top, at.foot + 0.2)
