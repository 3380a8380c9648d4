"""Oil as a medium: it covers, mixes with what is wet under it, breaks over the weave and stands in relief."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.cloth import cloth
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.raster import Touches, touches
from brushwork.runtime.noise import Noise


class _Oil(NamedTuple):
    """Lengths are in working pixels."""

    ragged: float = 0.4
    """How far lumps and bristles move the edge of a mark."""
    blunt: float = 1.5
    """How much flatter than a half circle the ends of a mark are."""
    hair: float = 0.55
    """The width of a groove that a bristle leaves."""
    streak: float = 9.0
    """And its length."""
    relief: float = 0.62
    """The change in brightness on a slope that rises by the thickest paint in one working pixel."""
    weave: float = 0.055
    """The height of the weave, as a share of the thickest paint."""
    gloss: float = 60.0
    """The brightest glint, in 8-bit levels."""
    pull: float = 2.2
    """How far a stroke carries a glaze sideways."""


OIL = _Oil()
MARGIN = 2
"""The light on a pixel depends on the paint this many pixels away."""

_LIGHT = np.array([[0.3, 0.5, 0], [0.35, 0, -0.35], [0, -0.5, -0.3]], np.float32) * -0.6  # from the upper left
_TABLE, _CELL = 512, 3
_BLENDS = 16
_HALF_HEIGHT = np.uint32(0x7F000000)


@dataclass(frozen=True, eq=False, kw_only=True)
class Strokes(Marks):
    """Marks in oil. A load is how well the paint hides, and a wet edge melts into the paint beside it."""

    pigments: np.ndarray
    """(marks, 3, RGB from 0 to 255): what is left unmixed in the brush, its own colour, and what it drags along."""
    bodies: np.ndarray
    """From 0, a stain, to 1, the thickest paint."""

    @cached_property
    def blends(self) -> np.ndarray:
        """`_BLENDS` steps through each mark's pigments, as packed RGB, end to end."""
        shares = (1 - np.abs(np.linspace(0, 2, _BLENDS) - np.arange(3)[:, None])).clip(0).astype(np.float32)
        planes = [self.pigments[..., channel].clip(0, 255).astype(np.float32) @ shares for channel in range(3)]
        packed = cv2.merge([*(cv2.convertScaleAbs(plane) for plane in planes), np.zeros(planes[0].shape, np.uint8)])
        return packed.view(np.uint32).ravel()


