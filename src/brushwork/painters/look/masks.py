"""From the subject model's coarse probabilities to those of one whole subject, and of whole stretches of skin."""

import cv2
import numpy as np

from brushwork.painters.look.planes import disc, ramp

_SCRAP = 0.08
"""A piece of less than this share of the main subject is a mistake, or at best a distraction."""
_SURE = 0.66
"""The mean cube of the probability that a thing needs. In a street the model half believes in one house or other."""
_BENEFIT = 0.8
"""How much of the benefit of the doubt a creature gets: a bite out of it is worse than a little background."""
_HOLE = 0.25
"""A hole is filled if its mean probability is more than this."""


def subject_chance(chances: dict[str, np.ndarray]) -> np.ndarray:
    chance = 1 - chances["background"]
    pieces = cv2.connectedComponents((chance > 0.3).view(np.uint8))[1]
    size, sureness, thing = (_summed(pieces, plane) for plane in (chance, chance**4, chances["other"]))
    dropped = (sureness < _SCRAP * sureness.max()) | (thing > 0.5 * size) & (sureness < _SURE * size)
    dropped[0] = False
    chance = chance * ~dropped[pieces]
    living = cv2.morphologyEx(np.minimum(chance, chances["person"] + chances["animal"]), cv2.MORPH_CLOSE, disc(4))
    doubted = cv2.morphologyEx(ramp(living, 0.1, 0.45), cv2.MORPH_OPEN, disc(3)) - cv2.dilate(chance, disc(1))
    return _without_holes(np.minimum(chance + _BENEFIT * doubted.clip(0), 1), living)


def skin_chance(chances: dict[str, np.ndarray]) -> np.ndarray:
    """Generous, because the model doubts skin that is in shadow."""
    chance = chances["skin"] ** 0.6 * ramp(chances["person"], 0.35, 0.7)
    return _without_holes(chance, chance)


def scraps_of(mask: np.ndarray, least: float) -> np.ndarray:
    """The pieces of a boolean mask that have fewer than `least` pixels, with two pixels round them, as 0 or 1."""
    pieces = cv2.connectedComponents(mask.view(np.uint8))[1]
    small = mask & (np.bincount(pieces.ravel()) < least)[pieces]
    return cv2.dilate(small.view(np.uint8), disc(2)).astype(np.float32)


def _without_holes(chance: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    """What opens onto the top or a side of the picture is no hole."""
    pieces = cv2.connectedComponents((chance < 0.6).view(np.uint8), connectivity=4)[1]
    holes = _summed(pieces, evidence) > _HOLE * _summed(pieces, np.ones_like(evidence))
    holes[np.r_[0, pieces[0], pieces[:, 0], pieces[:, -1]]] = False
    return np.maximum(chance, holes[pieces])


def _summed(pieces: np.ndarray, plane: np.ndarray) -> np.ndarray:
    """The sum over each numbered piece. Number 0 is no piece."""
    return np.bincount(pieces.ravel(), (plane * (pieces > 0)).ravel())
