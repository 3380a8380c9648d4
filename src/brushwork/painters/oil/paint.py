"""Paint as it is held while a picture is drawn: 8-bit RGBA, with room above and below for shading."""

import cv2
import numpy as np

HEADROOM = 40
"""Shading runs this far each way, and is stored with this added, so adding it never carries into the next channel."""

_RANGE = (255 - 2 * HEADROOM) / 255


def stored(colours: np.ndarray) -> np.ndarray:
    """RGB from 0 to 255 as paint that has no shading and no cover yet."""
    paint = np.zeros((*colours.shape[:-1], 4), np.uint8)
    paint[..., :3] = colours.clip(0, 255) * _RANGE + 0.5
    return paint


def cover_with(canvas: np.ndarray, paint: np.ndarray) -> None:
    """Lays paint over the canvas, in place."""
    cover = cv2.cvtColor(cv2.extractChannel(paint, 3), cv2.COLOR_GRAY2RGBA)
    kept = cv2.multiply(canvas, cv2.bitwise_not(cover), scale=1 / 255)
    canvas[:] = cv2.add(kept, cv2.multiply(paint, cover, scale=1 / 255))


def dried(canvas: np.ndarray) -> np.ndarray:
    """Ordinary 8-bit RGB."""
    colours = cv2.cvtColor(canvas, cv2.COLOR_RGBA2RGB)
    return cv2.addWeighted(colours, 1 / _RANGE, colours, 0, -HEADROOM / _RANGE)
