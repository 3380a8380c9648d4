"""A stretch of the picture, and the rows of the tables that fill it."""

import math
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose.outlines import Hand, Range
from brushwork.painters.compose.request import ComposeRequest

PASSAGE_HEIGHT = 800
"""A hanging scroll does not stretch a layout past this: it parts the foreground from the rest, and fills the gap."""
_TABLE_WIDTH = 1024
"""The passage for which the tables give widths."""
_STRETCH_POWER = 0.6
"""Under 1, so that a narrow passage is fuller and its mountains are not posts."""
_BULK_BY_EMPTINESS = (1.28, 0.72)
_LAND_BY_WATER = (1.45, 0.55)


class Shape(NamedTuple):
    plane: Plane
    rank: float
    """Within a plane, larger is drawn later. For anything upright it is the y of the foot."""
    component: Component
    points: np.ndarray
    kind: str | None = None
    woodland: float = -1
    """It is left out unless the request's woodland is above this."""


class Place(NamedTuple):
    """Where a motif goes, in working pixels."""

    x: float
    foot: float
    width: float = 0
    height: float = 0
    crag: float = 0.5
    plane: Plane = Plane.MIDDLE

    def moved(self, aside: float = 0, forward: float = 0, **changes: float) -> Place:
        return self._replace(x=self.x + aside, foot=self.foot + forward, **changes)  # type: ignore[arg-type]


class Part(NamedTuple):
    """One row of a layout. A pair is a range, from which the seed picks."""

    motif: Callable[[Passage, Place], None]
    x: Range | Literal["course"] | None = None
    """A share of the passage's width; or on the last river or road; or, if None, with the last part that has an x."""
    foot: Range | None = None
    """0 on the horizon and 1 on the bottom edge. None is as for `x`."""
    aside: Range = 0
    """Added to `x`. Like `width`, it is in pixels, and stretches with the passage."""
    forward: Range = 0
    """Added to `foot`, in pixels."""
    width: Range = 0
    height: Range = math.inf
    """In pixels."""
    rise: Range = math.inf
    """The height as a share of the room above the foot; over 1 leaves the picture. The lower of the two holds."""
    crag: Range = 0.5
    """From 0, a soft hill, to 1, a tower of rock."""
    near: bool = False
    """Whether it belongs to the foreground, which stays at the bottom of a hanging scroll."""
    chance: float = 1
    needs_width: float = 0
    """It is left out of a passage narrower than this many pixels."""


class Passage:
    """Collects shapes, in working pixels. Layouts put their weight on the left; half of all passages are mirrored.

    Water, woodland and emptiness only scale and drop shapes, after every choice has been drawn, so
    that moving a control changes the picture without dealing a new one.
    """

    def __init__(self, hand: Hand, request: ComposeRequest, bounds: Bounds, horizon: float) -> None:
        self.hand, self.request, self.bounds, self.horizon = hand, request, bounds, horizon
        self.width, self.bottom = bounds.extent
        self.height = min(self.bottom, PASSAGE_HEIGHT)
        self.stretch = (self.width / _TABLE_WIDTH) ** _STRETCH_POWER
        self.bulk = float(np.interp(request.emptiness, (0, 1), _BULK_BY_EMPTINESS))
        """Scales mountains."""
        self.land = float(np.interp(request.water, (0, 1), _LAND_BY_WATER))
        """Scales banks and spits."""
        self.course = np.array([[self.width / 2, 0, 0]])
        """Rows of x, y and half the width, from the far end of the last river or road."""
        self.shapes: list[Shape] = []
        self._direction = hand.side()

    def lay(self, parts: Iterable[Part]) -> None:
        roll, anchor = self.hand.roll, Place(0, self.horizon)
        for part in parts:
            lowered = (self.bottom - self.height) * part.near
            foot = anchor.foot
            if part.foot is not None:
                foot = self.horizon + (self.height - self.horizon) * roll(part.foot) + lowered
            if part.x is not None:
                anchor = Place(self.course_at(foot)[0] if part.x == "course" else self.width * roll(part.x), foot)
            foot += roll(part.forward)
            place = Place(
                anchor.x + roll(part.aside) * self.stretch,
                foot,
                roll(part.width) * self.stretch,
                min(roll(part.height), roll(part.rise) * (foot - lowered)),
                roll(part.crag),
                Plane.NEAR if part.near else Plane.MIDDLE,
            )
            if self.hand.chance(part.chance) and self.width >= part.needs_width:
                part.motif(self, place)

    def course_at(self, y: float) -> tuple[float, float]:
        """The middle of the last river or road at this depth, and half its width."""
        x, rows, half_width = self.course.T
        return float(np.interp(y, rows, x)), float(np.interp(y, rows, half_width))

    def put(
        self,
        component: Component,
        outline: np.ndarray,
        at: Place,
        rank: float | None = None,
        kind: str | None = None,
        woodland: float = -1,
    ) -> None:
        origin = self.bounds.left if self._direction > 0 else self.bounds.right
        points = outline * (self._direction, 1) + (origin + self._direction * at.x, at.foot)
        self.shapes.append(Shape(at.plane, at.foot if rank is None else rank, component, points, kind, woodland))
