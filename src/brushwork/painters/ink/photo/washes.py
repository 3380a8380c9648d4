"""The tones as a few coats of wash."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.planes import blurred, halved, mixed, ramp
from brushwork.painters.marks.marks import Wash


class _Coat(NamedTuple):
    from_tone: float
    """It is laid wherever the tone is darker than this."""
    depth: float


_COATS = (_Coat(0.05, 0.1), _Coat(0.18, 0.13), _Coat(0.36, 0.17), _Coat(0.68, 0.6))
_DEEPEST_ON_LAND = 0.42
_ON_SCENERY = (0.75, 1.35)
"""How heavily the coats are laid on sky and water, and on land."""
_TIDE = (0.6, 0.9)
"""How much darker a coat dries at its edge, on a thing and in a landscape."""


def coats(sketch: Sketch, tone: np.ndarray) -> Wash:
    style, tone = sketch.style, tone * sketch.clearness
    care = np.maximum(sketch.tones.skin, sketch.features)
    # A wash runs, and forgets small things, wherever the photo has no edge to hold it.
    held = ramp(blurred(np.abs(blurred(tone, 1) - blurred(tone, 4)), 1.5), 0.02, 0.055)
    tone = mixed(blurred(tone, 3), tone, np.maximum(held * (1 - 0.7 * ramp(blurred(sketch.land, 3), 0.6, 0.9)), care))
    # Only the outlines of the coats are sharp, so their wetness and depth are worked out at half the size.
    solid, skin, scenery, free, held = map(
        halved, (sketch.emphasis.solid, sketch.tones.skin, sketch.emphasis.scenery, 1 - care, held)
    )
    damp = sketch.coarse_patches("wet", 75) + 0.5 * sketch.coarse_patches("wet", 23)
    wetness = ramp(damp - 0.1 * style.dryness - 0.2 * scenery, -0.1, 0.35)
    wetness = np.maximum.reduce([wetness, 0.8 * skin, 1 - solid]) * (1 - held)
    strength = min(style.wash + 0.5, 1.0) ** 0.4 * max(style.wash, 1) ** 0.5
    # A thing gets most of its tone from strokes, with paper between them.
    share = mixed(0.55 * np.minimum(sketch.charge, 1) ** 2, mixed(*_ON_SCENERY, solid), scenery)
    strength = mixed(1.0, strength * share, free)
    tides, sharp = mixed(*_TIDE, scenery) * (1 - wetness) * free, held * (1 - 0.6 * scenery)
    extent, broad, shapes, depths = sketch.look.extent, blurred(halved(tone), 2.5), [], []
    fine_wetness = cv2.resize(wetness, extent)
    for number, coat in enumerate(_COATS):
        wander = free * (
            sketch.coarse_patches(f"coat {number}", 34) + 0.55 * sketch.coarse_patches(f"coat {number}", 11)
        )
        covered = blurred(tone > cv2.resize(coat.from_tone / (1 + 0.55 * wander), extent), 1.3)
        covered = ramp(covered, 0.35, 0.65)  # no brush would go round a speck
        shapes.append(mixed(blurred(covered, 1.1), blurred(covered, 4.5), fine_wetness))
        pooling = 1 + 0.8 * free * sketch.coarse_patches(f"pool {number}", 47) + 0.25 * wander
        # Clear water draws a coat out to nothing where the tone gives out slowly.
        graded = 0.35 + 0.65 * np.maximum(ramp(broad, 0.8 * coat.from_tone, 1.4 * coat.from_tone + 0.12), sharp)
        tide = 1 + tides * ramp(blurred(halved(covered), 0.9), 0.97, 0.55)
        depth = mixed(coat.depth, min(coat.depth, _DEEPEST_ON_LAND), scenery)
        depths.append(cv2.resize(depth * strength * pooling * graded * tide, extent))
    return Wash(extent.bounds, shapes, depths, fine_wetness)
