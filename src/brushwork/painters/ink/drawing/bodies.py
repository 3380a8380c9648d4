"""The bodies of land and water in a window: the shape of each, its first wash, and how it fades into the air."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.manners import Manner, washes_of
from brushwork.painters.ink.drawing.terrain import Terrain
from brushwork.painters.ink.styles import Style

COARSE = 4
"""Mist is worked out on a grid this many times coarser than the plan's."""


@dataclass(frozen=True, eq=False)
class Body:
    """The planes are uint8 and cover the box."""

    number: int
    box: Bounds
    mask: np.ndarray
    """Soft, with the edge at its middle level."""
    wash: np.ndarray
    """Ink, cool and warm, and then 255. The body's own parts are washed over it."""
    clear: np.ndarray
    """How much of it shows."""
    glaze: np.ndarray | None = None
    """Ink, cool and warm, and then 0: a last wash over all of it."""
    outcrops: np.ndarray | None = None
    """Outlines that are added to the mask."""


class Air(NamedTuple):
    """Planes from 0 to 1 on the coarse grid."""

    clear: np.ndarray
    """Around mountains, whose crests show through."""
    blank: np.ndarray
    """Where flats are left as paper."""
    shown: np.ndarray
    """What is left of any land in drawn mist, or behind what stands."""


class _Weather(NamedTuple):
    """Lengths are in cells of the coarse grid, across and down."""

    drifts: tuple[int, int] = (70, 19)
    wisps: tuple[int, int] = (17, 7)
    flats: tuple[int, int] = (50, 11)
    deepest: float = 0.62
    """The most that the drifts' noise may average over their height."""
    thickest: float = 0.94
    """The share that a drift may hide."""
    behind_things: float = 0.66
    """And that falls away behind a tree or a roof, so that it stands clear."""
    foot: int = 16
    """The height over which a mountain fades."""


_AIR = _Weather()
_RIM = 24
"""The first wash pales over this distance from the ridge."""


def masks_of(terrain: Terrain, region: Bounds) -> dict[int, tuple[Bounds, np.ndarray]]:
    """Each body but the sky, with a box around it and its mask in that box."""
    bodies = np.ascontiguousarray(terrain.bodies[region.within(terrain.area)])
    # The boxes come from the ends of the runs along each row, so a crowd costs no more than one body.
    ends = np.ones(bodies.shape, bool)
    ends[:, 1:-1] = (bodies[:, 1:-1] != bodies[:, :-2]) | (bodies[:, 1:-1] != bodies[:, 2:])
    places = np.flatnonzero(ends)
    places = places[np.argsort(bodies.take(places), kind="stable")]
    numbers, (rows, columns) = bodies.take(places), np.divmod(places, bodies.shape[1])
    firsts = np.flatnonzero(np.diff(numbers, prepend=0))
    corners = [np.minimum.reduceat(each, firsts) for each in (columns, rows)]
    corners += [np.maximum.reduceat(each, firsts) + 1 for each in (columns, rows)]
    masks = {}
    for body, *edges in np.column_stack([numbers[firsts], *corners]).tolist():
        box = Bounds(*edges).shifted(*region[:2]).grown(16).aligned(COARSE).clipped(region)
        masks[body] = box, (bodies[box.within(region)] == body) * np.uint8(255)
    return masks


def soft_mask(terrain: Terrain, body: int, box: Bounds) -> np.ndarray:
    """It reaches a little way under nearer bodies, so that no paper shows between the two."""
    bodies = terrain.bodies[box.within(terrain.area)]
    own = (bodies == body) * np.uint8(255)
    return cv2.GaussianBlur(cv2.dilate(own, np.ones((5, 5), np.uint8)) * (bodies >= body), (5, 5), 0)


def first_wash(box: Bounds, shown: Bounds, ridges: np.ndarray, manner: Manner, style: Style) -> np.ndarray:
    """Over the `shown` part of a body's box, at half the plan's fineness. It is darkest along the ridge."""
    half = shown.coarser(2).grown(_RIM + 4).clipped(box.coarser(2))
    away = np.ones(half.extent[::-1], np.uint8)
    points = (ridges.ravel() + 0.01 + 0.01j) / 2
    rows, columns = np.floor(points.imag).astype(np.intp) - half.top, np.floor(points.real).astype(np.intp) - half.left
    away[rows.clip(0, away.shape[0] - 1), columns.clip(0, away.shape[1] - 1)] = 0
    distance = cv2.convertScaleAbs(np.minimum(cv2.distanceTransform(away, cv2.DIST_L2, 3), _RIM), alpha=255 / _RIM)
    return _washes_by_distance(manner, style).take(distance[shown.coarser(2).within(half)])[..., None].view(np.uint8)


