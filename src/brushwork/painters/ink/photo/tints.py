"""The light colour that a coloured style takes from a photo."""

from functools import reduce

import cv2
import numpy as np

from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.planes import blurred, guided, mean_within, mixed, ramp

_PIGMENT = 0.62
"""The share of a style's pigment that is laid where the photo has the most of that hue."""
_FULL_PIGMENT, _MOST_OWN = 0.28, 0.42
"""A style whose weaker pigment reaches the first lays the second share of its colour in the photo's own hues."""
_BONELESS = 1.2
"""A flower or a fruit is painted in colour more than in ink, and takes this much more."""


def own_hue(style: Style) -> float:
    """From 0 to 1: how fully a style takes the photo's own hues."""
    return min(min(map(max, style.pigments)) / _FULL_PIGMENT, 1)


def tints(sketch: Sketch) -> np.ndarray | None:
    """(height, width, 3): the density in each primary. None for a style of ink alone."""
    look, style = sketch.look, sketch.style
    cool, warm = np.array(style.pigments, np.float32)
    if not cool.any() and not warm.any():
        return None
    red, yellow = (guided(hue, look.light, 4, 0.06) for hue in look.lab[1:])
    if (skin := sketch.tones.skin).any():  # one colour, or every shine and shadow would be a stain
        red, yellow = (
            mixed(hue, mean_within(hue, skin, 45), skin * (0.9 - 0.5 * sketch.features)) for hue in (red, yellow)
        )
    thing = sketch.emphasis.coloured * ramp(blurred(look.chance("person") + look.chance("animal"), 25), 0.4, 0.1)
    ink = blurred(sketch.tones.wanted, 2)
    warmth = ramp(red + 0.45 * yellow, 0.0, 0.14)
    # Pigment is laid thinly on flat land and in the lights, so that paper shows through a coloured picture too.
    laid = sketch.emphasis.presence * sketch.clearness * (0.12 + 0.88 * sketch.emphasis.solid)
    laid *= np.maximum(0.3 + 0.7 * ramp(ink, 0, 0.22), np.maximum(0.5 * sketch.tones.skin, 0.8 * thing))
    laid *= 1 + (1 - sketch.tones.skin) * (0.7 * sketch.patches("tint", 55) + 0.3 * sketch.patches("tint", 14))
    laid *= 1 - 0.5 * sketch.emphasis.scenery * ramp(ink, 0.2, 0.5)  # over dark ink it would only muddy
    coolness = (1 - warmth) * np.maximum(
        ramp(cv2.magnitude(red, yellow), 0.02, 0.12), sketch.emphasis.scenery * ramp(ink, 0, 0.3)
    )
    own = _MOST_OWN * own_hue(style)
    plane = cv2.transform(
        cv2.merge([coolness * (1 - sketch.tones.skin), warmth]), _PIGMENT * (1 - own) * np.column_stack([cool, warm])
    )
    if own:
        # What a hue absorbs of each primary, from how far it lies toward red and toward yellow.
        leafy = ramp(red, 0, -0.08)  # a painter's greens are mixed from indigo and gamboge, and are sober
        red, yellow = red * (1 - 0.5 * leafy), yellow * (1 - 0.62 * leafy)
        absorbed = cv2.transform(
            cv2.merge([red, yellow]), np.array([[-2.6, -1.0], [1.2, -0.1], [0.4, 2.6]], np.float32)
        )
        absorbed -= in_primaries(reduce(np.minimum, cv2.split(absorbed)))
        plane *= in_primaries(1 - own_hue(style) * 0.6 * thing)
        strongest = np.maximum(reduce(np.maximum, cv2.split(absorbed)), 1)
        plane += absorbed * in_primaries(own * (1 + _BONELESS * thing) / strongest)
    return plane * in_primaries(laid)


def in_primaries(plane: np.ndarray) -> np.ndarray:
    """A float32 plane three times over. NumPy broadcasts slowly along so short an axis."""
    return cv2.cvtColor(plane.astype(np.float32, copy=False), cv2.COLOR_GRAY2RGB)
