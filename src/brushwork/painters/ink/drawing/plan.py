"""What is to be painted in one window of a scene, and the order of work that finds it."""

from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace

from brushwork.geometry import Bounds
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing.bodies import Body
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.cast import cast_of
from brushwork.painters.ink.drawing.forms import FOLD_DROP, FOLD_REACH
from brushwork.painters.ink.drawing.land import land
from brushwork.painters.ink.drawing.parts import Part
from brushwork.painters.ink.drawing.scatter import grass, reeds, ripples
from brushwork.painters.ink.drawing.standing import rooted, standing_things
from brushwork.painters.ink.drawing.terrain import ALIGNMENT, TERRAIN_REACH, Terrain
from brushwork.painters.ink.drawing.woods import far_trees
from brushwork.painters.marks.marks import Wash, density
from brushwork.runtime.noise import Noise

MARGIN = 24
"""Washes spread, so those this far outside a window are planned too."""
_BORDER = 8
"""How far past the canvas the scene's edges are continued."""

DRAWING_REACH = FOLD_REACH + 64 + TERRAIN_REACH + 8
"""A change to the scene affects nothing further than this to either side."""


@dataclass(frozen=True, eq=False)
class Plan:
    """Lengths are on the plan's grid, which is the working one shrunk by the style's zoom."""

    bounds: Bounds
    hand: Hand
    labels: np.ndarray
    bodies: list[Body]
    """From back to front."""
    parts: list[Part]
    guides: list[Wash]
    """The user's own lines."""


def plan_window(scene: Scene, window: Bounds, hand: Hand, noise: Noise, bare_sky: bool) -> Plan:
    """The scene and the noise are on the plan's grid. They loop sideways if the noise has a period.

    With `bare_sky` the sky takes no wash in any style.
    """
    hasty, limits = hand.hasty, scene.extent.bounds.grown(_BORDER).aligned(ALIGNMENT)
    limits = limits.union(window).aligned(ALIGNMENT)
    if noise.period:
        limits = Bounds(-(2**40), limits.top, 2**40, limits.bottom)
    if hasty:  # the many small marks cost most, and are missed least
        hand = hand._replace(style=replace(hand.style, stones=0, falls=0))
    bounds = window.grown(4 if hasty else MARGIN).aligned(4).clipped(limits)
    beside, above = (24, 24) if hasty else (DRAWING_REACH, FOLD_DROP + 80 + TERRAIN_REACH)
    area = Bounds(bounds.left - beside, bounds.top - above, bounds.right + beside, bounds.bottom + above)
    area = area.aligned(ALIGNMENT).clipped(limits)
    terrain = Terrain(scene, area, noise, hand.style, cast_of(scene, area, noise, hand.style))
    bodies, parts = land(terrain, bounds, hand, bare_sky)
    for motif in (ripples, grass, far_trees) if hasty else (ripples, grass, reeds, far_trees):
        parts += rooted(motif(terrain, bounds, hand), terrain)
    parts += standing_things(terrain, window, hand)
    labels = terrain.labels[bounds.within(terrain.area)]
    return Plan(bounds, hand, labels, bodies, parts, _guides(terrain, bounds, hand))


def _guides(terrain: Terrain, bounds: Bounds, hand: Hand) -> list[Wash]:
    """Guide lines swell and thin as a brush does."""
    if terrain.scene.lines is None:
        return []
    drawn = cv2.GaussianBlur(terrain.plane(terrain.scene.lines, bounds), (7, 7), 1.4 / hand.style.zoom)
    pressure = terrain.noise.fork("guide lines").smooth(bounds, 19)
    shape = drawn * (1.1 + 0.9 * pressure) * np.float32(hand.nib**0.2 / 255)
    depth = density((0.62 + 0.27 * pressure) * min(hand.style.line, 1.05))
    return [Wash(bounds, [shape], [depth], np.full_like(shape, 0.2), dryness=0.4)]
