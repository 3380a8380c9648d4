"""Puts planned strokes on a canvas. Any window of it can be drawn, at any magnification."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.oil.marks import HEADINGS, VARIANTS, Shape, marks, outline
from brushwork.painters.oil.paint import HEADROOM, cover_with, dried, stored
from brushwork.runtime.fields import sampled, smoothing

SPINE_POINTS = 5
STRAIGHT = np.linspace(-0.5, 0.5, SPINE_POINTS)

_SAMPLE_PITCH = 0.72  # pixels; any wider and a slanting stroke has pinholes
_SAMPLES_AT_ONCE = 26_000  # stays in the processor's cache, and below the size at which BLAS starts threads


class Coat(Protocol):
    def lay(self, window: Bounds, zoom: float) -> np.ndarray | None:
        """Stored paint for a window of the canvas, or None if it has none there."""


@dataclass(frozen=True)
class Layer:
    """Strokes of about one size, in the order in which they are laid. Positions are in working pixels."""

    shape: Shape
    length: float
    width: float
    """No stroke is longer or wider than these."""
    spines: np.ndarray
    """Complex (strokes, SPINE_POINTS): x + iy along the middle of each stroke."""
    widths: np.ndarray
    """A complex width shears the mark."""
    colours: np.ndarray
    """(strokes, 3) RGB from 0 to 255."""
    keys: np.ndarray
    impasto: float

    def lay(self, window: Bounds, zoom: float) -> np.ndarray | None:
        return _lay(self, window, zoom) if len(self.keys) else None


@dataclass(frozen=True)
class Underpainting:
    ground: np.ndarray
    """The thin first coat that shows between strokes: stored paint, at half the working size."""
    layers: list[Coat]

    def draw(self, window: Bounds, zoom: float = 1.0, each: Callable[..., Iterable] = map) -> np.ndarray:
        """8-bit RGB for a window of the canvas, which has `zoom` pixels to each working pixel.

        `each` may be a thread pool's `map`, to prepare several layers at once.
        """
        coats = each(lambda layer: layer.lay(window, zoom), self.layers)
        canvas = magnify(self.ground, window, 2 * zoom) + np.uint8(HEADROOM)
        for paint in coats:
            if paint is not None:
                cover_with(canvas, paint)
        return dried(canvas)

    def recoloured(self, change: np.ndarray) -> "Underpainting":
        """Each stroke's paint is altered by what `change`, RGB at the working size, holds along its middle."""

        def altered(layer: Layer) -> Layer:
            return replace(layer, colours=layer.colours + sampled(change, layer.spines[:, 1:-1]).mean(1))

        return replace(self, layers=[altered(layer) if isinstance(layer, Layer) else layer for layer in self.layers])


def magnify(plane: np.ndarray, window: Bounds, zoom: float, interpolation: int = cv2.INTER_LINEAR) -> np.ndarray:
    """A window of `plane` as it would be after enlarging by `zoom`."""
    left, top = ((edge + 0.5) / zoom - 0.5 for edge in window[:2])
    to_source = np.array([[1 / zoom, 0, left], [0, 1 / zoom, top]])
    flags = interpolation | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(plane, to_source, window.extent, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _lay(layer: Layer, window: Bounds, zoom: float) -> np.ndarray:
    """The layer as RGBA. Every sample of every mark is written to its pixel, and the last one written stays."""
    reach = int((layer.length + layer.width) * zoom / 2) + 2
    middles = layer.spines[:, SPINE_POINTS // 2] * zoom
    near = window.grown(reach)
    chosen = np.flatnonzero(
        (middles.real >= near.left)
        & (middles.real < near.right)
        & (middles.imag >= near.top)
        & (middles.imag < near.bottom)
    )
    sheet = window.grown(2 * reach + 2)
    stride = sheet.extent.width
    length, width = (int(side * zoom / _SAMPLE_PITCH) + 2 for side in (layer.length, layer.width))

    # Samples are placed from a whole pixel near each stroke, so rounding is the same in every window.
    anchors = np.floor(middles.real[chosen]) + 1j * np.floor(middles.imag[chosen])
    starts = ((anchors.imag - sheet.top) * stride + anchors.real - sheet.left).astype(np.intp)[:, None]
    spines = layer.spines[chosen] * zoom - anchors[:, None] - (0.5 + 0.5j)
    headings = np.angle(np.gradient(spines, axis=1))
    sideways = 1j * np.exp(1j * headings) * (layer.widths[chosen, None] * zoom / 2)
    controls = np.concatenate([spines, sideways], 1)
    across, down = controls.real.astype(np.float32), controls.imag.astype(np.float32)
    heading = np.rint(headings[:, SPINE_POINTS // 2] * (HEADINGS / 2 / np.pi)).astype(np.intp) % HEADINGS
    variant = layer.keys[chosen] % VARIANTS
    colours = stored(layer.colours[chosen])

    weights = _sample_weights(layer.shape, length, width)
    paint = np.zeros(sheet.extent.pixels, np.uint32)
    step = max(1, _SAMPLES_AT_ONCE // (length * width))
    for first in range(0, len(chosen), step):
        some = slice(first, first + step)
        offsets = np.rint(down[some] @ weights)
        offsets *= stride
        offsets += np.rint(across[some] @ weights)
        pixels = offsets.astype(np.intp)
        pixels += starts[some]
        stamps = marks(layer.shape, Extent(width, length), layer.impasto, variant[some], heading[some])
        paint[pixels.ravel()] = (stamps + colours[some].view(np.uint32)).ravel()
    laid = paint.view(np.uint8).reshape(-1, stride, 4)
    if layer.shape == "line":  # thin and dark, a line shows every step of the pixels
        laid, sheet = laid[window.grown(1).within(sheet)], window.grown(1)
        cover = cv2.GaussianBlur(cv2.extractChannel(laid, 3), (3, 3), 0.6)
        laid = cv2.insertChannel(cover, cv2.dilate(laid, None), 3)
    return laid[window.within(sheet)]


@lru_cache(maxsize=24)
def _sample_weights(shape: Shape, length: int, width: int) -> np.ndarray:
    """Takes a stroke's spine points and sideways vectors to the positions of its samples, along a smooth curve."""
    along = np.linspace(0, 1, length)
    curve = smoothing(SPINE_POINTS, along, 4)
    sideways = (curve * outline(shape, along))[..., None] * np.linspace(-1, 1, width)
    return np.concatenate([curve.repeat(width, 1), sideways.reshape(SPINE_POINTS, -1)]).astype(np.float32)
