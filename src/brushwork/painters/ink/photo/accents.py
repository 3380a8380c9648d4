"""Small dark things: black accents, and the wet dabs of leaves and blossom."""

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.photo.sketch import DAB, Sketch, brushed
from brushwork.painters.look.flow import headings
from brushwork.painters.look.planes import blurred, mixed, ramp
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.fields import sampled

_ACCENTS = (0.38, 0.55)
"""How much darker than its surroundings a thing must be for a grey touch, and for a black one."""


def blots(sketch: Sketch, blooming: np.ndarray) -> Marks:
    """A tangle that is no part of a landscape is told in wet dabs, on its dark spots."""
    look, tones = sketch.look, sketch.tones
    creature = look.subject * ramp(blurred(look.chance("person") + look.chance("animal"), 30), 0.1, 0.3)
    tangle = sketch.tangle * (1 - sketch.emphasis.scenery) * (1 - creature) * sketch.clearness
    # Gravel and rope are tangles too, but grey, and on a faint background any dab is a speck.
    tangle *= ramp(blurred(cv2.magnitude(*look.lab[1:]), 4), 0.04, 0.09) * ramp(sketch.emphasis.presence, 0.4, 0.7)
    tangle *= ramp(blurred(blooming, 20), 0.1, 0.02)
    if look.outdoors:
        tangle *= 1 - look.outdoors * look.region(C.BUILDING)
    # They come in clumps or not at all: one here and there would be a speck.
    odds = ramp(blurred(tangle * ramp(tones.wanted, 0.03, 0.25), 5), 0.25, 0.45) * ramp(tones.relief, -0.4, 0.9)
    middles, keys = sketch.chosen_sites("blots", odds, 6.5)
    dice = Dice(keys)
    heading = headings(sampled(look.flow, middles)) * dice.roll(1.5, 5) * dice.sign()
    spines = middles[:, None] + heading[:, None] * np.array([-1, 0.25j, 1])
    loads = (0.14 + 0.6 * sampled(tones.wanted, middles)) * dice.roll(0.5, 1.5)
    return brushed(spines, keys, DAB, dice.roll(3.5, 8.5), loads, 0.1, dice.roll(0.3, 0.7))


def accents(sketch: Sketch) -> Wash:
    """True black, for what is small and much darker than all round it: a window, a nose, a tiny eye."""
    look = sketch.look
    light = blurred(look.light, 0.7)
    around = cv2.morphologyEx(light, cv2.MORPH_CLOSE, np.ones((13, 13), np.uint8))
    sunk = (around - light) / (around + np.float32(0.12)) * ramp(light, 0.55, 0.25)
    wanted = sketch.emphasis.presence * (1 - sketch.features) * sketch.emphasis.solid
    usual = sketch.clearness * (1 - 0.4 * sketch.tangle)
    if look.outdoors:  # land is full of small shadows, so only what stands alone on it counts: a walker, a post
        alone = ramp(blurred(sunk, 16), 0.11, 0.06)
        usual = mixed(usual, alone, sketch.emphasis.scenery * look.land)
    wanted *= usual
    shapes = [blurred(ramp(blurred(sunk * wanted > least, 1.0), 0.35, 0.65), 0.9) for least in _ACCENTS]
    depth = 0.5 + 0.5 * sketch.patches("accents", 19)
    return Wash(look.extent.bounds, shapes, [0.7 * depth, 1.7 * depth], np.full_like(light, 0.15))
