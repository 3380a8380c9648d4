"""The lines of a picture, traced as paths. A twig or an eyelid is one line, and an edge has one on its dark side."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.look.flow import combed, doubled, grain, headings, slopes, smoothed
from brushwork.painters.look.planes import blurred
from brushwork.painters.marks.raster import runs
from brushwork.runtime.fields import sampled

POINTS = 17
_STAIR = np.array([[0, 1, 0], [-1, 1, 1], [-1, -1, 0]])
_RIM = 3
"""A line this close to the frame is the border of a scan or of a crop."""


class _Tracing(NamedTuple):
    """Lengths are in pixels. A step from black to white has a strength of about 1."""

    inner: float = 1.0
    outer: float = 2.4
    """Between these two blurs lies what counts as a line."""
    faintest: float = 0.03
    firm: float = 0.07
    """A line must be this strong somewhere."""
    shortest: int = 7
    longest: int = 100
    corner: float = 0.95
    """A line that turns by more radians than this in a few pixels is two."""


TRACING = _Tracing()


class Contours(NamedTuple):
    paths: np.ndarray
    """(contours, `POINTS`), complex and evenly spaced."""
    strengths: np.ndarray
    """At each point."""
    clutter: np.ndarray
    """For each contour, the mean strength of everything around it."""

    @property
    def lengths(self) -> np.ndarray:
        return np.abs(np.diff(self.paths)).sum(1)

    def chosen(self, which: np.ndarray) -> Contours:
        return Contours(*(each[which] for each in self))


def trace_contours(light: np.ndarray, *steps: np.ndarray) -> Contours:
    """`light` runs from 0 to 1. `steps` are the slopes of other planes whose edges count, such as hues or masks."""
    inner = blurred(light, TRACING.inner)
    strength = np.maximum(5 * (blurred(light, TRACING.outer) - inner), 0)
    field = grain(slopes(inner), 1.8)
    if steps:
        strength += 3 * sum(map(np.abs, steps))
        field += smoothed(reduce(np.add, map(doubled, steps)), 1.0)
    heading = headings(field)
    strength = combed(strength, heading, 1.8)
    # Canny's thinning finds the crest of whatever it is given as a gradient.
    normal = heading * np.minimum(strength, 7) * np.complex64(4000j)
    limits = 4000 * TRACING.faintest, 4000 * TRACING.firm
    crests = cv2.Canny(normal.real.astype(np.int16), normal.imag.astype(np.int16), *limits, L2gradient=True)
    crests[:_RIM] = crests[-_RIM:] = crests[:, :_RIM] = crests[:, -_RIM:] = 0
    paths = _paths(crests)
    return Contours(paths, sampled(strength, paths), sampled(blurred(strength, 9), paths).mean(1))


def _paths(crests: np.ndarray) -> np.ndarray:
    """Lines one pixel wide, as smooth paths that end at corners."""
    for turn in range(4):  # the inner corners of a stair would be taken for a second line beside it
        crests = crests & ~cv2.morphologyEx(crests, cv2.MORPH_HITMISS, np.rot90(_STAIR, turn).copy())
    walks = [walk[:, 0] for walk in cv2.findContours(crests, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]]
    walks = [walk for walk in walks if len(walk) >= 2 * TRACING.shortest - 2]
    if not walks:
        return np.empty((0, POINTS), complex)
    # A walk goes round a line, and so along it twice. Only the first visit to a pixel counts.
    x, y = np.concatenate(walks).T
    points = (x + 0.5 + 1j * (y + 0.5))[np.sort(np.unique(y * crests.shape[1] + x, return_index=True)[1])]
    line = np.cumsum(np.abs(np.diff(points, prepend=points[0])) > 2.3)
    index = np.arange(len(points))
    first, last = np.searchsorted(line, line), np.searchsorted(line, line, "right") - 1

    def nearby(values: np.ndarray, step: int) -> np.ndarray:
        return values[(index + step).clip(first, last)]

    for step in (1, 2, 1):
        points = (nearby(points, -step) + 2 * points + nearby(points, step)) / 4
    turn = np.abs(np.angle((nearby(points, 4) - points) * (points - nearby(points, -4)).conj()))
    turn *= (index - first > 3) & (last - index > 3)
    corners = (turn > TRACING.corner) & (turn >= nearby(turn, 1)) & (turn > nearby(turn, -1))
    cuts = np.r_[np.flatnonzero((index == first) | corners), len(points)]
    lengths = np.diff(cuts)
    counts = (1 + lengths // TRACING.longest) * (lengths >= TRACING.shortest)
    owners, numbers = runs(counts)
    shares = (numbers[:, None] + np.linspace(0, 1, POINTS)) / counts[owners, None]
    return np.interp(cuts[owners, None] + shares * (lengths[owners, None] - 1), index, points)
