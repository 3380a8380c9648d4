"""From one scene to three, far, middle and near, each continued behind those in front of it."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

_FAR = (Component.SKY, Component.FAR_MOUNTAIN, Component.WATER, Component.EXCLUDED)
_BANK = (Component.GROUND, Component.ROCK, Component.GRASS, Component.BUILDING)
_SLOPE = 0.6
_LOOP_MARGIN = 512
_LINE_REACH = 7


def split_scene(scene: Scene, loop: bool = False) -> list[Scene]:
    """Far first. Where a scene has nothing of its own, its label is sky."""
    margin = min(_LOOP_MARGIN, scene.extent.width) if loop else 0
    window = Bounds(-margin, 0, scene.extent.width + margin, scene.extent.height)
    labels, depth, seeds = (
        window_of(np.zeros_like(scene.labels) if plane is None else plane, window, wrap=True)
        for plane in (scene.labels, scene.depth, scene.seeds)
    )
    # One number for each region, so that its label, depth and seed are continued together.
    regions = labels | depth.astype(np.int32) << 8 | seeds.astype(np.int32) << 16
    crags = Noise(0, scene.extent.width if loop else None).smooth(window._replace(bottom=1), 30)[0] * 14

    # Peeled from the front: trees first, because they cut the bank they stand on into pieces.
    trees = labels == Component.CLOSE_TREE
    bare = _continued(regions, trees)
    banks = _foreground_banks(bare & 0xFF, trees)
    behind = _continued(bare, banks)
    middle = ~np.isin(behind & 0xFF, _FAR)
    planes = [_distance_continued(behind, middle, crags), behind * middle, np.where(trees, regions, bare * banks)]

    inside = scene.extent.bounds.within(window)
    # A guide line often runs along an outline, and should stay with the shape it belongs to.
    owner = cv2.dilate(np.where(trees | banks, 2, middle).astype(np.uint8), np.ones((_LINE_REACH, _LINE_REACH)))[inside]
    return [
        Scene(
            labels=plane[inside].astype(np.uint8),
            depth=None if scene.depth is None else (plane[inside] >> 8).astype(np.uint8),
            seeds=None if scene.seeds is None else (plane[inside] >> 16).astype(np.uint8),
            lines=None if scene.lines is None else scene.lines * (owner == index),
            shade=None if scene.shade is None else scene.shade * (plane[inside] == regions[inside]),
        )
        for index, plane in enumerate(planes)
    ]


def _foreground_banks(labels: np.ndarray, trees: np.ndarray) -> np.ndarray:
    """Land in the lower half that reaches the bottom edge, or that carries close trees and no mountain."""
    count, pieces, boxes, _ = cv2.connectedComponentsWithStats(np.isin(labels, _BANK).astype(np.uint8))
    top, height = boxes[:, cv2.CC_STAT_TOP] / len(labels), boxes[:, cv2.CC_STAT_HEIGHT] / len(labels)
    wooded, mountainous = (
        np.bincount(pieces[_grown(mask)], minlength=count) > 0
        for mask in (trees, np.isin(labels, (Component.CLOSE_MOUNTAIN, Component.FAR_TREE)))
    )
    near = (top > 0.5) & ((top + height > 0.97) | wooded & ~mountainous)
    near[0] = False
    return near[pieces]


def _continued(regions: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Fills what is hidden from the regions around it.

    Each region's signed distance is carried across the gap along rows, because a landscape lies in bands: a
    slope or a shore then runs from where it disappears to where it comes out again.
    """
    height, width = regions.shape
    rows, columns = np.nonzero(hidden)
    positions = np.arange(width, dtype=np.int32)
    left = np.maximum.accumulate(np.where(hidden, -1, positions), 1)[rows, columns]
    right = np.minimum.accumulate(np.where(hidden, width, positions)[:, ::-1], 1)[:, ::-1][rows, columns]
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


def _distance_continued(regions: np.ndarray, hidden: np.ndarray, crags: np.ndarray) -> np.ndarray:
    """Little of the distance is ever seen, so it is filled by rule: a level horizon, and slopes that fall to it."""
    labels, (height, width) = regions & 0xFF, regions.shape
    y, x = np.arange(height)[:, None], np.arange(width)
    wet_rows = np.flatnonzero((labels == Component.WATER).any(1))
    horizon = wet_rows[0] if len(wet_rows) else height
    filled = np.where(hidden, np.where(y >= horizon, Component.WATER, Component.SKY).astype(regions.dtype), regions)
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
