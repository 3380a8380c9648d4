"""Things, each with its own whole shape, and the planes that a stack of them flattens to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component
from brushwork.maps.planes import PLANE_DEPTH, Plane

Overlay = Literal["lines", "shade", "photo_mask"]

LAND = frozenset((Component.FAR_MOUNTAIN, Component.CLOSE_MOUNTAIN, Component.GROUND, Component.GRASS, Component.ROCK))
"""These have depth: where one lies before another, it shows its own edge."""
_FITS_KEPT = 2


@dataclass(frozen=True, eq=False)
class Thing:
    """One mountain, tree or lake. A stack of them is a sequence, from back to front."""

    component: Component
    shape: np.ndarray
    """uint8, 255 inside and 0 outside: the whole thing, hidden parts too, at the size at which it was drawn."""
    bounds: Bounds
    """Where the shape is stretched to. It may lie partly or wholly off the canvas."""
    seed: int = 0
    """Up to 32 bits. With the shape, and never with the place, it decides the thing's look."""
    kind: str | None = None
    """None leaves the choice to the painter, as does a kind that the painter does not know."""
    flipped: bool = False
    """Mirrored from left to right."""
    plane: Plane = Plane.MIDDLE
    overlay: Overlay | None = None
    """If given, this is no part of the landscape: its shape holds values for that plane of the scene."""

    @cached_property
    def mask(self) -> np.ndarray:
        """The shape as it stands, stretched and flipped to cover `bounds`."""
        shape, extent = self.shape, self.bounds.extent
        if shape.shape[::-1] != extent and self.overlay == "shade":  # signed bytes cannot be blended
            shape = cv2.resize(shape, extent, interpolation=cv2.INTER_NEAREST_EXACT)
        elif shape.shape[::-1] != extent:
            shrinks = extent.pixels < shape.size
            shape = cv2.resize(shape, extent, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR_EXACT)
            if self.overlay != "lines":  # a thin thing fades as it shrinks, and must not vanish
                shape = cv2.compare(shape, max(1, int(shape.max()) // 2), cv2.CMP_GE).reshape(shape.shape)
        return cv2.flip(shape, 1) if self.flipped else shape

    @classmethod
    def cut_from(cls, component: Component, area: np.ndarray, left: int = 0, top: int = 0, **fields: Any) -> Thing:
        """The part of a bool or uint8 array that is not zero. The array's corner lies at (left, top)."""
        area = area * np.uint8(255) if area.dtype == bool else area
        x, y, width, height = cv2.boundingRect(area)
        inner = Bounds(x, y, x + max(width, 1), y + max(height, 1))
        return cls(component, area[inner.slices].copy(), inner.shifted(left, top), **fields)

    def shifted(self, dx: int, dy: int) -> Thing:
        return replace(self, bounds=self.bounds.shifted(dx, dy))

    def fitted(self, box: tuple[float, float, float, float], extent: Extent) -> Thing:
        """The same thing on a canvas of `extent` that shows `box` of this one."""
        if (fitted := self._fits.get((box, extent))) is None:
            left, right = _span(self.bounds.left, self.bounds.right, box[0], box[2], extent.width)
            top, bottom = _span(self.bounds.top, self.bounds.bottom, box[1], box[3], extent.height)
            if len(self._fits) >= _FITS_KEPT:
                self._fits.clear()
            fitted = self._fits[box, extent] = replace(self, bounds=Bounds(left, top, right, bottom))
        return fitted

    @cached_property
    def _fits(self) -> dict[tuple, Thing]:
        """The studio fits its scene at every move of the pen, and should get the same things with their masks."""
        return {}


def _span(start: int, end: int, low: float, high: float, length: int) -> tuple[int, int]:
    """The size is rounded by itself, so that it is the same wherever the thing stands, unless that opens an edge."""
    scale = length / (high - low)
    first = round((start - low) * scale)
    last = first + max(1, round((end - start) * scale))
    return first, max(last, length) if end >= high else last


def depths_of(things: Sequence[Thing]) -> list[int]:
    """Each thing's value in the depth plane. Land is one step nearer than all the land that it may touch."""
    land = [at for at, thing in enumerate(things) if thing.component in LAND]
    left, top, right, bottom = np.array([things[at].bounds for at in land]).reshape(-1, 4, 1).transpose(1, 0, 2)
    touching = (left <= right.T) & (right >= left.T) & (top <= bottom.T) & (bottom >= top.T)
    steps, depths = np.zeros(len(land), int), [0] * len(things)
    for row, at in enumerate(land):
        behind = int(steps.max(initial=0, where=touching[row]))
        steps[row] = depths[at] = min(max(behind + 1, things[at].plane * PLANE_DEPTH), 255)
    return depths


def flatten(things: Sequence[Thing], depths: Sequence[int], planes: Mapping[str, np.ndarray], window: Bounds) -> None:
    """Draws the stack afresh into one window of a scene's planes. A thing hides the overlays that lie beneath it."""
    if window.empty:
        return
    for plane in planes.values():
        plane[window.slices] = 0
    overlaid: set[str] = set()
    for thing, depth in zip(things, depths, strict=True):
        left, top, right, bottom = thing.bounds
        if left >= window.right or right <= window.left or top >= window.bottom or bottom <= window.top:
            continue
        seen = thing.bounds.clipped(window)
        mask = thing.mask[seen.within(thing.bounds)]
        if thing.overlay:
            overlaid.add(thing.overlay)
            np.maximum(part := planes[thing.overlay][seen.slices], mask, out=part)
            continue
        values = {"labels": thing.component, "depth": depth, "seeds": thing.seed & 0xFF} | dict.fromkeys(overlaid, 0)
        for name, value in values.items():
            cv2.copyTo(np.full_like(mask, value), mask, planes[name][seen.slices])
