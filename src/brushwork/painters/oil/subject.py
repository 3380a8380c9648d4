"""What a painter sees in a photo: its colours, the way its forms run, its edges and where its detail lies."""

from functools import cached_property

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.brush import Brush
from brushwork.runtime.fields import sampled
from brushwork.runtime.noise import Noise

# Rows are lightness, red against green, and yellow against blue.
TO_OPPONENT = np.array([[0.3, 0.59, 0.11], [0.7, -0.7, 0], [0.35, 0.35, -0.7]], np.float32)
TO_RGB = np.linalg.inv(TO_OPPONENT)
FLESH, FLESH_SPREAD = np.array([28, 30], np.float32), 22
"""The redness and yellowness of skin, which are much the same whether it is pale or dark."""


class Subject:
    """`photo` is 8-bit RGB that fills `window` of the canvas; the window's edges are multiples of 8."""

    def __init__(self, photo: np.ndarray, window: Bounds, brush: Brush, noise: Noise) -> None:
        self.window, self.brush, self.noise = window, brush, noise
        self.extent = window.extent
        self.fussiness = 2 ** (3 * brush.finish - 1.5)
        """How readily a detail is given a stroke or a plane of its own; 1 for the plain brush."""
        self.sharp = _heightened(photo, brush)
        self.fine = _halve(self.sharp)
        self.medium = cv2.medianBlur(self.fine, 3)
        self.broad = cv2.medianBlur(_halve(self.medium), 3)

    def at(self, plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The values of a plane of any scale at complex points, in working pixels from the photo's corner."""
        return sampled(plane, points, plane.shape[1] / self.extent.width)

    @cached_property
    def gradient(self) -> np.ndarray:
        """Complex, at half size: the change in lightness from pixel to pixel."""
        grey = cv2.GaussianBlur(cv2.cvtColor(self.medium, cv2.COLOR_RGB2GRAY).astype(np.float32), (0, 0), 0.8)
        return _gradient(grey)

    @cached_property
    def edges(self) -> np.ndarray:
        return np.abs(self.gradient)

    @cached_property
    def forms(self) -> np.ndarray:
        """Complex, at quarter size: the structure tensor. Its angle is twice that of the forms, so opposites agree."""
        return _blur(_halve(_pairs(-self.gradient * self.gradient / (self.edges + 2))), 1.0)

    @cached_property
    def flow(self) -> np.ndarray:
        """Like `forms`, but carried on into empty areas, which get the brush's own sweep."""
        eighths = Bounds(*(edge // 8 for edge in self.window))
        # Two lattices of unlike pitch, because one alone gives square eddies.
        hills = sum(
            self.noise.fork("eddies", across).smooth(eighths.grown(4), across, 20 - across) for across in (12.3, 9)
        )
        eddies = _gradient(cv2.GaussianBlur(hills, (9, 9), 2))[4:-4, 4:-4] * 19
        sweep = -eddies * eddies * (0.05 + self.brush.swirl) + 0.3 * (1.1 - self.brush.swirl)
        wide = _blur(_halve(_pairs(self.forms)), 2.5) * 1.5 + sweep * 0.5
        wide = _complex(cv2.resize(_pairs(wide), None, fx=2, fy=2))
        # A swirling brush is carried past small forms.
        return wide + self.forms + 0.7 * self.brush.swirl * (_blur(_pairs(self.forms), 2) - self.forms)

    @cached_property
    def tangle(self) -> np.ndarray:
        """At quarter size, from 0 to 1: how much edge there is that agrees on no direction."""
        edges = _halve(self.edges * self.edges / (self.edges + 2))
        agreed = np.abs(_blur(_pairs(self.forms), 2))
        return ((cv2.GaussianBlur(edges, (0, 0), 2.2) - agreed) / (agreed + 1.5)).clip(0, 1)

    @cached_property
    def mood(self) -> np.ndarray:
        """At an eighth of the size, from 0 to 1: where the painter works calmly, and where with vigour."""
        return self.noise.fork("mood").smooth(Bounds(*(edge // 8 for edge in self.window)), 19, 8)

    @cached_property
    def missed_forms(self) -> np.ndarray:
        """At half size: what a broad brush leaves out."""
        return self._missed(self.medium, cv2.blur(self.broad, (3, 3)))

    @cached_property
    def bustle(self) -> np.ndarray:
        """At half size: how much goes on around each place. Under 3 is calm."""
        return cv2.blur(self.missed_forms, (11, 11), None, borderType=cv2.BORDER_REPLICATE).astype(np.float32)

    @cached_property
    def features(self) -> np.ndarray:
        """At half size: details that stand out from those around them, as an eye does and a leaf does not."""
        details = self._missed(self.fine, cv2.blur(self.medium, (5, 5)))
        # A long edge is better made by long strokes: small ones would fray it.
        long_edges = cv2.resize(np.abs(_blur(_pairs(self.forms), 1.5)), None, fx=2, fy=2)
        return details - 0.95 * cv2.blur(details, (25, 25)).astype(np.float32) - 1.6 * (long_edges - 2).clip(0)

    def _missed(self, finer: np.ndarray, coarser: np.ndarray) -> np.ndarray:
        """At half size: how much of `finer` a brush that sees only `coarser` leaves out."""
        lost = cv2.absdiff(finer, cv2.resize(coarser, finer.shape[1::-1]))
        return cv2.blur(cv2.cvtColor(lost, cv2.COLOR_RGB2GRAY), (3, 3))


def _heightened(photo: np.ndarray, brush: Brush) -> np.ndarray:
    """The photo as an eye sees it: with faint differences of tone and colour made plain."""
    small = cv2.transform(_halve(_halve(photo)).astype(np.float32), TO_OPPONENT)
    forms = cv2.GaussianBlur(small, (0, 0), 0.7)
    around = cv2.blur(cv2.blur(small, (11, 11)), (11, 11))
    relief = forms - around
    # Strong edges are plain already, and would only grow haloes.
    busy = cv2.blur(cv2.transform(np.abs(relief), np.ones((1, 3), np.float32)), (9, 9))
    gain = brush.contrast * 2.6 / (1 + np.square(busy / 11))
    change = relief * cv2.merge([gain * 0.8, gain * 1.3, gain * 1.3])
    change = cv2.resize(cv2.transform(change, TO_RGB).astype(np.int16), None, fx=4, fy=4)
    return cv2.add(photo, change, dtype=cv2.CV_8U)


def _halve(plane: np.ndarray) -> np.ndarray:
    return cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _gradient(plane: np.ndarray) -> np.ndarray:
    return _complex(cv2.merge([cv2.Sobel(plane, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)]))


def _blur(pairs: np.ndarray, sigma: float) -> np.ndarray:
    return _complex(cv2.GaussianBlur(pairs, (0, 0), sigma))


def _pairs(plane: np.ndarray) -> np.ndarray:
    return plane.astype(np.complex64, copy=False)[..., None].view(np.float32)


def _complex(pairs: np.ndarray) -> np.ndarray:
    return pairs.view(np.complex64)[..., 0]
