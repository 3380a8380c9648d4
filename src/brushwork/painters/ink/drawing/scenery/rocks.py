"""The boulders that belong to a waterfall, a path or a shore."""

import numpy as np

from brushwork.painters.ink.drawing.brush import CHOP, LINE, RUB
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, between

_ARCH = np.exp(1j * np.linspace(3.5, -0.4, 9))
_FACE = Tint(0.14, 0.55, 0.45)
CRAGGY = LINE._replace(rounded=False)


def boulder(pen: Pen, middle: complex, across: float, up: float, tone: float = 1) -> None:
    """With these two radii. Its shaded side is the right, or the left if `across` is negative."""
    rough = _ARCH * pen.dice.roll(0.78, 1.15, 9)
    arch = across * (rough.real + pen.dice.roll(-0.25, 0.25) * rough.imag) + 1j * up * rough.imag
    pen, size = pen.sized(3 * abs(across)), min(abs(across), up)
    pen.cover(middle + arch, _FACE._replace(ink=_FACE.ink * tone))
    pen.solid(middle + 0.62 * arch[4:] - 0.1j * up, 0.7 * size, 0.45 * tone, RUB)
    starts = middle + arch[3:7] * pen.dice.roll(0.4, 0.85, 4)
    pen.line(between(starts, starts - 0.25 * across - 0.6j * up, 3), 1.3, 0.5 * tone, CHOP)
    pen.line(middle + np.stack([arch[4::-1], arch[4:]]), 1.6, tone, CRAGGY)
    pen.dots(middle + arch[3:6] + pen.dice.disc(0.2 * size, 0.1 * size, 3), 2, tone * pen.dice.chance(0.45, 3))
