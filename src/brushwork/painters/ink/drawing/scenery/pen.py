"""Draws a motif in its own units, with y upward, and gathers the parts."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.brush import BLADE, DAB, HAIR, LIMB, LINE, WET, Hand, Touch, evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import PAPER, Covers, Part, Strokes, Tint, Values, Washes
from brushwork.painters.ink.drawing.strokes import doubling

_LOAD = 0.8
_NIB = 0.72, 0.0085, 2.3
"""The width of a line in working pixels: its least, its growth with each pixel of a thing's size, and its most."""
_CLOSEST_LINES = 2.5
"""In widths of a line. Any closer and they run together."""
CONTOUR = LINE._replace(pressure=(0.85, 1.25, 1.0, 0.85, 1.05, 0.85, 0.5), dryness=(0.05, 0.4), tremor=0.16)
"""Steadier than a rock's, since a small thing is known by its outline."""
_WAVES = np.array([3 + 8j, 7 - 2j, 5 - 19j, 17 + 4j])
_SWAY = np.array([0.008, 0.011j, 0.0035, 0.004j])
"""The waver of a free hand, over the size of a thing: each wave's radians along x and y, and its shift."""
_STRAIGHT = CONTOUR._replace(pressure=(1.2, 1.05, 0.75, 1.0, 0.55), variety=0.3, dryness=(0.1, 0.55))
_SOLID = LIMB._replace(dryness=(0.0, 0.1), variety=0.05, tremor=0.06, thinning=0)


