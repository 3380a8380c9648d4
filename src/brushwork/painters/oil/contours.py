"""Dark lines, drawn in overlapping lengths, along a subject's long edges."""

import cv2
import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.marks.raster import tangents
from brushwork.painters.oil.mixing import loaded, outline_colours
from brushwork.painters.oil.sites import Sites, onto_edges, sites_on
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle, smoothing, traced

LINE_PRESSURE = np.array([0.45, 0.9, 1, 0.8, 0.3])
_LENGTH = 40


def contours(subject: Subject) -> list[Strokes]:
    brush, zones = subject.brush, subject.zones
    if brush.contour < 0.02:
        return []
    sites = sites_on(subject, "contours", 9)
    sites = Sites(onto_edges(subject, sites.points, 6), sites.keys)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    # An edge must stand out from those around it, or every leaf and window would be outlined.
    firmness -= subject.at(cv2.blur(np.abs(subject.forms), (9, 9)), sites.points)
    drawn = sites.chance(0) < ((firmness - 1) / 2.2).clip(0, 1.2) * brush.contour
    sites, firmness = sites[drawn], firmness[drawn]
    steps = _LENGTH * (0.5 + 0.35 * sites.chance(3)) / 4
    spines = traced(lambda at: halved_angle(subject.at(subject.forms, at)), sites.points, steps, 2)
    found = onto_edges(subject, spines, 3)
    spines = found @ smoothing(5, np.linspace(0, 1, 5), 4)
    # Only an edge that holds from end to end is drawn.
    inward = -1j * tangents(spines)
    left, right = (subject.at(subject.medium, spines + side * 4 * inward).astype(np.float32) for side in (1, -1))
    holds = np.linalg.norm(left - right, axis=2).min(1) > 22
    holds &= np.abs(np.diff(found, 2)).max(1) < 0.65 * np.abs(np.diff(found)).mean(1)  # or it would hoop a corner
    # And it must part two things. A crease has the same on both sides, a little way off.
    sides = spines + np.array([9, -9])[:, None, None] * inward
    beyond = subject.at(subject.broad, sides).mean(2, np.float32)
    holds &= np.linalg.norm(beyond[0] - beyond[1], axis=1) > 34 + 1.5 * subject.at(subject.bustle, sites.points)
    # No line scars skin or fur, or hangs under a cloud.
    spared = np.maximum(np.maximum(zones.skin, zones.face), zones.sky)
    holds &= (subject.at(spared, sides).min(0).max(1) < 0.3) & (subject.at(zones.face, spines).max(1) < 0.5)
    sites, spines, firmness = sites[holds], spines[holds], firmness[holds]
    left, right = left[holds].mean(1), right[holds].mean(1)
    darker = np.where((left - right).sum(1, keepdims=True) < 0, left, right)
    colours = outline_colours(subject, darker, (0.3 + firmness / 6) * (0.6 + 0.4 * sites.chance(6)))
    widths = ((1.3 + 1.6 * brush.contour) * (0.7 + 0.6 * sites.chance(4)))[:, None] * LINE_PRESSURE
    return [loaded(subject, sites, spines, widths, colours, boldness=0.35, dryness=0.8, body=0.6)]
