"""The copy of a photo that a scene carries: a JPEG of pixels alone, which lies centred on the scene at its height."""

import io
import math

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white, read_picture

FINENESS = 2
"""The copy has up to this many pixels to a pixel of the scene, for the sake of small faces."""
_LONGEST_JPEG = 65500
_ROUNDING = 1
"""A crop of so many pixels of the scene comes from rounding a size, and is not worth encoding again."""


def photo_copy(photo: Image.Image, extent: Extent, shape: Extent) -> bytes:
    """The part of an RGB or RGBA photo that has the proportions of `shape`, for a scene of `extent`."""
    _, top, _, bottom = Extent(*photo.size).fill_box(shape)
    fineness = min(max((bottom - top) / extent.height, 1), FINENESS, _LONGEST_JPEG / max(extent))
    return _encoded(np.asarray(on_white(fit(photo, extent.scaled(fineness), shape))))


def photo_pixels(copy: bytes, extent: Extent) -> np.ndarray:
    """uint8 RGB with the proportions of `extent`. Where the scene is wider than the photo, its edges are continued."""
    photo = on_white(read_picture(copy))
    shown = Extent(max(1, min(photo.width, round(photo.height * extent.width / extent.height))), photo.height)
    pixels = np.asarray(fit(photo, shown.scaled(min(1, FINENESS * extent.height / photo.height)), shown))
    spare = max(0, round((len(pixels) * extent.width / extent.height - pixels.shape[1]) / 2))
    return cv2.copyMakeBorder(pixels, 0, 0, spare, spare, cv2.BORDER_REPLICATE)


def photo_cropped(copy: bytes, extent: Extent, box: tuple[float, float, float, float]) -> bytes:
    """The part that lies under a box of a scene of `extent`."""
    if np.allclose(box, extent.bounds, rtol=0, atol=_ROUNDING):
        return copy
    pixels = photo_pixels(copy, extent)
    left, top, right, bottom = np.multiply(box, len(pixels) / extent.height)
    left = min(left, pixels.shape[1] - 1)
    return _encoded(pixels[int(top) : math.ceil(bottom), int(left) : math.ceil(right)])


def _encoded(pixels: np.ndarray) -> bytes:
    content = io.BytesIO()
    Image.fromarray(pixels).save(content, "JPEG", quality=92)
    return content.getvalue()
