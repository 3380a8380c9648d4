"""Laid oil paint as it is seen under one raking light."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.marks.oil_touches import Canvas
from brushwork.painters.marks.touches import clamped
from brushwork.runtime.compiled import Bytes, Floats, kernel


class _Look(NamedTuple):
    relief: float = 0.62
    """The change in brightness on a slope that rises by the thickest paint in one working pixel."""
    weave: float = 0.055
    """The height of the weave, as a share of the thickest paint."""
    gloss: float = 60.0
    """The brightest glint, in 8-bit levels."""
    sparkle: float = 45.0
    """What the steepest slopes add to it from close by."""
    mottle: float = 0.06
    """From close by, how unevenly deep the colour is."""
    grit: float = 0.035
    """And the height of the pigment's grains."""
    ground: tuple[float, float, float] = (226.0, 202.0, 160.0)
    """What shows between the threads where lean paint missed them."""


_LOOK = _Look()
_RAKING = np.array([[0.3, 0.5, 0], [0.35, 0, -0.35], [0, -0.5, -0.3]], np.float32) * -0.6  # from the upper left
_FURROWS = np.array([[-1, -2, -1], [-2, 12, -2], [-1, -2, -1]], np.float32) / 12  # less light reaches them


def settle(canvas: Canvas, mottle: np.ndarray, grit: np.ndarray, nearness: float) -> None:
    """Does to the paint what shows only from close by. The planes are noise about zero."""
    _settle(canvas, mottle.size, cv2.GaussianBlur(canvas.paint, (5, 5), 1.1), mottle, grit, nearness)


def lit(canvas: Canvas, scale: float, nearness: float) -> np.ndarray:
    """uint8 RGB."""
    height, picture = np.empty_like(canvas.weave), np.empty((*canvas.weave.shape, 3), np.uint8)
    _relief(canvas, height.size, height)
    light = _RAKING * (1 - 0.25 * nearness) + _FURROWS * (0.9 * nearness)
    slopes = cv2.filter2D(height, -1, light * (_LOOK.relief * min(scale, 7)))
    _shade(canvas, height.size, slopes, nearness, picture)
    return picture


@kernel
def _settle(canvas: Canvas, pixels: int, blurred: Floats, mottle: Floats, grit: Floats, nearness: float) -> None:
    paint = canvas.paint
    for pixel in range(pixels):
        at, loose, weave, lumps = 4 * pixel, canvas.looseness[pixel], canvas.weave[pixel], canvas.lumps[pixel]
        light, thin = _light(paint, at), clamped(1 - 3 * paint[at + 3], 0.0, 1.0) * nearness
        scrubbed = clamped(0.6 * canvas.lean[pixel] + 0.7 * mottle[pixel], 0.0, 1.0) * thin * loose * loose
        # The paint is as much deeper on the threads as it is missing between them, so from afar nothing changes.
        bare = scrubbed * clamped(0.1 * lumps - 0.6 * weave + 0.2 * grit[pixel] - 0.15, -0.12, 0.75)
        uneven = (0.3 * nearness + 0.7 * loose) * (0.3 * lumps + 1.3 * grit[pixel])
        depth, lit_ground = _LOOK.mottle * uneven - 0.05 * thin * weave, min(0.3 + light / 200, 1.0)
        # Light spreads inside paint, so hues run together where tones stay sharp.
        detail = light - _light(blurred, at)
        for channel in range(3):
            colour = paint[at + channel] + (blurred[at + channel] + detail - paint[at + channel]) * nearness
            colour -= depth * colour * (255 - colour) / 90
            paint[at + channel] = colour + (_LOOK.ground[channel] * lit_ground - colour) * bare
        paint[at + 3] += nearness * _LOOK.grit * grit[pixel] + 0.1 * loose * max(canvas.stiff[pixel], 0.0) * lumps


def _light(paint: Floats, at: int) -> float:
    return 0.3 * paint[at] + 0.59 * paint[at + 1] + 0.11 * paint[at + 2]


def _weave_left(canvas: Canvas, pixel: int) -> float:
    """Thick paint fills it."""
    return canvas.weave[pixel] * max(1 - 2.4 * canvas.paint[4 * pixel + 3] - 0.35 * canvas.lumps[pixel], 0.1)


@kernel
def _relief(canvas: Canvas, pixels: int, height: Floats) -> None:
    for pixel in range(pixels):
        paint = canvas.paint[4 * pixel + 3] * (1 + 0.12 * canvas.lumps[pixel])
        height[pixel] = paint + _weave_left(canvas, pixel) * _LOOK.weave


@kernel
def _shade(canvas: Canvas, pixels: int, slopes: Floats, nearness: float, picture: Bytes) -> None:
    for pixel in range(pixels):
        slope = slopes[pixel] / (1 + 1.8 * abs(slopes[pixel]))
        facing = max(slope - 0.06, 0.0)
        glint = facing * facing * 9 * _LOOK.gloss + 30 * slope
        if nearness:  # varnish catches the light in points, where the paint is loose and stiff
            steep = slope * (0.9 + 0.8 * canvas.lumps[pixel] + 0.4 * canvas.stiff[pixel]) - 0.22
            glint += _LOOK.sparkle * clamped(8 * steep, 0.0, 1.0) * canvas.looseness[pixel]
        shade = 1 + (0.75 - 0.2 * nearness) * slope + 0.03 * _weave_left(canvas, pixel)
        # A furrow is lit by the paint around it, so its shadow is a deeper colour and not a grey.
        deepened = nearness * 0.9 * min(slope, 0.0) / 255
        for channel in range(3):
            colour = canvas.paint[4 * pixel + channel]
            colour *= shade + deepened * (290 - colour)
            picture[3 * pixel + channel] = int(clamped(colour + glint + 0.5, 0.0, 255.0))
