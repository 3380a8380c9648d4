"""What the oil painter needs to know of a photo, taken from `Look` and put on the canvas."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component
from brushwork.painters.look.faces import Face
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import blurred, ramp
from brushwork.painters.segment.surfaces import surface_chances
from brushwork.runtime.model import load_model
from brushwork.runtime.tiles import window_of, working_extent

CELL = 4
"""The planes have a value for every so many working pixels."""
_FACE_REACH = 0.62
"""From its centre, in sizes of the face."""
_CLOSE_UP = {True: 0.85, False: 1.15}
"""The same for its close-up, by whether it is human. Whiskers reach further."""
_SURE = {Component.SKY: (0.35, 0.75), Component.WATER: (0.7, 0.9)}
"""The chances between which each comes to count. Level strokes on a hillside are the worse mistake."""
_LEAST_SUBJECT = 0.03, 0.1
"""Shares of the picture. Round a subject smaller than the first, nothing is mere background."""


class Zones(NamedTuple):
    """Coarse float32 planes from 0 to 1."""

    subject: np.ndarray
    background: np.ndarray
    """What lies round a subject. A landscape has none."""
    skin: np.ndarray
    face: np.ndarray
    tender: np.ndarray
    """What must keep its own colour: skin, and less so the rest of a creature."""
    sky: np.ndarray
    water: np.ndarray
    gloom: np.ndarray
    """What a dark ground swallows first."""


_LAST: dict[object, tuple[Zones, list[Face]]] = {}


@dataclass(frozen=True)
class Sight:
    """Places are in working pixels from the corner of the window that is painted."""

    zones: Zones
    faces: list[Face] = field(default_factory=list)
    photo: np.ndarray | None = None
    """uint8 RGB at its full resolution."""
    frame: Bounds | None = None
    """Where that lies."""

    @classmethod
    def blind(cls, extent: Extent) -> Sight:
        """For a picture in which nothing is told apart."""
        return cls(Zones(*[np.zeros((extent.height // CELL, extent.width // CELL), np.float32)] * len(Zones._fields)))

    def within(self, window: Bounds) -> Sight:
        """For another window, whose edges are multiples of `CELL`. Past the edges of this one, zones run on."""
        corner = complex(window.left, window.top)
        zones = Zones(*(window_of(plane, window.coarser(CELL)) for plane in self.zones))
        near = [face for face in self.faces if not box_of(face).clipped(window).empty]
        frame = self.frame and self.frame.shifted(-window.left, -window.top)
        return Sight(zones, [_moved(face, 1, -corner) for face in near], self.photo, frame)


def box_of(face: Face) -> Bounds:
    """What its close-up covers."""
    x, y = int(face.centre.real), int(face.centre.imag)
    return Bounds(x, y, x + 1, y + 1).grown(round(_CLOSE_UP[face.human] * face.size))


def _moved(face: Face, zoom: float, shift: complex) -> Face:
    return face._replace(
        centre=face.centre * zoom + shift,
        size=face.size * zoom,
        eyes=[eye * zoom + shift for eye in face.eyes],
        mouth=face.mouth and face.mouth * zoom + shift,
    )


def sight_of(photo: np.ndarray, frame: Bounds, extent: Extent) -> Sight:
    """`photo` is uint8 RGB of any fineness, and fills `frame` of a window of this extent.

    What was seen of the last photo is kept, since the next painting is often of the same in another manner.
    """
    key = sha256(np.ascontiguousarray(photo)).digest(), photo.shape, frame, extent
    if (seen := _LAST.get(key)) is None:
        seen = _looked_at(photo, frame, extent)
        _LAST.clear()
        _LAST[key] = seen
    return Sight(*seen, photo, frame)


def _looked_at(photo: np.ndarray, frame: Bounds, extent: Extent) -> tuple[Zones, list[Face]]:
    look = Look(photo, working_extent(frame.extent))
    zoom, corner = frame.extent.width / look.extent.width, complex(frame.left, frame.top)
    faces = [_moved(face, zoom, corner) for face in look.faces]
    coarse = frame.extent.scaled(1 / CELL)
    window = Extent(extent.width // CELL, extent.height // CELL).bounds.shifted(-frame.left // CELL, -frame.top // CELL)

    def placed(plane: np.ndarray) -> np.ndarray:
        return window_of(
            cv2.resize(
                plane, coarse, interpolation=cv2.INTER_AREA if plane.shape[1] > coarse.width else cv2.INTER_LINEAR
            ),
            window,
        )

    subject, places = placed(look.subject), places_of(extent, CELL)
    face, human = np.zeros_like(subject), np.zeros_like(subject)
    for each in faces:
        near = ramp(np.abs(places - each.centre) / each.size, 1.3 * _FACE_REACH, _FACE_REACH)
        face, human = np.maximum(face, near), np.maximum(human, near * each.human)
    face *= ramp(blurred(subject, 1), 0, 0.4)
    skin = np.maximum(placed(look.skin), human * face)
    # Fur is a pet's skin. Clothes take nearly all of the manner.
    living = subject * placed(
        0.3 * ramp(look.chances["person"], 0.1, 0.5) + 0.5 * ramp(look.chances["animal"], 0.1, 0.5)
    )
    tender = np.maximum(np.maximum(ramp(blurred(skin, 2), 0, 0.6) * subject, 0.75 * face), living)
    sky, water = (placed(plane) * (1 - subject) for plane in _sky_and_water(look))
    staged = float(ramp(subject.mean(), *_LEAST_SUBJECT))
    outward = np.abs(places - (faces[0].centre if faces else corner + complex(*frame.extent) / 2))
    corners = ramp(outward / abs(complex(*frame.extent)), 0.12, 0.55)
    gloom = (0.7 * corners + 0.75 * staged * (1 - subject) * (1 - 0.7 * corners)) * (
        1 - np.maximum(skin, face) * subject
    )
    return Zones(subject, staged * (1 - subject), skin, face, tender, sky, water, gloom), faces


def places_of(extent: Extent, cell: int = 1) -> np.ndarray:
    """The complex middle of each cell."""
    x, y = (np.arange(cell / 2, side, cell, dtype=np.float32) for side in extent)
    return x + y[:, None] * np.complex64(1j)


def _sky_and_water(look: Look) -> list[np.ndarray]:
    if not look.outdoors:
        return [np.zeros((1, 1), np.float32)] * 2
    chances, ids = surface_chances(look.studied, load_model("segment"))
    return [
        ramp(cv2.resize(chances[..., ids == component].sum(2), None, fx=2, fy=2), *sure) * min(1, 2 * look.outdoors)
        for component, sure in _SURE.items()
    ]