@dataclass(frozen=True)
class Pen:
    hand: Hand
    dice: Dice
    origin: complex
    """On the plan."""
    across: complex
    up: complex
    """The step on the plan for one unit each way."""
    nib: float = 1.0
    """The width of an ordinary line, in working pixels."""
    parts: list[Part] = field(default_factory=list)
    sway: tuple[float, np.ndarray] | None = None
    """For freehand drawing: the size of the thing in units, and the phases of the hand's waver."""

    @property
    def unit(self) -> float:
        """In working pixels."""
        return abs(self.across) * self.hand.style.zoom

    def at(self, origin: complex, scale: float = 1, tilt: float = 0) -> Self:
        """A pen for a part of the motif. A negative scale mirrors it, and `tilt` is in radians."""
        turn = np.exp(1j * tilt)
        across, up = self._step(turn * np.array([scale, 1j * abs(scale)])).tolist()
        return replace(self, origin=complex(self.placed(np.array(origin))), across=across, up=up, sway=None)

    def sized(self, size: float) -> Self:
        """With the nib for a thing of so many units."""
        least, growth, most = _NIB
        return replace(self, nib=min(least + growth * size * self.unit, most))

    def freehand(self, size: float) -> Self:
        """A pen whose straight lines bow and lean a little, as they do without a ruler."""
        return replace(self, sway=(size, self.dice.roll(0, 7, len(_WAVES))))

    def room_for(self, span: float, most: int = 400) -> int:
        """How many lines can lie side by side in so many units, at this picture's size."""
        return int(min(span * self.unit / (_CLOSEST_LINES * self.nib * self.hand.nib**0.8), most))

    def placed(self, points: np.ndarray) -> np.ndarray:
        if self.sway:
            size, phases = self.sway
            points = points + size * (np.sin((points[..., None] * _WAVES).real / size + phases) * _SWAY).sum(-1)
        return self.origin + self._step(points)

    def line(self, paths: np.ndarray, weight: Values = 1.0, tone: Values = 1.0, touch: Touch = CONTOUR) -> None:
        """Curves through the points of paths (..., points). `weight` is in nibs, and `tone` is 1 for an outline."""
        paths, style = np.asarray(paths), self.hand.style
        if paths.size:
            paths = curve(paths, 9 if paths.shape[-1] < 7 else 25) if touch.rounded and paths.shape[-1] > 2 else paths
            width = weight * self.nib / (style.zoom * style.nib**touch.thinning)
            self.parts.append(Strokes(self.placed(paths), _LOAD * tone, width, touch))

    def rule(
        self, starts: np.ndarray | complex, ends: np.ndarray | complex, weight: float = 1, tone: Values = 1
    ) -> None:
        """Straight lines."""
        self.line(between(starts, ends, 3), weight, tone, _STRAIGHT)

    def hair(self, paths: np.ndarray, tone: Values = 0.65) -> None:
        self.line(paths, 0.75, tone, HAIR)

    def ripple(self, middles: np.ndarray, reach: Values, tone: Values = 0.35, weight: float = 1) -> None:
        """Level strokes, pointed at both ends, that waver a little."""
        along, count = evenly(-1, 1, 6), len(middles)
        waver = np.sin(self.dice.roll(2, 5, count, 1) * along + self.dice.roll(0, 7, count, 1)) * (0.7j / self.unit)
        self.line(middles[:, None] + np.reshape(reach, (-1, 1)) * along + waver, weight, tone, BLADE)

    def solid(
        self, paths: np.ndarray, widths: Values | tuple[float, ...], tone: Values = 1, touch: Touch = _SOLID
    ) -> None:
        """Boneless strokes, whose widths are in units and so the same in a print."""
        paths = np.asarray(paths)
        if paths.size:
            widths = curve(np.broadcast_to(widths, paths.shape), 9).clip(0) * abs(self.across)
            self.parts.append(Strokes(self.placed(curve(paths, 9)), _LOAD * tone, widths, touch._replace(thinning=0)))

    def glaze(self, paths: np.ndarray, width: Values | tuple[float, ...], tone: Values) -> None:
        """Broad, wet strokes of pale ink, which a dry style leaves out."""
        self.solid(paths, width, tone * min(self.hand.style.wash, 1.2) ** 0.6, WET)

    def dots(self, points: np.ndarray, weight: float = 2, tone: Values = 1) -> None:
        self.line(points[..., None] + np.array([-0.3, 0.3]) * weight * self.nib / self.unit, weight, tone, DAB)

    def cover(self, outlines: np.ndarray, tint: Tint | None = PAPER) -> None:
        self.parts.append(Covers(self.placed(outlines), tint and self._diluted(tint)))

    def wash(self, outlines: np.ndarray, tint: Tint) -> None:
        self.parts.append(Washes(self.placed(outlines), self._diluted(tint)))

    def form(self, sides: str, tint: Tint = PAPER, weight: float = 1, tone: float = 1) -> None:
        """A shape with one stroke to each side. The sides are written as for `path`, with bars between."""
        paths = [path(side) for side in sides.split("|")]
        self.cover(np.concatenate([curve(each, 13) for each in paths]), tint)
        for each in paths:
            self.line(each, weight, tone)

    def _step(self, step: np.ndarray) -> np.ndarray:
        return step.real * self.across + step.imag * self.up

    def _diluted(self, tint: Tint) -> Tint:
        return tint._replace(ink=tint.ink * min(self.hand.style.wash, 1.2) ** 0.4)


def pen_for(bounds: Bounds, key: int, hand: Hand) -> Pen:
    """In the frame of a `Shape` that fills these bounds of the plan."""
    (left, _, right, bottom), pixel = bounds, 1 / hand.style.zoom
    return Pen(hand, Dice(key), complex((left + right) / 2, bottom), pixel, -1j * pixel)


@cache
def path(text: str) -> np.ndarray:
    """Points written as "x y, x y"."""
    return np.array([complex(*map(float, pair.split())) for pair in text.split(",")])


def between(starts: np.ndarray | complex, ends: np.ndarray | complex, count: int) -> np.ndarray:
    """Evenly spaced points, on a new last axis."""
    return np.asarray(starts)[..., None] + np.multiply.outer(np.subtract(ends, starts), evenly(0, 1, count))


def along(points: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Places on one path, from 0 at its start to 1 at its end."""
    return np.interp(shares, evenly(0, 1, len(points)), points)


def band(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The outline between two paths that run the same way."""
    return np.concatenate([one, other[..., ::-1]], -1)


def curve(paths: np.ndarray, count: int) -> np.ndarray:
    """So many points of a smooth curve through each path."""
    return paths @ _curving(paths.shape[-1], count)


@cache
def _curving(points: int, count: int) -> np.ndarray:
    fine = doubling(points, True) @ doubling(2 * points - 1, True)
    return np.array([along(row, evenly(0, 1, count)) for row in fine])
