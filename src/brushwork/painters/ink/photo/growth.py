"""A photo's woods, grass and water, in the style's leaves, trees and ripples."""

import cv2
import numpy as np
from msgspec.structs import replace

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing import foliage
from brushwork.painters.ink.drawing.brush import HAIR, Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Strokes
from brushwork.painters.ink.drawing.planting import planted_tree
from brushwork.painters.ink.drawing.plots import plots
from brushwork.painters.ink.drawing.woods import Wood, wood
from brushwork.painters.ink.photo.pen import Pen
from brushwork.painters.ink.photo.sketch import Sketch, brushed, downward
from brushwork.painters.look.flow import smoothed
from brushwork.painters.look.planes import blurred, mixed, raised, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled

_RANK = 84
"""Working pixels from one rank of a forest to the next."""
_GROVE_PITCH, _TALLEST = 58, 130
"""On the style's own grid."""


def woods(sketch: Sketch) -> tuple[list[Marks], np.ndarray]:
    """The marks, and how much darker or paler they make the photo's tones, about 0."""
    look, style, tone = sketch.look, sketch.style, blurred(sketch.tones.wanted, 1.2)
    close, far = (blurred(look.region(each), 1.5) for each in (C.CLOSE_TREE, C.FAR_TREE))
    stems, wall = sketch.tones.forest
    weights = sketch.land * ramp(tone, 0.0, 0.5)
    sombre = ramp(blurred(look.light, 7) + 0.2 * sketch.patches("kinds", 110), 0.42, 0.1)
    grove = _grove(sketch, wall, sombre)
    trunks = grove.covered()
    # Leaves go where the foliage is dark, so each crown keeps its outline and its light side.
    pen, dice = Pen(sketch, 1.1 * weights, nib=1.3), Dice(sketch.noise.fork("leaves").seed)
    odds = close * (1 - wall - 0.7 * stems) * weights * ramp(sketch.tones.relief, -0.9, 0.6)
    tips, _ = sketch.chosen_sites("leaves", odds, 12, 10)
    dark, other = sampled(sombre, tips) > 0.9 - 0.2 * style.pines, sampled(sketch.patches("species", 130), tips) > 0
    kinds = {foliage.NEEDLES: dark, foliage.HANGING_LEAVES: ~dark & other, foliage.PEPPER_DOTS: ~dark & ~other}
    for pattern, these in kinds.items():
        pen.take(pattern(tips[these], 1.0, dice, pen.hand))
    # Small trees stand on the dark uprights of a far wood, and in the green hollows of a mountain.
    green = ramp(-blurred(look.lab[1], 3), 0.01, 0.045) * look.region(C.CLOSE_MOUNTAIN)
    upright = cv2.blur(sketch.tones.relief, (3, 11))
    scattered = 0.4 * close * (1 - 0.8 * wall) + 1.2 * green
    odds = (far * ramp(upright, -0.8, 0.4) + scattered * ramp(upright, 0.1, 1)) * weights
    if wall.any():  # a wall of forest is ranks of small trees, which mist parts
        down = np.arange(look.extent.height, dtype=np.float32)[:, None]
        rank = (down + 110 * sketch.patches("ranks", 150, 260)) / _RANK
        ranks = ramp(np.abs(rank - np.floor(rank) - 0.5), 0.22, 0.08)
        clear = ramp(blurred(trunks, 12), 0.06, 0.01)
        odds = mixed(odds, ranks * ramp(weights, 0.02, 0.3) * clear, wall)
    middles, keys = sketch.chosen_sites("trees", odds * (1 - stems), 12, 14)
    dice = Dice(keys)
    heights = dice.roll(0.6, 1.2) * sampled(20 + 20 * blurred(far + close, 9), middles) * style.growth
    tones = (sampled(weights, middles) + dice.roll(-0.55, 0.35)).clip(0, 1.9)
    stands = Pen(sketch, ramp(cv2.dilate(weights, np.ones((9, 7), np.uint8)), 0, 0.5))
    crowns = 0.85 - 0.75 * sampled(sombre, middles)
    stands.take(wood(Wood(middles + 0.5j * heights, heights, tones, crowns, 0.5 + 0 * crowns), ~keys, stands.hand))
    return pen.marks() + stands.marks() + grove.marks(), -(0.08 + 0.12 * wall) * close - 0.3 * trunks * wall


