"""Puts planned strokes on a canvas. Any window of it can be drawn, at any magnification."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.oil.marks import HEADINGS, HEADROOM, VARIANTS, Shape, marks, outline

SPINE_POINTS = 5

_SAMPLE_PITCH = 0.72  # pixels; any wider and a slanting stroke has pinholes
_SAMPLES_AT_ONCE = 60_000  # stays in the processor's cache
_PAINT_RANGE = (255 - 2 * HEADROOM) / 255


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
    colours: np.ndarray
    """(strokes, 3) RGB from 0 to 255."""
    keys: np.ndarray
    impasto: float
    opacity: float = 1.0


@dataclass(frozen=True)
class Underpainting:
    ground: np.ndarray
    """The thin first coat that shows between strokes: 8-bit RGB at half the working size."""
    layers: list[Layer]

    def draw(self, window: Bounds, zoom: float = 1.0) -> np.ndarray:
        """8-bit RGB for a window of the canvas, which has `zoom` pixels to each working pixel."""
        ground = cv2.convertScaleAbs(cv2.cvtColor(self.ground, cv2.COLOR_RGB2RGBA), alpha=_PAINT_RANGE, beta=HEADROOM)
        canvas = magnify(ground, window, 2 * zoom)
        for layer in self.layers:
            paint = _lay(layer, window, zoom)
            cover = cv2.cvtColor(cv2.extractChannel(paint, 3), cv2.COLOR_GRAY2RGBA)
            kept = cv2.multiply(canvas, cv2.bitwise_not(cover), scale=1 / 255)
            canvas = cv2.add(kept, cv2.multiply(paint, cover, scale=1 / 255))
        canvas = cv2.cvtColor(canvas, cv2.COLOR_RGBA2RGB)
        return cv2.addWeighted(canvas, 1 / _PAINT_RANGE, canvas, 0, -HEADROOM / _PAINT_RANGE)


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
    stamps = marks(layer.shape, length, width, layer.impasto, layer.opacity)

    # Samples are placed from a whole pixel near each stroke, so rounding is the same in every window.
    anchors = np.floor(middles.real[chosen]) + 1j * np.floor(middles.imag[chosen])
    starts = ((anchors.imag - sheet.top) * stride + anchors.real - sheet.left).astype(np.intp)[:, None]
    spines = layer.spines[chosen] * zoom - anchors[:, None] - (0.5 + 0.5j)
    headings = np.angle(np.gradient(spines, axis=1))
    sideways = 1j * np.exp(1j * headings) * (layer.widths[chosen, None] * zoom / 2)
    controls = np.concatenate([spines, sideways], 1)
    across, down = controls.real.astype(np.float32), controls.imag.astype(np.float32)
    heading = np.rint(headings[:, SPINE_POINTS // 2] * (HEADINGS / 2 / np.pi)).astype(np.intp) % HEADINGS
    stamp = layer.keys[chosen] % VARIANTS * HEADINGS + heading
    colours = np.zeros((len(chosen), 4), np.uint8)
    colours[:, :3] = layer.colours[chosen].clip(0, 255) * _PAINT_RANGE + 0.5

    weights = _sample_weights(layer.shape, length, width)
    paint = np.zeros(sheet.extent.pixels, np.uint32)
    step = _SAMPLES_AT_ONCE // (length * width) + 1
    for first in range(0, len(chosen), step):
        some = slice(first, first + step)
        offsets = np.rint(cv2.gemm(down[some], weights, 1, None, 0))
        offsets *= stride
        offsets += np.rint(cv2.gemm(across[some], weights, 1, None, 0))
        pixels = offsets.astype(np.intp)
        pixels += starts[some]
        paint[pixels.ravel()] = (stamps[stamp[some]] + colours[some].view(np.uint32)).ravel()
    return paint.view(np.uint8).reshape(-1, stride, 4)[window.within(sheet)]


@lru_cache(maxsize=32)
def _sample_weights(shape: Shape, length: int, width: int) -> np.ndarray:
    """Takes a stroke's spine points and sideways vectors to the positions of its samples, along a smooth curve."""
    along = np.linspace(0, 1, length)
    curve = np.linalg.pinv(np.vander(np.linspace(0, 1, SPINE_POINTS), 4)).T @ np.vander(along, 4).T
    sideways = (curve * outline(shape, along))[..., None] * np.linspace(-1, 1, width)
    return np.concatenate([curve.repeat(width, 1), sideways.reshape(SPINE_POINTS, -1)]).astype(np.float32)
