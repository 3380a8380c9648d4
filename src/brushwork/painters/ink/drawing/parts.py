"""What a motif returns: strokes, washes and covers, in a list from back to front.

Points are complex numbers, x + iy in pixels of the plan, so that turning and scaling a stroke is one product.
A part holds any number of like things, as an array (..., points). Its other arrays broadcast against that.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import LINE, Touch

Values = float | np.ndarray
FRONT = 8192.0
"""The turn of what stands before all the land. A body's own turns run from its number up to the next."""


class Tint(NamedTuple):
    """Ink, cool pigment and warm pigment, each from 0 to 1."""

    ink: float = 0.0
    cool: float = 0.0
    warm: float = 0.0


PAPER = Tint()


class Strokes(NamedTuple):
    """Ink from the brush. Where strokes cross, they darken."""

    paths: np.ndarray
    """(..., points), from where the brush lands to where it lifts."""
    load: Values
    """(...): from 0, which leaves the stroke out, to 1, black. The style's darkness is applied to it."""
    width: Values
    """(..., points), in a picture of the working size. The style's weight and the touch's pressure are applied."""
    touch: Touch = LINE
    turn: Values = FRONT
    """(...): a later turn is nearer. Parts of one turn keep the order of their list."""
    inside: bool = False
    """Whether it is kept within the body whose turn it has, and fades into the mist with that."""


class Washes(NamedTuple):
    """Soft-edged patches of tone, which hide no strokes."""

    outlines: np.ndarray
    tint: Tint | np.ndarray
    """(..., 3)."""
    turn: Values = FRONT
    inside: bool = False


class Covers(NamedTuple):
    """Shapes that hide whatever lies behind them."""

    outlines: np.ndarray
    tint: Tint | np.ndarray | None = PAPER
    """(..., 3): the sharp-edged tone within. None hides strokes and leaves the washes."""
    turn: Values = FRONT
    inside: bool = False


Part = Strokes | Washes | Covers


def on_body(parts: Iterable[Part], body: int, inside: bool = False) -> list[Part]:
    """The parts, put before the folds of one body of land and behind every nearer one. The sky is body 0."""
    return [part._replace(turn=part.turn - FRONT + (int(body) + 0.99), inside=inside) for part in parts]


def ranked(parts: list[Part], turns: Iterable[float] = ()) -> list[np.ndarray]:
    """Places from the back, counted from 1: first of any other `turns`, and then of the things of each part."""
    every = [np.fromiter(turns, float), *(spread(part.turn, part[0].shape[:-1]) for part in parts)]
    order = np.argsort(np.concatenate(every), kind="stable")
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(1, len(order) + 1)
    return [ranks[start:stop] for start, stop in pairwise(accumulate(map(len, every), initial=0))]


def spread(values: Values | Tint, shape: tuple[int, ...], *trailing: int) -> np.ndarray:
    """One row for each thing of a part. It may be a view of the values."""
    if isinstance(values, np.ndarray) and values.shape == shape + trailing and values.dtype == float:
        return values.reshape(-1, *trailing)
    rows = np.empty(shape + trailing)
    rows[...] = values
    return rows.reshape(-1, *trailing)
