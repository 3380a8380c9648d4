"""Cubism: the subject's own shapes, given straight sides, cut by a few long lines, and shaded as planes."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.look.faces import Face
from brushwork.painters.look.planes import blurred, ramp
from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.cuts import cut_up
from brushwork.painters.oil.sides import edgings, ruled_lines
from brushwork.painters.oil.sight import CELL, places_of
from brushwork.painters.oil.sites import Sites
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.session import together

_OCHRE = np.array([22, 5, -18], np.float32)
_TONES = (38, 68, 102, 138, 174, 208)
"""A shape is bounded where the lightness passes one of these."""
_FACE_SLACK = 0.024
"""In sizes of the face."""
_DEPTH = 36
"""The working pixels over which the shadow along one side of a plane fades."""
_FACE_LIGHT = np.array([17, 16, 8], np.float32)
_RELIEF = 0.25
"""How much further each plane is set off from those around it."""


class _Cutting(NamedTuple):
    slip: float
    """How far a large plane is moved, in working pixels."""
    slack: float
    """How far a straight side may stray from a shape's outline."""
    shade: float
    """Along one side of a plane, in 8-bit levels."""
    fineness: float
    texture: float
    """The share of foliage, rock and the like that shows within a plane."""
    reticence: float
    """The more, the fewer sides are drawn."""


_SITTER, _SCENERY = _Cutting(3.5, 3.8, 38, 0.3, 0, 0.4), _Cutting(2.8, 2.2, 42, 0.07, 0.75, 1.0)
"""A sitter is known by the face, however the rest is cut. A landscape that is cut as boldly could be any other."""


