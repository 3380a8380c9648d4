"""Cubism's planes: translucent, shaded, with two drawn edges that meet in a corner."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.oil.paint import HEADROOM, cover_with, stored
from brushwork.runtime.noise import Noise

_VARIANTS = 10
_STAMP_LENGTHS = (128, 320, 800)


@dataclass(frozen=True)
class Facets:
    """Rectangles half as wide as they are long, in the order in which they are laid. Positions are complex."""

    corners: np.ndarray
    edges: np.ndarray
    """From the corner along the long side."""
    colours: np.ndarray
    bodies: np.ndarray
    """How much of each plane is its own colour, from 0 to 1. The rest is what lies beneath."""
    keys: np.ndarray
    opacity: float

    def lay(self, canvas: np.ndarray, window: Bounds, zoom: float) -> None:
        """Paints onto an RGBA canvas that holds `window`."""
        corners, edges = self.corners * zoom - complex(*window[:2]), self.edges * zoom
        outlines = corners[:, None] + edges[:, None] * np.array([0, 1, 1 + 0.5j, 0.5j])
        x, y = outlines.real.clip(0, window.extent.width), outlines.imag.clip(0, window.extent.height)
        boxes = np.stack([x.min(1), y.min(1), np.ceil(x.max(1)), np.ceil(y.max(1))], 1).astype(int).tolist()
        tints = (
            stored(self.colours) * self.bodies[:, None] - (1 - self.bodies[:, None]) * [*[HEADROOM] * 3, 0]
        ).tolist()
        for box, corner, edge, tint, body, key in zip(
            boxes, corners, edges, tints, self.bodies, self.keys, strict=True
        ):
            if (bounds := Bounds(*box)).empty:
                continue
            length = next((length for length in _STAMP_LENGTHS if length >= abs(edge)), _STAMP_LENGTHS[-1])
            turn = length / edge
            start = (complex(*box[:2]) + 0.5 + 0.5j - corner) * turn - (0.5 + 0.5j)
            to_stamp = np.array([[turn.real, -turn.imag, start.real], [turn.imag, turn.real, start.imag]])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            paint = cv2.warpAffine(_stamp(int(key) % _VARIANTS, length), to_stamp, bounds.extent, flags=flags)
            beneath = cv2.transform(canvas[bounds.slices], np.column_stack([np.diag([1 - body] * 3 + [0]), tint]))
            cover_with(canvas[bounds.slices], cv2.add(paint, beneath), self.opacity)


@cache
def _stamp(variant: int, length: int) -> np.ndarray:
    """RGBA: shading to add to the plane's colour, and how well it covers."""
    extent = Extent(length, length // 2)
    along = np.linspace(0, 1, extent.width, dtype=np.float32)[None]
    depth = np.linspace(0, 1, extent.height, dtype=np.float32)[:, None]
    scumble = Noise(variant).smooth(extent.bounds, length / 30, length / 24) - 0.5
    scumble += 0.7 * (Noise(variant).fork("fine").smooth(extent.bounds, length / 130, length / 20) - 0.5)
    tooth = Noise(variant).fork("tooth").smooth(extent.bounds, 1.5, length / 70) - 0.5
    inward = np.minimum(depth, (along - depth * (variant % 4 * 0.2)) * 1.7)
    fade = ((1 - depth) * (1 - along**2) * 2.4 + 0.3 * scumble + 0.3 * tooth - 0.2).clip(0, 1)
    cover = (inward * extent.height * 0.8).clip(0, 1) * fade * (np.minimum(1 - depth, 1 - along) * 8).clip(0, 1)
    shade = (26 if variant % 5 < 2 else -30) * ((1 - depth) ** 2 - 0.1) + 6 * scumble + length / 90 * tooth
    line = (1 + (0.03 * (1 + scumble) - inward) * extent.height * 0.8).clip(0, 1) * np.sqrt(1 - along)
    shade = (shade - 80 * line * (variant % 3 > 0)).clip(-HEADROOM, HEADROOM - 1) + HEADROOM
    return cv2.merge([shade.astype(np.uint8)] * 3 + [(cover * 255).astype(np.uint8)])
