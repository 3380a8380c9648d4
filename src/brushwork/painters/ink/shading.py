"""The light and shade that a painter would keep from a photo."""

import cv2
import numpy as np

from brushwork.maps.components import Component as C


def shade_of(pixels: np.ndarray, labels: np.ndarray, painted: np.ndarray) -> np.ndarray:
    """A scene's `shade`, from RGB pixels of any size, the labels found in them, and the labels to be painted.

    Land and water are each measured against themselves, so exposure counts for nothing. The sky stays paper.
    """
    coarse = cv2.resize(labels, pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    sky, water = coarse == C.SKY, coarse == C.WATER
    tone = cv2.medianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), 3)
    tone = np.sqrt(tone * np.float32(1 / 255))
    land = ~sky & ~water
    shade = np.zeros_like(tone)
    if land.any():
        # Stone is drawn crease by crease. Leaves and grass have too many, and give only their broad tones.
        stony = np.isin(coarse, (C.CLOSE_MOUNTAIN, C.FAR_MOUNTAIN, C.ROCK))
        tones = np.where(stony, tone, cv2.blur(_mean_around(tone, land, 7, 3), (5, 3)))
        core = _core(land)
        relief = _darker_than_around(tones, core, 41, 41)
        low, middle, high = np.percentile(tone[land][::7], (5, 50, 95))
        # Haze hides the forms of a distant range. Measured against their own contrast, they come back.
        contrast = _mean_around(np.abs(relief), land, 61, 61)
        shade += land * (0.45 * relief / (contrast + 0.016) + 0.4 * (middle - tones) / max(high - low, 0.3))
        # Carried a little past the skyline, where a step would be taken for a crease and inked twice.
        shade = np.where(core, shade, _mean_around(shade, core, 9, 9))
    if water.any():
        core = _core(water)
        reflections = cv2.blur(_darker_than_around(tone, core, 151, 9), (7, 3))
        shade = np.where(core, (7 * reflections - 0.25).clip(0), shade)
    # The view falls away behind a near tree, so that the tree stands clear.
    hiding = cv2.resize((painted == C.CLOSE_TREE) * np.float32(1), tone.shape[::-1], interpolation=cv2.INTER_AREA)
    shade *= (1 - 1.6 * cv2.blur(hiding, (31, 21))).clip(0)
    levels = cv2.resize((127 * shade).clip(-127, 127), labels.shape[::-1])
    return levels.astype(np.int8).view(np.uint8)


def _mean_around(plane: np.ndarray, region: np.ndarray, across: int, down: int) -> np.ndarray:
    weights = region.astype(np.float32)
    return cv2.blur(plane * weights, (across, down)) / (cv2.blur(weights, (across, down)) + 1e-4)


def _darker_than_around(tone: np.ndarray, region: np.ndarray, across: int, down: int) -> np.ndarray:
    return (_mean_around(tone, region, across, down) - tone) * region


def _core(region: np.ndarray) -> np.ndarray:
    """The rim of a region holds some of its neighbour, which would be drawn as a halo."""
    return cv2.erode(region.view(np.uint8), None).view(bool)
