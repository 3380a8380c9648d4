"""The tones as a few coats of wash."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.planes import blurred, mixed, ramp
from brushwork.painters.marks.marks import Wash


class _Coat(NamedTuple):
    from_tone: float
    """It is laid wherever the tone is darker than this."""
    depth: float


_COATS = (_Coat(0.05, 0.1), _Coat(0.18, 0.13), _Coat(0.36, 0.17), _Coat(0.68, 0.6))
_DEEPEST_ON_LAND = 0.42
_TIDE = (0.6, 0.9)
"""How much darker a coat dries at its edge, on a thing and in a landscape."""


def coats(sketch: Sketch, tone: np.ndarray) -> Wash:
    style, tone = sketch.style, tone * sketch.clearness
    care = np.maximum(sketch.tones.skin, sketch.features)
    # A wash runs, and forgets small things, wherever the photo has no edge to hold it.
    held = ramp(blurred(np.abs(blurred(tone, 1) - blurred(tone, 4)), 1.5), 0.02, 0.055)
    tone = mixed(blurred(tone, 3), tone, np.maximum(held * (1 - 0.7 * ramp(blurred(sketch.land, 3), 0.6, 0.9)), care))
    scenery = sketch.emphasis.scenery
    damp = sketch.patches("wet", 75) + 0.5 * sketch.patches("wet", 23)
    wetness = ramp(damp - 0.1 * style.dryness - 0.2 * scenery, -0.1, 0.35)
    wetness = np.maximum.reduce([wetness, 0.8 * sketch.tones.skin, 1 - sketch.emphasis.solid]) * (1 - held)
    strength = min(style.wash + 0.5, 1.0) ** 0.4 * max(style.wash, 1) ** 0.5
    # A thing gets most of its tone from strokes, with paper between them.
    strength = mixed(strength * mixed(0.55, 0.7 + 0.5 * sketch.emphasis.solid, scenery), 1.0, care)
    strength *= mixed(np.minimum(sketch.charge, 1) ** 2, 1.0, care)
    broad, shapes, depths = blurred(tone, 5), [], []
    for number, coat in enumerate(_COATS):
        wander = sketch.patches(f"coat {number}", 34) + 0.55 * sketch.patches(f"coat {number}", 11)
        covered = blurred(tone * (1 + 0.55 * wander * (1 - care)) > coat.from_tone, 1.3)
        covered = ramp(covered, 0.35, 0.65)  # no brush would go round a speck
        shapes.append(mixed(blurred(covered, 1.1), blurred(covered, 4.5), wetness))
        pooling = 1 + (1 - care) * (0.8 * sketch.patches(f"pool {number}", 47) + 0.25 * wander)
        # Clear water draws a coat out to nothing where the tone gives out slowly.
        graded = 0.35 + 0.65 * np.maximum(
            ramp(broad, 0.8 * coat.from_tone, 1.4 * coat.from_tone + 0.12), held * (1 - 0.6 * scenery)
        )
        tide = 1 + mixed(_TIDE[0], _TIDE[1], scenery) * (1 - wetness) * (1 - care) * ramp(
            blurred(covered, 2), 0.97, 0.55
        )
        depth = mixed(coat.depth, min(coat.depth, _DEEPEST_ON_LAND), scenery)
        depths.append(depth * strength * pooling * graded * tide)
    return Wash(sketch.look.extent.bounds, shapes, depths, wetness)
