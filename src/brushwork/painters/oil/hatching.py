"""Planes of colour made of parallel strokes."""

import numpy as np

from brushwork.painters.oil.canvas import STRAIGHT, Layer
from brushwork.painters.oil.mixing import mixed
from brushwork.painters.oil.sites import HATCH_ANGLE, patches_of, sites_on
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle

_AROUND = np.array([0, 0.36 + 0.36j, 0.36 - 0.36j, -0.36 + 0.36j, -0.36 - 0.36j])


def hatchings(subject: Subject, broad: bool) -> list[Layer]:
    """Each mark is a handful of parallel strokes in one colour, laid where the subject has room for it."""
    brush = subject.brush
    if brush.hatch < 0.05:
        return []
    size = brush.width * (4.6 if broad else 2.5)
    sites = sites_on(subject, f"hatchings {broad}", size * (0.48 if broad else 0.6))
    if broad:
        needed = 0.1 + 1.2 * subject.at(subject.mood, sites.points)
    else:
        needed = (subject.at(subject.bustle, sites.points) / 3.5 - 0.2).clip(0, 1)
    sites = sites[sites.chance(0) < needed * 1.4 * brush.hatch**2]
    seen = subject.at(subject.broad if broad else subject.medium, sites.points[:, None] + size * _AROUND)
    bustle = subject.at(subject.bustle, sites.points)
    fits = np.ptp(seen, axis=1).max(1, initial=0) < 30 + 5 * bustle.clip(0, 8)
    sites, seen, patch = sites[fits], seen[fits].mean(1), patches_of(subject, sites[fits], 0.45 * size)
    lean = HATCH_ANGLE + 1.1 * (subject.at(subject.mood, sites.points) - 0.6) + 0.2 * patch.spread(1)
    direction = halved_angle(subject.at(subject.flow, sites.points) + 4 * np.exp(2j * (lean + 0.06 * sites.spread(1))))
    spines = sites.points[:, None] + (direction * size * (0.7 + 0.3 * sites.chance(3)))[:, None] * STRAIGHT
    widths = size * (0.75 + 0.25 * sites.chance(4)) * (1 + 0.3j * sites.spread(2).clip(-1, 1))
    # A sky is modulated gently, and land with more force.
    force = 0.08 + 0.3 * subject.at(subject.mood, sites.points) + bustle[fits] / 6
    colours = mixed(seen, sites, patch, brush, force.clip(0, 1.1))
    return [Layer("hatching", size, 1.1 * size, spines, widths, colours, sites.keys, brush.impasto)]
