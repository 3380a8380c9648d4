"""Plans a painting's strokes, from broad to fine. Each depends only on the seed, its place and the photo near it."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.canvas import SPINE_POINTS, Coat, Layer, Underpainting
from brushwork.painters.oil.contours import contours
from brushwork.painters.oil.facets import facets
from brushwork.painters.oil.grading import graded
from brushwork.painters.oil.hatching import hatchings
from brushwork.painters.oil.mixing import mixed
from brushwork.painters.oil.paint import stored
from brushwork.painters.oil.sites import HATCH_ANGLE, Sites, patches_of, sites_on
from brushwork.painters.oil.subject import TO_OPPONENT, TO_RGB, Subject
from brushwork.runtime.fields import halved_angle, traced
from brushwork.runtime.noise import Noise

_MEAN = np.full(3, 1 / 3, np.float32)


def plan_strokes(photo: np.ndarray, window: Bounds, brush: Brush, noise: Noise) -> Underpainting:
    """`photo` is 8-bit RGB that fills `window` of the canvas; the window's edges are multiples of 8."""
    subject = Subject(photo, window, brush, noise)
    # Hatchings and facets take the place of strokes.
    freehand = max(0, 1 - brush.hatch**2 - brush.facets**2) ** 2

    # Empty passages are laid in with a few wide strokes; elsewhere those would only be painted over.
    sweep, reach = min(brush.width * 1.9, 27), min(brush.length * 0.8, 4)
    wide = sites_on(subject, "wide", sweep * np.sqrt(reach / 2.2))
    wide = wide[subject.at(subject.bustle, wide.points) < 4 + 9 * brush.facets]
    broad = sites_on(subject, "broad", brush.width * np.sqrt(brush.length / 4))
    wanted = subject.at(subject.bustle, broad.points) / 3 + subject.at(subject.mood, broad.points) ** 2 + brush.accents
    broad = broad[broad.chance(0) < wanted.clip(0, 1) * freehand]
    width = brush.width * 0.56
    medium = sites_on(subject, "medium", width * np.sqrt(brush.length / 2.5))
    wanted = subject.at(subject.missed_forms, medium.points) * (subject.fussiness / 11) + 0.03 + 0.25 * brush.accents
    medium = medium[medium.chance(0) < wanted * (0.7 + 0.3 * freehand) - 0.25 * (1 - freehand)]
    tip = 1.4 + brush.width * 0.1
    fine = sites_on(subject, "fine", tip * 1.1)
    fine = fine[fine.chance(0) < (subject.at(subject.features, fine.points) * subject.fussiness - 2) / 9]

    layers: list[Coat] = [
        _strokes(subject, wide, subject.broad, sweep, reach, boldness=0.75),
        _strokes(subject, broad, subject.broad, brush.width, brush.length),
        *hatchings(subject, broad=True),
        _strokes(subject, medium, subject.fine, width, brush.length * 0.9),
        *hatchings(subject, broad=False),
        _strokes(subject, fine, cv2.GaussianBlur(subject.sharp, (3, 3), 0), tip, 2 + brush.length * 0.4, boldness=0.4),
        *facets(subject),
        *contours(subject),
    ]
    ground = cv2.transform(graded(cv2.transform(subject.medium.astype(np.float32), TO_OPPONENT), brush), TO_RGB)
    return Underpainting(stored(ground), layers)


def _strokes(
    subject: Subject, sites: Sites, source: np.ndarray, width: float, slenderness: float, boldness: float = 1.0
) -> Layer:
    brush, length = subject.brush, width * slenderness
    seen = subject.at(source, sites.points).astype(np.float32)
    patch = patches_of(subject, sites, brush.width)
    hatching = np.exp(2j * (HATCH_ANGLE + 0.3 * patch.spread(1))) * (4 * (brush.hatch * boldness) ** 2)
    # Foliage and rubble have edges every way. Strokes that flowed evenly through them would look like fur.
    tangle = subject.at(subject.tangle, sites.points) * (1 - brush.hatch) * (1 - 0.8 * brush.swirl)
    turn = np.exp(0.55j * (brush.scatter * boldness + tangle) * sites.spread(2))
    steps = length * (1 - 0.5 * tangle) * (0.6 + 0.4 * sites.chance(3)) / (SPINE_POINTS - 1) * sites.sign(5)
    # In a busy passage an edge must be strong to stop the brush, or every stroke would be a speck.
    tolerance = 26 + 3 * subject.at(subject.bustle, sites.points)

    def freedom(points: np.ndarray) -> np.ndarray:
        return (1.7 - np.abs(subject.at(source, points) - seen) @ _MEAN / tolerance).clip(0.35, 1)

    def heading(points: np.ndarray) -> np.ndarray:
        return halved_angle(subject.at(subject.flow, points) + hatching) * turn

    spines = traced(heading, sites.points, steps, SPINE_POINTS // 2, freedom)
    # A stroke that an edge has cut short is made with the tip of the brush.
    room = np.abs((spines[:, -1] - spines[:, 0]) / (steps * (SPINE_POINTS - 1)))
    widths = width * (0.7 + 0.3 * sites.chance(4)) * (0.45 + 0.55 * room)
    vigour = boldness * (0.25 + 1.5 * subject.at(subject.mood, sites.points) ** 1.5)
    colours = mixed(seen, sites, patch, brush, vigour)
    return Layer("stroke", length, width, spines, widths, colours, sites.keys, brush.impasto)
