"""Ways of touching the paper, and shapes that motifs share. Paths are complex arrays (..., points)."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents


class Stage(IntEnum):
    """The order in which a painter works."""

    CONTOUR = 0
    TEXTURE = 1
    WASH = 2
    ACCENT = 3


class Touch(NamedTuple):
    pressure: tuple[float, ...]
    """Shares of the width, from landing to lifting."""
    dryness: tuple[float, float]
    """The range that its strokes are spread over, from 0 to 1."""
    wetness: tuple[float, float] = (0.0, 0.3)
    variety: float = 0.25
    """How far one stroke differs from the next in width and load, as a share."""
    tremor: float = 0.2
    """How far pressure and path waver along a stroke, as a share of its width."""
    thinning: float = 1.0
    """The power of the hand's nib that narrows it in a large picture. At 0 the width belongs to the thing."""
    rounded: bool = True
    """Whether the path is a curve through its points, or has corners at them."""
    stage: Stage = Stage.CONTOUR


LINE = Touch((0.6, 1.3, 1.0, 0.8, 1.1, 0.75, 0.2), (0.25, 0.7), tremor=0.25, thinning=0.85)
"""A contour, with a nail's head and a rat's tail."""
RULED = Touch((1.15, 1.0, 0.9, 0.95, 0.7), (0.15, 0.5), variety=0.15, tremor=0.14, thinning=0.75, rounded=False)
"""Posts, planks and rails."""
HAIR = Touch((0.9, 1.1, 0.2), (0.05, 0.45), tremor=0.1, stage=Stage.TEXTURE)
"""Needles, grass and twigs: a flick of the tip."""
BLADE = Touch((0.35, 1.2, 1.2, 0.7, 0.08), (0.0, 0.4), (0.2, 0.55), tremor=0.08, stage=Stage.ACCENT)
"""A leaf or a ripple, pointed at both ends."""
DAB = Touch((0.85, 1.2, 0.55), (0.0, 0.3), (0.15, 0.6), variety=0.35, stage=Stage.ACCENT)
"""A wet dot."""
FIBRE = Touch((0.35, 1.1, 1.15, 0.8, 0.15), (0.4, 0.9), variety=0.4, tremor=0.2, stage=Stage.TEXTURE)
"""A texture stroke from a brush that is running dry."""
RUB = Touch((0.4, 1.1, 1.1, 0.9, 0.35), (0.75, 1.0), variety=0.35, tremor=0.12, thinning=0.6, stage=Stage.TEXTURE)
"""The side of a dry brush."""
CHOP = Touch((0.55, 1.35, 1.1, 0.7, 0.15), (0.75, 1.0), variety=0.35, thinning=0.8, stage=Stage.TEXTURE)
"""The side of the brush, struck down and dragged off."""
WET = Touch((0.45, 1.1, 1.1, 0.9, 0.3), (0.0, 0.3), (0.55, 1.0), variety=0.3, thinning=0.6, stage=Stage.WASH)
"""A broad, pale stroke that bleeds."""
LIMB = Touch((1.0, 1.0), (0.15, 0.55), variety=0.12, tremor=0.2, thinning=0.2)
"""A bough or a mast, as thick as its widths say."""


class Hand(NamedTuple):
    """Who is painting, and how finely."""

    style: Style
    nib: float = 1.0
    """The size of small marks: 1 at the working size, and less in a larger picture."""
    hasty: bool = False
    """For a draft, which looks only close around its window and leaves out small marks."""

    def more(self, count: float, power: float = 1.0) -> int:
        """How many finer marks keep the tone of `count`. The power is 1 for lines that only thin, and 2 for dots."""
        return round(count / self.nib**power)


def ribbon(paths: np.ndarray, widths: np.ndarray | float) -> np.ndarray:
    """The outlines of bands whose width changes along the way: out along one side, and back along the other."""
    across = 0.5j * tangents(paths) * widths
    return np.concatenate([paths + across, (paths - across)[..., ::-1]], -1)


def ovals(middles: np.ndarray, across: np.ndarray | float, down: np.ndarray | float, points: int = 8) -> np.ndarray:
    """Outlines (..., points) with these two radii."""
    ring = np.exp(2j * np.pi * np.arange(points) / points)
    return middles[..., None] + np.multiply.outer(across, ring.real) + 1j * np.multiply.outer(down, ring.imag)


@lru_cache(maxsize=1024)
def evenly(start: float, stop: float, count: int) -> np.ndarray:
    """As `np.linspace`, which is slow to call and is wanted hundreds of times in a picture."""
    values = np.linspace(start, stop, count)
    values.flags.writeable = False
    return values


@cache
def swell(points: int, power: float = 0.6) -> np.ndarray:
    """From nearly nothing to 1 and back."""
    return np.sin(evenly(0.04, 0.97, points) * np.pi) ** power
