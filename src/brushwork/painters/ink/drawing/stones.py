"""Heaps of small rounded stones, which crown a spur ("alum heads") or gather at the waterline."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import FIBRE, RUB, Hand
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.parts import Covers, Part, Strokes, Tint, Values


class Heap(NamedTuple):
    stones: int = 8
    radius: tuple[float, float] = (0.22, 0.85)
    """Of a stone, over the size of the heap. Most are small."""
    rise: tuple[float, float] = (0.55, 1.05)
    """A stone's height, over its radius."""
    lean: float = 0.45
    creases: int = 1
    tint: Tint = Tint(0.1, 0.55, 0.45)


HEAP = Heap()
_POINTS = 9
_ARCH = np.exp(1j * np.linspace(2.7, 6.75, _POINTS))
_NEXT = 1e-9
"""From one stone's turn to the next."""


def heaps(
    seats: np.ndarray,
    sizes: np.ndarray,
    tones: np.ndarray,
    keys: np.ndarray,
    hand: Hand,
    turns: Values,
    kind: Heap = HEAP,
) -> list[Part]:
    """One heap along each of the `seats` (heaps, points). Each stone has a turn of its own, just after its heap's."""
    if not len(seats):
        return []
    dice, style, count, (least, most) = Dice(keys ^ np.uint32(5)), hand.style, kind.stones, kind.radius
    radii = sizes[:, None] * (least + (most - least) * dice.roll(0, 1, count) ** 2)
    places = dice.roll(0, seats.shape[1], count).astype(np.intp)
    middles = np.take_along_axis(seats, places, 1) + sizes[:, None] * (dice.disc(0.6, 0.6, count) + 0.4j)
    order = np.argsort(middles.imag + 0.3 * radii, 1)
    middles, radii = (np.take_along_axis(each, order, 1)[..., None] for each in (middles, radii))
    arches = _ARCH * (1 + 0.09 * (1 + style.crag) * dice.roll(-1, 1, count, _POINTS))
    slant = dice.roll(-kind.lean, kind.lean, 1, 1) + 1j * dice.roll(*kind.rise, count, 1)
    arches = radii * (arches.real + slant * arches.imag)
    edges, tones = middles + arches, tones[:, None]
    turn = np.reshape(turns, (-1, 1)) + _NEXT * np.arange(1, count + 1)
    insets = dice.roll(0.3, 0.85, hand.more(kind.creases), count, 1)
    creases = middles[:, None] + (arches[:, None] * insets)[..., 5:]
    faces, rims = middles + 0.7 * arches[..., 4:] + 0.15j * radii, 1.2 + 0.07 * radii
    tint = tones[..., None] * np.multiply(kind.tint, (style.wash**0.6, 1, 1))
    return [
        Covers(edges, tint, turn),
        Strokes(faces, 0.3 * tones, 0.75 * radii, RUB._replace(thinning=0), turn),
        Strokes(creases, 0.35 * tones[..., None], 1.2, FIBRE, turn[:, None]),
        Strokes(edges[..., 4::-1], tones * (0.3 + 0.35 * style.outline), rims, turn=turn),
        Strokes(edges[..., 3:], tones * (0.35 + 0.35 * style.outline), rims, turn=turn),
    ]
