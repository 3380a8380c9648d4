"""The few contours that tell the forms, each as one stroke."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.photo.sketch import Sketch, brushed, downward, rounded
from brushwork.painters.look.contours import Contours
from brushwork.painters.look.planes import blurred, disc, mixed, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled, smoothing

_LINE = (0.55, 1.2, 1.1, 0.95, 0.9, 1.0, 0.9, 0.6, 0.12)


class _Rank(NamedTuple):
    """Contours are taken in order of worth, until this rank's share of ink is spent."""

    coverage: float
    """The length of line to each pixel of what is painted, with the ranks before."""
    width: float
    load: float
    least: float
    """No contour of less worth is taken."""
    hushed: float = 1.0
    """How far the line gives way in a crowded part of a landscape."""
    shows_from: float = 0.0


_RANKS = (
    _Rank(0.009, 3.3, 0.86, 0.55, hushed=0.5),
    _Rank(0.022, 2.1, 0.7, 0.36),
    _Rank(0.04, 1.35, 0.52, 0.26),
    _Rank(0.06, 0.7, 0.42, 0.2, shows_from=2),
)
_LINED = {C.CLOSE_TREE: 0.3, C.FAR_TREE: 0.3, C.GRASS: 0.6, C.FAR_MOUNTAIN: 0.8, C.BUILDING: 1.3, C.WATER: 0.6}
"""How readily each kind of scenery takes a line, against 1 for the rest. Leaves have no outline."""


def ranked_contours(sketch: Sketch, made: list[Marks]) -> list[Contours]:
    """The contours of each rank, but for those that would repeat a line already `made`."""
    look, emphasis = sketch.look, sketch.emphasis
    contours = look.contours

    def mean(plane: np.ndarray) -> np.ndarray:
        return sampled(plane, contours.paths).mean(1)

    lengths, strength = contours.lengths, contours.strengths.mean(1)
    # A line is worth more for being long, for running true, and for standing out from those around it.
    true = np.abs(contours.paths[:, -1] - contours.paths[:, 0]) / lengths
    worth = 0.72 * np.sqrt(strength) * (lengths / 16) ** 0.65 * (strength / (contours.clutter + 0.035)) ** 0.6 * true
    weight = _presence(sketch) * (0.12 + 0.88 * np.minimum(3 * blurred(emphasis.solid, 2), 1))
    if look.outdoors:
        slender = ramp(cv2.morphologyEx(look.light, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)), 0.2, 0.4)
        slender = np.maximum(slender, 1.2 * sketch.tones.forest.stems)
        weight *= mixed(
            1.0, np.maximum(cv2.erode(look.by_region(_LINED, 1), disc(3)), slender), look.outdoors * (1 - look.subject)
        )
    # Fur and hair are told by the broad brush.
    weight *= 1 - 0.3 * ramp(blurred(look.subject, 5), 0.85, 1) * np.maximum(
        look.chance("animal"), 0.5 * look.chance("person")
    )
    weight *= 1 - 0.4 * sketch.tangle
    if look.subject.mean() > 0.03:  # a subject that is not set apart by tone gets most of the line
        worth *= mixed(0.6 + mean(np.minimum(2 * blurred(look.subject, 2.5), 1)), 1.0, emphasis.apart)
    worth *= (sampled(weight, contours.paths) > 0.05).mean(1) ** 2  # no line runs off into blank paper
    worth *= mean(weight * (0.4 + 0.6 * sketch.clearness)) * (mean(sketch.features) < 0.4)
    if look.outdoors:  # water lies level, so an upright edge in it is a reflection, which is left to the wash
        upright = np.abs((contours.paths[:, -1] - contours.paths[:, 0]).imag) / lengths
        worth *= 1 - 0.7 * upright * mean(look.region(C.WATER) * emphasis.scenery * (1 - slender))
    # On skin, only the firmest: any other would be a scar or a wrinkle.
    worth *= 1 - mean(blurred(sketch.tones.skin, 2) ** 2) * np.interp(strength, (0.1, 0.25), (0.9, 0.2))
    cheeks = ramp(look.chance("face"), 0.6, 0.85) * ramp(blurred(look.skin, 4), 0.75, 0.95)
    worth *= 1 - mean(cheeks) * np.interp(strength, (0.25, 0.4), (0.9, 0))
    for line in made:
        worth *= (np.abs(contours.paths[..., None] - line.spines[line.widths > 0.6]) < 13).any(2).mean(1) < 0.5
    if look.subject.any():  # a pale subject on bare paper has nothing but its outline
        around = blurred(look.subject, 4)
        worth *= 1 + 0.8 * emphasis.apart * mean(
            4 * around * (1 - around) * ramp(blurred(sketch.tones.wanted, 4), 0.1, 0.03)
        )
    order = np.argsort(-worth, kind="stable")
    spent = np.cumsum(lengths[order]) / (weight.sum() + 0.1 * weight.size)
    ranks = np.maximum(
        np.searchsorted([rank.coverage for rank in _RANKS], spent),
        np.searchsorted([-rank.least for rank in _RANKS], -worth[order]),
    )
    return [contours.chosen(order[ranks == number]) for number in range(len(_RANKS))]


