"""Which part of a photo a painting of another shape keeps."""

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import CENTRE, Extent, Focus
from brushwork.images.read import fit, on_white
from brushwork.maps.photo import photo_pixels
from brushwork.maps.scene import Scene
from brushwork.painters.look.look import Look
from brushwork.runtime.tiles import working_extent

_HEAD, _EYE = (0.95, 12.0), (0.15, 200.0)
"""A radius in sizes of the face, and how much more it counts than the rest of a subject."""
_CROWN = 0.2
"""How far the middle of a head, with its hair, is above that of the face."""
_NO_CROP = 0.01
"""A share of the photo that is not worth a search."""


def focus_on_subject(photo: Image.Image, shape: Extent) -> Focus:
    """The middle of the crop that keeps the most of the subject, faces first. With none, the photo's middle."""
    kept = _kept_shares(Extent(*photo.size), shape)
    if min(kept) > 1 - _NO_CROP:
        return CENTRE
    extent = working_extent(Extent(*photo.size))
    look = Look(np.asarray(on_white(fit(photo, extent))), extent)
    weights = look.subject.copy()
    for face in look.faces:
        head = face.centre - 1j * _CROWN * face.size
        # Of a head that is larger than the crop, the eyes matter most.
        for place, (radius, weight) in [(head, _HEAD), *((eye, _EYE) for eye in face.eyes)]:
            cv2.circle(weights, (round(place.real), round(place.imag)), round(radius * face.size), weight, -1)
    if not weights.any():
        return CENTRE
    axis = int(kept[1] < kept[0])
    along = weights.sum(axis)
    span = max(1, round(kept[axis] * len(along)))
    # Of the crops that keep as much, the one that has it nearest its middle.
    held = np.correlate(along, 1 - 0.1 * np.linspace(-1, 1, span) ** 2)
    middle = round(float(held.argmax() + span / 2) / len(along), 4)
    return (0.5, middle) if axis else (middle, 0.5)


def focus_in_scene(scene: Scene, shape: Extent) -> Focus:
    """The same for the photo that a scene holds. A drawing keeps its middle."""
    if scene.photo is None or min(_kept_shares(scene.extent, shape)) > 1 - _NO_CROP:
        return CENTRE
    return focus_on_subject(Image.fromarray(photo_pixels(scene.photo, scene.extent)), shape)


def cropped(picture: Image.Image, shape: Extent, focus: Focus) -> Image.Image:
    """The largest part with the proportions of `shape` whose middle is as near to `focus` as it can be."""
    left, top, right, bottom = Extent(*picture.size).fill_box(shape)
    width, height = max(1, round(right - left)), max(1, round(bottom - top))
    x, y = map(round, Extent(*picture.size).fill_box(Extent(width, height), focus)[:2])
    return picture if (width, height) == picture.size else picture.crop((x, y, x + width, y + height))


def _kept_shares(extent: Extent, shape: Extent) -> tuple[float, float]:
    left, top, right, bottom = extent.fill_box(shape)
    return (right - left) / extent.width, (bottom - top) / extent.height
