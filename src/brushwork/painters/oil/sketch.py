"""The picture that the painter has in mind: the photo in the painter's colours and shapes."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.look.planes import blurred
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.facets import faceted
from brushwork.painters.oil.fields import flattened
from brushwork.painters.oil.grading import Grading
from brushwork.painters.oil.sight import CELL, Sight, Zones, places_of
from brushwork.painters.oil.subject import Subject, heightening
from brushwork.runtime.noise import Noise

_SAG = 46
"""How far a melting form flows, in working pixels."""


class Sketch:
    """`photo` is uint8 RGB that fills `window` of the canvas. Without `grading` it keeps its own colours."""

    def __init__(
        self, photo: np.ndarray, window: Bounds, sight: Sight, brush: Brush, grading: Grading | None, noise: Noise
    ) -> None:
        self.photo, self.window, self.sight, self.grading = photo, window, sight, grading
        zones = sight.zones
        self._graded = self._in_paint(photo, zones)
        change = cv2.resize(heightening(self._graded, brush, zones).astype(np.int16), window.extent)
        picture = cv2.add(self._graded, change, dtype=cv2.CV_8U)
        if brush.melt > 0.02:
            picture = _melted(picture, window, brush.melt * (1 - blurred(zones.subject, 3) * 2).clip(0), noise)
        if brush.flat > 0.02:
            picture = flattened(picture, brush.flat * (1 - 0.75 * zones.tender))
        self.subject = Subject(picture, window, zones, brush, noise)
        self.lines = []
        """Those that belong to the shapes, and go over the strokes."""
        if brush.facets > 0.02:
            self.subject, lines = faceted(self.subject, sight.faces)
            self.lines += lines

    def close_up(self, box: Bounds, zoom: float) -> tuple[Subject, complex]:
        """A box of the window on a finer grid, and where that grid's corner lies in the window."""
        origin = complex(*self.window[:2])
        fine = Bounds(*(round(edge * zoom) for edge in box.shifted(*self.window[:2]))).aligned(8)
        corner = complex(*fine[:2]) / zoom - origin

        def part(plane: np.ndarray, covered: Bounds, cell: int = 1) -> np.ndarray:
            across, down = plane.shape[1] / covered.extent.width, plane.shape[0] / covered.extent.height
            start, step = corner - complex(*covered[:2]), cell / zoom
            matrix = np.array([[across * step, 0, (start.real + step / 2) * across - 0.5],
                               [0, down * step, (start.imag + step / 2) * down - 0.5]])  # fmt: skip
            # A much finer photo is read at a multiple of the size, and averaged down.
            finer = int(np.clip(across * step + 0.5, 1, 4))
            matrix = matrix @ np.array([[1, 0, 0.5 - finer / 2], [0, 1, 0.5 - finer / 2], [0, 0, finer]]) / finer
            size = fine.extent.width // cell, fine.extent.height // cell
            flags = (cv2.INTER_CUBIC if plane.dtype == np.uint8 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
            large = (size[0] * finer, size[1] * finer)
            read = cv2.warpAffine(plane, matrix, large, flags=flags, borderMode=cv2.BORDER_REPLICATE)
            return cv2.resize(read, size, interpolation=cv2.INTER_AREA)

        whole, sight = self.window.extent.bounds, self.sight
        zones = Zones(*(part(plane, whole, CELL) for plane in sight.zones))
        photo = (
            part(self.photo, whole) if sight.photo is None or sight.frame is None else part(sight.photo, sight.frame)
        )
        # The sketch, with what the photo holds beyond the working grid. Where the sketch has other shapes, it wins.
        beyond = cv2.subtract(self._in_paint(photo, zones), part(self._graded, whole), dtype=cv2.CV_16S)
        brush = self.subject.brush
        kept = np.maximum(1 - max(brush.facets, brush.flat, min(1, 4 * brush.melt)), zones.face)
        beyond = beyond * cv2.resize(kept, fine.extent)[..., None]
        picture = cv2.add(part(self.subject.sharp, whole), beyond, dtype=cv2.CV_8U)
        return Subject(picture, fine, zones, brush, self.subject.noise.fork("close-up", zoom), zoom), corner

    def _in_paint(self, photo: np.ndarray, zones: Zones) -> np.ndarray:
        return self.grading.of(photo, zones.tender, zones.gloom) if self.grading else photo


def _melted(picture: np.ndarray, window: Bounds, amount: np.ndarray, noise: Noise) -> np.ndarray:
    coarse = Bounds(*(edge // CELL for edge in window))
    sag = cv2.merge([(noise.fork("melt", axis).smooth(coarse, 15, 24) - 0.5) * amount * _SAG for axis in "xy"])
    places = (places_of(window.extent) - np.complex64(0.5 + 0.5j))[..., None].view(np.float32)
    places = places + cv2.resize(sag, window.extent)
    return cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