@lru_cache(maxsize=16)
def _washes_by_distance(manner: Manner, style: Style) -> np.ndarray:
    """Each is a body's four bytes as one number."""
    table = (255 * washes_of(evenly(1, 0, 256) ** 1.4, manner, style)).clip(0, 255).astype(np.uint8)
    return np.concatenate([table, np.full((256, 1), 255, np.uint8)], 1).view(np.uint32)[:, 0]


def air_of(terrain: Terrain, fine: Bounds, style: Style) -> Air:
    noise, region = terrain.noise.coarser(COARSE), fine.coarser(COARSE)
    # A drift is a band. Where the noise stays high for longer it is lowered, or a whole hill could be lost in it.
    band = _AIR.drifts[1] // 2
    drifts = noise.fork("mist").smooth(
        region._replace(top=region.top - band, bottom=region.bottom + band), *_AIR.drifts
    )
    drifts = 0.75 * (drifts - (cv2.blur(drifts, (1, 2 * band + 1)) - _AIR.deepest).clip(0))[band:-band]
    drifts += 0.25 * noise.fork("wisps").smooth(region, *_AIR.wisps)
    labels = terrain.labels[fine.within(terrain.area)][::COARSE, ::COARSE]
    standing = (labels == C.CLOSE_TREE) + np.float32(0.7) * ((labels == C.BUILDING) | (labels == C.FAR_TREE))
    behind = 1 - (1.3 * cv2.blur(cv2.blur(standing, (11, 9)), (7, 7))).clip(0, _AIR.behind_things)
    mist = cv2.blur((labels == C.MIST) * np.float32(1), (9, 5))
    around, within = ((1 - 1.2 * cv2.blur(mist, size)).clip(0) ** 1.5 for size in ((13, 9), (5, 3)))
    clear = (0.9 + 0.2 * noise.fork("tone").smooth(region, 36)) * np.sqrt(around)
    clear *= 1 - (5.5 * (drifts - 0.8 + 0.16 * style.mist)).clip(0, _AIR.thickest)
    return Air(clear.clip(0, 1), 0.7 * noise.fork("flats").smooth(region, *_AIR.flats) + 0.3 * drifts, within * behind)


def fade_of(mask: np.ndarray, air: Air, manner: Manner) -> np.ndarray:
    """How much of the body shows, from 0 to 1 on the coarse grid."""
    coarse = cv2.resize(mask, None, fx=1 / COARSE, fy=1 / COARSE, interpolation=cv2.INTER_AREA)
    if not manner.foot:
        # A wide flat is painted in patches and trails off at its foot; the paper does the rest.
        interior = (cv2.blur(coarse, (9, 21), borderType=cv2.BORDER_REPLICATE) / np.float32(50) - 4.1).clip(0, 1)
        underfoot = cv2.boxFilter(coarse, cv2.CV_32F, (5, 7), anchor=(2, 0), borderType=cv2.BORDER_REPLICATE) / 255
        trailing = (1.15 - underfoot) * (5 * (0.72 - air.blank)).clip(0, 1)
        return (1 - manner.open * np.maximum(interior * (5 * (air.blank - 0.3)).clip(0, 1), trailing)).clip(
            0, 1
        ) * air.shown
    below, above = (
        cv2.boxFilter(coarse, cv2.CV_32F, (5, _AIR.foot), anchor=(2, row), borderType=cv2.BORDER_REPLICATE) / 255
        for row in (0, _AIR.foot - 1)
    )
    # Only a summit has nothing above it for some way to either side.
    beside = cv2.dilate(above, np.ones((1, 7), np.uint8))
    # A low hill fades over a share of its height, and its crest always shows through the mist.
    rise = (below / np.minimum(0.7 * (below + above) + 0.02, 1)).clip(0, 1)
    crest = (1 - 2.8 * beside).clip(0, 0.6)
    return (1 - manner.foot * (1 - rise) ** 1.4) * (air.clear + (1 - air.clear) * crest) * air.shown
