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


class Stratum(NamedTuple):
    own: np.ndarray
    """From 0 to 1: the part of the painting that is in this plane."""
    hidden: np.ndarray
    """From 0 to 1: where the plane goes on behind nearer ones."""
    tone: np.ndarray
    """The density of the wash that continues it there, so that no ghost of paper is left when they slide apart."""


@lru_cache(maxsize=3)
def stratum(look: Look, plan: Plan, plane: Plane) -> Stratum:
    wholes = _wholes(look)
    fronts = [cv2.dilate(whole, disc(_OVERHANG)) for whole in wholes]
    nearer = np.maximum.reduce([np.zeros_like(look.light), *fronts[plane + 1 :]])
    own = (1 - nearer) * (fronts[plane] if plane is not Plane.FAR else 1)
    coarse = sum(plan.laid(Surface(look.extent.scaled(0.5).bounds, 0.5, Noise(0))))
    tone = mean_within(cv2.resize(np.minimum(coarse, 0.6), look.extent), own * wholes[plane], 12)
    return Stratum(blurred(own, 0.6), blurred(wholes[plane] * nearer, 0.6), tone)


@lru_cache(maxsize=1)
def _wholes(look: Look) -> list[np.ndarray]:
    """Where each plane has something, seen or hidden. The subject is near, and an indoor background is far."""
    subject = (look.subject > 0.5) * np.float32(1)
    if look.outdoors < 0.5:
        return [np.ones_like(subject), np.zeros_like(subject), subject]
    # As a close tree, the subject is lifted off first and the land is continued behind it.
    labels = np.where(subject, np.uint8(C.CLOSE_TREE), look.regions.labels)
    scenes = split_scene(Scene(labels, look.regions.depth))
    return [~np.isin(scene.labels, (C.SKY, C.WATER)) * np.float32(1) for scene in scenes]
