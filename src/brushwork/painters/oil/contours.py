"""Dark lines, drawn in overlapping lengths, along a subject's long edges."""

import cv2
import numpy as np

from brushwork.painters.oil.canvas import SPINE_POINTS, STRAIGHT, Layer
from brushwork.painters.oil.mixing import outline_colours
from brushwork.painters.oil.sites import Sites, onto_edges, sites_on
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle, traced

_LENGTH = 44


def contours(subject: Subject) -> list[Layer]:
    brush = subject.brush
    if brush.contour < 0.02:
        return []
    sites = sites_on(subject, "contours", 9)
    sites = Sites(onto_edges(subject, sites.points, 6), sites.keys)
    firmness = np.abs(subject.at(subject.forms, sites.points))
    # An edge must stand out from those around it, or every leaf and window would be outlined.
    firmness -= subject.at(cv2.blur(np.abs(subject.forms), (9, 9)), sites.points)
    drawn = sites.chance(0) < ((firmness - 1.2) / 2.4).clip(0, 1.2) * brush.contour * (1 - 0.8 * brush.facets)
    sites, firmness = sites[drawn], firmness[drawn]
    steps = _LENGTH * (0.5 + 0.35 * sites.chance(3)) / (SPINE_POINTS - 1)
    spines = traced(lambda at: halved_angle(subject.at(subject.forms, at)), sites.points, steps, SPINE_POINTS // 2)
    spines = onto_edges(subject, spines, 3)
    # Only an edge that holds from end to end is drawn: a line that ran on past an eye would scar the face.
    inward = -1j * np.exp(1j * np.angle(np.gradient(spines, axis=1)))
    left, right = (subject.at(subject.medium, spines + side * 5 * inward).astype(np.float32) for side in (1, -1))
    holds = np.linalg.norm(left - right, axis=2).min(1) > 26
    # And it must part two things. A crease has the same on both sides, a little way off.
    beyond = subject.at(subject.broad, spines + np.array([11, -11])[:, None, None] * inward).mean(2, np.float32)
    # Where both sides are warm it is most often a shadow on skin or fur, so it must part them more.
    warmth = (beyond[..., 0] - beyond[..., 2]).min(0).clip(0, 50)
    needed = 40 + 1.5 * subject.at(subject.bustle, sites.points) + 1.6 * warmth
    holds &= np.linalg.norm(beyond[0] - beyond[1], axis=1) > needed
    sites, spines, firmness = sites[holds], spines[holds], firmness[holds]
    left, right = left[holds].mean(1), right[holds].mean(1)
    darker = np.where((left - right).sum(1, keepdims=True) < 0, left, right)
    colours = outline_colours(darker, brush, (0.3 + firmness / 6) * (0.6 + 0.4 * sites.chance(6)))
    ruled = spines.mean(1, keepdims=True) + (spines[:, -1:] - spines[:, :1]) * STRAIGHT
    # A painter restates an edge, and never twice in the same place.
    spines += (ruled - spines) * min(1, brush.facets + 0.5 * brush.hatch) + 0.9j * sites.spread(8)[:, None]
    width = 2.6 + 3.6 * brush.contour * (1 - 0.6 * brush.facets)
    widths = width * (0.5 + 0.5 * sites.chance(4))
    return [Layer("line", _LENGTH, width, spines, widths, colours, sites.keys, 0.25)]
