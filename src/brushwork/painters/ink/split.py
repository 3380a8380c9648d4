"""From one scene to three, far, middle and near, each continued behind those in front of it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.maps.likenesses import waterfalls_in
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.maps.things import LAND, Thing
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

_FAR = (Component.SKY, Component.FAR_MOUNTAIN, Component.WATER, Component.EXCLUDED, Component.MOON)
_LOW_LAND = (Component.GROUND, Component.ROCK, Component.GRASS)
_BANK = (*_LOW_LAND, Component.BUILDING, Component.PAVILION, Component.BRIDGE, Component.FIGURE, Component.PATH)
_FOOTHOLD = 6
"""How far below a thing, in working pixels, the land may be that it stands on."""
_BOTTOM_EDGE = 0.97
"""Land that comes so far down the picture reaches its edge."""
_SLOPE = 0.6
_LOOP_MARGIN = 512
_LINE_REACH = 7


def split_scene(scene: Scene, loop: bool = False) -> list[Scene]:
    """Far first. Where a scene has nothing of its own, its label is sky."""
    if scene.things is None:
        return _split_map(scene, loop)
    planes = _planes_of(scene.stack, scene.extent.height)
    owner = np.zeros_like(scene.labels)
    for thing, plane in zip(scene.stack, planes, strict=True):
        if not (seen := thing.bounds.clipped(scene.extent.bounds)).empty:
            owner[seen.slices][thing.mask[seen.within(thing.bounds)] > 0] = plane
    return [
        replace(
            Scene.of((thing for thing, plane in zip(scene.stack, planes, strict=True) if plane is each), scene.extent),
            lines=_lines_of(scene, owner, each),
            shade=None if scene.shade is None else scene.shade * (owner == each),
        )
        for each in Plane
    ]


def _planes_of(things: Sequence[Thing], height: int) -> list[Plane]:
    """Nothing is in a plane behind what it lies over, and what stands on land is in the plane of that land."""
    planes: list[Plane] = []
    composed = any(thing.plane is Plane.NEAR for thing in things)  # then it has a foreground already
    for index, thing in enumerate(things):
        (left, top, _, bottom), component = thing.bounds, thing.component
        earlier, low = list(zip(things, planes, strict=False)), top > height / 2
        plane = Plane.FAR if component in _FAR else thing.plane
        if component in _LOW_LAND and not composed:
            backed = any(
                each.component is Component.CLOSE_MOUNTAIN and _overlap(thing, each) for each in things[index:]
            )
            plane = Plane.NEAR if plane and low and bottom > _BOTTOM_EDGE * height and not backed else plane
        elif component in (*_BANK, Component.CLOSE_TREE) and not composed:
            foothold = Thing.cut_from(component, thing.mask[-_FOOTHOLD:], left, bottom - _FOOTHOLD // 2)
            footing = [each for other, each in earlier if other.component in LAND and _overlap(foothold, other)]
            alone = Plane.NEAR if low or component is Component.CLOSE_TREE else plane
            plane = max(plane, *footing) if footing else alone
        planes.append(max([plane, *(each for other, each in earlier if each > plane and _overlap(thing, other))]))
    return planes


def _overlap(one: Thing, other: Thing) -> bool:
    shared = one.bounds.clipped(other.bounds)
    return not shared.empty and (one.mask[shared.within(one.bounds)] & other.mask[shared.within(other.bounds)]).any()


def _lines_of(scene: Scene, owner: np.ndarray, plane: int) -> np.ndarray | None:
    """A guide line often runs along an outline, and should stay with the shape it belongs to."""
    return (
        None if scene.lines is None else scene.lines * (cv2.dilate(owner, np.ones((_LINE_REACH, _LINE_REACH))) == plane)
    )


def _split_map(scene: Scene, loop: bool) -> list[Scene]:
    margin = min(_LOOP_MARGIN, scene.extent.width) if loop else 0
    window = Bounds(-margin, 0, scene.extent.width + margin, scene.extent.height)
    labels, depth, seeds = (
        window_of(np.zeros_like(scene.labels) if plane is None else plane, window, wrap=True)
        for plane in (scene.labels, scene.depth, scene.seeds)
    )
    for mask, left, top in waterfalls_in(labels, 1):  # or they would go with the lakes, and leave their cliffs
        labels[top : top + mask.shape[0], left : left + mask.shape[1]][mask > 0] = Component.WATERFALL
    # One number for each region, so that its label, depth and seed are continued together.
    regions = labels | depth.astype(np.int32) << 8 | seeds.astype(np.int32) << 16
    crags = Noise(0, scene.extent.width if loop else None).smooth(window._replace(bottom=1), 30)[0] * 14

    # Peeled from the front: trees first, because they cut the bank they stand on into pieces.
    trees = labels == Component.CLOSE_TREE
    bare = _continued(regions, trees)
    banks = _foreground_banks(bare & 0xFF, trees)
    behind = _continued(bare, banks)
    middle = ~np.isin(behind & 0xFF, _FAR)
    rooted = _standing_on(trees, np.isin(behind & 0xFF, (*_LOW_LAND, Component.CLOSE_MOUNTAIN)) & ~banks)
    near = (trees | banks) & ~rooted
    planes = [
        _distance_continued(behind, middle, crags),
        np.where(rooted, regions, behind * middle),
        np.where(trees, regions, bare) * near,
    ]
    inside = scene.extent.bounds.within(window)
    owner = np.where(near, Plane.NEAR, middle | rooted).astype(np.uint8)[inside]
    return [
        Scene(
            labels=plane[inside].astype(np.uint8),
            depth=None if scene.depth is None else (plane[inside] >> 8).astype(np.uint8),
            seeds=None if scene.seeds is None else (plane[inside] >> 16).astype(np.uint8),
            lines=_lines_of(scene, owner, index),
            shade=None if scene.shade is None else scene.shade * (plane[inside] == regions[inside]),
        )
        for index, plane in enumerate(planes)
    ]


def _standing_on(trees: np.ndarray, land: np.ndarray) -> np.ndarray:
    """Those of the trees whose lowest point is on that land."""
    count, pieces, boxes, _ = cv2.connectedComponentsWithStats(trees.view(np.uint8))
    feet = (boxes[:, cv2.CC_STAT_TOP] + boxes[:, cv2.CC_STAT_HEIGHT] - 1)[pieces] == np.arange(len(trees))[:, None]
    return (np.bincount(pieces[feet & trees & land], minlength=count) > 0)[pieces]


def _foreground_banks(labels: np.ndarray, trees: np.ndarray) -> np.ndarray:
    """Land in the lower half that reaches the bottom edge, or touches no mountain and is wooded or on blank paper."""
    count, pieces, boxes, _ = cv2.connectedComponentsWithStats(np.isin(labels, _BANK).astype(np.uint8))
    top, height = boxes[:, cv2.CC_STAT_TOP] / len(labels), boxes[:, cv2.CC_STAT_HEIGHT] / len(labels)
    wooded, mountainous, watered = (
        np.bincount(pieces[_grown(mask)], minlength=count) > 0
        for mask in (trees, np.isin(labels, (Component.CLOSE_MOUNTAIN, Component.FAR_TREE)), labels == Component.WATER)
    )
    near = (top > 0.5) & ((top + height > _BOTTOM_EDGE) | (wooded | ~watered) & ~mountainous)
    near[0] = False
    return near[pieces]


def _continued(regions: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Fills what is hidden from the regions around it.

    Each region's signed distance is carried across the gap along rows, because a landscape lies in bands: a
    slope or a shore then runs from where it disappears to where it comes out again.
    """
    height, width = regions.shape
    rows, columns = np.nonzero(hidden)
    left, right = (each[rows, columns] for each in _ends(hidden))
    # Where a gap runs off the picture, plain distance stands in for its missing end.
    left, right = np.where(left < 0, columns, left), np.where(right == width, columns, right)
    across = (columns - left) / np.maximum(right - left, 1)

    best, filled = np.full(len(rows), -np.inf), regions * ~hidden
    for region in np.unique(regions[_grown(hidden) & ~hidden]):
        own = regions == region
        inward = np.minimum(_distance_to(~own & ~hidden), height) - _distance_to(own & ~hidden)
        carried = inward[rows, left] * (1 - across) + inward[rows, right] * across
        inward[rows, columns] = (carried + inward[rows, columns]) / 2
        score = cv2.blur(inward, (3, 11))[rows, columns]  # or neighbouring rows could disagree, and leave stripes
        filled[rows[score > best], columns[score > best]] = region
        best = np.maximum(best, score)
    return filled


