"""Strokes that follow the forms. Each depends only on the seed, its place and the photo near it."""

from dataclasses import replace

import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.mixing import loaded, mixed
from brushwork.painters.oil.paths import Touch, paths
from brushwork.painters.oil.sites import Sites, onto_details, sites_on
from brushwork.painters.oil.subject import Subject

_FLECK = np.array([17, 13, 3], np.float32)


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
    sites = sites_on(subject, f"details {width:.1f}", touch.pitch(1.5), None if keenness is None else keenness > 0)
    sites = onto_details(subject, sites, 0.55 * width)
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
    spines, widths = paths(subject, sites, source, touch)
    calm = 1 - 0.6 * subject.brush.sky * subject.at(subject.zones.sky, sites.points)
    boldness = touch.boldness * calm * (0.4 + 1.2 * subject.at(subject.mood, sites.points) ** 1.5)
    colours = mixed(subject, subject.at(source, sites.points), sites, boldness)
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
