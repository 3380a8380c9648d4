"""A photo's painting as far, middle and near."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.maps.planes import Plane
from brushwork.maps.scene import Scene
from brushwork.painters.ink.photo.plan import Plan
from brushwork.painters.ink.split import split_scene
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import blurred, disc, mean_within
from brushwork.painters.marks.ink import Surface
from brushwork.runtime.noise import Noise

_OVERHANG = 4
"""A thing's outline and leaves reach this many pixels past it, and must move with it."""
_UNDERFOOT = 6
"""What lies this many pixels below a subject is what it stands on."""
_LEAST_FOOTING = 0.25
"""A plane that has less than this share of the footing only shows behind the subject."""
_FADE = 24
"""A footing that dissolves into paper takes this many pixels round it along."""


class Stratum(NamedTuple):
    own: np.ndarray
    """From 0 to 1: the part of the painting that is in this plane."""
    hidden: np.ndarray
    """From 0 to 1: where the plane goes on behind nearer ones."""
    tone: np.ndarray
    """The density of the wash that continues it there, so that no ghost of paper is left when they slide apart."""


@lru_cache(maxsize=3)
def stratum(look: Look, plan: Plan, plane: Plane) -> Stratum:
    wholes = _wholes(look, plan)
    fronts = [cv2.dilate(whole, disc(_OVERHANG)) for whole in wholes]
    nearer = np.maximum.reduce([np.zeros_like(look.light), *fronts[plane + 1 :]])
    own = (1 - nearer) * (fronts[plane] if plane is not Plane.FAR else 1)
    coarse = sum(plan.laid(Surface(look.extent.scaled(0.5).bounds, 0.5, Noise(0))))
    tone = mean_within(cv2.resize(np.minimum(coarse, 0.6), look.extent), own * wholes[plane], 12)
    return Stratum(blurred(own, 0.6), blurred(wholes[plane] * nearer, 0.6), tone)


@lru_cache(maxsize=1)
def _wholes(look: Look, plan: Plan) -> list[np.ndarray]:
    """Where each plane has something, seen or hidden. A subject is near, unless it stands on something farther."""
    subject, painted = look.subject > 0.5, plan.body > 0.02
    count, pieces = cv2.connectedComponents(subject.view(np.uint8))
    subjects = [pieces == number for number in range(1, count)]
    if look.outdoors < 0.5:
        # Indoors there are no regions to part the floor from the wall, so all that joins the footing comes with it.
        near = subject
        for each in subjects:
            if _footing(each, painted & ~subject).any():
                near = near | _joined(cv2.dilate(painted.view(np.uint8), disc(_FADE)) > 0, each)
        return [whole * np.float32(1) for whole in (np.ones_like(near), np.zeros_like(near), near)]
    # As a close tree, the subject is lifted off first and the land is continued behind it.
    labels = np.where(subject, np.uint8(C.CLOSE_TREE), look.regions.labels)
    split = [scene.labels for scene in split_scene(Scene(labels, look.regions.depth))]
    wholes = [~np.isin(each, (C.SKY, C.WATER)) & ~(subject & (each == C.CLOSE_TREE)) for each in split]
    wholes[Plane.NEAR] |= subject
    for each in subjects:
        footing = _footing(each, (painted | (labels == C.WATER)) & ~subject)
        if footing.any():
            owners = np.maximum(wholes[Plane.MIDDLE][footing] * Plane.MIDDLE, wholes[Plane.NEAR][footing] * Plane.NEAR)
            _set_back(wholes, each, int(np.quantile(owners, _LEAST_FOOTING, method="lower")))
    return [whole * np.float32(1) for whole in wholes]


def _footing(subject: np.ndarray, firm: np.ndarray) -> np.ndarray:
    """What is `firm` just under the subject's lower half. One that stands below the frame has none."""
    rows = np.flatnonzero(subject.any(1))
    under = np.zeros_like(subject)
    under[_UNDERFOOT:] = subject[:-_UNDERFOOT]
    under[: (rows[0] + rows[-1]) // 2] = False
    footing = under & firm
    return footing & (footing.sum() > _UNDERFOOT * subject[-1].sum())


def _set_back(wholes: list[np.ndarray], subject: np.ndarray, plane: int) -> None:
    """Whatever nearer thing touches the subject goes back with it, or it would cover the subject."""
    moved = subject
    for nearer in wholes[:plane:-1]:
        moved = moved | _joined(nearer, moved)
        nearer &= ~moved
    wholes[plane] |= moved


def _joined(mask: np.ndarray, seed: np.ndarray) -> np.ndarray:
    """The pieces of `mask` that overlap `seed`."""
    pieces = cv2.connectedComponents(mask.view(np.uint8))[1]
    return mask & np.isin(pieces, np.unique(pieces[seed]))
