"""A landscape as a painter sees it through half-closed eyes: a few lit faces and a few shaded ones."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.look.planes import blurred, guided, halved, mean_within, mixed, ramp

_SMALLEST = 25
"""Lights and darks much narrower than this, in working pixels, join the mass that they lie in."""
_COMPARED = 40
"""A mass is lit or shaded against the land within about this many working pixels."""
_CREST = 0.08
"""A crest counts as this much darker than it is, so that an evenly lit slope still pales toward its foot."""


class Masses(NamedTuple):
    light: np.ndarray
    """The photo's lightness, without the small things."""
    shade: np.ndarray
    """From -1 on a lit face to 1 on a shaded one."""
    telling: np.ndarray
    """From 0 to 1: where detail is worth keeping, which is along crests and where it stands out."""


def masses_of(light: np.ndarray, solid: np.ndarray, crest: np.ndarray) -> Masses:
    # The land is carried on into the sky, or a peak would be rounded off.
    filled = mixed(mean_within(light, solid, 6), light, solid)
    broad = cv2.medianBlur(cv2.convertScaleAbs(halved(filled), alpha=255), _SMALLEST // 2 | 1)
    broad = cv2.resize(broad * np.float32(1 / 255), light.shape[::-1])
    broad = guided(broad, broad, 8, 0.03)
    darker = mean_within(broad, solid, _COMPARED) - broad + _CREST * (crest - 0.4)
    shade = np.tanh(darker / (mean_within(np.abs(darker), solid, _COMPARED) + np.float32(0.035)))
    detail = blurred(np.abs(blurred(filled, 1) - broad), 4)
    striking = ramp(detail / (mean_within(detail, solid, 60) + np.float32(0.008)), 0.95, 1.6)
    turning = ramp(blurred(np.abs(shade - blurred(shade, 5)), 3), 0.08, 0.25)
    return Masses(broad, shade, np.maximum(np.maximum(crest * crest * crest, striking), 0.45 * turning))
