"""From the subject model's coarse probabilities to those of one whole subject."""

import cv2
import numpy as np

from brushwork.painters.look.parts import KINDS
from brushwork.painters.look.planes import blurred, disc, mixed, ramp

_SCRAP = 0.05
"""A piece of less than this share of the main subject is a mistake, or at best a distraction."""
_SURE = 0.66
"""The mean cube of the probability that a thing needs. In a street the model half believes in one house or other."""
_BENEFIT = 0.8
"""How much of the benefit of the doubt a large creature gets: a bite out of it is worse than a little background."""
_HOLE = 0.25
"""A hole is filled if its mean probability is more than this."""
_CLOSER = ((0.25, 0.55), (0.45, 0.25))
"""From the subject's share of the picture to how much a closer look counts: it parts limbs, but loses a wide coat."""
_IN_FOCUS = 0.45
"""What it adds must be this sharp, against the subject."""
_COMPANION, _HELD = 0.75, 0.55
"""The mean probability that it must give to another creature, and to a thing that touches a person."""


def subject_chance(chances: dict[str, np.ndarray]) -> np.ndarray:
    chance = 1 - chances["background"]
    pieces = cv2.connectedComponents((chance > 0.3).view(np.uint8))[1]
    size, sureness, thing = (_summed(pieces, plane) for plane in (chance, chance**4, chances["other"]))
    dropped = (sureness < _SCRAP * sureness.max()) | (thing > 0.5 * size) & (sureness < _SURE * size)
    dropped[0] = False
    chance = chance * ~dropped[pieces]
    # With nothing above the picture, the gap between a head and the frame would be closed too.
    living = np.pad(np.minimum(chance, chances["person"] + chances["animal"]), ((9, 0), (0, 0)))
    living = cv2.morphologyEx(living, cv2.MORPH_CLOSE, disc(4))[9:]
    benefit = float(np.interp(chance.mean(), (0.2, 0.35), (0, _BENEFIT)))
    doubted = cv2.morphologyEx(ramp(living, 0.1, 0.45), cv2.MORPH_OPEN, disc(3)) - cv2.dilate(chance, disc(1))
    return without_holes(np.minimum(chance + benefit * doubted.clip(0), 1), living)


def with_closer_look(
    chances: dict[str, np.ndarray], closer: dict[str, np.ndarray], light: np.ndarray
) -> dict[str, np.ndarray]:
    """The two as one, on the grid of the first. `light` is the photo's lightness.

    Seen whole, a picture is of one person. Seen closer, it also has the flower in her hair and the dog at her feet.
    """

    def coarse(plane: np.ndarray) -> np.ndarray:
        return cv2.resize(plane, chances["background"].shape[::-1], interpolation=cv2.INTER_AREA)

    closer = {name: coarse(plane) for name, plane in closer.items()}
    known, found = 1 - chances["background"], 1 - closer["background"]
    added = cv2.morphologyEx(((found > 0.4) & (known < 0.5)).view(np.uint8), cv2.MORPH_OPEN, disc(2))
    pieces = cv2.connectedComponents(added)[1]
    beside, crisp = cv2.dilate(ramp(chances["person"], 0.4, 0.6), disc(2)), coarse(np.abs(light - blurred(light, 1.2)))
    planes = np.ones_like(found), found, closer["person"] + closer["animal"], beside, crisp
    size, sure, living, held, sharp = (_summed(pieces, plane) for plane in planes)
    wanted = (living > _COMPANION * size) | (sure > _HELD * size) & (held > np.sqrt(size))
    wanted &= sharp > _IN_FOCUS * size * np.average(crisp, weights=known)
    wanted[np.r_[pieces[0], pieces[:, 0], pieces[:, -1]]] = False  # more likely a wall or a cushion
    share = float(np.interp(known.mean(), *_CLOSER))
    trust = np.maximum(
        cv2.dilate(wanted[pieces].view(np.uint8), disc(1)) * (found > known), share * ramp(known, 0, 0.4)
    )
    return {name: mixed(plane, closer[name], trust if name in KINDS else 0.4) for name, plane in chances.items()}


def scraps_of(mask: np.ndarray, least: float) -> np.ndarray:
    """The pieces of a boolean mask that have fewer than `least` pixels, with two pixels round them, as 0 or 1."""
    pieces = cv2.connectedComponents(mask.view(np.uint8))[1]
    small = mask & (np.bincount(pieces.ravel()) < least)[pieces]
    return cv2.dilate(small.view(np.uint8), disc(2)).astype(np.float32)


def without_holes(chance: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    """What opens onto the top or a side of the picture is no hole."""
    pieces = cv2.connectedComponents((chance < 0.6).view(np.uint8), connectivity=4)[1]
    holes = _summed(pieces, evidence) > _HOLE * _summed(pieces, np.ones_like(evidence))
    holes[np.r_[0, pieces[0], pieces[:, 0], pieces[:, -1]]] = False
    return np.maximum(chance, holes[pieces])


def _summed(pieces: np.ndarray, plane: np.ndarray) -> np.ndarray:
    """The sum over each numbered piece. Number 0 is no piece."""
    return np.bincount(pieces.ravel(), (plane * (pieces > 0)).ravel())
