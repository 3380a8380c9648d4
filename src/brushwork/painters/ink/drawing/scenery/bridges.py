"""Bridges. The deck follows the top of the shape, from bank to bank."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery import timber
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, band, between
from brushwork.painters.ink.drawing.scenery.shape import Shape


class _Bridge(NamedTuple):
    """Lengths are shares of the span, or of `longest` if that is less."""

    longest: float = 190
    """In working pixels. A longer bridge has more arches or piers, and not larger ones."""
    rail: float = 0.05
    breadth: complex = 0.025 + 0.04j
    """From the near edge of the deck to the far."""
    clearance: float = 0.17
    """From the water to the crown of the deck, at least."""
    arched_from: float = 0.09
    """The rise from which a bridge is of stone, unless a kind was chosen."""
    bay: float = 0.2
    """From pier to pier."""
    roof_posts: float = 0.14


_BRIDGE = _Bridge()
_POINTS = 25
_SHADOW = Tint(0.34, 0.3, 0.1)


def bridge(pen: Pen, shape: Shape) -> None:
    if shape.tallness > 1.2:
        _receding(pen, shape)
        return
    top, bottom = shape.top_and_bottom(_POINTS)
    size = min(max(shape.width, 30), _BRIDGE.longest)
    # Ends are rounded by the brush that drew them, and say little of the deck.
    fitted = np.polynomial.Polynomial.fit(top.real[1:-1], top.imag[1:-1], 3)(top.real)
    deck = top.real + 1j * np.maximum(fitted - 0.04 * size, np.minimum(bottom.imag, fitted))
    chord = between(deck[0], deck[-1], _POINTS)
    rise = float((deck - chord).imag.max())
    water = chord - 1j * max(_BRIDGE.clearance * size - rise, 0.035 * size, min(deck[0].imag, deck[-1].imag))
    kind = shape.kind or ("arch" if rise > _BRIDGE.arched_from * size else "plank")
    pen = pen.sized(0.6 * size).freehand(0.8 * size)
    {"arch": _stone, "plank": _plank, "covered": _covered}[kind](pen, deck, water, size)


def _shares(deck: np.ndarray, pitch: float, least: int = 2) -> np.ndarray:
    return evenly(0, 1, max(least, round(abs(deck[-1] - deck[0]) / pitch)) + 1)


def _roadway(pen: Pen, deck: np.ndarray, size: float, tint: Tint, pitch: float) -> None:
    far, boards = deck + size * _BRIDGE.breadth, _shares(deck, max(pitch * size, size / pen.room_for(0.8 * size)))
    pen.cover(band(deck, far), tint)
    pen.rule(along(far, boards), along(deck, boards), 0.65, 0.6)
    pen.line(far, 0.9, 0.8)
    timber.railing(pen, along(far, _shares(deck, 0.125 * size, 4)), _BRIDGE.rail * size, 0.4)


def _stone(pen: Pen, deck: np.ndarray, water: np.ndarray, size: float) -> None:
    """The wall is covered around its arches, so the river shows through them."""
    span, crown = abs(deck[-1] - deck[0]), float((deck - water).imag.max())
    count = 2 * int(np.clip(span / crown / 6.1, 0, 4)) + 1
    shares, ring = (np.arange(count) + 1) / (count + 1), 0.035 * size
    feet = along(water, shares)
    heights = np.maximum((along(deck, shares) - feet).imag - 1.5 * ring, 0.4 * ring)[:, None]
    radii = np.minimum(1.2 * heights, (0.27 if count == 1 else 0.5 / (count + 1)) * span - ring)

    def arches(out: float, points: int = 13) -> np.ndarray:
        turn = np.exp(1j * np.linspace(np.pi, 0, points))
        across = (radii + out) * turn.real
        return feet[:, None] + across * (water[-1] - water[0]) / span + 1j * (heights + out) * turn.imag

    opening = arches(0)
    inner = feet[:, None] + (opening - feet[:, None]) * 0.9 + 0.3 * radii.clip(0, 0.2 * size)
    pen.cover(band(opening[:, :10], inner[:, :10] - 0.08 * radii * evenly(0, 2, 10)), _SHADOW)
    pen.line(inner[:, :10] - 0.08 * radii * evenly(0, 2, 10), 0.8, 0.6)
    _roadway(pen, deck, size, timber.PLASTER, 0.03)
    pen.cover(band(deck, np.concatenate([water[:1], opening.ravel(), water[-1:]])), timber.STONE)
    _masonry(pen, deck, water, feet, radii + ring, heights + ring, size)
    stones = max(5, pen.room_for(1.1 * float(radii.max()), 19))
    pen.rule(arches(0, stones), arches(ring, stones), 0.7, 0.75)
    pen.line(arches(ring), 0.8, 0.8)
    pen.glaze(np.stack([deck[1:12], deck[-2:-13:-1]]) - 0.04j * size, 0.05 * size, 0.2)
    pen.line(opening, 1.5)
    pen.line(np.stack([deck, deck - 0.018j * size]), np.array([[1.4], [0.7]]))
    piers = np.concatenate([water[:1], opening[:, [0, -1]].ravel(), water[-1:]])
    pen.rule(np.append(piers[::2], deck[[0, -1]]), np.append(piers[1::2], water[[0, -1]]), 1, 0.7)
    timber.railing(pen, along(deck, _shares(deck, 0.1 * size, 4)), _BRIDGE.rail * size, 1)
    mirrored = feet[:, None] + (opening - feet[:, None]).real - 0.55j * (opening - feet[:, None]).imag
    pen.ripple(mirrored[:, 1:-1].ravel(), np.repeat(0.3 * radii, 11), 0.28)


def _masonry(
    pen: Pen, deck: np.ndarray, water: np.ndarray, feet: np.ndarray, radii: np.ndarray, heights: np.ndarray, size: float
) -> None:
    """Here and there a block, where there is wall."""
    course = max(0.028 * size, 1.6 * size / pen.room_for(size))
    columns = _shares(deck, 2.3 * course)[:-1]
    rows = np.arange(1, max(2, int((deck - water).imag.max() / course)))[:, None]
    shares = columns + rows % 2 * columns[1] / 2
    blocks = along(water, shares) + 1j * course * rows
    offsets = (blocks + course).ravel() - feet[:, None]
    walled = (np.hypot(offsets.real / (radii + course), offsets.imag / heights) > 1).all(0).reshape(blocks.shape)
    ceiling = np.minimum(along(deck, shares).imag, along(deck, shares + columns[1]).imag)
    blocks = blocks[walled & (blocks.imag < ceiling - 0.8 * course) & pen.dice.chance(0.75, *blocks.shape)]
    pen.rule(blocks, blocks + 2.1 * course, 0.6, 0.5)
    pen.rule(blocks, blocks - 1j * course, 0.6, 0.5)


def _plank(pen: Pen, deck: np.ndarray, water: np.ndarray, size: float) -> None:
    """Boards on trestles."""
    shares = _shares(deck, _BRIDGE.bay * size, 3)[1:-1]
    heads, feet = along(deck, shares), along(water, shares)
    splay = 0.016 * size
    timber.posts(pen, feet + size * _BRIDGE.breadth + 2 * splay, heads + size * _BRIDGE.breadth, 0.009 * size, 0.6)
    timber.posts(pen, feet - splay, heads, 0.012 * size, 1)
    tie = 0.55 * heads + 0.45 * feet
    pen.rule(tie - 1.6 * splay, tie + 0.6 * size * _BRIDGE.breadth + 2.6 * splay, 0.9, 0.8)
    pen.ripple(np.concatenate([feet, feet + size * (0.03 - 0.025j)]), 0.06 * size)
    _roadway(pen, deck, size, timber.WOOD._replace(ink=0.05), 0.018)
    pen.cover(band(deck, deck - 0.018j * size), timber.WOOD._replace(ink=0.35))
    pen.line(np.stack([deck, deck - 0.018j * size]), 1.15)
    timber.railing(pen, along(deck, _shares(deck, 0.125 * size, 4)), _BRIDGE.rail * size)


def _covered(pen: Pen, deck: np.ndarray, water: np.ndarray, size: float) -> None:
    """A plank bridge with a tiled gallery along its middle."""
    _plank(pen, deck, water, size)
    feet = along(deck, 0.2 + 0.6 * _shares(deck, 0.25 * size, 3))
    eaves = feet.imag.max() + _BRIDGE.roof_posts * size
    timber.posts(pen, feet, feet.real + 1j * eaves, 0.011 * size)
    left, width = feet[0].real - 0.08 * size, (feet[-1] - feet[0]).real + 0.11 * size
    timber.hipped_roof(pen, left + 1j * eaves, width, 0.18 * size, 0.075 * size, timber.TILE._replace(lift=0.4))


def _receding(pen: Pen, shape: Shape) -> None:
    """One that was drawn up the picture leads away from the eye, with a rail to each side."""
    left, right = (edge[1:-1] for edge in shape.left_and_right(_POINTS))
    middle, breadth = (left + right) / 2, float(np.clip(np.median((right - left).real), 10, 70))
    half = breadth * evenly(0.26, 0.62, len(middle))
    middle = middle + 0.3 * breadth * np.sin(
        np.linspace(0, np.pi, len(middle))
    )  # its hump, seen a little from one side
    pen, sides = pen.sized(2 * breadth), (middle - half, middle + half)
    pen.cover(band(*sides), timber.WOOD._replace(ink=0.05))
    boards = evenly(0, 1, max(4, pen.room_for(0.55 * shape.height))) ** 1.2
    pen.rule(along(sides[0], boards), along(sides[1], boards), 0.7, 0.7)
    for side, lean in zip(sides, (0, 0.08), strict=True):
        feet = along(side, _shares(side, 0.8 * breadth, 3))
        heads = feet + breadth * (lean - 0.22 + 0.42j)
        pen.line(side, 1.2)
        timber.posts(pen, feet - 0.2j * breadth, heads, 0.05 * breadth)
        pen.line(heads - 0.06j * breadth)