def _ends(hidden: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, the nearest columns of its row that are not hidden, or those just past the picture."""
    positions = np.arange(hidden.shape[1], dtype=np.int32)
    left = np.maximum.accumulate(np.where(hidden, -1, positions), 1)
    return left, np.minimum.accumulate(np.where(hidden, len(positions), positions)[:, ::-1], 1)[:, ::-1]


def _distance_continued(regions: np.ndarray, hidden: np.ndarray, crags: np.ndarray) -> np.ndarray:
    """Little of the distance is ever seen, so it is filled by rule: a level horizon, and slopes that fall to it."""
    labels, (height, width) = regions & 0xFF, regions.shape
    y, x = np.arange(height)[:, None], np.arange(width)
    wet_rows = np.flatnonzero((labels == Component.WATER).any(1))
    horizon = wet_rows[0] if len(wet_rows) else height
    # Water goes on behind a thing unless there is blank paper at both its sides.
    blank = np.pad(labels == Component.SKY, ((0, 0), (1, 1)))
    dry = np.logical_and(*(np.take_along_axis(blank, end + 1, 1) for end in _ends(hidden)))
    filled = np.where(
        hidden, np.where((y >= horizon) & ~dry, Component.WATER, Component.SKY).astype(regions.dtype), regions
    )
    for region in np.unique(regions[labels == Component.FAR_MOUNTAIN]):
        own = regions == region
        seen = np.flatnonzero(own.any(0))
        top = np.full(width, np.inf)
        top[seen] = own.argmax(0)[seen]
        from_left = np.minimum.accumulate(top - _SLOPE * x) + _SLOPE * x
        from_right = np.minimum.accumulate((top + _SLOPE * x)[::-1])[::-1] - _SLOPE * x
        foot = np.flatnonzero(own.any(1))[-1]
        filled[hidden & (y >= np.minimum(from_left, from_right) + crags) & (y <= foot)] = region
    return filled


def _grown(mask: np.ndarray) -> np.ndarray:
    return cv2.dilate(mask.astype(np.uint8), np.ones((3, 3))).astype(bool)


def _distance_to(mask: np.ndarray) -> np.ndarray:
    return cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 3)
