"""Bare skin. The model doubts what is in shadow, but a shadow keeps the hue of the skin that it falls on."""

import cv2
import numpy as np

from brushwork.painters.look.flow import slopes
from brushwork.painters.look.masks import without_holes
from brushwork.painters.look.planes import blurred, disc, ramp

_BINS, _BINS_TO_A_UNIT, _GREY_BIN = 64, 22, 24
"""Hues are counted by the logarithms of red to green and of green to blue."""
_BLACK = 6
"""Added to each primary, out of 255, so that noise does not give black a hue."""
_SHADOW = 0.15
"""The share of the light that reaches skin in deep shadow."""
_RARE = 0.02
"""Against the commonest hue of sure skin. Any rarer is that of something else, however sure the model is."""
_ON_A_FACE, _REACHED = 0.4, 0.55
"""The chance of skin on a smooth part of a face, and on what is reached from skin, before its hue is known."""
_STEP, _REACH = 0.085, 0.5
"""Skin is followed until its logarithm changes by the first in a pixel, and for the second times a face's size."""
_NARROW = 0.13
_SIDEWAYS_AND_DOWN = np.array([[1, 1, 1], [1, 1, 1], [0, 0, 0]], np.uint8)
"""Upward is a hairline, which may be as soft as any shadow."""


def skin_chance(chances: dict[str, np.ndarray], pixels: np.ndarray) -> np.ndarray:
    """On the grid of `pixels`, which is uint8 RGB."""
    skin, face, person = (cv2.resize(chances[name], pixels.shape[1::-1]) for name in ("skin", "face", "person"))
    person = ramp(person, 0.35, 0.7)
    skin *= person
    if skin.max() < 0.3:
        return np.zeros_like(skin)
    colours = blurred(pixels, 0.8)
    sure = ramp(skin / skin.max(), 0.55, 0.9) * (0.03 + face**2)
    hues = _hues(colours)
    on_skin = _shares(hues, sure) + 0.5 * _shares(_hues(_SHADOW * colours), sure)
    elsewhere = _shares(hues, person * ramp(np.maximum(skin, face), 0.12, 0.03))
    rare = _RARE * on_skin.max()
    say = np.log((on_skin + rare) / (elsewhere + rare)).clip(-1.2, 2) - 3 * ramp(on_skin, rare, 0.2 * rare)
    say = blurred(say.take(hues), 1.2)
    # Hair may have the hue of skin, but not its smoothness, and a step parts the two where a shadow comes on slowly.
    shade = cv2.log(colours[..., 0] + np.float32(2.5 * _BLACK))
    grain = blurred(np.abs(cv2.Laplacian(shade, -1)), 2)
    smooth = ramp(grain / (np.average(grain, weights=sure) + np.float32(0.004)), 1.7, 1.1)
    side = min(float(np.sqrt(sure.sum())) + 20, 150)
    passable = ((np.abs(slopes(blurred(shade, 1))) < _STEP) & (smooth > 0.5) & (say > -1.5)).view(np.uint8)
    reached = passable & (skin > 0.45 * skin.max())
    for _ in range(round(_REACH * side)):
        reached = cv2.dilate(reached, _SIDEWAYS_AND_DOWN) & passable
    beside = blurred(cv2.dilate(reached, disc(2)), 1.5)
    prior = np.maximum(skin**0.7, np.maximum(_ON_A_FACE * ramp(face, 0.2, 0.7) * smooth, _REACHED * beside))
    odds = prior / (1.01 - prior) * np.exp(say + beside * ramp(-say, 0, 1.2) * ramp(say, -2.4, -1.2) * 1.3)
    chance = blurred(odds / (1 + odds) * person, 1)
    # Below a face, what is too narrow for clothes, and has no hue against it, is the shade of a neck or an arm.
    clothes = cv2.morphologyEx(
        ((chance < 0.5) & (person > 0.3)).view(np.uint8), cv2.MORPH_OPEN, disc(round(_NARROW * side))
    )
    under = (
        np.maximum.accumulate(cv2.dilate(face, np.ones((1, round(side)), np.uint8)))
        - np.maximum.accumulate(face[::-1])[::-1]
    )
    shaded = (1 - clothes) * ramp(under, 0.3, 0.6) * ramp(say, -2.2, -1.4) * ramp(blurred(chance, 0.1 * side), 0.1, 0.3)
    chance = np.maximum(chance, blurred(shaded, 1) * person)
    # Above the eyes, what is much darker than the cheeks is hair.
    brow = ramp(face.cumsum(0) / (face.sum(0) + 1), 0.4, 0.25) * ramp(np.maximum.accumulate(face[::-1])[::-1], 0.3, 0.6)
    chance *= 1 - brow * ramp(shade - np.average(shade, weights=sure), -0.45, -0.8) * ramp(skin, 0.85, 0.6)
    # Eyes, lips and a shine have hues of their own.
    return without_holes(
        cv2.morphologyEx(chance, cv2.MORPH_CLOSE, disc(3)), np.maximum(skin**0.6, face) * ramp(say + 4 * face, -2.5, -1)
    )


def _hues(colours: np.ndarray) -> np.ndarray:
    """The number of each pixel's bin."""
    red, green, blue = cv2.split(cv2.log(colours + np.float32(_BLACK)))
    row, column = (
        (_BINS_TO_A_UNIT * hue + _GREY_BIN).clip(0, _BINS - 1).astype(np.intp) for hue in (red - green, green - blue)
    )
    return row * _BINS + column


def _shares(hues: np.ndarray, weights: np.ndarray) -> np.ndarray:
    counts = np.bincount(hues.ravel(), weights.ravel(), _BINS**2).reshape(_BINS, _BINS) / (weights.sum() + 1)
    return 0.75 * blurred(counts, 1.2) + 0.25 * blurred(counts, 3)
