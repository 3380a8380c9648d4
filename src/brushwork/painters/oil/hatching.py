"""Planes of colour made of parallel strokes."""

import numpy as np

from brushwork.painters.marks.oil import Strokes
from brushwork.painters.oil.mixing import loaded, mixed
from brushwork.painters.oil.sites import HATCH_ANGLE, Sites, patches_of, sites_on
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.fields import halved_angle

_AROUND = np.array([0, 0.4 + 0.4j, 0.4 - 0.4j, -0.4 + 0.4j, -0.4 - 0.4j])
_ABREAST = np.array([-0.375, -0.125, 0.125, 0.375])
"""Where the strokes of a handful lie across it."""


def hatchings(subject: Subject, broad: bool) -> list[Strokes]:
    """Handfuls of parallel strokes in one colour, laid where the subject has room for them."""
    brush = subject.brush
    if brush.hatch < 0.05:
        return []
    size = brush.width * (3.2 if broad else 1.7)
    sites = sites_on(subject, f"hatchings {broad}", size * 0.8)
    if broad:
        needed = 0.3 + subject.at(subject.mood, sites.points)
    else:
        needed = (subject.at(subject.bustle, sites.points) / 3.5 - 0.2).clip(0, 1)
    needed *= 1 - subject.at(np.maximum(subject.zones.skin, subject.zones.face), sites.points)
    seen = subject.at(subject.broad if broad else subject.medium, sites.points[:, None] + size * _AROUND)
    bustle = subject.at(subject.bustle, sites.points)
    fits = np.ptp(seen, axis=1).max(1, initial=0) < 26 + 4 * bustle.clip(0, 8)
    fits &= sites.chance(0) < needed * 1.2 * brush.hatch**2
    sites, seen, patch = sites[fits], seen[fits].mean(1), patches_of(subject, sites[fits], 0.6 * size)
    lean = HATCH_ANGLE + 1.1 * (subject.at(subject.mood, sites.points) - 0.6) + 0.2 * patch.spread(1)
    direction = halved_angle(subject.at(subject.flow, sites.points) + 4 * np.exp(2j * (lean + 0.06 * sites.spread(1))))
    # A sky is modulated gently, and land with more force.
    force = (0.15 + 0.3 * subject.at(subject.mood, sites.points) + bustle[fits] / 6).clip(0, 1.1)
    colours = mixed(subject, seen, sites, force).repeat(len(_ABREAST), 0)

    slant = 1j + 0.3 * sites.spread(2)
    middles = sites.points[:, None] + (size * direction * slant)[:, None] * _ABREAST
    each = Sites(middles.ravel(), subject.noise.bits(sites.keys[:, None], np.arange(len(_ABREAST))).ravel())
    along = direction.repeat(len(_ABREAST)) * size * np.exp(0.05j * each.spread(1))
    spines = each.points[:, None] + along[:, None] * (np.array([-0.4, 0.4]) + 0.09 * each.spread(3)[:, None])
    widths = (size * (0.27 + 0.08 * each.chance(4)))[:, None] * (1, 0.8)
    colours += 3 * each.spread(6)[:, None]
    return [loaded(subject, each, spines, widths, colours, boldness=0.6)]
