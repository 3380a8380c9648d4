"""Faces, human and animal, with their eyes and mouths."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.look.parts import part_chances
from brushwork.painters.look.planes import blurred
from brushwork.runtime.model import Model

_SURE, _LIKELY = 0.5, 0.3
_CLOSE_UP, _OWN = 2.4, 1.75
"""Each face is looked at again out to the first of these times its radius, and reaches no further than the second."""
_LARGE = 0.05
"""Of the picture's area."""
_SMALLEST = 12
"""In working pixels."""
_MOST_FACES = 12


class Face(NamedTuple):
    """Places are complex, in working pixels."""

    human: bool
    centre: complex
    size: float
    """The side of a square of the same area."""
    eyes: list[complex]
    mouth: complex | None
    box: Bounds
    """The close-up, which lies inside the picture."""
    chances: dict[str, np.ndarray]
    """What the model saw in the close-up, as coarse planes."""


def find_faces(
    photo: np.ndarray, extent: Extent, chance: np.ndarray, closer: np.ndarray | None, model: Model
) -> list[Face]:
    """The largest first. `photo` may be finer than `extent`. The planes are the chance of a face in the whole of it."""
    half = extent.scaled(0.5)
    left = cv2.resize(chance, half)
    if closer is not None and (left > _SURE).mean() < _LARGE:  # small faces show only to a closer look
        left = np.maximum(left, cv2.resize(closer, half))
    left = (left > _LIKELY).view(np.uint8)
    faces: list[Face] = []
    for _ in range(_MOST_FACES):
        # The widest round patch first, so that two faces that touch are still two.
        _, radius, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(np.pad(left, 1), cv2.DIST_L2, 3)[1:-1, 1:-1])
        if 4 * radius < _SMALLEST:
            break
        near = cv2.circle(np.zeros_like(left), (x, y), round(_OWN * radius), 1, -1)
        box = Bounds(2 * x, 2 * y, 2 * x + 2, 2 * y + 2).grown(round(2 * _CLOSE_UP * radius)).clipped(extent.bounds)
        own = cv2.resize(near, extent)[box.slices]
        left &= 1 - near
        face = _close_up(cropped(photo, box, extent), box, own, model)
        if face and all(abs(face.centre - other.centre) > 0.6 * max(face.size, other.size) for other in faces):
            faces.append(face)
    return faces


def cropped(photo: np.ndarray, box: Bounds, extent: Extent) -> np.ndarray:
    """A box of the working grid, from a photo of any fineness."""
    across, down = photo.shape[1] / extent.width, photo.shape[0] / extent.height
    rows = slice(round(box.top * down), max(round(box.bottom * down), round(box.top * down) + 1))
    return photo[rows, round(box.left * across) : max(round(box.right * across), round(box.left * across) + 1)]


def _close_up(pixels: np.ndarray, box: Bounds, own: np.ndarray, model: Model) -> Face | None:
    """`own` marks this face's part of the box, which may hold others."""
    chances = part_chances(pixels, model, zoom=0.75)
    fine = Extent(*chances["face"].shape[::-1]).scaled(3)
    own = cv2.resize(own, fine)
    face, eye, mouth = (cv2.resize(chances[part], fine) * own for part in ("face", "eye", "mouth"))
    inside = face > _LIKELY
    if face.max() < _SURE:
        return None
    across, down = box.extent.width / fine.width, box.extent.height / fine.height
    places = (
        box.left
        + (np.arange(fine.width) + 0.5) * across
        + 1j * (box.top + (np.arange(fine.height) + 0.5) * down)[:, None]
    )
    size = float(np.sqrt(inside.sum() * across * down))

    def peaks(plane: np.ndarray, count: int, apart: float) -> list[complex]:
        found: list[complex] = []
        plane = blurred(plane, 2)
        while len(found) < count and plane.max() > _LIKELY:
            near = np.abs(places - places.flat[plane.argmax()]) < apart * size
            found.append(complex(np.average(places[near], weights=plane[near] ** 4)))
            plane = plane * (np.abs(places - found[-1]) > 1.5 * apart * size)
        return found

    human = cv2.resize(chances["person"] - chances["animal"], fine)[inside].mean() > 0
    mouths = peaks(mouth, 1, 0.25) if human else []
    centre = complex(places[inside].mean())
    return Face(bool(human), centre, size, peaks(eye, 2, 0.16), mouths[0] if mouths else None, box, chances)
