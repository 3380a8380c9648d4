"""The marks that a brush leaves: their outline, bristle tracks and relief, at any size."""

from functools import cache, lru_cache
from typing import Literal

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.painters.oil.paint import HEADROOM
from brushwork.runtime.noise import Noise

Shape = Literal["stroke", "line", "hatching"]

_Surface = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Cover, tone and height, each (along, across, variant)."""

VARIANTS = 12
HEADINGS = 8
"""Light falls from one side of the canvas, so each mark is shaded for this many directions of travel."""

_MASTER = Extent(48, 128)
_LIGHT = -2.2  # radians: from the upper left


def outline(shape: Shape, along: np.ndarray) -> np.ndarray:
    """A mark's relative width from where the brush lands (0) to where it lifts (1)."""
    if shape == "hatching":
        return np.ones_like(along)
    if shape == "line":
        return 0.25 + 0.75 * np.sin(np.pi * along).clip(0) ** 0.6
    return (0.35 + 0.65 * np.sqrt((along / 0.17).clip(0, 1))) * (1 - 0.5 * along**3)


def marks(shape: Shape, extent: Extent, impasto: float, variants: np.ndarray, headings: np.ndarray) -> np.ndarray:
    """(marks, height * width) packed RGBA: shading to add to the paint, and how well it covers."""
    kept = Extent(min(extent.width, _MASTER.width), min(extent.height, _MASTER.height))
    chosen = _shaded(shape, *kept, impasto)[variants, headings]
    if kept == extent:
        return chosen
    enlarged = [cv2.resize(mark, extent) for mark in chosen.view(np.uint8).reshape(-1, kept.height, kept.width, 4)]
    return np.stack(enlarged).view(np.uint32).reshape(len(chosen), -1)


@lru_cache(maxsize=64)
def _shaded(shape: Shape, width: int, length: int, impasto: float) -> np.ndarray:
    cover, tone, along, across = (
        np.stack([cv2.resize(variant, (width, length), interpolation=cv2.INTER_AREA) for variant in _surfaces(shape)])
        .reshape(VARIANTS, 1, -1, 4)
        .transpose(3, 0, 1, 2)
    )
    turn = _LIGHT - np.linspace(0, 2 * np.pi, HEADINGS, endpoint=False, dtype=np.float32)[:, None]
    shade = tone - impasto * (np.cos(turn) * along + np.sin(turn) * across)
    shade = (shade.clip(-HEADROOM, HEADROOM - 1) + (HEADROOM + 0.5)).astype(np.uint32)
    return shade * np.uint32(0x010101) + ((cover * 255).astype(np.uint32) << 24)


@cache
def _surfaces(shape: Shape) -> np.ndarray:
    """(variant, along, across, 4): cover, tone, and the slopes of the paint along and across the mark."""
    along = np.linspace(0, 1, _MASTER.height, dtype=np.float32)[:, None, None]
    across = np.linspace(-1, 1, _MASTER.width, dtype=np.float32)[None, :, None]
    cover, tone, height = {"stroke": _stroke, "line": _line, "hatching": _hatching}[shape](along, across)
    planes = np.stack([cover, tone, *np.gradient(110 * height, axis=(0, 1))], -1)
    return np.ascontiguousarray(planes.transpose(2, 0, 1, 3), np.float32)


def _stroke(along: np.ndarray, across: np.ndarray) -> _Surface:
    bristles, grain = _streaks("tufts", 8, 110) + 0.7 * _streaks("hairs", 2.6, 60), _streaks("grain", 3, 3)
    side = 1 - np.abs(across) + 0.3 * _streaks("edge", 24, 14).clip(None, 0)
    load = (1 - along) * 4 + 1.3 * bristles + 0.5 * grain - 0.1
    cover = (side * 7).clip(0, 1) * (along * 30 + bristles).clip(0, 1) * (load * 1.8).clip(0, 1)
    body = np.sqrt((side * 2.2).clip(0, 1) * (along * 9).clip(0, 1))
    height = body * (1.15 - 0.6 * along) * (1 + 0.5 * bristles + 0.09 * grain)
    return cover, 11 * bristles + 10 * _streaks("load", 26, 90), height


def _line(along: np.ndarray, across: np.ndarray) -> _Surface:
    # Lines overlap along one edge, where a dry end would cut a gap in the last one.
    _, tone, height = _stroke(along, across)
    load = 0.98 - 0.3 * along + 0.6 * _streaks("tufts", 8, 110) + 0.3 * _streaks("grain", 3, 3)
    return ((1.02 - np.abs(across)) * 2.2).clip(0, 1) * load.clip(0, 1), tone, height


def _hatching(along: np.ndarray, across: np.ndarray) -> _Surface:
    """Five strokes of a flat brush side by side, each with its own load and length."""
    hairs, grain = _streaks("hairs", 1.6, 70), _streaks("grain", 1.5, 4)
    place = (across + 1) * 2.499 + 0.5 * _streaks("waver", 14, 150) * (1 - across**2)
    index, within = np.floor(place).astype(np.intp), place % 1 * 2 - 1
    start, stop, load = (Noise(each).uniform(index, np.arange(VARIANTS)) for each in range(3))
    ends = np.minimum((along - 0.16 * start - 0.05 * within**2) * 30, (1 - 0.2 * stop - along + 0.16 * hairs) * 9)
    cover = (ends + grain).clip(0, 1) * ((1.02 - np.abs(across)) * 22).clip(0, 1)
    tone = 14 * (load - 0.5) + 4 * hairs + 10 * (along - 0.5) * np.sign(load - 0.3) + 2 * within
    return cover, tone, cover * (0.3 * (1 - within**4) + 0.1 * hairs)


def _streaks(purpose: str, across: float, along: float) -> np.ndarray:
    values = Noise(0).fork(purpose).smooth(Extent(_MASTER.width * VARIANTS, _MASTER.height).bounds, across, along)
    return values.reshape(len(values), VARIANTS, -1).transpose(0, 2, 1) - 0.5
