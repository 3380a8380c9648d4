"""The broad strokes that build hair, clothes, fur and shadow."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.photo.sketch import SWEEP, Sketch, brushed, downward, swept
from brushwork.painters.look.planes import blurred, halved, ramp
from brushwork.painters.marks.ink import Surface
from brushwork.painters.marks.marks import Marks, Wash, density
from brushwork.runtime.fields import sampled


class _Brush(NamedTuple):
    width: float
    """In working pixels, as is the length."""
    length: float
    share: float
    """How much of the ink that is still wanted each stroke lays."""
    least: float
    """No stroke is made for less density than this."""


_BRUSHES = (_Brush(52, 210, 0.95, 0.25), _Brush(28, 140, 0.9, 0.07), _Brush(15, 90, 1.0, 0.24), _Brush(7, 46, 1.0, 0.5))
_OVERLAP = 2
"""Of a stroke's seven points, this many may lie on earlier strokes of the same brush."""


def broad_strokes(sketch: Sketch, tone: np.ndarray, wash: Wash) -> tuple[list[Marks], np.ndarray, Wash]:
    """From the widest brush down, wherever `wash` falls short of `tone`.

    Returns the strokes, the plane that they must stay within, and the wash that bleeds from them.
    """
    look, style = sketch.look, sketch.style
    tone = tone * (1 - np.maximum(sketch.tones.skin, sketch.features))
    scenery = sketch.emphasis.scenery * (1 - sketch.tones.forest.stems)
    tone *= (1 - np.interp(style.wash, (1, 2), (0.5, 0.15)).item() * scenery) * sketch.emphasis.solid
    # A stroke may run a little past a creature's outline, as hair and fur do, but never onto a light within it.
    room = ramp(blurred(tone, 0.8), 0.04, 0.22)
    beyond = ramp(blurred(tone * look.subject, 4), 0.03, 0.16) * ramp(look.subject, 0.9, 0.5)
    room = np.maximum(room, beyond * ramp(blurred(look.chance("person") + look.chance("animal"), 6), 0.05, 0.2))
    wanted = density(tone * sketch.clearness * min(0.75 + 0.2 * style.wash, 1))
    wanted -= sum(shape * depth for shape, depth in zip(wash.shapes, wash.depths, strict=True))
    # The strokes are tried out at half the size.
    wanted, within = halved(wanted) * sketch.charge, halved(room)
    trial = Surface(Extent(*wanted.shape[::-1]).bounds, 0.5, sketch.noise)
    batches, laid = [], np.zeros_like(wanted)
    for brush in _BRUSHES:
        # A brush goes only where the whole of its width is wanted.
        fits = cv2.erode(blurred(wanted - laid, 0.6), np.ones((round(brush.width / 8) | 1,) * 2))
        fits = cv2.resize(blurred(fits, brush.width / 12), look.extent)
        starts, keys = sketch.chosen_sites("broad", ramp(fits, brush.least, 1.4 * brush.least), 0.9 * brush.width)
        if not len(starts):
            continue
        dice, need = Dice(keys), sampled(fits, starts)
        spines = sketch.along(sketch.sweep, starts, brush.length * dice.roll(0.6, 1.3), fits, 0.35 * need)
        widths = brush.width * dice.roll(0.65, 1.3)
        kept = _side_by_side(spines, widths, np.sqrt(need), look.extent)
        spines, keys = swept(downward(spines[kept]), 13), keys[kept]
        dice, need = Dice(keys ^ np.uint32(1)), sampled(fits, spines).mean(1).clip(0)
        loads = 1 - np.exp(-brush.share * need * dice.roll(0.55, 1.4))
        wet = dice.roll(0, 1) - 0.2 * style.dryness + 0.005 * brush.width
        batches.append(brushed(spines, keys, SWEEP, widths[kept], loads, 1.25 - 1.4 * wet, 1.8 * wet - 0.6))
        laid += trial.marks(batches[-1:]) * within
    return batches, room, _bleeding(sketch, laid)


def _bleeding(sketch: Sketch, laid: np.ndarray) -> Wash:
    """Water creeps out of the darkest strokes and carries a little ink, which joins them into one mass."""
    damp = ramp(sketch.coarse_patches("damp", 60) - 0.15 * sketch.style.dryness, -0.25, 0.25)
    spread = blurred(np.minimum(laid, 1.5), 2.5) * (1 + 0.8 * sketch.coarse_patches("creep", 7)) * damp
    spread = cv2.resize(spread, sketch.look.extent)
    dry = 1 - np.maximum(sketch.tones.skin, sketch.features)
    shape = blurred(spread > 0.2, 1.3)
    return Wash(sketch.look.extent.bounds, [shape], [(0.07 + 0.38 * spread) * dry], np.full_like(shape, 0.4))


def _side_by_side(spines: np.ndarray, widths: np.ndarray, worth: np.ndarray, extent: Extent) -> np.ndarray:
    """The indices of strokes that hardly overlap, the long and dark first. Many on one another would blur to grey."""
    spans = np.abs(spines[:, -1] - spines[:, 0])
    taken, kept = np.zeros(extent.scaled(0.5)[::-1], np.uint8), []
    points = (np.stack([spines.real, spines.imag], -1) / 2).clip(0, np.array(taken.shape[::-1]) - 1).astype(np.int32)
    for index in np.argsort(-spans * worth, kind="stable").tolist():
        if spans[index] > 1.1 * widths[index] and taken[points[index, :, 1], points[index, :, 0]].sum() <= _OVERLAP:
            cv2.polylines(taken, points[index, None, 1:-1], False, 1, max(1, round(0.6 * widths[index])))
            kept.append(index)
    return np.array(kept, np.intp)
