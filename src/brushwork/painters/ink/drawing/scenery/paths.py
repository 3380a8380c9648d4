"""Paths: a band of trodden earth, left pale, with broken edges and steps or stones along it."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.ink.drawing.brush import LINE, RUB, evenly, ovals
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, between
from brushwork.painters.ink.drawing.scenery.rocks import CRAGGY
from brushwork.painters.ink.drawing.scenery.shape import Shape
from brushwork.painters.ink.drawing.scenery.verges import lengths, tufts
from brushwork.painters.marks.raster import tangents


class Way(NamedTuple):
    edge: float
    """The tone of its two edges."""
    pitch: float
    """From one step, stone or scuff to the next, over the breadth."""


WAYS = {"trail": Way(0.85, 0.7), "steps": Way(0.6, 0.3), "stones": Way(0.3, 1.0)}
_EARTH, _FLAG = Tint(0, 0, 0.45), Tint(0.09, 0.2, 0.2)
_CLOSEST = 4.0
"""In working pixels, of one step to the next."""
_BROADEST = 44


def footpath(pen: Pen, shape: Shape) -> None:
    kind = shape.kind or ("steps" if shape.tallness > 1.5 else "trail")
    way, room = WAYS[kind], shape.room()
    breadth = float(np.clip(4 * room[room > 0].mean() - 2, 4, _BROADEST))
    pen, outlines = pen.sized(2.5 * breadth), shape.outlines(2.5)
    # Joined by way of one point, outlines and the holes in them are one polygon.
    pen.cover(np.concatenate([np.append(each[::2], [each[0], outlines[0][0]]) for each in outlines]), _EARTH)
    edges = lengths(outlines, 34, 0.85)
    edges = edges[~_round_an_end(edges)]
    outward = -1j * tangents(edges)
    tones = way.edge * pen.dice.roll(0.5, 1.2, len(edges))
    pen.glaze(edges[:, ::2] + 4 * outward[:, ::2], 7, 0.2 * tones)
    pen.solid(edges[:, ::2] + 2.2 * outward[:, ::2], 3.5, 0.35 * tones, RUB)
    pen.line(edges + outward * pen.dice.about(0.5, *edges.shape), 1.3, tones, LINE)
    tufts(pen, (edges + 2 * outward)[pen.dice.chance(0.4, len(edges)), 3], 3 + 0.25 * breadth)
    middles, halves, headings = _stations(shape, room, max(way.pitch * breadth, _CLOSEST))
    count = len(middles)
    if kind == "stones":
        sizes = halves * pen.dice.roll(0.7, 1.15, count)
        flags = ovals(middles + halves * pen.dice.disc(0.3, 0.25, count), sizes, 0.45 * sizes, 6)
        flags += sizes[:, None] * pen.dice.disc(0.28, 0.14, count, 6)
        pen.cover(flags, _FLAG)
        pen.line(flags[:, :4], 0.8, 0.55, CRAGGY)
        pen.solid(flags[:, [3, 4, 5, 0]] - 0.1j * sizes[:, None], 0.22 * sizes[:, None], 0.6, RUB)
        pen.line(flags[:, [3, 4, 5, 0]], 1.3, 0.9, CRAGGY)
        return
    # A tread lies level where the way climbs, and is seen aslant where it runs across.
    across = 1j * headings * np.where(headings.imag > 0, -1, 1) + 0.9
    treads = middles[:, None] + (across / np.abs(across))[:, None] * halves[:, None] * evenly(-1, 1, 3)
    if kind == "steps":
        pen.solid(treads - 0.9j, 0.35 * max(way.pitch * breadth, _CLOSEST), 0.2, RUB)
        pen.line(treads + pen.dice.about(0.4, count, 3), 1.1, pen.dice.roll(0.65, 1, count))
    else:
        pen.dots(middles + halves * pen.dice.disc(0.8, 0.6, count), 1.5, 0.5 * pen.dice.chance(0.6, count))
        ruts = middles + halves * (1j * headings * pen.dice.roll(-0.4, 0.4, count))
        pen.line(
            between(ruts - halves * headings, ruts + halves * headings, 3), 1.6, 0.25 * pen.dice.chance(0.6, count), RUB
        )


def _round_an_end(edges: np.ndarray) -> np.ndarray:
    """A path's ends are left open."""
    return np.abs(edges[:, -1] - edges[:, 0]) < 0.72 * np.abs(np.diff(edges)).sum(1)


def _stations(shape: Shape, room: np.ndarray, pitch: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Points about `pitch` apart along the middle, from the top down, with the half breadth and heading at each."""
    rows, columns = np.nonzero((room >= cv2.dilate(room, np.ones((3, 3))) - 0.6) & (room > 0))
    spine, taken = shape.points(columns + 0.5, rows + 0.5), np.zeros_like(shape.mask)
    kept = []
    for index, (row, column) in enumerate(zip(rows.tolist(), columns.tolist(), strict=True)):
        if not taken[row, column]:
            kept.append(index)
            cv2.circle(taken, (column, row), round(pitch), 1, -1)
    offsets = spine[:: len(spine) // 1500 + 1] - spine[kept, None]
    headings = np.sqrt((offsets**2 * (np.abs(offsets) < 2 * pitch + 6)).sum(1) + 1e-6)
    return spine[kept], room[rows[kept], columns[kept]].clip(2, _BROADEST), headings / np.abs(headings)
