"""The small things that a photo has (a crevice, a bush, a wave), rubbed in with a dry brush."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.photo.sketch import STROKE, Sketch, brushed, downward
from brushwork.painters.look.flow import combed, headings, smoothed
from brushwork.painters.look.planes import blurred, mixed, ramp
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.fields import sampled


class _Texture(NamedTuple):
    """A rank of texture strokes. Lengths are in working pixels."""

    apart: int
    length: float
    width: float
    load: float
    least: float
    """How deep a rub must be to get one, in units of the contrast there."""
    shows_from: float = 0


_FIBRES = _Texture(9, 28, 1.6, 0.72, 0.95)
_HAIRLINES = _Texture(7, 20, 0.6, 0.5, 0.6, shows_from=2)
_RUBBED = (0.45, 1.45)
"""From where the dry brush first catches to where it is pressed flat, in units of the contrast there."""
_RUBBED_ON_LAND = (0.0, 2.0)
"""Land is rubbed with a gradual pressure, because its small darks are everywhere and hard ones would be squiggles."""
_TOUCHED = {C.GROUND: 0.95, C.GRASS: 0.85, C.WATER: 0.65, C.CLOSE_TREE: 0.7, C.SKY: 0.0}
"""How readily each kind of scenery is touched, against 1 for the rest."""
_LEVEL = 0.02
"""Strokes on the ground lie level, unless its grain is stronger than this."""
_SKIPPED = 0.8
_OF_THINGS = 0.55


def rubs(sketch: Sketch) -> tuple[Wash, list[Marks], np.ndarray]:
    """The rubs, the strokes among them, and from 0 to 1 the small lights that a wash skips over."""
    look, emphasis, style = sketch.look, sketch.emphasis, sketch.style
    creature = np.minimum(1.5 * look.chance("person") + 0.2 * look.chance("animal"), 1)
    weights = _OF_THINGS * (1 - creature) * (1 - 0.6 * sketch.tangle)
    if look.outdoors:
        weights = mixed(weights, np.maximum(look.by_region(_TOUCHED, 1), emphasis.solid - look.land), emphasis.scenery)
    weights *= 1 - 0.45 * sketch.tones.forest.wall - 0.35 * sketch.tones.forest.stems
    weights *= emphasis.presence * (1 - sketch.features)
    weights *= 0.72 + 0.43 * ramp(blurred(sketch.tones.relief, 5), -0.5, 0.6)  # the lit side of a form is left bare
    flow = smoothed(look.flow, 2.5)
    scenery, gathered = emphasis.scenery, sketch.tones.gathered
    around = mixed(blurred(look.light, 3), blurred(look.light, 3.7), scenery)
    sunk = combed(around - blurred(look.light, 0.7), headings(flow) * mixed(0.75, 0.35, scenery), 1)
    bright = ramp(-sunk, 0.005, 0.05)  # snow and foam, and not the grain of every slope
    sunk *= weights / (blurred(np.abs(sunk), 12) + np.float32(0.008))
    lights = _SKIPPED * bright * ramp(-sunk, 0.15, 1.2) * scenery * (1 - 0.9 * gathered)
    sunk *= (1 - 0.1 * gathered) * (1 - 0.22 * sketch.tones.lit)
    # A rub alone on bare paper would be a speck.
    sunk *= ramp(blurred(sunk > 0.85, 6), 0.015, 0.05)
    tone = blurred(sketch.tones.wanted, 1)
    depth = (0.13 + 1.0 * tone) * (0.2 + 0.8 * sketch.clearness) * min(style.line, 1.1)
    depth *= (1 + 0.2 * scenery) * (1 - 0.8 * gathered)
    pressure = mixed(ramp(sunk, *_RUBBED), ramp(sunk, *_RUBBED_ON_LAND), scenery)
    rub = Wash(look.extent.bounds, [pressure], [depth], mixed(0.3, 1.0, scenery), dryness=1)
    flow, fur = flow + 5 * smoothed(flow, 11), look.chance("animal") * look.subject
    if not look.outdoors:
        return rub, [_texture(sketch, _HAIRLINES, sunk, flow, fur)], lights
    stone = sketch.land * look.region(C.CLOSE_MOUNTAIN, C.ROCK, C.GROUND)
    flow += _LEVEL * look.region(C.GROUND)
    far = sketch.land * look.region(C.FAR_MOUNTAIN)
    snowless = ramp(blurred(look.light, 1.2) - blurred(look.light, 9), 0.09, 0.03)
    rough = (stone + 0.7 * far) * snowless * (0.55 + 0.45 * min(style.fibres, 1))
    ranks = (_HAIRLINES, stone + fur), (_FIBRES, rough)
    return rub, [_texture(sketch, rank, sunk, flow, room) for rank, room in ranks], lights


def _texture(sketch: Sketch, rank: _Texture, sunk: np.ndarray, flow: np.ndarray, room: np.ndarray) -> Marks:
    """One stroke from the deepest point of each rub, along the grain of the stone or fur."""
    deepest = sunk >= cv2.dilate(sunk, np.ones((rank.apart,) * 2, np.uint8))
    rows, columns = np.divmod(np.flatnonzero(deepest & (sunk * room > rank.least)), sunk.shape[1])
    starts = columns + 0.5 + 1j * (rows + 0.5)
    keys = sketch.keys(f"texture {rank.apart}", starts)
    dice = Dice(keys)
    spines = downward(sketch.along(flow, starts, rank.length * dice.roll(0.5, 1.3), room, 0.2))
    loads = rank.load * (0.25 + sampled(sketch.tones.wanted, starts)) * dice.roll(0.6, 1.3)
    widths = rank.width * dice.roll(0.7, 1.3, 1) * ramp(sampled(room, spines), 0, 0.3)
    return brushed(spines, keys, STROKE, widths, loads, dice.roll(0.3, 0.8), 0.2, rank.shows_from)
