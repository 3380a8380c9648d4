"""What a kernel uses to read a subject at a point, and to roll a site's dice. Points are complex."""

import math
from typing import NamedTuple

from brushwork.runtime.compiled import Bytes, Floats

Colour = tuple[float, float, float]

KEYS, PURPOSES = 0x1000, 18
"""The dice are a table: for each key and purpose, a chance and a spread."""


class Plane(NamedTuple):
    values: Floats
    width: int
    height: int
    scale: float
    """Its cells to a pixel of the subject."""


class Picture(NamedTuple):
    """Like a `Plane`, of RGB."""

    values: Bytes
    width: int
    height: int
    scale: float


def value_at(plane: Plane, point: complex) -> float:
    return plane.values[_cell(plane, point)]


def field_at(plane: Plane, point: complex) -> complex:
    """Of a plane that holds pairs."""
    cell = 2 * _cell(plane, point)
    return complex(plane.values[cell], plane.values[cell + 1])


def colour_at(picture: Picture, point: complex) -> Colour:
    cell = 3 * _cell(picture, point)
    return float(picture.values[cell]), float(picture.values[cell + 1]), float(picture.values[cell + 2])


def chance(dice: Floats, key: int, purpose: int) -> float:
    return dice[2 * ((key & KEYS - 1) * PURPOSES + purpose)]


def spread(dice: Floats, key: int, purpose: int) -> float:
    return dice[2 * ((key & KEYS - 1) * PURPOSES + purpose) + 1]


def size_of(step: complex) -> float:
    return math.sqrt(step.real * step.real + step.imag * step.imag)


def unit(step: complex) -> complex:
    return step * (1 / (size_of(step) + 1e-12))


def turn_by(angle: float) -> complex:
    """exp(i angle), within a degree up to half a turn, at a fraction of the cost of a sine and a cosine."""
    eighth = angle / 8
    slope = eighth + eighth * eighth * eighth / 3
    quarter = complex(1 - slope * slope, 2 * slope) * (1 / (1 + slope * slope))
    return (quarter * quarter) * (quarter * quarter)


def _cell(plane: Plane | Picture, point: complex) -> int:
    """Its edges repeat."""
    row = min(max(int(point.imag * plane.scale), 0), plane.height - 1)
    return row * plane.width + min(max(int(point.real * plane.scale), 0), plane.width - 1)