def _grove(sketch: Sketch, wall: np.ndarray, sombre: np.ndarray) -> Pen:
    """Trunks and boughs along the front of a wall of forest. They never pass its outline."""
    if not wall.any():
        return Pen(sketch, wall)
    style, terrain = sketch.style, sketch.terrain
    inside = raised(sketch.land.clip(0), 0.8) * wall * blurred(sketch.look.region(C.CLOSE_TREE, C.FAR_TREE), 3)
    depth = ramp(
        sketch.patches("grove", 70, 90) + blurred(sketch.tones.wanted, 5), 0, 0.6
    )  # some stand back, and are pale
    pen = Pen(sketch, inside * (0.5 + 0.6 * depth), style.zoom)
    wooded, key = terrain.scene.labels == C.CLOSE_TREE, sketch.noise.fork("grove").seed
    for plot in plots(wooded, key, _GROVE_PITCH, _TALLEST):
        middle = np.array([(plot.foot + plot.top) / 2 * style.zoom])
        in_front = (
            sampled(wall, np.array([plot.foot * style.zoom + 45j]))[0] < 0.5
            or plot.foot.imag * style.zoom > len(wall) - 45
        )
        if in_front and sampled(inside, middle)[0] > 0.3:
            evergreen = float(sampled(sombre, middle)[0])
            kind = replace(style, pines=0.4 + 1.6 * evergreen, willows=0.0, leaves=0.6 + 0.4 * style.leaves)
            pen.take(planted_tree(plot, Hand(kind), key))
    return pen


def grass(sketch: Sketch) -> list[Marks]:
    look, land = sketch.look, sketch.land
    nearness = ramp(np.arange(look.extent.height, dtype=np.float32)[:, None] / look.extent.height, 0.45, 1)
    odds = land * look.region(C.GRASS) * ramp(sketch.tones.relief, 0, 1.5) * nearness
    roots, keys = sketch.chosen_sites("grass", odds * ramp(sketch.patches("tufts", 90, 24), -0.05, 0.2), 9, 8)
    dice, rise = Dice(keys), np.linspace(0, 1, 4)
    lean = np.linspace(-0.45, 0.45, 4) + dice.roll(-0.2, 0.2, 4) + dice.roll(0, 0.3, 1)
    lengths = dice.roll(0.5, 1, 4) * dice.roll(10, 22, 1) * (roots.imag[:, None] / look.extent.height) ** 2
    pen = Pen(sketch, land)
    blades = (roots[:, None] + 8 * lean)[..., None] + lengths[..., None] * (lean[..., None] * rise**2 - 1j * rise)
    pen.take([Strokes(blades, 0.55, 1.3, HAIR)])
    return pen.marks()


def ripples(sketch: Sketch) -> list[Marks]:
    """Level lines in the reflections and where the water is stirred. The rest of it is paper."""
    look, style = sketch.look, sketch.style
    water = sketch.emphasis.scenery * sketch.emphasis.presence * look.region(C.WATER) * (1 - look.land)
    stirred = ramp(blurred(np.abs(look.flow), 4), 0.002, 0.02) * ramp(sketch.patches("breeze", 120, 40), -0.2, 0.3)
    middles, keys = sketch.chosen_sites(
        "ripples", water * (2.2 * sketch.tones.wanted + (0.25 + 0.4 * style.ripples) * stirred), 26, 4.5
    )
    dice, flow = Dice(keys), smoothed(look.flow, 6) + np.complex64(0.025)
    spines = downward(sketch.along(flow, middles, dice.roll(18, 60), water, 0.1))
    spines = spines + 1j * dice.roll(0.2, 1, 1) * np.sin(1.6 * np.arange(7) + dice.roll(0, 7, 1))
    loads = style.line * dice.roll(0.075, 0.18) * (1 + 3 * sampled(sketch.tones.wanted, middles))
    return [brushed(spines, keys, (0.2, 0.9, 1.1, 0.8, 0.1), dice.roll(0.9, 1.9), loads, dice.roll(0.2, 0.7))]
