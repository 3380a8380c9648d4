"""What makes a kind of tree: its habit of growth, and its leaves. Lengths are in pixels of the plan."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import Hand, Touch, evenly, ovals
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Part, Strokes, Tint, Washes

Leaves = Callable[[np.ndarray, float, Dice, Hand], list[Part]]
"""From the tips of the twigs, the size of the tree's leaves (about 1) and dice of its own, to parts."""


class Species(NamedTuple):
    leaves: Leaves | None
    share: float
    """How common it is. The shipped kinds add up to about 1."""
    favoured_by: str | None = None
    """The setting of a style that makes it more or less so."""
    crooked: float = 0.9
    bare_trunk: float = 0.3
    """The share of the trunk below the first branch."""
    branches: int = 8
    rise: float = 0.5
    """The angle of a branch above level, in radians."""
    curl: float = 0.3
    """How much it turns upward along its length."""
    taper: float = 0.5
    """How much shorter the top branches are."""


_LEAF_FULLNESS = 0.35
"""The power of the nib by which leaves thin less than other strokes, or a tree would pale as its picture grew."""


@dataclass(frozen=True)
class Sprays:
    """Leaves as the painting manuals teach most of them: one small figure of strokes, repeated around each tip."""

    touch: Touch
    angles: tuple[float, ...]
    """Of the figure's strokes, in radians clockwise from the right."""
    length: tuple[float, float]
    width: float
    coats: tuple[tuple[float, float], ...]
    """The load and the number of figures of each going-over, the palest first."""
    clump: tuple[float, float]
    """The radii of the clump around a tip."""
    tint: Tint
    scatter: float = 0.15
    """How far a stroke's angle strays."""
    shape: tuple[complex, ...] = (0.15, 1)
    """The path of a stroke that points right and is 1 long."""
    droop: float = 0.0
    """How far its end hangs, over its length."""
    shrinking: float = 0.9
    """The power of the nib that shortens the strokes in a large picture."""

    def __call__(self, tips: np.ndarray, size: float, dice: Dice, hand: Hand) -> list[Part]:
        across, down = np.multiply(self.clump, size)
        tints = np.multiply(self.tint, (hand.style.wash**0.7, 1, 1)) * dice.roll(0.35, 1.1, len(tips), 1)
        parts: list[Part] = [Washes(ovals(tips, 0.85 * across, 0.7 * down + 1.5), tints)]
        shape, scale = np.array(self.shape), size * hand.nib**self.shrinking
        width = self.width * size**0.6 / hand.nib**_LEAF_FULLNESS
        for coat, (load, figures) in enumerate(self.coats):
            count = hand.more(figures, self.shrinking + 0.8), len(tips)
            # Each clump is pale on top and dark underneath.
            middles = tips + dice.disc(across, down, *count) + 0.3j * down * (2 * coat + 1 - len(self.coats))
            strokes = (*count, len(self.angles))
            angles = self.angles + dice.about(self.scatter, *strokes) + dice.about(self.scatter, *count, 1)
            lengths = scale * dice.roll(*self.length, *strokes)[..., None]
            paths = np.exp(1j * angles)[..., None] * shape + 1j * self.droop * evenly(0, 1, len(shape)) ** 2
            loads = load * dice.roll(0.7, 1.15, len(tips), 1) * dice.roll(0.75, 1.1, *count, 1)
            parts.append(Strokes(middles[..., None, None] + lengths * paths, loads, width, self.touch))
        return parts
