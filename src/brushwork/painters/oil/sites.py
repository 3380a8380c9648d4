"""Where marks may go, and the chance that each carries with it."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.oil.probes import KEYS, PURPOSES, Plane, value_at
from brushwork.painters.oil.subject import Subject
from brushwork.runtime.compiled import Points, kernel
from brushwork.runtime.noise import Noise

HATCH_ANGLE = -1.05  # radians: rising to the right, as a right hand hatches

_EVEN = 2 * Noise(0).uniform(np.arange(KEYS)[:, None], np.arange(PURPOSES)) - 1
DICE = np.dstack([(_EVEN + 1) / 2, _EVEN * (0.9 + 1.4 * _EVEN**2)])


@dataclass(frozen=True)
class Sites:
    """Complex points, in the order of painting."""

    points: np.ndarray
    keys: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> Sites:
        return Sites(self.points[chosen], self.keys[chosen])

    def chance(self, purpose: int) -> np.ndarray:
        return DICE[:, purpose, 0][self.keys & KEYS - 1]

    def spread(self, purpose: int) -> np.ndarray:
        """Zero mean and about unit variance. Mostly small, so that a few strokes stand out as accents."""
        return DICE[:, purpose, 1][self.keys & KEYS - 1]


def sites_on(subject: Subject, purpose: str, pitch: float, where: np.ndarray | None = None) -> Sites:
    """`where` is a boolean plane of any scale. It spares the work of sites that no mark would come of."""
    box = subject.extent.bounds
    if where is not None:
        left, top, width, height = cv2.boundingRect(where.view(np.uint8))
        box = Bounds(left, top, left + width, top + height).rescaled(Extent(*where.shape[::-1]), subject.extent)
    x, y, keys = subject.noise.fork(purpose).sites(box.shifted(*subject.window[:2]).grown(int(min(pitch, 24))), pitch)
    points = np.empty(len(keys), np.complex64)
    points.real, points.imag = x - subject.window.left + 0.5, y - subject.window.top + 0.5
    sites = Sites(points, keys)
    if where is not None:
        sites = sites[subject.at(where, points)]
    return sites[np.argsort(sites.keys)]


def sites_at(subject: Subject, purpose: str, points: np.ndarray) -> Sites:
    place = points + complex(*subject.window[:2])
    return Sites(points, subject.noise.fork(purpose).bits(place.real.astype(int), place.imag.astype(int)))


def onto_details(subject: Subject, sites: Sites, reach: float) -> Sites:
    """Moves each site to the strongest detail within reach, so that a catchlight or a twig is not missed."""
    points = sites.points.astype(complex)
    _onto_peaks(subject.plane(subject.details), reach, len(points), points)
    return Sites(points.astype(np.complex64), sites.keys)


@kernel
def _onto_peaks(plane: Plane, reach: float, count: int, points: Points) -> None:
    for index in range(count):
        start = points[index]
        best, step = value_at(plane, start), complex(reach, 0)
        for _ in range(4):
            value = value_at(plane, start + step)
            if value > best:
                best, points[index] = value, start + step
            step = step * 1j


def onto_edges(subject: Subject, points: np.ndarray, reach: float) -> np.ndarray:
    """Slides each point across the forms, toward the strongest edge within reach."""
    across = 1j * np.exp(0.5j * np.angle(subject.at(subject.forms, points)))
    offsets = np.linspace(-reach, reach, 2 * int(reach / 1.5) + 1)
    pull = (subject.at(subject.edges, points[..., None] + across[..., None] * offsets) + 0.01) ** 8
    return points + across * (pull @ offsets / pull.sum(-1))


def patches_of(subject: Subject, sites: Sites, scale: float) -> Sites:
    """The same sites, with one key shared by all that lie in the same slanting patch, about four `scale`s wide."""
    place = (sites.points + complex(*subject.window[:2])) * np.exp(-1j * HATCH_ANGLE) / scale
    row = np.floor(place.real / 3.2 + 0.25 * np.sin(place.imag * 0.7))
    column = np.floor(place.imag / 4.0 + row * 0.618)
    return Sites(sites.points, subject.noise.fork("patches").bits(column.astype(np.int64), row.astype(np.int64)))
