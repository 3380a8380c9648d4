"""Gives a smooth sketched edge its shoulders and notches, by shifting the land a little this way and that."""

from functools import lru_cache

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.things import Thing
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise

# Lengths are in pixels of the plan. The shifts are worked out on a grid half as fine.
WARP = 14
"""The greatest shift."""
LARGEST_OWN = 480
"""A thing up to this size carries its own shifts."""
_FULL_FROM = 70
"""A smaller one is shifted less, and keeps its shape."""
_ZONE = WARP // 2 + 4
_PLACES = 96
_STOCK = LARGEST_OWN // 2 + 2 * _ZONE + 2 + _PLACES
_EASING = (9, 9)


class Roughness:
    """The shifts over one area."""

    def __init__(self, area: Bounds, noise: Noise, style: Style) -> None:
        self._area, self._half = area, area.coarser(2)
        self._settings = noise.seed, style.crag, style.nib
        self._shifts = _shifts(self._half, noise, style.crag, style.nib)
        self._pinned = np.zeros(self._half.extent[::-1], np.uint8)
        self._places: np.ndarray | None = None

    def give_its_own(self, thing: Thing, key: int) -> None:
        """In and around the thing, the shifts become its own, and so go with it when it is moved."""
        small, box = _halved(thing)
        box = box.grown(_ZONE)
        if (seen := box.clipped(self._half)).empty:
            return
        zone = cv2.dilate(
            cv2.copyMakeBorder(small, *[_ZONE] * 4, cv2.BORDER_CONSTANT), np.ones((WARP // 2 + 2,) * 2, np.uint8)
        )
        weights = cv2.blur(zone, (7, 7))[seen.within(box)][..., None] * np.float32(1 / 255)
        stocked = seen.shifted(key % _PLACES - box.left, key // _PLACES % _PLACES - box.top)
        own = _stock(*self._settings)[stocked.slices] * np.float32(min(1, 0.25 + min(thing.bounds.extent) / _FULL_FROM))
        shifts = self._shifts[seen.within(self._half)]
        shifts += (own - shifts) * weights

    def pin(self, thing: Thing) -> None:
        """The land under it stays as it was drawn."""
        small, box = _halved(thing)
        if not (seen := box.clipped(self._half)).empty:
            self._pinned[seen.within(self._half)] |= small[seen.within(box)]

    def pin_point(self, point: complex, reach: float) -> None:
        x, y, half = int(point.real // 2), int(point.imag // 2), int(reach // 2)
        self._pinned[Bounds(x - half, y, x + half + 1, y + 1).clipped(self._half).within(self._half)] = 255

    def freedom(self) -> np.ndarray:
        """Over the area: from 0, where the land is pinned, to 1."""
        return cv2.resize(self._free(), self._area.extent, interpolation=cv2.INTER_NEAREST)

    def applied(self, plane: np.ndarray) -> np.ndarray:
        if self._places is None:
            shifts = cv2.resize(self._shifts * self._free()[..., None], self._area.extent)
            self._places = np.rint(shifts).astype(np.int16)
            self._places[..., 0] += np.arange(plane.shape[1], dtype=np.int16)
            self._places[..., 1] += np.arange(plane.shape[0], dtype=np.int16)[:, None]
        return cv2.remap(plane, self._places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    def _free(self) -> np.ndarray:
        return ~cv2.blur(cv2.dilate(self._pinned, np.ones(_EASING, np.uint8)), _EASING) * np.float32(1 / 255)


def _halved(thing: Thing) -> tuple[np.ndarray, Bounds]:
    small = thing.mask[::2, ::2]
    return small, Extent(*small.shape[::-1]).bounds.shifted(thing.bounds.left // 2, thing.bounds.top // 2)


def _shifts(half: Bounds, noise: Noise, crag: float, nib: float) -> np.ndarray:
    shifts, noise = [], noise.coarser(2)
    # Sideways shifts that change quickly with height cut ledges into a flank and leave the skyline's height alone.
    for axis, waves in enumerate(
        (((40, 15, 19), (6, 6, 1.5 + 2 * crag)), ((24, 30, 11 + 2 * crag), (6, 6, 1 + 1.2 * crag)))
    ):
        broad, fine = (noise.fork("edge", axis, wave[1]).smooth(half, *wave[:2]) - np.float32(0.5) for wave in waves)
        if axis:  # folded at zero, the wave gives round shoulders with sharp notches between
            broad = np.sqrt(np.abs(broad) * 2) - np.float32(0.6)
        shifts.append(broad * np.float32(waves[0][2] * nib) + fine * np.float32(waves[1][2]))
    return cv2.merge(shifts)


@lru_cache(maxsize=4)
def _stock(seed: int, crag: float, nib: float) -> np.ndarray:
    """Each thing takes its shifts from its own place in this."""
    return _shifts(Extent(_STOCK, _STOCK).bounds, Noise(seed).fork("own edges"), crag, nib)
