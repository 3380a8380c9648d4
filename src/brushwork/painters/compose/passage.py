"""A stretch of the picture, and the motifs that layouts place on it."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.painters.compose import outlines
from brushwork.painters.compose.request import ComposeRequest


class Shape(NamedTuple):
    plane: Plane
    rank: float
    """Within a plane, larger is drawn later. For anything upright it is the y of the foot."""
    component: Component
    points: np.ndarray


class Passage:
    """Collects shapes, in working pixels. Layouts put their weight on the left; half of all passages are mirrored.

    Water, woodland and emptiness only scale and drop shapes, after every choice has been drawn, so
    that moving a control changes the picture without dealing a new one.
    """

    def __init__(
        self, hand: outlines.Hand, request: ComposeRequest, left: float, width: float, height: float, horizon: float
    ) -> None:
        self.hand, self.width, self.height, self.horizon = hand, width, height, horizon
        self.shapes: list[Shape] = []
        self._request = request
        self._direction = hand.side()
        self._origin = left if self._direction > 0 else left + width
        self._bulk = 1.28 - 0.56 * request.emptiness
        self._land = 1.45 - 0.9 * request.water

    def across(self, low: float, high: float) -> float:
        """An x between two shares of the width."""
        return self.width * self.hand.uniform(low, high)

    def ashore(self, low: float, high: float) -> float:
        """A y between two shares of the way from the horizon to the bottom edge."""
        return self.horizon + (self.height - self.horizon) * self.hand.uniform(low, high)

    def far_range(self, x: float, width: float, height: float, crag: float = 0.4) -> None:
        """Pale peaks on the horizon, falling away from the tallest."""
        hand, side = self.hand, self.hand.side()
        for index, (offset, size) in enumerate(((0, 1), (0.3, 0.62), (-0.28, 0.42))):
            tall = min(height * size * hand.uniform(0.85, 1.15), self.horizon * 0.86)
            outline = outlines.peak(hand, max(width * hand.uniform(0.5, 0.72), 1.4 * tall), tall, crag)
            self._place(Plane.FAR, Component.FAR_MOUNTAIN, outline, x + side * offset * width, self.horizon + index * 2)

    def mountain(
        self, x: float, foot: float, width: float, height: float, crag: float, plane: Plane = Plane.MIDDLE
    ) -> None:
        # Bulk may not push a summit that was meant to be seen off the top of the picture.
        tall = min(height * self._bulk, max(height, foot - 14))
        self._place(plane, Component.CLOSE_MOUNTAIN, outlines.peak(self.hand, width * self._bulk, tall, crag), x, foot)

    def massif(self, x: float, foot: float, width: float, height: float, crag: float) -> None:
        """A host peak, lower guests at its sides, and spurs that step down towards the viewer."""
        hand, side = self.hand, self.hand.side()
        members = (  # offset, width and height as shares of the whole, and how far forward the foot stands
            (0.27, 0.5, 0.72, -0.14),
            (0, 0.66, 1, -0.1),
            (-0.26, 0.52, 0.52, -0.06),
            (0.1, 0.5, 0.44, -0.03),
            (-0.12 if hand.random() < 0.5 else 0.34, 0.46, 0.22, 0),
        )
        for offset, wide, tall, forward in members:
            base = foot + forward * min(height, 260)
            rise = (height - foot + base) * (tall if tall == 1 else tall * hand.uniform(0.78, 1.16))
            centre = x + side * (offset + hand.uniform(-0.05, 0.05)) * width * self._bulk
            self.mountain(centre, base, width * wide * hand.uniform(0.88, 1.15), rise, crag * (0.6 + 0.4 * tall))

    def mist(self, x: float, y: float, width: float, depth: float, rank: float) -> None:
        """A band centred on `y` that hides what stands behind `rank`."""
        depth *= 0.4 + 1.2 * self._request.emptiness
        self._place(Plane.MIDDLE, Component.MIST, outlines.spit(self.hand, width, depth, 2), x, y - depth / 2, rank)

    def shore(self, x: float, y: float, width: float, depth: float) -> None:
        """Spits of flat land that begin at `y` and run forward."""
        outline = outlines.spit(self.hand, width * self._land, depth, 1 + (depth > 24) + (depth > 48))
        self._place(Plane.MIDDLE, Component.GROUND, outline, x, y, rank=y - 60)

    def woods(self, x: float, foot: float, width: float, height: float) -> None:
        """Distant trees, and a second row beside them in well-wooded country."""
        hand = self.hand
        for shift, needs in ((0, hand.uniform(0, 0.45)), (hand.side() * 0.6, hand.uniform(0.45, 1))):
            outline = outlines.thicket(hand, width * (0.6 + 0.8 * self._request.woodland), height)
            if self._request.woodland > needs:
                self._place(Plane.MIDDLE, Component.FAR_TREE, outline, x + shift * width, foot - abs(shift) * 8)

    def hamlet(self, x: float, foot: float, size: float = 46) -> None:
        """A house or two, with trees behind."""
        hand, side = self.hand, self.hand.side()
        self.woods(x - side * size * 0.5, foot - 7, size * 2.8, size * 0.95)
        self.house(x, foot, size * hand.uniform(0.95, 1.25))
        if hand.random() < 0.6:
            self.house(x + side * size * 1.15, foot + hand.uniform(-4, 5), size * 0.8)

    def headland(self, x: float, foot: float, width: float, height: float, settled: float) -> None:
        """Two hills on a spit of land, with woods or, with chance `settled`, a hamlet."""
        hand, side = self.hand, self.hand.side()
        self.shore(x, foot - 12, width * 1.35, 42)
        self.mountain(x - side * width * 0.12, foot - 5, width * 0.72, height, 0.5)
        self.mountain(x - side * width * 0.3, foot + 2, width * 0.45, height * hand.uniform(0.4, 0.6), 0.5)
        if hand.random() < settled:
            self.hamlet(x + side * width * 0.16, foot + 12)
        else:
            self.woods(x + side * width * 0.16, foot + 12, 110, 34)

    def house(self, x: float, foot: float, width: float, plane: Plane = Plane.MIDDLE) -> None:
        self._place(plane, Component.BUILDING, outlines.house(width, width * self.hand.uniform(0.55, 0.7)), x, foot)

    def boat(self, x: float, y: float, length: float) -> None:
        """Afloat behind all land. It is left out if land would hide any of it."""
        self._place(Plane.MIDDLE, Component.BUILDING, outlines.house(length, 14), x, y, rank=-1000)
        hull = self.shapes[-1].points
        low, high = np.subtract(hull.min(0), (30, 36)), np.add(hull.max(0), (30, 16))
        if any(((low < other.points.max(0)) & (high > other.points.min(0))).all() for other in self.shapes[:-1]):
            self.shapes.pop()

    def rocks(self, x: float, foot: float, size: float, plane: Plane = Plane.NEAR) -> None:
        """A large rock with small ones at its foot."""
        hand, side = self.hand, self.hand.side()
        for offset, share, forward in ((0, 1, 0), (0.55, 0.58, 0.1), (-0.5, 0.36, 0.16)):
            width = size * share * hand.uniform(0.85, 1.2)
            outline = outlines.boulder(hand, width, width * hand.uniform(0.55, 0.9))
            self._place(plane, Component.ROCK, outline, x + side * offset * size, foot + forward * size)

    def grove(self, x: float, foot: float, height: float) -> None:
        """A tall tree and its lower companions."""
        hand, side = self.hand, self.hand.side()
        for offset, share, needs in ((0, 1, 0), (0.36, 0.74, 0.3), (-0.42, 0.6, 0.55), (0.76, 0.56, 0.8)):
            tall = max(80, height * share * hand.uniform(0.9, 1.08))
            outline = outlines.crown(hand, tall * hand.uniform(0.52, 0.74), tall)
            base = foot + hand.uniform(-5, 7)
            if self._request.woodland > needs:
                self._place(Plane.NEAR, Component.CLOSE_TREE, outline, x + side * offset * height, base)

    def slope(self, x: float, width: float, rise: float) -> None:
        """Near ground that comes up from below the picture's edge."""
        outline = outlines.peak(self.hand, width * self._land, rise + 30, 0.25)
        self._place(Plane.NEAR, Component.GROUND, outline, x, self.height + 30, rank=1)

    def near_bank(self, x: float, width: float, trees: float, rocks: float = 64, hut: float = 0.25) -> None:
        """The foreground: a bank with trees `trees` tall, rocks `rocks` wide and, with chance `hut`, a pavilion."""
        hand, side = self.hand, self.hand.side()
        top = self.height - hand.uniform(62, 96)
        width = max(width * self._land, trees * 1.5)
        self._place(Plane.NEAR, Component.GROUND, outlines.spit(hand, width * 1.25, 104, 3), x, top, rank=0)
        self.slope(x + (x - self.width / 2) * 0.3, width * 1.5, self.height - top + 14)
        grass = outlines.spit(hand, width * 0.36, 20, 1)
        self._place(Plane.NEAR, Component.GRASS, grass, x - side * width * 0.14, top + 40, rank=2)
        self.grove(x + hand.uniform(-0.06, 0.06) * width, top + 24, trees)
        self.rocks(x + side * width * hand.uniform(0.14, 0.28), top + hand.uniform(46, 60), rocks)
        if hand.random() < hut:
            self.house(x - side * width * 0.27, top + 42, hand.uniform(62, 84), Plane.NEAR)

    def lower_foreground(self, distance: float) -> None:
        self.shapes = [
            shape._replace(points=np.add(shape.points, (0, distance))) if shape.plane is Plane.NEAR else shape
            for shape in self.shapes
        ]

    def _place(
        self, plane: Plane, component: Component, outline: np.ndarray, x: float, y: float, rank: float | None = None
    ) -> None:
        points = outline * (self._direction, 1) + (self._origin + self._direction * x, y)
        self.shapes.append(Shape(plane, y if rank is None else rank, component, points))
