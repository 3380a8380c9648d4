"""The light colour that a coloured style takes from a photo."""

import cv2
import numpy as np

from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.planes import blurred, guided, ramp

_PIGMENT = 0.62
"""The share of a style's pigment that is laid where the photo has the most of that hue."""
_OWN_HUE = 1.5
"""A style with both pigments also takes the photo's own hues, this many times as strongly as its weaker one."""


def tints(sketch: Sketch) -> np.ndarray | None:
    """(height, width, 3): the density in each primary. None for a style of ink alone."""
    look, style = sketch.look, sketch.style
    cool, warm = np.array(style.pigments, np.float32)
    if not cool.any() and not warm.any():
        return None
    red, yellow = (guided(hue, look.light, 4, 0.06) for hue in look.lab[1:])
    ink = blurred(sketch.tones.wanted, 2)
    warmth = ramp(red + 0.45 * yellow, 0.0, 0.14)
    # Pigment is laid thinly on flat land and in the lights, so that paper shows through a coloured picture too.
    laid = sketch.emphasis.presence * sketch.clearness * (0.12 + 0.88 * sketch.emphasis.solid)
    laid *= np.maximum(0.3 + 0.7 * ramp(ink, 0, 0.22), 0.6 * sketch.tones.skin)
    laid *= 1 + (1 - sketch.tones.skin) * (0.7 * sketch.patches("tint", 55) + 0.3 * sketch.patches("tint", 14))
    laid *= 1 - 0.5 * sketch.emphasis.scenery * ramp(ink, 0.2, 0.5)  # over dark ink it would only muddy
    coolness = (1 - warmth) * np.maximum(
        ramp(np.hypot(red, yellow), 0.02, 0.12), sketch.emphasis.scenery * ramp(ink, 0, 0.3)
    )
    own = min(_OWN_HUE * min(cool.max(), warm.max()), 0.42)
    plane = cv2.transform(
        cv2.merge([coolness * (1 - sketch.tones.skin), warmth]), _PIGMENT * (1 - own) * np.column_stack([cool, warm])
    )
    if own:
        # What a hue absorbs of each primary, from how far it lies toward red and toward yellow.
        absorbed = cv2.transform(
            cv2.merge([red, yellow]), np.array([[-2.6, -1.0], [1.2, -0.1], [0.4, 2.6]], np.float32)
        )
        absorbed -= np.minimum.reduce(cv2.split(absorbed))[..., None]
        plane += own * absorbed / np.maximum(np.maximum.reduce(cv2.split(absorbed)), 1)[..., None]
    return plane * laid[..., None]
