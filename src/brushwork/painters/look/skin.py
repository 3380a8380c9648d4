"""Bare skin. The model doubts what is in shadow, but a shadow keeps the hue of the skin that it falls on."""

import cv2
import numpy as np

from brushwork.painters.look.flow import slopes
from brushwork.painters.look.masks import without_holes
from brushwork.painters.look.planes import blurred, disc, mixed, ramp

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
_SIDEWAYS_AND_DOWN = np.array([[1, 1, 1], [1, 1, 1], [0, 0, 0]], np.uint8)
"""Upward is a hairline, which may be as soft as any shadow."""
_NARROW = 0.13
"""Against a face's size: half the width of the narrowest clothes."""
_HAIR_ON_A_BROW, _BEARD, _HAIR_ELSEWHERE = 0.6, 0.7, 1.05
"""What is darker than the cheeks by this logarithm, and doubted by the model, is hair."""
_BEARDED = (0.07, 0.12)
"""On less than these shares of the lower face, hair is only stubble, and a stroke of it would be a bruise."""


def skin_chance(chances: dict[str, np.ndarray], pixels: np.ndarray) -> np.ndarray:
    """On the grid of `pixels`, which is uint8 RGB."""
    skin, face, person = (cv2.resize(chances[name], pixels.shape[1::-1]) for name in ("skin", "face", "person"))
    person = ramp(person, 0.35, 0.7)
    skin *= person
    if skin.max() < 0.3:
        return np.zeros_like(skin)
    colours, believed = blurred(pixels, 0.8), skin / skin.max()
    cheeks = ramp(believed, 0.55, 0.9) * (0.03 + face**2)
    size = min(float(np.sqrt(cheeks.sum())) + 20, 150)
    hue = _hue_odds(colours, cheeks, person * ramp(np.maximum(skin, face), 0.12, 0.03))
    shade = cv2.log(colours[..., 0] + np.float32(2.5 * _BLACK))
    shade = np.average(shade, weights=cheeks) - shade
    # Hair may have the hue of skin, but not its smoothness, and a step parts the two where a shadow comes on slowly.
    grain = blurred(np.abs(cv2.Laplacian(shade, -1)), 2)
    smooth = ramp(grain / (np.average(grain, weights=cheeks) + np.float32(0.004)), 1.7, 1.1)
    passable = (np.abs(slopes(blurred(shade, 1))) < _STEP) & (smooth > 0.5) & (hue > -1.5)
    reached = _followed(believed > 0.45, passable, round(_REACH * size))
    prior = np.maximum(skin**0.7, np.maximum(_ON_A_FACE * ramp(face, 0.2, 0.7) * smooth, _REACHED * reached))
    odds = prior / (1.01 - prior) * np.exp(hue + 1.3 * reached * ramp(-hue, 0, 1.2) * ramp(hue, -2.4, -1.2))
    chance = blurred(odds / (1 + odds) * person, 1)
    chance = np.maximum(chance, _slivers(chance, face, person, size) * ramp(hue, -2.2, -1.4))
    # Eyes, lips and a shine have hues of their own.
    evidence = np.maximum(skin**0.6, face) * ramp(hue + 4 * face, -2.5, -1)
    chance = without_holes(cv2.morphologyEx(chance, cv2.MORPH_CLOSE, disc(3)), evidence)
    brow = ramp(face.cumsum(0) / (face.sum(0) + 1), 0.4, 0.25) * ramp(_above(face), 0.3, 0.6)
    beard = ramp(face, 0.3, 0.6) * ramp(hue, 1.6, 0.8)
    limit = mixed(mixed(_HAIR_ELSEWHERE + 0.4 * ramp(hue, 0.3, 1.5), _BEARD, beard), _HAIR_ON_A_BROW, brow)
    hair = ramp(blurred(shade, 1.5) - limit, -0.15, 0.15) * ramp(believed, 0.85, 0.6)
    jaws = ramp(face, 0.3, 0.6) * (1 - brow)
    hair *= 1 - jaws * float(np.interp((hair * jaws).sum() / (jaws.sum() + 1), _BEARDED, (1, 0)))
    # But hair grows from a head: a dark patch alone on a neck is a shadow.
    shadow = 0.6 * chance * ramp(face, 0.8, 0.4)
    return np.minimum(chance, without_holes(chance * (1 - hair), shadow))


def _hue_odds(colours: np.ndarray, skin: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The log odds of skin from each pixel's hue, given where there surely is skin and where hair or clothes."""
    hues = _hues(colours)
    on_skin = _shares(hues, skin) + 0.5 * _shares(_hues(_SHADOW * colours), skin)
    rare = _RARE * on_skin.max()
    odds = np.log((on_skin + rare) / (_shares(hues, other) + rare)).clip(-1.2, 2) - 4 * ramp(on_skin, rare, 0.2 * rare)
    return blurred(odds.take(hues), 1.2)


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


def _followed(start: np.ndarray, passable: np.ndarray, steps: int) -> np.ndarray:
    reached = (start & passable).view(np.uint8)
    for _ in range(steps):
        reached = cv2.dilate(reached, _SIDEWAYS_AND_DOWN) & passable
    return blurred(cv2.dilate(reached, disc(2)), 1.5)


def _slivers(skin: np.ndarray, face: np.ndarray, person: np.ndarray, size: float) -> np.ndarray:
    """Below a face, what lies beside skin and is too narrow for clothes is the shaded side of a neck or an arm."""
    covered = ((skin < 0.5) & (person > 0.3)).view(np.uint8)
    clothes = cv2.morphologyEx(covered, cv2.MORPH_OPEN, disc(round(_NARROW * size)))
    higher = np.maximum.accumulate(cv2.dilate(face, np.ones((1, round(size)), np.uint8)))
    below = higher - mixed(_above(face), _above(face).max(1, keepdims=True), 0.6)
    return blurred((1 - clothes) * ramp(below, 0.3, 0.6) * ramp(blurred(skin, 0.1 * size), 0.1, 0.3), 1) * person


def _above(plane: np.ndarray) -> np.ndarray:
    """The greatest value at or below each pixel."""
    return np.maximum.accumulate(plane[::-1])[::-1]
