"""What a painter sees in a photo: its colours, the way its forms run, its edges and where its detail lies."""

from functools import cached_property

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.look.flow import slopes, smoothed
from brushwork.painters.look.planes import blurred
from brushwork.painters.oil.brush import Brush
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB
from brushwork.painters.oil.probes import Picture, Plane
from brushwork.painters.oil.sight import Zones
from brushwork.runtime.fields import sampled
from brushwork.runtime.noise import Noise


class Subject:
    """`picture` is uint8 RGB in the painter's colours. It fills `window`, whose edges are multiples of 8.

    In a close-up the window lies on a grid with `zoom` pixels to a working pixel, and lengths are in those pixels.
    """

    def __init__(
        self, picture: np.ndarray, window: Bounds, zones: Zones, brush: Brush, noise: Noise, zoom: float = 1.0
    ) -> None:
        self.window, self.zones, self.brush, self.noise, self.zoom = window, zones, brush, noise, zoom
        self.extent = window.extent
        self.fussiness = 2 ** (3 * brush.finish - 1.5)
        """How readily a detail is given a stroke or a plane of its own; 1 for the plain brush."""
        self.sharp = picture
        self.fine = _halve(self.sharp)
        self.medium = cv2.medianBlur(self.fine, 3)
        self.broad = cv2.medianBlur(_halve(self.medium), 3)
        self.ruled: np.ndarray | None = None
        """Like `forms`: directions that overrule them, such as those of planes."""

    def at(self, plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The values of a plane of any scale at complex points, in working pixels from the photo's corner."""
        return sampled(plane, points, plane.shape[1] / self.extent.width)

    def plane(self, values: np.ndarray) -> Plane:
        """For a kernel to read as `at` does."""
        height, width = values.shape
        return Plane(_pairs(values) if np.iscomplexobj(values) else values, width, height, width / self.extent.width)

    def picture(self, colours: np.ndarray) -> Picture:
        height, width, _ = colours.shape
        return Picture(colours, width, height, width / self.extent.width)

    @cached_property
    def gradient(self) -> np.ndarray:
        """Complex, at half size: the change in lightness from pixel to pixel."""
        grey = cv2.GaussianBlur(cv2.cvtColor(self.medium, cv2.COLOR_RGB2GRAY).astype(np.float32), (0, 0), 0.8)
        return slopes(grey)

    @cached_property
    def edges(self) -> np.ndarray:
        return np.abs(self.gradient)

    @cached_property
    def forms(self) -> np.ndarray:
        """Complex, at quarter size: the structure tensor. Its angle is twice that of the forms, so opposites agree."""
        return smoothed(_halved_field(-self.gradient * self.gradient / (self.edges + 2)), 1.0)

    @cached_property
    def flow(self) -> np.ndarray:
        """Like `forms`, but carried on into empty areas, which get the brush's own sweep."""
        eighths = Bounds(*(edge // 8 for edge in self.window))
        # Two lattices of unlike pitch, because one alone gives square eddies.
        hills = sum(
            self.noise.fork("eddies", across).smooth(eighths.grown(4), across, 20 - across) for across in (12.3, 9)
        )
        eddies = slopes(cv2.GaussianBlur(hills, (9, 9), 2))[4:-4, 4:-4] * 19
        sweep = -eddies * eddies * (0.05 + self.brush.swirl) + 0.3 * (1.1 - self.brush.swirl)
        wide = smoothed(_halved_field(self.forms), 2.5) * 1.5 + sweep * 0.5
        wide = cv2.resize(_pairs(wide), None, fx=2, fy=2).view(np.complex64)[..., 0] + 1.2 * self.zones.water
        # A swirling brush is carried past small forms, but not past a tower.
        flow = wide + self.forms + 0.7 * self.brush.swirl * (1 - self.built) * (smoothed(self.forms, 2) - self.forms)
        flow -= 1j * flow.imag * self.built
        return flow if self.ruled is None else flow + self.ruled

    @cached_property
    def built(self) -> np.ndarray:
        """At quarter size, from 0 to 1: how far the edges around are all upright or level."""
        strength = np.abs(self.forms)
        square = blurred((self.forms * self.forms).real / (strength + 0.01), 3) / (blurred(strength, 3) + 0.8)
        return (3 * square - 0.9).clip(0, 1) * (1 - self.zones.face) * (1 - self.zones.sky)

    @cached_property
    def fine_flow(self) -> np.ndarray:
        """At half size: the way that the smallest details run."""
        slope = slopes(cv2.cvtColor(self.sharp, cv2.COLOR_RGB2GRAY).astype(np.float32))
        fine = smoothed(_halved_field(-slope * slope / (np.abs(slope) + 2)), 0.9)
        return fine + 0.25 * cv2.resize(_pairs(self.flow), None, fx=2, fy=2).view(np.complex64)[..., 0]

    @cached_property
    def tangle(self) -> np.ndarray:
        """At quarter size, from 0 to 1: how much edge there is that agrees on no direction."""
        edges = _halve(self.edges * self.edges / (self.edges + 2))
        agreed = np.abs(smoothed(self.forms, 2))
        return ((blurred(edges, 2.2) - agreed) / (agreed + 1.5)).clip(0, 1) * (1 - self.built)

    @cached_property
    def breadth(self) -> np.ndarray:
        """At quarter size, from 1 up: how much wider strokes are, as in a sky or behind a sitter."""
        return 1 + self.brush.sky * self.zones.sky + np.float32(0.4) * self.zones.background * (1 - self.zones.sky)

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
    def details(self) -> np.ndarray:
        """At full size: what a middling brush leaves out."""
        return cv2.cvtColor(
            cv2.absdiff(self.sharp, cv2.resize(cv2.blur(self.medium, (3, 3)), self.extent)), cv2.COLOR_RGB2GRAY
        )

    @cached_property
    def clutter(self) -> np.ndarray:
        """At quarter size: the usual detail around each place. An eye stands out from it, and a leaf does not."""
        return blurred(_halve(_halve(self.details)), 3)

    def _missed(self, finer: np.ndarray, coarser: np.ndarray) -> np.ndarray:
        """At half size: how much of `finer` a brush that sees only `coarser` leaves out."""
        lost = cv2.absdiff(finer, cv2.resize(coarser, finer.shape[1::-1]))
        return cv2.blur(cv2.cvtColor(lost, cv2.COLOR_RGB2GRAY), (3, 3))


def heightening(photo: np.ndarray, brush: Brush, zones: Zones) -> np.ndarray:
    """At quarter size, RGB about zero: what makes faint differences of tone and colour plain. Skin needs none."""
    small = cv2.transform(_halve(_halve(photo)).astype(np.float32), TO_OPPONENT)
    forms = cv2.GaussianBlur(small, (0, 0), 0.7)
    around = cv2.blur(cv2.blur(small, (11, 11)), (11, 11))
    relief = forms - around
    # Strong edges are plain already, and would only grow haloes.
    busy = cv2.blur(cv2.transform(np.abs(relief), np.ones((1, 3), np.float32)), (9, 9))
    gain = brush.contrast * 2.6 / (1 + np.square(busy / 11)) * (1 - zones.tender)
    # Darkened, the sky beside a cloud would be a smudge.
    light = gain * np.where(relief[..., 0] < 0, 0.8 - 0.5 * zones.sky, 0.8).astype(np.float32)
    return cv2.transform(relief * cv2.merge([light, gain * 1.3, gain * 1.3]), TO_RGB)


def _halve(plane: np.ndarray) -> np.ndarray:
    return cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _halved_field(field: np.ndarray) -> np.ndarray:
    return _halve(_pairs(field)).view(np.complex64)[..., 0]


def _pairs(field: np.ndarray) -> np.ndarray:
    return field.astype(np.complex64, copy=False)[..., None].view(np.float32)
