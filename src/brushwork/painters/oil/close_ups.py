"""Faces, and the fine detail of a print, planned on a finer grid from the photo's own pixels."""

from dataclasses import replace

import cv2
import numpy as np

from brushwork.painters.look.contours import trace_contours
from brushwork.painters.look.faces import Face
from brushwork.painters.look.planes import ramp
from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.contours import LINE_PRESSURE
from brushwork.painters.oil.mixing import loaded
from brushwork.painters.oil.paths import Touch
from brushwork.painters.oil.sight import CELL, box_of, places_of
from brushwork.painters.oil.sites import Sites, sites_on
from brushwork.painters.oil.sketch import Sketch
from brushwork.painters.oil.strokes import detail_strokes, strokes
from brushwork.painters.oil.subject import Subject

_FACE_PIXELS = 215
"""The size of a face in its close-up, near enough. Brushes are sized to that, so a face in a crowd gets them all."""
_EYE, _MOUTH = 0.115, 0.2
"""Radii, in sizes of the face."""
_KEENNESS = 0.5
_THICKEST = 0.3
"""Of the paint on a face. Higher ridges would read as wrinkles."""
_FAINTEST = 0.4
"""Marks narrower than this many pixels of the output are left out."""
PRINT_ZOOM = 2


def face_strokes(sketch: Sketch, face: Face) -> list[Strokes]:
    # In steps, so that a face that is measured a little differently in each frame of a film keeps its strokes.
    zoom = 2 ** (round(2 * np.log2(_FACE_PIXELS / face.size)) / 2)
    subject, corner = sketch.close_up(box_of(face).clipped(sketch.window.extent.bounds), zoom)
    places, zones = places_of(subject.extent, CELL) / zoom + corner, subject.zones

    def near(points: list[complex], radius: float) -> np.ndarray:
        distances = [np.abs(places - point) / (radius * face.size) for point in points]
        return ramp(np.min([np.full(places.shape, 9, np.float32), *distances], 0), 1.3, 0.8)

    within = np.maximum(near([face.centre], 0.68) * ramp(zones.subject, 0, 0.3), near([face.centre], 0.45))
    eyes, mouth = near(face.eyes, _EYE), near([face.mouth] if face.mouth else [], _MOUTH)
    if len(face.eyes) < 2:  # the other may be behind glasses or hair
        eyes = np.maximum(eyes, 0.45 * near([face.centre], 0.4))
    features = np.maximum(eyes, 0.7 * mouth)

    subject = _with_keen_eyes(subject, eyes)

    def coat(source: np.ndarray, touch: Touch, wanted: np.ndarray) -> Strokes:
        sites = sites_on(subject, f"face {touch.width:.1f}", touch.pitch(2.2), wanted > 0)
        return strokes(subject, sites[sites.chance(0) < subject.at(wanted, sites.points)], source, touch)

    brush = subject.brush
    width, slenderness = 5.5 + 0.6 * brush.width, min(brush.length, 4)
    missed = cv2.resize(subject.missed_forms, within.shape[::-1], interpolation=cv2.INTER_AREA)
    # The frame of a pair of glasses, a brow or the line of a jaw must be whole.
    drawn = ramp(cv2.resize(subject.details, within.shape[::-1], interpolation=cv2.INTER_AREA), 5, 11)
    coats = [
        coat(subject.broad, Touch(width, slenderness, 1.0, tolerance=15, dryness=0.6), within),
        coat(
            subject.fine,
            Touch(0.45 * width, slenderness, 0.8, 13, 0.7),
            within * (missed / 5 - 0.1 + 0.6 * features + 0.3 * brush.accents + brush.facets * missed / 2),
        ),
        coat(subject.sharp, Touch(3.0, 2.6, 0.15, 16, 0.2, 0.6), within * drawn),
        detail_strokes(
            subject, 2.6, 4.5, within * (0.5 + 1.2 * features + 0.4 * (not face.human) + 2.2 * brush.facets)
        ),
        *([] if face.human else [_whiskers(subject, near([face.centre], 0.95) * (1 - eyes))]),
        coat(subject.sharp, Touch(2.0, 2.2, 0.1, 12, 0.1, 0.4), np.maximum(eyes**3, 0.3 * mouth)),
        detail_strokes(subject, 1.25, 7, 1.8 * eyes**2 + 0.5 * mouth),
    ]
    if face.human:
        coats = [replace(each, bodies=each.bodies / np.hypot(1, each.bodies / _THICKEST)) for each in coats]
    return [_on_canvas(each, zoom, corner) for each in coats]


def print_strokes(sketch: Sketch) -> Strokes:
    """Twigs, rigging and lettering, which are too fine for the working grid."""
    subject, corner = sketch.close_up(sketch.window.extent.bounds, PRINT_ZOOM)
    return _on_canvas(detail_strokes(subject, 2.4, 6), PRINT_ZOOM, corner)


def _with_keen_eyes(subject: Subject, eyes: np.ndarray) -> Subject:
    """Even the finest brush blunts a catchlight and a lash, so they are overstated by as much."""
    accents = cv2.addWeighted(subject.sharp, 1 + _KEENNESS, cv2.GaussianBlur(subject.sharp, (13, 13), 3), -_KEENNESS, 0)
    eyes = cv2.resize(eyes, subject.extent)
    picture = cv2.blendLinear(accents, subject.sharp, eyes, 1 - eyes)
    return Subject(picture, subject.window, subject.zones, subject.brush, subject.noise, subject.zoom)


def _whiskers(subject: Subject, within: np.ndarray) -> Strokes:
    """Long thin lines, light or dark, each in one stroke."""
    light = cv2.cvtColor(subject.sharp, cv2.COLOR_RGB2GRAY) * np.float32(1 / 255)
    found = [trace_contours(plane) for plane in (light, 1 - light)]
    paths = np.concatenate([each.paths[each.lengths > 16] for each in found])[:, ::4]
    colours = subject.at(subject.sharp, paths).mean(1, np.float32)
    chords = paths[:, -1:] - paths[:, :1]
    beside = [
        subject.at(subject.sharp, paths + side * chords / (np.abs(chords) + 1)).mean((1, 2)) for side in (3j, -3j)
    ]
    steps = colours.mean(1) - beside
    # An edge is lighter than one of its sides, and a whisker than both.
    kept = (steps.prod(0) > 30) & (subject.at(within, paths[:, 2]) > 0.3)
    paths, colours = paths[kept], colours[kept] + 0.5 * steps.mean(0)[kept, None]
    middles = paths[:, 2] + complex(*subject.window[:2])
    sites = Sites(paths[:, 2], subject.noise.bits(middles.real.astype(int) // 8, middles.imag.astype(int) // 8))
    widths = np.tile(1.5 * LINE_PRESSURE, (len(paths), 1))
    return loaded(subject, sites, paths, widths, colours, boldness=0.1, dryness=0.2)


def _on_canvas(marks: Strokes, zoom: float, corner: complex) -> Strokes:
    widths = marks.widths / zoom
    shows_from = _FAINTEST / widths.max(initial=1e-3)
    bodies = marks.bodies * np.minimum(widths.max(1, initial=0) / 3, 1)  # a small brush holds little paint
    return replace(marks, spines=marks.spines / zoom + corner, widths=widths, bodies=bodies, shows_from=shows_from)
