"""The shape that a thing was drawn in, measured in working pixels from the middle of its base, with y upward."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.brush import evenly


@dataclass(frozen=True, eq=False)
class Shape:
    mask: np.ndarray
    """uint8, and as it was before any flip."""
    kind: str | None = None

    @property
    def width(self) -> int:
        return self.mask.shape[1]

    @property
    def height(self) -> int:
        return self.mask.shape[0]

    @property
    def tallness(self) -> float:
        return self.height / self.width

    def points(self, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return columns - self.width / 2 + 1j * (self.height - rows)

    def holds(self, points: np.ndarray) -> np.ndarray:
        return self.at(np.pad(self.mask, 1), points + (1 - 1j)) > 0

    def at(self, plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The values of a plane that has the mask's corner."""
        rows, columns = np.floor([self.height - points.imag, points.real + self.width / 2]).astype(np.intp)
        return plane[rows.clip(0, len(plane) - 1), columns.clip(0, plane.shape[1] - 1)]

    def top_and_bottom(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Points along the two edges, from left to right."""
        places, first, last = _edges(self.mask.T, count)
        return self.points(places, first), self.points(places, last)

    def left_and_right(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Points along the two edges, from the top down."""
        places, first, last = _edges(self.mask, count)
        return self.points(first, places), self.points(last, places)

    def room(self) -> np.ndarray:
        """Each pixel's distance from the outline."""
        return cv2.distanceTransform(np.pad(self.mask, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]

    def outlines(self, smoothness: float) -> list[np.ndarray]:
        """Closed paths with a point to each pixel, and the shape on their left. `smoothness` is in pixels."""
        found = cv2.findContours(self.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        chains = [self.points(*(chain[:, 0].T + 0.5)) for chain in found]
        taps = cv2.getGaussianKernel(2 * round(2 * smoothness) + 1, smoothness)[:, 0]
        return [np.convolve(np.pad(chain, len(taps) // 2, "wrap"), taps, "valid") for chain in chains]


def shape_of(thing: Thing, zoom: float) -> Shape:
    """From a thing on the plan."""
    mask = enlarged(thing.mask, zoom)
    return Shape(mask, thing.kind if thing.kind in thing.component.kinds else None)


def enlarged(mask: np.ndarray, zoom: float) -> np.ndarray:
    finer = cv2.resize(mask, Extent(*mask.shape[::-1]).scaled(zoom), interpolation=cv2.INTER_LINEAR_EXACT)
    return (finer >= max(1, int(finer.max()) // 2)) * np.uint8(255)


def _edges(mask: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """At evenly spaced rows, where the mask begins and ends. Gaps are bridged."""
    rows = np.flatnonzero(mask.any(1))
    inside, places = mask[rows] > 0, np.linspace(0, len(mask), count)
    around = places[:, None] + evenly(-0.4, 0.4, 5) * len(mask) / count
    first, last = inside.argmax(1), mask.shape[1] - inside[:, ::-1].argmax(1)
    return places, np.interp(around, rows, first).mean(1), np.interp(around, rows, last).mean(1)
