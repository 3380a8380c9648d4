"""The marks that a brush leaves: their outline, bristle tracks and relief, at any size."""

from functools import cache, lru_cache
from typing import Literal

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

Shape = Literal["stroke", "line", "plane"]

VARIANTS = 12
HEADINGS = 8
"""Light falls from one side of the canvas, so each mark is shaded for this many directions of travel."""
HEADROOM = 32
"""Paint is stored this far from 0 and 255, so that adding a mark's shading never carries into the next channel."""

_MASTER = Bounds(0, 0, 48 * VARIANTS, 128)
_LIGHT = -2.2  # radians: from the upper left


def outline(shape: Shape, along: np.ndarray) -> np.ndarray:
    """A mark's relative width from where the brush lands (0) to where it lifts (1)."""
    if shape == "plane":
        return np.ones_like(along)
    if shape == "line":
        return 0.25 + 0.75 * np.sin(np.pi * along).clip(0) ** 0.6
    return (0.45 + 0.55 * np.sqrt((along / 0.14).clip(0, 1))) * (1 - 0.42 * along**3)


@lru_cache(maxsize=32)
def marks(shape: Shape, length: int, width: int, impasto: float, opacity: float) -> np.ndarray:
    """(variant * heading, length * width) packed RGBA: shading to add to the paint, and how well it covers."""
    cover, tone, along, across = (
        np.stack([cv2.resize(variant, (width, length), interpolation=cv2.INTER_AREA) for variant in _surfaces(shape)])
        .reshape(VARIANTS, 1, -1, 4)
        .transpose(3, 0, 1, 2)
    )
    turn = (_LIGHT - np.arange(HEADINGS, dtype=np.float32) * np.float32(2 * np.pi / HEADINGS))[:, None]
    shade = tone * (0.5 + 0.5 * impasto) - impasto * (np.cos(turn) * along + np.sin(turn) * across)
    shade = (shade.clip(-HEADROOM, HEADROOM - 1) + (HEADROOM + 0.5)).astype(np.uint32)
    packed = shade * np.uint32(0x010101) + ((cover * (255 * opacity)).astype(np.uint32) << 24)
    return packed.reshape(VARIANTS * HEADINGS, -1)


@cache
def _surfaces(shape: Shape) -> np.ndarray:
    """(variant, along, across, 4): cover, tone, and the slopes of the paint along and across the mark."""

    def streaks(purpose: str, across: float, along: float) -> np.ndarray:
        values = Noise(0).fork(purpose).smooth(_MASTER, across, along)
        return values.reshape(len(values), VARIANTS, -1).transpose(0, 2, 1) - 0.5

    bristles = streaks("tufts", 8, 110) + 0.7 * streaks("hairs", 2.6, 60)
    grain = streaks("grain", 3, 3)
    along = np.linspace(0, 1, bristles.shape[0], dtype=np.float32)[:, None, None]
    across = np.linspace(-1, 1, bristles.shape[1], dtype=np.float32)[None, :, None]
    if shape == "plane":
        # A drawn edge on one side, from which the plane fades into its neighbours; one end is cut on the slant.
        variant = np.arange(VARIANTS, dtype=np.float32)
        depth = (across + 1) / 2
        inside = ((1 - along - depth * (0.15 + variant % 4 * 0.28)) * 70).clip(0, 1) * (along * 70).clip(0, 1)
        cover = inside * (depth * 60).clip(0, 1) * ((1 - depth) * 2.0 + 0.5 * bristles + 0.3 * grain).clip(0, 1)
        tone = np.where(variant % 3 == 0, 26, -44) * ((1 - depth) ** 3 - 0.15) + 9 * streaks("scumble", 12, 5)
        height = 0.3 * bristles
    else:
        side = 1 - np.abs(across) + 0.3 * streaks("edge", 24, 14).clip(None, 0)
        load = (1 - along) * 3.2 + 1.3 * bristles + 0.5 * grain - 0.1
        cover = (side * 7).clip(0, 1) * (along * 30 + bristles).clip(0, 1) * (load * 1.8).clip(0, 1)
        tone = 13 * bristles + 12 * streaks("load", 26, 90)
        body = np.sqrt((side * 2.2).clip(0, 1) * (along * 9).clip(0, 1))
        height = body * (1.15 - 0.6 * along) * (1 + 0.42 * bristles + 0.07 * grain)
    planes = np.stack([cover, tone, *np.gradient(75 * height, axis=(0, 1))], -1)
    return np.ascontiguousarray(planes.transpose(2, 0, 1, 3), np.float32)
