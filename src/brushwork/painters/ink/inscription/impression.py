"""A mark on the paper, kept as distances from its edge so that it is sharp at any size."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.runtime.noise import Noise

_LEVELS_PER_PIXEL = 24
"""Distances are enlarged as bytes, which a large print has room for."""


@dataclass(frozen=True, eq=False)
class Impression:
    """float32 planes of one shape."""

    depth: np.ndarray
    """How far inside the mark each pixel lies, in pixels; below zero outside."""
    opacity: np.ndarray
    stain: np.ndarray
    """The opacity of what has seeped into the paper around it."""
    colour: tuple[int, int, int]

    @property
    def extent(self) -> Extent:
        return Extent(*self.depth.shape[::-1])

    def alpha(self, extent: Extent) -> np.ndarray:
        """uint8, at this size."""
        zoom = max(1.0, extent.height / self.extent.height)
        grid = extent if zoom > 1 else self.extent
        depth = np.clip(self.depth * _LEVELS_PER_PIXEL + 128.5, 0, 255).astype(np.uint8)
        ramp = np.clip((np.arange(256) - 128) * zoom / _LEVELS_PER_PIXEL + 0.5, 0, 1)
        inside = cv2.LUT(cv2.resize(depth, grid, interpolation=cv2.INTER_CUBIC), (ramp * 255).astype(np.uint8))
        opacity, stain = (cv2.resize(cv2.convertScaleAbs(one, alpha=255), grid) for one in (self.opacity, self.stain))
        return cv2.resize(
            cv2.max(cv2.multiply(inside, opacity, scale=1 / 255), stain), extent, None, 0, 0, cv2.INTER_AREA
        )


def depth_of(mask: np.ndarray) -> np.ndarray:
    """The signed distance from the edge of a soft uint8 mask."""
    inside = (mask > 127).view(np.uint8)
    within, without = (cv2.distanceTransform(side, cv2.DIST_L2, 5) for side in (inside, 1 - inside))
    return blurred(np.clip(within - without + 0.5 - inside, -max(mask.shape), max(mask.shape)), 0.9)


def half_width(depth: np.ndarray) -> float:
    """Of a typical stroke. Depths across a stroke are spread evenly from nothing to that."""
    return 2 * float(depth[depth > 0].mean()) if (depth > 0).any() else 0.0


def blurred(plane: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(plane, (0, 0), sigma)


def mottle(noise: Noise, like: np.ndarray, pitch: float, purpose: str) -> np.ndarray:
    """Blotches about `pitch` pixels across, with a deviation of about 1."""
    cells = Extent(*like.shape[::-1]).scaled(1 / pitch).bounds.grown(1)
    return cv2.resize(noise.fork(purpose).white(cells), like.shape[::-1], interpolation=cv2.INTER_CUBIC)
