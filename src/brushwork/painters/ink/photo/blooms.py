"""Flowers and fruit among their leaves, each in three curved touches of its own, however closely they crowd."""

import cv2
import numpy as np

from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.photo.sketch import Sketch, brushed, rounded
from brushwork.painters.look.planes import blurred, disc, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled

_RADII = (4.5, 44)
"""In working pixels. A larger flower is painted petal by petal, like any other thing."""
_FEWEST = 6
"""Separate clumps. The petals of one flower are all joined."""
_LEAFY = 0.5
"""The share of leaves that must lie round them. A red bus breaks into round pieces too."""
_PETALS = np.array(
    [[-0.62 - 0.72j, -0.8 + 0.35j, -0.12 + 0.8j], [0.62 - 0.72j, 0.8 + 0.35j, 0.12 + 0.8j], [-0.8j, 0.1, 0.6j]]
)
"""Against the radius, from the lip to the stalk."""
_PRESSURE = (0.3, 0.85, 1.0, 0.85, 0.5)


def blooms(sketch: Sketch) -> tuple[list[Marks], np.ndarray]:
    """The touches, and from 0 to 1 the part of the picture that they tell."""
    look, coloured = sketch.look, sketch.emphasis.coloured
    none: tuple[list[Marks], np.ndarray] = [], np.zeros_like(coloured)
    _, red, yellow = look.lab
    warm = (coloured > 0.5) & ((red > 0.1) | (red > -0.09) & (yellow > 0.3))
    warm &= look.chance("person") + look.chance("animal") < 0.2
    if not warm.any():
        return none
    around = cv2.dilate(warm.view(np.uint8), np.ones((17, 17), np.uint8)) > warm
    if (red[around] < -0.05).sum() < _LEAFY * around.sum() or _inscribed(warm).max() > 1.5 * _RADII[1]:
        return none
    # Two that touch are parted by a crease of shadow.
    bright = blurred(look.pixels[..., 0], 1)
    middles, radii = _round_pieces(
        warm & (bright > 0.93 * blurred(bright, 5)) | (cv2.medianBlur(warm.view(np.uint8), 5) > 0) & (bright > 235)
    )
    clumps = cv2.connectedComponents(cv2.erode(warm.view(np.uint8), disc(3)))[1]
    if len(np.unique(sampled(clumps, middles))) < _FEWEST:
        return none
    keys = sketch.keys("blooms", middles)
    dice = Dice(keys)
    turned = 1.12 * radii * np.exp(1j * dice.roll(-0.3, 0.3))
    spines = rounded(rounded((middles[:, None, None] + turned[:, None, None] * _PETALS).reshape(-1, 3)))
    tones = sampled(blurred(sketch.tones.wanted, 2), middles) * dice.roll(0.75, 1.35)
    loads = (tones[:, None] * dice.roll(0.7, 1.3, 3) * (1.05, 1.05, 0.6)).ravel()
    keys = sketch.keys("petals", spines[:, 0])
    return [brushed(spines, keys, _PRESSURE, 1.0 * radii.repeat(3), loads, 0.1, 0.35)], ramp(blurred(warm, 2), 0.1, 0.5)


def _inscribed(mask: np.ndarray) -> np.ndarray:
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3)


def _round_pieces(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The middles and radii of circles that lie in it side by side, the largest first."""
    depth = _inscribed(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, disc(2)))
    rows, columns = np.nonzero((depth >= cv2.dilate(depth, disc(2))) & (depth > _RADII[0]))
    order = np.argsort(-depth[rows, columns], kind="stable")
    middles, radii = (columns + 1j * rows)[order], np.minimum(depth[rows, columns][order], _RADII[1])
    kept = np.ones(len(middles), bool)
    for index in range(len(middles)):
        if kept[index]:
            later = np.s_[index + 1 :]
            kept[later] &= np.abs(middles[later] - middles[index]) > 0.85 * (radii[later] + radii[index])
    return middles[kept], radii[kept]
