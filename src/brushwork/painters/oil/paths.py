"""The way that each stroke takes: along the forms, until the colour changes."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.marks.touches import clamped
from brushwork.painters.oil.probes import (
    Colour,
    Picture,
    Plane,
    chance,
    colour_at,
    field_at,
    size_of,
    spread,
    turn_by,
    unit,
    value_at,
)
from brushwork.painters.oil.sites import DICE, HATCH_ANGLE, Sites, patches_of
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.compiled import Doubles, Floats, Keys, Points, kernel

_PRESSURES = {3: (0.85, 1, 0.55), 5: (0.8, 1, 1, 0.85, 0.5)}
"""From where the brush lands to where it lifts, by the number of points."""
_CURVED = 15
"""A stroke longer than this, in pixels, needs five points."""


class Touch(NamedTuple):
    """One brush, and how it is handled."""

    width: float
    slenderness: float
    """Length, in widths."""
    boldness: float = 1.0
    """How freely it strays from the subject, in direction and in colour."""
    tolerance: float = 24.0
    """The change of colour, in 8-bit levels, at which it stops."""
    dryness: float = 1.0
    body: float = 1.0

    def pitch(self, coats: float) -> float:
        """The spacing at which such strokes cover the canvas this many times."""
        return self.width * float(np.sqrt(0.62 * (self.slenderness + 0.5) / coats))


def paths(subject: Subject, sites: Sites, source: np.ndarray, touch: Touch) -> tuple[np.ndarray, np.ndarray]:
    """The spines and widths of strokes that keep to the colour of `source`, a picture of any size."""
    brush, detailed, count = subject.brush, source is subject.sharp, len(sites.keys)
    points = 5 if touch.width * touch.slenderness > _CURVED * subject.zoom**0.5 else 3
    planes = (
        subject.fine_flow if detailed else subject.flow,
        np.ones((1, 1), np.float32) if detailed else subject.breadth,
        subject.forms, subject.built, subject.tangle, subject.bustle, subject.zones.face, subject.zones.water,
    )  # fmt: skip
    spines, widths = np.empty((count, points), complex), np.empty(count)
    ground = _Ground(subject.picture(source), *map(subject.plane, planes))
    starts = sites.points, sites.keys, patches_of(subject, sites, brush.width).keys
    _paths(ground, touch, (brush.hatch, brush.swirl, brush.scatter), starts, DICE, (count, points), spines, widths)
    return spines, widths[:, None] * _PRESSURES[points]


class _Ground(NamedTuple):
    source: Picture
    flow: Plane
    breadth: Plane
    forms: Plane
    built: Plane
    tangle: Plane
    bustle: Plane
    face: Plane
    water: Plane


@kernel
def _paths(
    ground: _Ground,
    touch: Touch,
    hand: tuple[float, float, float],
    starts: tuple[Points, Keys, Keys],
    dice: Floats,
    shape: tuple[int, int],
    spines: Points,
    widths: Doubles,
) -> None:
    (hatch, swirl, scatter), (sites, keys, patches), (count, points) = hand, starts, shape
    for mark in range(count):
        site, key, first = sites[mark], keys[mark], mark * points
        seen, width = colour_at(ground.source, site), touch.width * value_at(ground.breadth, site)
        loose = touch.boldness * (1 - value_at(ground.built, site)) * (1 - 0.5 * value_at(ground.face, site))
        lean = HATCH_ANGLE + 0.3 * spread(dice, patches[mark], 1)
        hatching = turn_by(2 * lean) * (4 * (hatch * loose) ** 2)
        # Foliage and rubble have edges every way. Strokes that flowed evenly through them would look like fur.
        tangle = value_at(ground.tangle, site) * (1 - hatch) * (1 - 0.8 * swirl)
        steady = 1 + size_of(field_at(ground.forms, site)) / 4 + 2 * value_at(ground.water, site)
        turn = turn_by(0.7 * (scatter + tangle) * loose / steady * spread(dice, key, 2))
        pace = width * touch.slenderness * (1 - 0.4 * tangle) * (0.55 + 0.6 * chance(dice, key, 3)) / (points - 1)
        # In a busy passage an edge must be strong to stop the brush, or every stroke would be a speck.
        strictness = 1 / (touch.tolerance + 2 * value_at(ground.bustle, site) * loose)

        onward = _heading(ground.flow, site, hatching) * turn * (1 if chance(dice, key, 5) < 0.5 else -1)
        middle = first + points // 2
        spines[middle] = site
        for way in range(-1, 2, 2):
            place, direction, step = site, onward * way, pace
            for point in range(1, points // 2 + 1):
                ahead = _heading(ground.flow, place + direction * (step / 2), hatching) * turn
                direction = unit(direction * 0.3 + (-ahead if (ahead * direction.conjugate()).real < 0 else ahead))
                step *= _freedom(ground.source, place + direction * step, seen, strictness)
                place += direction * step
                spines[middle + way * point] = place

        width *= 0.65 + 0.45 * chance(dice, key, 4)
        widths[mark] = width * _turn_aside(spines, first, first + points - 1, width, ground.source, seen, strictness)


def _turn_aside(
    spines: Points, first: int, last: int, width: float, source: Picture, seen: Colour, strictness: float
) -> float:
    """Beside an edge the brush is turned, and paints with its tip. Returns the share of its width that is left."""
    left = right = 0.0
    for point in range(first, last + 1):
        aside = 0.5j * width * unit(spines[min(point + 1, last)] - spines[max(point - 1, first)])
        left += _freedom(source, spines[point] + aside, seen, strictness)
        right += _freedom(source, spines[point] - aside, seen, strictness)
    share, before = 0.5 / (last + 1 - first), spines[first]
    for point in range(first, last + 1):
        aside = 0.5j * width * unit(spines[min(point + 1, last)] - before)
        before = spines[point]
        spines[point] += aside * ((left - right) * share)
    return (left + right) * share


def _heading(flow: Plane, place: complex, hatching: complex) -> complex:
    doubled = field_at(flow, place) + hatching
    return unit(size_of(doubled) + doubled + 1e-6j)


def _freedom(source: Picture, place: complex, seen: Colour, strictness: float) -> float:
    """The share of a step that the brush takes toward a place."""
    there = colour_at(source, place)
    change = (abs(there[0] - seen[0]) + abs(there[1] - seen[1]) + abs(there[2] - seen[2])) / 3
    return clamped(1.7 - change * strictness, 0.3, 1.0)
