"""Turns set type into brushed writing: strokes swell and waver, wet ones bleed, and spent ones split into hairs."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.ink.inscription.impression import Impression, blurred, depth_of, half_width, mottle
from brushwork.painters.ink.inscription.setting import Page
from brushwork.runtime.noise import Noise


class _Brush(NamedTuple):
    """Lengths are in ems. A pair holds for a spent brush and a full one."""

    half_width: float = 0.037
    """Of a stroke. A thinner or bolder font is brought part of the way to this."""
    waver: float = 0.014
    waver_pitch: float = 0.42
    pressure: float = 0.2
    """How much a stroke's width varies, as a share of it."""
    pressure_pitch: float = 0.26
    swell: tuple[float, float] = (-0.002, 0.009)
    pooling: float = 0.016
    """Over this distance corners fill with ink."""
    raggedness: float = 0.0016
    hair: float = 0.008
    hair_length: float = 0.16
    bare: tuple[float, float] = (0.35, 2.7)
    """The hairs that leave paper bare are those over this many deviations."""
    opacity: tuple[float, float] = (0.8, 0.96)
    bleed: float = 0.018
    stain: tuple[float, float] = (0, 0.34)


_BRUSH = _Brush()
_INK = (16, 14, 13)
_MOST_CHANGE = 0.5
"""The share of its width that a stroke, or a gap between two, may lose. So no hairline vanishes, and no eye fills."""


def brushed(page: Page, em: int, noise: Noise) -> Impression:
    def by_load(pair: tuple[float, float]) -> np.ndarray:
        return pair[0] + (pair[1] - pair[0]) * load

    def blotches(pitch: float, purpose: str) -> np.ndarray:
        return mottle(noise, page.mask, pitch * em, purpose)

    rows, columns = np.indices(page.mask.shape, np.float32)
    shift = [_BRUSH.waver * em * blotches(_BRUSH.waver_pitch, axis) for axis in "xy"]
    type_depth = depth_of(cv2.remap(page.mask, columns + shift[0], rows + shift[1], cv2.INTER_LINEAR))
    load = np.clip(page.load + 0.1 * blotches(0.5, "load"), 0, 1)
    half = half_width(type_depth)
    pressure = blotches(_BRUSH.pressure_pitch, "pressure")
    growth = 0.6 * (_BRUSH.half_width * em - half) + em * by_load(_BRUSH.swell) + _BRUSH.pressure * half * pressure
    spine, gap = (cv2.dilate(side * type_depth, np.ones((em // 16 | 1,) * 2)).clip(0) for side in (1, -1))
    growth += (blurred(type_depth, _BRUSH.pooling * em) - type_depth).clip(0)
    depth = type_depth + np.clip(growth, -_MOST_CHANGE * blurred(spine, 2), _MOST_CHANGE * blurred(gap, 2))
    depth += _BRUSH.raggedness * em * blotches(0.03, "edge")
    hairs = _along_strokes(blotches(_BRUSH.hair, "hairs"), depth, em)
    # A stroke is driest where it is pressed least, and at its sides.
    bare = by_load(_BRUSH.bare) + 0.3 * pressure + 0.5 * np.clip(depth / max(half, 1), 0, 1)
    inked = np.minimum(depth, 1.5 * (bare - hairs))
    opacity = by_load(_BRUSH.opacity) + 0.035 * pressure - 0.035 * (1.2 - load) * hairs
    seepage = blurred((depth > 0).astype(np.float32), _BRUSH.bleed * em) * (1 + 0.25 * blotches(0.02, "fibres"))
    stain = np.maximum(seepage * by_load(_BRUSH.stain) * load, 0.16 * (depth > 1))
    return Impression(inked, opacity.clip(0, 1), stain.clip(0, 1), _INK)


def _along_strokes(grain: np.ndarray, depth: np.ndarray, em: int) -> np.ndarray:
    """The grain, drawn out the way that each stroke runs, with a deviation of 1."""
    ridge = depth.clip(-0.02 * em)
    dx, dy = (cv2.Sobel(ridge, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    across = np.arctan2(blurred(2 * dx * dy, 0.04 * em), blurred(dx * dx - dy * dy, 0.04 * em)) / 2
    (rows, columns), down, right = np.indices(depth.shape, np.float32), np.cos(across), -np.sin(across)
    total = np.zeros_like(grain)
    for step in np.linspace(-0.5, 0.5, 15, dtype=np.float32) * np.float32(_BRUSH.hair_length * em):
        total += cv2.remap(grain, columns + step * right, rows + step * down, cv2.INTER_LINEAR)
    return total / total.std()