class Surface:
    """One window of canvas, on a grid with `scale` pixels to a working pixel."""

    def __init__(self, window: Bounds, scale: float, corner: complex = 0) -> None:
        """The grid starts at `corner` of the cloth, in working pixels."""
        self.window, self.scale = window, scale
        self.weave, self.lumps = cloth(window, scale, corner)
        self._paint = np.zeros(window.extent.pixels, np.uint32)
        """Red, green, blue and height, a byte each."""
        self._pulled = np.zeros(window.extent.pixels + 1, np.complex64)
        """From each pixel toward the spine of the stroke on top. The last entry takes what does not count."""
        self._latest = np.empty(window.extent.pixels, np.int32)

    def stain(self, colours: np.ndarray, cell: float, primer: tuple[int, int, int], bare: float) -> None:
        """Scrubs in ragged patches, `cell` working pixels wide, of uint8 RGB. The primer shows on the threads."""
        drift = self.lumps * np.complex64(1.1 + 0.7j) + self.weave * np.complex64(0.2 - 0.4j)
        stained = _read(colours, self._places() * np.float32(1 / cell) + drift, cv2.INTER_NEAREST)
        rubbed = ((self.weave + self.lumps * np.float32(0.3) + np.float32(0.6)) * np.float32(2 * bare / 255)).clip(0)
        rubbed = np.minimum(rubbed * cv2.extractChannel(stained, 1), 1)  # a dark stain hides it better
        stained = cv2.blendLinear(stained, np.full_like(stained, primer), 1 - rubbed, rubbed)
        self._paint = cv2.cvtColor(stained, cv2.COLOR_RGB2RGBA).view(np.uint32).ravel() & np.uint32(0xFFFFFF)

    def lay(self, strokes: Strokes) -> None:
        if self.scale < strokes.shows_from or not len(strokes.keys):
            return
        margins = np.minimum(0.2 * strokes.widths.max(1), 0.6 * OIL.ragged) + 0.45 / self.scale
        chords = strokes.spines[:, -1] - strokes.spines[:, 0]
        normals = (1j * chords / (np.abs(chords) + 1e-6)).astype(np.complex64)
        for touched in touches(strokes, margins, self.window, self.scale):
            paint, cover = self._loaded(strokes, touched)
            self._cover(touched.pixels, paint, cover)
            pull = normals.take(touched.marks) * touched.across.clip(-OIL.pull, OIL.pull)
            self._pulled[np.where(cover > 0.5, touched.pixels, -1)] = pull

    @cached_property
    def lit(self) -> np.ndarray:
        """uint8 RGB under one raking light, once all is laid. It is wrong within `MARGIN` of the window's edge."""
        paint = self._paint.view(np.uint8).reshape(*self.weave.shape, 4)
        height = cv2.extractChannel(paint, 3) * np.float32(1 / 160)
        sunk = np.maximum(
            1 - np.float32(2.4) * height - np.float32(0.35) * self.lumps, np.float32(0.1)
        )  # thick paint fills the weave
        height += height * self.lumps * np.float32(0.12) + self.weave * sunk * np.float32(OIL.weave)
        slope = cv2.filter2D(height, -1, _LIGHT * (OIL.relief * min(self.scale, 7)))
        slope /= 1 + np.abs(slope) * np.float32(1.8)
        glint = np.square(np.maximum(slope - np.float32(0.06), 0)) * np.float32(9 * OIL.gloss) + slope * np.float32(30)
        shade = 1 + slope * np.float32(0.75) + self.weave * sunk * np.float32(0.03)
        planes = [cv2.add(plane * shade, glint, dtype=cv2.CV_8U) for plane in cv2.split(paint)[:3]]
        return cv2.merge(planes)

    def glaze(self, change: np.ndarray, cell: float) -> np.ndarray:
        """A smooth plane with a value every `cell` working pixels, as the strokes carry it: sharp at their edges."""
        places = self._places() - self._pulled[:-1].reshape(self.weave.shape) * np.float32(0.8)
        return _read(change, (places + self.lumps * np.complex64(0.2 + 0.2j)) * np.float32(1 / cell), cv2.INTER_LINEAR)

    def _places(self) -> np.ndarray:
        x, y = (np.arange(self.window[axis], self.window[axis + 2], dtype=np.float32) + 0.5 for axis in (0, 1))
        return x / np.float32(self.scale) + (y * np.complex64(1j / self.scale))[:, None]

    def _loaded(self, strokes: Strokes, touched: Touches) -> tuple[np.ndarray, np.ndarray]:
        """The packed paint that the brush leaves at each touch, and how well it covers."""
        pixels, which, along, across, radius, length = touched

        def own(values: np.ndarray) -> np.ndarray:
            return values.astype(np.float32).take(which)

        on_spine = np.minimum(np.maximum(along, 0), length)
        spent, side = on_spine / length, np.square(across / (radius + np.float32(0.3)))
        lumps, dryness = self.lumps.take(pixels), own(strokes.dryness)
        rows = (across + lumps * np.float32(0.08)) * np.float32(_CELL / OIL.hair) + own(strokes.keys % _TABLE + _TABLE)
        columns = along * np.float32(_CELL / OIL.streak) + own((strokes.keys >> 10) % _TABLE + _TABLE)
        places = (rows.astype(np.int32) & _TABLE - 1) * _TABLE + (columns.astype(np.int32) & _TABLE - 1)
        hairs, tufts = (table.take(places) for table in _bristles(round(self.scale, 1)))

        past = (along - on_spine) * (np.float32(OIL.blunt) + tufts)
        inside = radius - np.sqrt(across * across + past * past)
        inside += (lumps + hairs * np.float32(0.5)) * np.minimum(radius * np.float32(0.25), OIL.ragged)
        soft = np.float32(1 / self.scale) + own(strokes.wetness) * radius
        cover = ((inside + np.float32(0.5 / self.scale)) / soft * (1 + np.float32(0.5) * tufts)).clip(0, 1)
        thirst = dryness * (np.float32(0.5) + spent * spent + np.float32(0.5) * side)
        catch = self.weave.take(pixels) * np.float32(0.5) + (hairs + tufts) * np.float32(0.4) + lumps * np.float32(0.15)
        cover *= ((1 - thirst + catch * np.minimum(thirst * 2, 1)) * np.float32(1.6 + 0.4 * min(self.scale, 4))).clip(
            0, 1
        )
        cover *= own(strokes.loads)

        blend = tufts * np.float32(5.5) + hairs * np.float32(4) + spent * spent * np.float32(6) + np.float32(6)
        paint = strokes.blends.take(which * _BLENDS + blend.clip(0, _BLENDS - 1).astype(np.intp))
        # Paint is thickest where the brush landed, and is ploughed up along both sides.
        height = np.float32(0.62) - np.float32(0.35) * spent + np.float32(0.3) * side * (1 + tufts)
        height += hairs * np.float32(0.2) + tufts * np.float32(0.24)
        height *= np.minimum(inside * np.float32(1.3) + np.float32(0.35), 1) * own(strokes.bodies * 127)
        return paint | height.clip(0, 127).astype(np.uint32) << 24, cover

    def _cover(self, pixels: np.ndarray, paint: np.ndarray, cover: np.ndarray) -> None:
        """Where marks of one batch overlap, the earlier go first, so the result does not depend on the batches."""
        order = np.arange(len(pixels), dtype=np.int32)
        self._latest[pixels] = order
        earlier = np.flatnonzero(self._latest.take(pixels) != order)
        if len(earlier):
            self._cover(pixels.take(earlier), paint.take(earlier), cover.take(earlier))
        if len(pixels):
            under = self._paint.take(pixels)
            piled = paint + (under >> 1 & _HALF_HEIGHT)
            layers = (each.view(np.uint8).reshape(1, -1, 4) for each in (piled, under))
            self._paint[pixels] = cv2.blendLinear(*layers, cover[None], 1 - cover[None]).view(np.uint32).ravel()


def _read(plane: np.ndarray, places: np.ndarray, interpolation: int) -> np.ndarray:
    pairs = (places - np.complex64(0.5 + 0.5j))[..., None].view(np.float32)
    return cv2.remap(plane, pairs, None, interpolation, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(maxsize=4)
def _bristles(scale: float) -> list[np.ndarray]:
    """Flattened tables about zero, of single hairs and of the tufts that they part into, as far as a scale shows."""
    square, noise = Bounds(0, 0, _TABLE, _TABLE), Noise(0, _TABLE)
    hairs = noise.fork("hairs").smooth(square, _CELL, _CELL)
    tufts = noise.fork("tufts").smooth(square, 1.8 * _CELL, 3.6 * _CELL)
    blur = 0.3 * _CELL / OIL.hair / max(scale, 0.5)
    return [cv2.GaussianBlur(2 * plane - 1, (0, 0), 0.8, sigmaY=blur).ravel() for plane in (hairs, tufts)]