def outlines(sketch: Sketch, ranked: list[Contours]) -> list[Marks]:
    look, style, batches = sketch.look, sketch.style, []
    # Distance pales a line, and a mass of dark wash needs none round it.
    hazy = sketch.emphasis.scenery * ramp(cv2.erode(look.light, disc(3)), 0.15, 0.6)
    massed = ramp(cv2.dilate(blurred(sketch.tones.wanted * look.subject, 5), disc(5)), 0.4, 0.7)
    massed = np.maximum(massed, 0.55 * np.minimum(2 * blurred(look.chance("animal"), 3), 1) * (1 - look.chance("face")))
    planes = (
        blurred(sketch.tones.skin, 3),
        _presence(sketch),
        hazy,
        massed,
        sketch.emphasis.scenery * (1 - 0.8 * (sketch.emphasis.solid - look.land).clip(0) if look.outdoors else 1),
    )
    for rank, contours in zip(_RANKS, ranked, strict=True):
        keys = sketch.keys("lines", contours.paths[:, 0])
        skin, present, far, lost, wild = (sampled(plane, contours.paths).mean(1) for plane in planes)
        dice, delicate = Dice(keys), np.minimum(2.5 * skin, 1)
        lost, crowded = lost * (1 - delicate), wild * ramp(contours.clutter, 0.03, 0.09) * rank.hushed
        widths = (
            rank.width
            * style.weight**0.6
            * (1 - 0.3 * crowded)
            * dice.roll(0.65, 1.3)
            * (1 - 0.5 * delicate)
            * (1 - 0.35 * far)
        )
        widths *= np.interp(contours.lengths, (8, 70), (0.7, 1.1)) * (1 + lost)
        loads = rank.load * min(style.line, 1.1) * (0.62 + 0.38 * min(style.outline, 1)) * dice.roll(0.68, 1.08)
        loads *= (
            (0.3 + 0.7 * present) * (1 - 0.15 * delicate) * (1 - 0.35 * far) * (1 - 0.5 * lost) * (1 - 0.5 * crowded)
        )
        loads *= 1 - 0.25 * wild
        dryness = (dice.roll(0.2, 0.95) + 0.12 * style.dryness + 0.3 * lost) * (1 - 0.75 * delicate)
        batches.append(drawn(contours, keys, widths, loads, dryness, rank.shows_from))
    return batches


def _presence(sketch: Sketch) -> np.ndarray:
    """The subject's outline may lie just outside it."""
    return np.maximum(sketch.emphasis.presence, np.minimum(4 * blurred(sketch.look.subject, 2.5), 1))


def drawn(
    contours: Contours,
    keys: np.ndarray,
    widths: np.ndarray,
    loads: np.ndarray,
    dryness: np.ndarray | float,
    shows_from: float = 0,
) -> Marks:
    """The brush is pressed where a contour is strong, and lifted where it fades."""
    points = contours.paths.shape[1]
    along = np.linspace(-0.02, 1.03, points)  # a hand overshoots a little
    spines = contours.paths @ smoothing(points, along, 9)
    strengths = contours.strengths @ smoothing(points, along.clip(0, 1), 6)
    pressure = (strengths / (strengths.mean(1, keepdims=True) + 1e-6)).clip(0.25, 1.7) ** 0.8
    phase = Dice(keys ^ np.uint32(2)).roll(0, 7, 1) + contours.lengths[:, None] / 9 * along
    pressure *= 1 + 0.25 * np.sin(phase)
    turned = downward(spines)
    pressure = np.where(turned[:, :1] == spines[:, :1], pressure, pressure[:, ::-1])
    return brushed(rounded(turned), keys, _LINE, rounded(widths[:, None] * pressure), loads, dryness, 0.3, shows_from)
