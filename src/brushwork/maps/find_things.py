"""The things of a flat map: its regions, each continued behind whatever stands in front of it."""

import zlib

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component as C
from brushwork.maps.planes import PLANE_DEPTH, Plane
from brushwork.maps.things import Thing

_LYING = (C.FAR_MOUNTAIN, C.WATER, C.CLOSE_MOUNTAIN, C.GROUND, C.GRASS)
"""From back to front, where the map gives no depth. Every other component stands on these."""
_STANDS = ~np.isin(np.arange(256), (C.SKY, *_LYING))
_SIDEWAYS = 4
"""Land lies in bands, so behind a tree it spreads this many times further sideways than up or down."""
_SPECK_PIXELS = 6
_MOST_REGIONS = 600
"""Of those that lie, and again of those that stand. The smaller rest of each component is one thing."""
_MOST_COVER = 5
"""Nor do their boxes cover the map more than this many times, which bounds the memory that stripes can take."""
_SEED_CELLS = 7
"""To the short side. A thing is seeded by the cell that its middle lies in, which a pixel's change seldom alters."""


def find_things(labels: np.ndarray, depth: np.ndarray | None = None, seeds: np.ndarray | None = None) -> list[Thing]:
    """From back to front. Flattened, they give these labels exactly."""
    # One number for each sort of region, so that its label, depth and seed are continued together.
    keys = labels.astype(np.int32)
    for shift, plane in ((8, depth), (16, seeds)):
        if plane is not None:
            keys |= plane.astype(np.int32) << shift
    keys *= labels != C.SKY
    stands = _STANDS[labels]
    lying = _regions(_continued(keys, stands), ~stands)
    lying.sort(key=lambda each: (each[0], _LYING.index(each[1].component), each[1].bounds.bottom))
    standing = [thing for _, thing in _regions(keys * stands, stands)]
    standing.sort(key=lambda thing: (thing.component is C.EXCLUDED, thing.component is not C.ROCK, thing.bounds.bottom))
    return _completed([thing for _, thing in lying], labels.shape) + standing


def find_lines(lines: np.ndarray) -> list[Thing]:
    """Each connected guide line as an overlay, so that it can move with the thing that it lies on."""
    drawn = lines > 0
    found = [thing for _, thing in _regions(drawn.astype(np.int32), drawn)]
    return [Thing(C.SKY, lines[each.bounds.slices] & each.shape, each.bounds, overlay="lines") for each in found]


def _continued(keys: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Fills what is hidden from the nearest pixel that is not."""
    holes = hidden[:, ::_SIDEWAYS]
    if holes.all() or not holes.any():
        return keys * ~hidden
    nearest = cv2.distanceTransformWithLabels(holes.astype(np.uint8), cv2.DIST_L2, 3, labelType=1)[1]
    filled = keys[:, ::_SIDEWAYS][~holes][nearest - 1].repeat(_SIDEWAYS, 1)[:, : keys.shape[1]]
    return np.where(hidden, filled, keys)


def _regions(keys: np.ndarray, seen: np.ndarray) -> list[tuple[int, Thing]]:
    """The connected regions of each key but 0 that show somewhere, each with its depth."""
    height, width = keys.shape
    # With the links between pixels on a grid twice as fine, one pass parts all the keys.
    links = np.zeros((2 * height - 1, 2 * width - 1), bool)
    links[::2, ::2] = solid = keys > 0
    links[::2, 1::2] = solid[:, 1:] & (keys[:, 1:] == keys[:, :-1])
    links[1::2, ::2] = solid[1:] & (keys[1:] == keys[:-1])
    count, numbers, boxes, _ = cv2.connectedComponentsWithStats(links.view(np.uint8), connectivity=4)
    numbers = np.ascontiguousarray(numbers[::2, ::2])
    areas = np.bincount(numbers[seen & solid], minlength=count)
    largest = np.argsort(-areas, kind="stable")[:_MOST_REGIONS]
    largest = largest[areas[largest] >= _SPECK_PIXELS]
    spans = np.prod(boxes[largest, 2:4] // 2 + 1, 1)
    found, extent = [], Extent(width, height)
    for number in np.sort(largest[np.cumsum(spans) <= _MOST_COVER * keys.size]):
        x, y, across, down = boxes[number, :4].tolist()
        bounds = Bounds(x // 2, y // 2, (x + across + 1) // 2, (y + down + 1) // 2)
        inside = numbers[bounds.slices] == number
        found.append(_thing(int(keys[bounds.slices][inside][0]), inside, bounds, extent))
        areas[number] = 0
    if areas.any():
        rest = (keys & 0xFF) * ((areas > 0)[numbers] & seen)
        found += [_thing(key, rest == key, extent.bounds, extent) for key in np.unique(rest).tolist() if key]
    return found


def seed_at(component: C, x: float, y: float, extent: Extent, again: int = 0) -> int:
    """For a thing of a flat map whose centre of mass is here. `again` is its value in the plane of seeds."""
    cell = max(1, min(extent) / _SEED_CELLS)
    return zlib.crc32(np.array([component, x // cell, y // cell], "<i4").tobytes()) & ~0xFF | again


def _thing(key: int, inside: np.ndarray, bounds: Bounds, extent: Extent) -> tuple[int, Thing]:
    component, depth, again = C(key & 0xFF), key >> 8 & 0xFF, key >> 16
    mass = cv2.moments(inside.view(np.uint8))
    x, y = bounds.left + mass["m10"] / mass["m00"], bounds.top + mass["m01"] / mass["m00"]
    seed = seed_at(component, x, y, extent, again)
    plane = Plane(min(depth // PLANE_DEPTH, Plane.NEAR)) if depth else Plane(component is not C.FAR_MOUNTAIN)
    return depth, Thing.cut_from(component, inside, bounds.left, bounds.top, seed=seed, plane=plane)


def _completed(lying: list[Thing], shape: tuple[int, ...]) -> list[Thing]:
    """Each takes in as much of its convex hull as nearer land covers, so that moving that land leaves no notch."""
    covered = np.zeros(shape, np.uint8)
    for thing in reversed(lying):
        nearer, whole = covered[thing.bounds.slices], thing.shape.copy()
        outline = np.concatenate(cv2.findContours(whole, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        cv2.fillConvexPoly(whole, cv2.convexHull(outline), 255)
        np.bitwise_or(thing.shape, whole & nearer, out=thing.shape)
        nearer |= thing.shape
    return lying
