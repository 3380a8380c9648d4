"""Strokes that follow the forms. Each depends only on the seed, its place and the photo near it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.marks.raster import tangents
from brushwork.painters.oil.mixing import loaded, mixed
from brushwork.painters.oil.sites import HATCH_ANGLE, Sites, onto_details, patches_of, sites_on
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle, traced

_MEAN = np.full(3, 1 / 3, np.float32)
_PRESSURES = {3: (0.85, 1, 0.55), 5: (0.8, 1, 1, 0.85, 0.5)}
"""From where the brush lands to where it lifts, by the number of points."""
_FLECK = np.array([17, 13, 3], np.float32)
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


def broad_strokes(subject: Subject) -> list[Strokes]:
    """They cover the canvas. Empty passages are laid in with a few wide ones."""
    brush = subject.brush
    wide = Touch(min(brush.width * 1.9, 27), min(brush.length, 3.5), 0.7, dryness=0.7, body=0.7)
    broad = Touch(brush.width, brush.length)
    covered = (subject.bustle[::4, ::4] / 3 + subject.mood**2 + brush.accents + 0.15).clip(0, 1)
    covered *= 1 - 0.7 * brush.hatch**2
    sites, others = _spaced(subject, "wide", wide.pitch(1.3)), _spaced(subject, "broad", broad.pitch(1.7))
    needed = (1.3 - subject.at(covered, sites.points) ** 2) * (subject.at(subject.bustle, sites.points) < 4)
    sites, others = sites[sites.chance(0) < needed], others[others.chance(0) < subject.at(covered, others.points)]
    return [strokes(subject, sites, subject.broad, wide), strokes(subject, others, subject.broad, broad)]


def middling_strokes(subject: Subject) -> Strokes:
    """They draw the forms that the broad ones lost."""
    brush = subject.brush
    touch = Touch(1.2 + brush.width * 0.36, 0.6 + brush.length * 0.8, 0.85)
    sites = _spaced(subject, "medium", touch.pitch(1.6))
    wanted = subject.at(subject.missed_forms, sites.points) * (subject.fussiness / 9) * _interest(subject, sites)
    return strokes(subject, sites[sites.chance(0) < wanted + 0.3 * brush.accents], subject.fine, touch)


def detail_strokes(subject: Subject, width: float, least: float, keenness: np.ndarray | None = None) -> Strokes:
    """They pick out details stronger than `least` 8-bit levels. `keenness` is a plane that multiplies each detail."""
    touch = Touch(width, 1.8 + subject.brush.length * 0.4, 0.3, tolerance=18, dryness=0.45, body=0.8)
    sites = onto_details(subject, sites_on(subject, f"details {width:.1f}", touch.pitch(1.5)), 0.55 * width)
    keen = subject.fussiness * _interest(subject, sites) if keenness is None else subject.at(keenness, sites.points)
    detail = subject.at(subject.details, sites.points) - 0.7 * subject.at(subject.clutter, sites.points) / (
        0.5 + keen / 2
    )
    return strokes(subject, sites[(1 + 1.5 * sites.chance(0)) * least < detail * keen], subject.sharp, touch)


def scumbles(subject: Subject, draft: np.ndarray) -> Strokes:
    """Small dry touches, mixed from the paint that is there, so that from afar they change nothing."""
    brush = subject.brush
    touch = Touch(1 + 0.14 * brush.width, 1.2 + brush.length, 1.3, tolerance=12, dryness=2.0, body=0.3)
    sites = sites_on(subject, "scumbles", touch.pitch(0.7))
    wanted = (0.4 + brush.broken_colour + brush.broken_tone) * (0.3 + subject.at(subject.mood, sites.points))
    wanted = wanted.clip(0, 1) * (
        1 - subject.at(subject.zones.skin, sites.points) - subject.at(subject.details, sites.points) / 25
    )
    sites = sites[sites.chance(0) < wanted * (1 - 0.7 * brush.impasto**2)]  # thick paint is left as it fell
    marks = strokes(subject, sites, draft, touch)
    # Some are lighter and warmer, and as many darker and cooler. The driest stray furthest, since least of them stays.
    free = 1 - subject.at(subject.zones.tender, sites.points)
    stray = sites.spread(12) * marks.dryness.clip(0.2, 1.2) * free * (0.5 + brush.broken_colour + brush.broken_tone)
    return replace(marks, pigments=marks.pigments + stray[:, None, None] * _FLECK)


def strokes(subject: Subject, sites: Sites, source: np.ndarray, touch: Touch) -> Strokes:
    """One at each site, in the colour that `source`, a picture of any size, has there."""
    brush, zones, detailed = subject.brush, subject.zones, source is subject.sharp
    seen = subject.at(source, sites.points).astype(np.float32)
    width = touch.width * (1 if detailed else subject.at(subject.breadth, sites.points))
    loose = (
        touch.boldness
        * (1 - subject.at(subject.built, sites.points))
        * (1 - 0.5 * subject.at(zones.face, sites.points))
    )
    lean = HATCH_ANGLE + 0.3 * patches_of(subject, sites, brush.width).spread(1)
    hatching = np.exp(2j * lean) * (4 * (brush.hatch * loose) ** 2)
    # Foliage and rubble have edges every way. Strokes that flowed evenly through them would look like fur.
    tangle = subject.at(subject.tangle, sites.points) * (1 - brush.hatch) * (1 - 0.8 * brush.swirl)
    steady = 1 + np.abs(subject.at(subject.forms, sites.points)) / 4 + 2 * subject.at(zones.water, sites.points)
    turn = np.exp(0.7j * (brush.scatter + tangle) * loose / steady * sites.spread(2))
    points = 5 if touch.width * touch.slenderness > _CURVED * subject.zoom**0.5 else 3
    steps = (
        width * touch.slenderness * (1 - 0.4 * tangle) * (0.55 + 0.6 * sites.chance(3)) / (points - 1) * sites.sign(5)
    )
    # In a busy passage an edge must be strong to stop the brush, or every stroke would be a speck.
    tolerance = touch.tolerance + 2 * subject.at(subject.bustle, sites.points) * loose
    flow = subject.fine_flow if detailed else subject.flow

    def freedom(places: np.ndarray) -> np.ndarray:
        return (1.7 - np.abs(subject.at(source, places) - seen) @ _MEAN / tolerance).clip(0.3, 1)

    def heading(places: np.ndarray) -> np.ndarray:
        return halved_angle(subject.at(flow, places) + hatching) * turn

    spines = traced(heading, sites.points, steps, points // 2, freedom)
    width = width * (0.65 + 0.45 * sites.chance(4))
    # Beside an edge the brush is turned, and paints with its tip.
    sideways = 0.5j * width * tangents(spines).T
    left, right = (freedom(spines.T + side * sideways).mean(0) for side in (1, -1))
    spines = spines + (sideways * (left - right) / 2).T
    widths = (width * (left + right) / 2)[:, None] * _PRESSURES[points]
    calm = 1 - 0.6 * brush.sky * subject.at(zones.sky, sites.points)
    boldness = touch.boldness * calm * (0.4 + 1.2 * subject.at(subject.mood, sites.points) ** 1.5)
    colours = mixed(subject, seen, sites, boldness)
    return loaded(subject, sites, spines, widths, colours, boldness=boldness, dryness=touch.dryness, body=touch.body)


def _spaced(subject: Subject, purpose: str, pitch: float) -> Sites:
    """Fewer where strokes are broader."""
    sites = sites_on(subject, purpose, pitch)
    return sites[sites.chance(13) * subject.at(subject.breadth, sites.points) ** 2 < 1]


def _interest(subject: Subject, sites: Sites) -> np.ndarray:
    """The subject is worked up, and the background left broad. A face gets a close-up of its own."""
    zones = subject.zones
    interest = (1 + 0.5 * zones.subject - 0.55 * zones.background - 0.4 * zones.sky) * (1 - 0.9 * zones.face)
    return subject.at(interest + 0.5 * subject.built, sites.points)
