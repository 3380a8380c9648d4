"""Water that no land bounds: its own shore where it ends on blank paper, and ripples."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import LINE, RUB, evenly
from brushwork.painters.ink.drawing.scenery.pen import Pen, between
from brushwork.painters.ink.drawing.scenery.rocks import boulder
from brushwork.painters.ink.drawing.scenery.shape import Shape
from brushwork.painters.ink.drawing.scenery.verges import lengths, tufts
from brushwork.painters.marks.raster import tangents


class _Lake(NamedTuple):
    """Lengths are in working pixels."""

    patch: tuple[float, float] = (95, 30)
    """From one group of ripples to the next, across and up."""
    ripples: int = 4
    """In a group."""
    ripple: tuple[float, float] = (9, 34)
    """Half the length of one."""
    most_groups: int = 90
    spit: tuple[float, float] = (12, 38)
    bay: float = 17
    """How far the shore runs out in points and back in bays."""


_LAKE = _Lake()


def ripples(pen: Pen, shape: Shape, odds: float) -> None:
    """Groups of level strokes, longer toward the eye. The broadest part always has one."""
    room, (across, up) = shape.room(), _LAKE.patch
    thinned = max(1, np.sqrt(shape.mask.size / across / up / _LAKE.most_groups))
    rows, columns = np.mgrid[: int(shape.height / up / thinned) + 1, : int(shape.width / across / thinned) + 1]
    cells = columns + 0.5 * (rows % 2) + 1j * rows + (0.25 + 0.5j) + pen.dice.disc(0.3, 0.4, *rows.shape)
    groups = shape.points(cells.real * across * thinned, cells.imag * up * thinned)[pen.dice.chance(odds, *rows.shape)]
    row, column = np.unravel_index([room.argmax()], room.shape)
    groups, count = np.append(shape.points(column, row), groups), pen.hand.more(_LAKE.ripples, 0.5)
    aside, length, load = np.moveaxis(pen.dice.roll(0, 1, len(groups), count, 3), -1, 0)
    middles = groups[:, None] + min(36, 0.3 * shape.width) * (aside - 0.5) + 1j * evenly(-6, 6, count)
    steps = np.arange(0, _LAKE.ripple[1], 2)
    clear = shape.holds(middles[..., None] + steps) & shape.holds(middles[..., None] - steps)
    reach = np.interp(length * (1 - 0.5 * middles.imag / shape.height), (0, 1), _LAKE.ripple)
    reach = np.minimum(reach, 2 * np.logical_and.accumulate(clear, -1).sum(-1) - 1)
    pen.sized(40).ripple(middles[reach > 0], reach[reach > 0], 0.2 + 0.28 * load[reach > 0])


def shore(pen: Pen, shape: Shape, bare: Shape) -> None:
    """`bare` is the same box, set where the water's edge meets blank paper."""
    pen, outlines = pen.sized(70), shape.outlines(3)
    edges = lengths(outlines, 44, 0.62)
    rolls, phases = pen.dice.roll(0, 1, len(edges), 6), pen.dice.roll(0, 7, 4)
    kept = bare.holds(edges[:, 1:-1]).all(1)
    edges, (load, spit, reach, stone, reed, aside) = edges[kept], rolls[kept].T
    outward = -1j * tangents(edges)
    far, level = outward[:, 3].imag > 0, np.abs(outward[:, 3].imag) > 0.6
    # A drawn edge is too even. Seen from low down, bays are long and flat.
    x, y, bay = edges.real, edges.imag, min(_LAKE.bay, 0.07 * shape.width)
    edges = edges + bay * np.abs(outward.real) * (0.6 * np.sin(y / 5.6 + phases[0]) + 0.6 * np.sin(y / 13 + phases[1]))
    edges += 1j * min(4, 0.05 * shape.height) * (np.sin(x / 31 + phases[2]) + 0.4 * np.sin(x / 9 + phases[3]))
    pen.glaze(between(edges[far, 0], edges[far, -1], 3) - 7j, 11, 0.075)
    pen.solid(edges[:, ::2] + 3j * np.where(far, 1, -1)[:, None], 6, 0.12 + 0.2 * load, RUB)
    pen.line(edges, 1.3, (0.2 + 0.45 * load) * (load > np.where(level, 0.15, 0.4)), LINE)
    spits = spit < 0.7
    middles = edges[:, 3] + 14 * (aside - 0.5) + outward[:, 3] * np.where(level, 9 * spit - 3.5, 5)
    reaches = np.minimum(np.interp(reach, (0, 1), _LAKE.spit), 0.25 * shape.width)
    pen.ripple(middles[spits], reaches[spits], 0.3 + 0.3 * load[spits], 1.4)
    tufts(pen, (edges[reed < 0.2, 2:4] + 1j).ravel(), min(13, 4 + 0.12 * shape.height))
    for edge, size in zip(edges[stone < 0.16], 3.5 + 35 * stone[stone < 0.16], strict=True):
        boulder(pen, edge[3] + 1j, 1.3 * size, 0.8 * size, 0.85)
        boulder(pen, edge[3] + 1.5 * size - 1.5j, 0.7 * size, 0.45 * size, 0.85)