def faceted(subject: Subject, faces: list[Face]) -> tuple[Subject, list[Strokes]]:
    """The subject rebuilt, and the marks that go along the sides of its planes."""
    zones, extent = subject.zones, subject.extent
    cutting = _Cutting(*np.add(_SCENERY, zones.face.max() * np.subtract(_SITTER, _SCENERY)).tolist())
    planes, traced = together(
        lambda: cut_up(subject, cutting.fineness * subject.fussiness), lambda: _shapes(subject.sharp, cutting.slack)
    )
    shapes, sides = traced
    large = np.zeros(extent[::-1], np.int32)
    for index, outline in enumerate(planes.outlines):
        cv2.fillConvexPoly(large, np.array(outline).view(float).reshape(-1, 2).round().astype(np.int32), index)
    face = cv2.resize(zones.face, extent)
    if faces:
        shapes = np.where(face > 0.5, _shapes(subject.sharp, _FACE_SLACK * faces[0].size)[0] + 64, shapes)
    flat = _averaged(subject.sharp, _pieces(large * 128 + shapes))
    busy = ramp(subject.bustle[::2, ::2], 0.5, 5) * (1 - zones.subject)
    flat += _small_things(subject.sharp - flat, 1 - face, cv2.resize(cutting.texture * busy, extent))
    flat += (flat - cv2.blur(flat, (41, 41))) * _thrice(_RELIEF * (1 - face))

    # Each large plane is seen from a slightly different place, so outlines break where they cross its edge.
    sites = Sites(np.array([sum(outline) / len(outline) for outline in planes.outlines]), planes.keys)
    slips = (cutting.slip * (sites.spread(1) + 1j * sites.spread(2))).astype(np.complex64).take(large)
    slips *= cv2.resize(ramp(blurred(zones.face, 4), 0.3, 0), extent)
    pixels = places_of(extent)
    slipped = (pixels + slips - np.complex64(0.5 + 0.5j))[..., None].view(np.float32)
    flat = cv2.remap(flat, slipped, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    starts, inward = np.array(
        [_shaded_side(*each) for each in zip(planes.outlines, planes.keys.tolist(), strict=True)], np.complex64
    ).T
    depth = ((pixels - starts.take(large)) * inward.conj().take(large)).real
    force = (np.where(sites.chance(12) < 0.6, -1, 0.8) * (0.5 + 0.5 * sites.chance(13))).astype(np.float32)
    green = cv2.extractChannel(flat, 1)
    room = cv2.resize((1 - 0.45 * busy) * (1 - 0.5 * zones.tender), extent) * ramp(green, -30, 110)
    shade = (np.exp(-depth.clip(0) / _DEPTH) - 0.4) * force.take(large) * (2 * cutting.shade) * room
    warmth = (0.45 * sites.spread(11)).astype(np.float32).take(large) * room
    sides_lit = sum((_face_planes(each, pixels) for each in faces), np.zeros_like(face)) * face
    changes = cv2.merge([shade, warmth, sides_lit * ramp(green, -20, 130)])
    rebuilt = cv2.add(flat, cv2.transform(changes, np.column_stack([np.ones(3), _OCHRE, _FACE_LIGHT])), dtype=cv2.CV_8U)

    # Eyes and mouths stay whole, and the tip of a nose nearly so, or it would be nobody.
    amount, places = np.full(zones.face.shape, min(1, 1.15 * subject.brush.facets), np.float32), places_of(extent, CELL)
    for each in faces:
        for point in [*each.eyes, *([each.mouth] if each.mouth else [])]:
            amount *= ramp(np.abs(places - point) / each.size, 0.09, 0.16)
        if each.mouth and len(each.eyes) == 2:
            nose = 0.62 * each.mouth + 0.19 * sum(each.eyes)
            amount *= 0.35 + 0.65 * ramp(np.abs(places - nose) / each.size, 0.08, 0.16)
    amount = cv2.resize(amount * (1 - 0.1 * zones.face), extent)
    picture = cv2.blendLinear(rebuilt, subject.sharp, amount, 1 - amount)
    result = Subject(picture, subject.window, zones, subject.brush, subject.noise)
    result.ruled = (1.5 * subject.brush.facets * np.where(sites.chance(3) < 0.5, 1, -1) * inward**2).take(
        large[2::CELL, 2::CELL]
    )
    sides = np.concatenate([planes.cuts, sides])
    return result, [edgings(result, sides), ruled_lines(result, sides, cutting.reticence)]


def _small_things(left_out: np.ndarray, wanted: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Of what the planes left out, whatever stands alone: a boat or a post. Foliage keeps the share `least`."""
    strength = blurred(np.abs(cv2.cvtColor(left_out, cv2.COLOR_RGB2GRAY)), 0.8)
    alone = ramp(strength / (2 + cv2.blur(strength, (31, 31))), 1.1, 1.9)
    return left_out * _thrice(wanted * np.maximum(alone, least))


def _thrice(plane: np.ndarray) -> np.ndarray:
    """For multiplying RGB. NumPy broadcasts over three channels several times more slowly."""
    return cv2.cvtColor(plane, cv2.COLOR_GRAY2RGB)


def _face_planes(face: Face, places: np.ndarray) -> np.ndarray:
    """About zero: a lit half and a shaded one, which meet down the nose, and a wedge on each cheek."""
    bridge = sum(face.eyes) / 2 if len(face.eyes) == 2 else face.centre - 0.15j * face.size
    down = (face.mouth or bridge + 1j) - bridge + 1e-3j
    seen = (places - np.complex64(bridge)) * np.complex64(1j * abs(down) / down / face.size)
    out, side = np.abs(seen.real), np.sign(seen.real)
    return side * (0.7 - 1.1 * (seen.imag > 0.75 - 1.5 * out) + 0.5 * (seen.imag < -0.12 - 0.5 * out)).astype(
        np.float32
    )


def _shapes(picture: np.ndarray, slack: float) -> tuple[np.ndarray, np.ndarray]:
    """A number for each pixel that changes only across straight sides, and those sides (sides, 2)."""
    light = blurred(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), 0.42 * slack + 0.3)
    warmth = blurred(picture[..., 0].astype(np.float32) - picture[..., 2], 0.8 * slack + 0.3)
    shapes, sides = np.zeros(light.shape, np.uint8), [np.empty((0, 2), complex)]
    for weight, inside in [*((1, light > tone) for tone in _TONES), (8, warmth > -14), (8, warmth > 34)]:
        outlines = cv2.findContours(inside.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        polygons = [cv2.approxPolyDP(each, slack, True) for each in outlines if cv2.contourArea(each) > 2.5 * slack**2]
        shapes += cv2.fillPoly(np.zeros_like(shapes), polygons, weight)
        if polygons:
            corners, ends = np.concatenate(polygons)[:, 0] @ (1, 1j), np.cumsum([len(each) for each in polygons])
            before = np.arange(len(corners)) - 1
            before[np.r_[0, ends[:-1]]] = ends - 1
            sides.append(np.stack([corners, corners[before]], 1))
    return shapes, np.concatenate(sides)


def _pieces(labels: np.ndarray) -> np.ndarray:
    """Numbers each connected area of one label."""
    joined = np.ones((2 * labels.shape[0], 2 * labels.shape[1]), np.uint8)
    joined[1::2, 1::2] = 0
    joined[1:-1:2, ::2], joined[::2, 1:-1:2] = labels[1:] == labels[:-1], labels[:, 1:] == labels[:, :-1]
    return cv2.connectedComponents(joined, connectivity=4)[1][::2, ::2]


def _averaged(picture: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    flat, counts = pieces.ravel(), np.bincount(pieces.ravel()).clip(1)
    means = np.stack([np.bincount(flat, plane.ravel()) / counts for plane in cv2.split(picture)], 1)
    return means.astype(np.float32).take(pieces, 0)


def _shaded_side(outline: list[complex], key: int) -> tuple[complex, complex]:
    """One of the two longest sides: a point on it, and the unit step into the plane."""
    sides = sorted(zip(outline, outline[1:] + outline[:1], strict=True), key=lambda side: -abs(side[1] - side[0]))
    start, end = sides[key >> 13 & 1]
    inward = 1j * (end - start + 1e-6) / abs(end - start + 1e-6)
    return start, inward * np.copysign(1, max((((point - start) / inward).real for point in outline), key=abs))
