"""The last touches, once all the land stands: a boat, birds or the moon where there is room, and no half things."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose import outlines
from brushwork.painters.compose.outlines import Hand, Range
from brushwork.painters.compose.passage import Shape


class _Accent(NamedTuple):
    component: Component
    outline: np.ndarray
    on: Component
    chance: float
    """For each passage."""
    width: Range
    """In pixels, at the top and at the bottom of its band."""
    flatness: float
    """Height over width."""
    band: tuple[float, float]
    """Where its foot may be: 0 is the edge of the picture and 1 the horizon."""
    clearance: int
    """Pixels of open sky or water on every side."""


_BOAT = _Accent(Component.BOAT, outlines.HULL, Component.WATER, 0.6, (44, 84), 0.26, band=(0.85, 0.15), clearance=26)
_BIRDS = _Accent(Component.BIRDS, outlines.FLOCK, Component.SKY, 0.22, (130, 100), 0.4, band=(0.35, 0.8), clearance=16)
_MOON = _Accent(Component.MOON, outlines.OVAL, Component.SKY, 0.12, (44, 54), 1, band=(0.3, 0.6), clearance=24)
_TRIES = 16
_COARSENESS = 4
_LEAST_SEEN = {
    Component.FIGURE: 0.9,
    Component.BRIDGE: 0.7,
    Component.PAVILION: 0.7,
    Component.BUILDING: 0.55,
    Component.WATERFALL: 0.5,
}
"""Such a thing is left out unless this share of it shows."""
_FOOTINGS = (Component.GROUND, Component.GRASS, Component.PATH, Component.ROCK, Component.CLOSE_MOUNTAIN)


def finished(hand: Hand, shapes: list[Shape], passages: Sequence[Bounds], horizon: float, loop: bool) -> list[Shape]:
    """Takes and returns shapes from far to near."""
    stage = Extent(passages[-1].right, passages[-1].bottom)
    # Woods are left out, as their size follows a control that must change nothing else.
    solid = [shape for shape in shapes if shape.component is not Component.FAR_TREE]
    numbers = _numbered(solid, stage, loop)
    labels = np.array([Component.SKY, *(shape.component for shape in solid)], np.uint8)[numbers]
    seen = np.bincount(numbers.ravel(), minlength=len(solid) + 1)[1:] * _COARSENESS**2
    unwanted = {id(shape) for shape, area in zip(solid, seen, strict=True) if not _belongs(shape, area, labels)}
    added: list[Shape] = []
    for passage in passages:
        for accent in (_BOAT, _MOON, _BIRDS):
            shape = _placed(hand, accent, passage, horizon, labels)
            if shape and not (accent is _MOON and any(other.component is Component.MOON for other in added)):
                cv2.fillPoly(labels, [(shape.points / _COARSENESS).astype(np.int32)], int(shape.component))
                added.append(shape)
    return in_order([shape for shape in shapes if id(shape) not in unwanted] + added)


def in_order(shapes: list[Shape]) -> list[Shape]:
    return sorted(shapes, key=lambda shape: (shape.plane, shape.rank))


def _numbered(shapes: list[Shape], stage: Extent, loop: bool) -> np.ndarray:
    """A coarse plane that holds 1 where the first shape shows, 2 for the second, and so on."""
    numbers = np.zeros((stage.height // _COARSENESS, stage.width // _COARSENESS), np.int32)
    for number, shape in enumerate(shapes, 1):
        for turn in (-1, 0, 1) if loop else (0,):
            points = (shape.points / _COARSENESS).astype(np.int32)
            cv2.fillPoly(numbers, [points], number, offset=(turn * numbers.shape[1], 0))
    return numbers


def _belongs(shape: Shape, seen_area: float, labels: np.ndarray) -> bool:
    if shape.component not in _LEAST_SEEN:
        return True
    coarse = (shape.points / _COARSENESS).astype(np.int32)
    left, top, width, height = cv2.boundingRect(coarse)
    whole = cv2.fillPoly(np.zeros((height, width), np.uint8), [coarse], 1, offset=(-left, -top)).sum()
    under = labels[min(top + height, len(labels) - 1), (left + width // 2) % labels.shape[1]]
    stands = shape.component not in (Component.FIGURE, Component.PAVILION) or under in _FOOTINGS
    return stands and seen_area >= _LEAST_SEEN[shape.component] * whole * _COARSENESS**2


def _placed(hand: Hand, accent: _Accent, passage: Bounds, horizon: float, labels: np.ndarray) -> Shape | None:
    wanted, side = hand.chance(accent.chance), hand.side()
    edge, plane = (passage.bottom, Plane.MIDDLE) if accent.on is Component.WATER else (0, Plane.FAR)
    tries = [(hand.uniform(0.1, 0.9), hand.random()) for _ in range(_TRIES)]
    for across, down in tries if wanted else ():
        foot = edge + (horizon - edge) * float(np.interp(down, (0, 1), accent.band))
        width = np.interp(down, (0, 1), accent.width)
        points = accent.outline * (side * width, width * accent.flatness)
        points += (passage.left + across * passage.extent.width, foot)
        room = Bounds(*points.min(0).astype(int), *points.max(0).astype(int)).grown(accent.clearance)
        around = labels[room.clipped(passage).coarser(_COARSENESS).slices]
        if room.clipped(passage) == room and (around == accent.on).all():
            return Shape(plane, foot, accent.component, points)
    return None
