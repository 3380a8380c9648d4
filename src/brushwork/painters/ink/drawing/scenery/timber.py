"""What buildings are made of: roofs, walls, posts and railings, seen from a little above and to the right."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.parts import Tint
from brushwork.painters.ink.drawing.scenery.pen import Pen, along, band, between, curve

BACK = 0.42 + 0.24j
"""Where one unit of depth lies in the picture."""
PLASTER, WOOD, STONE = Tint(0.015, 0, 0.2), Tint(0.14, 0, 0.85), Tint(0.05, 0.25, 0.2)
_SHADED, _INDOORS = Tint(0.07, 0.05, 0.35), Tint(0.24, 0.1, 0.4)
_RING_TILT = 0.17
"""The height of a level circle in the picture, over its width."""


class Roofing(NamedTuple):
    """Lengths are shares of the slope, from ridge to eaves."""

    sag: float
    lift: float
    """Of the corners."""
    tint: Tint
    thatched: bool = False


TILE = Roofing(sag=0.13, lift=0.24, tint=Tint(0.12, 0.45, 0.1))
THATCH = Roofing(sag=-0.07, lift=0.06, tint=Tint(0.05, 0, 0.85), thatched=True)


def roof_face(pen: Pen, top: np.ndarray, eaves: np.ndarray, roofing: Roofing, slope: float) -> None:
    """The surface between two lines, each given by its ends. `slope` is the length that the roofing's shares are of."""

    def rafters(shares: np.ndarray) -> np.ndarray:
        down, corner = evenly(0, 1, 6), np.abs(2 * shares[:, None] - 1) ** 3.5
        bow = roofing.lift * corner * down**3 - 4 * roofing.sag * down * (1 - down)
        return between(along(top, shares), along(eaves, shares), 6) + 1j * slope * bow

    frame = rafters(evenly(0, 1, 13))
    rim, lip = frame[:, -1], -1j * slope * (0.1 if roofing.thatched else 0.09 * (1 - evenly(-1, 1, 13) ** 4))
    snowed = pen.hand.style.overcast > 2 * pen.hand.style.wash
    pen.cover(band(rim, rim + lip), _INDOORS)
    pen.cover(np.concatenate([frame[0], rim, frame[-1, ::-1]]), Tint() if snowed else roofing.tint)
    length = abs(eaves[1] - eaves[0])
    if not snowed:  # a few wet strokes down the slope, each of its own tone
        count = int(np.clip(3 * length / slope, 4, 24))
        coats = rafters(evenly(0, 1, 2 * count + 1))[:, :5]
        tones = pen.dice.roll(0.02, 0.13, count) * (2 - roofing.thatched)
        pen.glaze(coats[1::2], 0.9 * np.abs((coats[2::2] - coats[:-1:2]).real), tones)
    count = max(2, pen.room_for(length * (1.15 if roofing.thatched else 0.6 * pen.hand.nib**0.45), 70))
    lines = rafters((np.arange(count) + pen.dice.roll(0.35, 0.65, count)) / count)
    if roofing.thatched:  # straw shows in flicks, from the eaves up and from the ridge down
        for start, end, reach in ((-1, 2, 0.9), (0, 3, 0.7))[: 2 - snowed]:
            tips = lines[:, start] + (lines[:, end] - lines[:, start]) * pen.dice.roll(0.25, reach, count)
            pen.hair(between(lines[:, start], tips, 3), pen.dice.roll(0.25, 0.7, count))
    else:
        pen.line(lines[:, 4 * snowed :], 0.75, pen.dice.roll(0.35, 0.7, count))
        if pen.hand.nib < 0.7:
            pen.dots(lines[:, -1] - 0.02j * slope, 1.7, 0.7)
    pen.line(rim + lip, 0.8, 0.8)
    pen.line(rim, 0.8 if roofing.thatched else 1.25, 0.4 if roofing.thatched else 1)
    pen.line(frame[[0, -1]], 1.1 if roofing.thatched else 1.45)


def hipped_roof(
    pen: Pen, left: complex, width: float, depth: float, rise: float, roofing: Roofing, inset: float = 0.5
) -> None:
    """`left` is the near corner of the eaves. The top is `inset` from each side: at half the depth, it is a ridge."""
    eaves = left + np.array([0, width, width + depth * BACK])
    step = inset * depth
    top = eaves + 1j * rise + step * np.array([0.8 + BACK, -0.8 + BACK, -0.8 - BACK])
    roof_face(pen, top[1:], eaves[1:], roofing, rise)
    roof_face(pen, top[:2], eaves[:2], roofing, rise)
    if inset == 0.5:
        horns = (
            rise * np.array([-0.1 + 0.2j, -0.04 + 0.04j, 0, 0, 0, 0.04 + 0.04j, 0.1 + 0.2j]) * (not roofing.thatched)
        )
        pen.line(along(top[:2], np.array([0, 0, 0.15, 0.5, 0.85, 1, 1])) + horns, 1.9, 1.05)


def ring(middle: complex, radius: float, sides: int = 6) -> np.ndarray:
    """The corners of a level polygon: the far ones first, from the right, and then the near ones from the left."""
    corners = radius * np.exp(2j * np.pi * np.arange(sides + 1) / sides)
    return middle + corners.real + 1j * _RING_TILT * corners.imag


def pointed_roof(pen: Pen, middle: complex, radius: float, rise: float, roofing: Roofing, neck: float = 0.04) -> None:
    """Six-sided. `neck` is the top's share of the radius."""
    eaves, top = ring(middle, radius), ring(middle + 1j * rise, neck * radius)
    for side in (3, 5, 4):
        roof_face(pen, top[side : side + 2], eaves[side : side + 2], roofing, min(rise * 1.1, 0.75 * radius))


def finial(pen: Pen, foot: complex, height: float) -> None:
    pen.solid(foot + 1j * height * evenly(-0.1, 1, 5), height * np.array([0.55, 0.22, 0.48, 0.2, 0.04]))


def wall(pen: Pen, start: complex, end: complex, height: float, bays: str, tint: Tint = PLASTER) -> None:
    """A letter to a bay: d stands open under a curtain, w is latticed, o has a moon window, a an arch."""
    feet, up = between(start, end, len(bays) + 1), 1j * height
    pen.cover(band(between(start, end, 5), between(start, end, 5) + up), tint)
    for bay, left, right in zip(bays, feet, feet[1:], strict=False):
        inner = pen.at(left)
        span = right - left
        if bay == "d":
            inner.cover(np.array([0, span, span + up, up]), _INDOORS)
            drapes = curve(np.array([[0.5 + 1j, 0.36 + 0.72j, 0.07 + 0.5j, 0.1 + 0.05j]]), 7)
            drapes = np.concatenate([drapes, 1 - drapes.conj()])
            edges = np.array([[0.05j, 0.95j], [1 + 0.05j, 1 + 0.95j]])
            if pen.room_for(abs(span)) > 3:
                inner.cover(_on_wall(np.concatenate([drapes, edges], 1), span, up), PLASTER)
                inner.hair(_on_wall(drapes, span, up), 0.8)
        elif bay == "w":
            bars = evenly(0, 1, min(pen.room_for(0.9 * abs(span)), 9) + 1)[1:-1] * span
            rails = np.array([0.3, 0.37, 0.5, 0.72, 0.58, 0.65][: max(1, pen.room_for(0.45 * height))]) * up
            inner.rule(bars + 0.85 * up, bars + 0.37 * up, 0.55, 0.7)
            inner.rule(rails, rails + span, 0.7, 0.7)
        elif bay == "a":
            inner.solid(0.5 * span + up * np.array([0.1, 0.3, 0.45]), 0.36 * abs(span), 0.75)
        elif bay == "o":
            radius = min(0.32 * abs(span.real), 0.2 * height)
            turn = radius * np.exp(1j * evenly(2, 8.4, 12))
            window = span / 2 + 0.5 * up + turn.real * span / span.real + 1j * turn.imag
            inner.cover(window, _INDOORS)
            inner.line(window, 0.9)
    pen.glaze(between(start, end, 7)[1:-1] + 0.82 * up, min(0.25 * height, 0.2 * abs(end - start)), 0.14)
    pen.rule(feet + up, feet - 0.02 * up, 1.45)
    pen.rule(start - 0.04 * (end - start), end + 0.03 * (end - start), 1, 0.7)


def _on_wall(shares: np.ndarray, span: complex, up: complex) -> np.ndarray:
    return shares.real * span + shares.imag * up


def room(pen: Pen, left: complex, width: float, depth: float, height: float, bays: str, end: str = "o") -> None:
    wall(pen, left + width, left + width + depth * BACK, height, end, _SHADED)
    wall(pen, left, left + width, height, bays)


def platform(pen: Pen, near: np.ndarray, far: np.ndarray, height: float, tint: Tint = STONE) -> None:
    """A floor within these two runs of corners, each from left to right, and its face down from the near run."""
    pen.cover(band(near, far), PLASTER)
    pen.rule(far[:-1], far[1:], 0.8, 0.7)
    pen.cover(band(near, near - 1j * height), tint)
    pen.rule(np.stack([near[:-1], near[:-1] - 1j * height]), np.stack([near[1:], near[1:] - 1j * height]))
    pen.rule(near, near - 1j * height, 0.9)


def stairs(pen: Pen, top: complex, width: float, drop: float) -> None:
    edges = between(top + width * np.array([-0.5, 0.5]), top + width * np.array([-0.66, 0.52]) - 1j * drop, 4)
    pen.cover(band(*edges), PLASTER)
    every = 1 if pen.room_for(drop) > 2 else 3
    pen.rule(edges[0, ::every], edges[1, ::every], 0.8, 0.8)
    pen.rule(edges[:, 0], edges[:, -1], 0.9)


def posts(pen: Pen, feet: np.ndarray, heads: np.ndarray, girth: float, tone: float = 0.9) -> None:
    pen.solid(between(heads, feet, 3), max(girth, 1.1 * pen.nib / pen.unit), tone)


def railing(pen: Pen, feet: np.ndarray, height: float, tone: float = 0.9) -> None:
    """Along a path, with a post at each of its points."""
    pen.rule(feet + 1.2j * height, feet, 1.1, tone)
    pen.rule(feet[:-1] + 1j * height, feet[1:] + 1j * height, 0.95, tone)
    if pen.room_for(height) > 1:
        pen.rule(feet[:-1] + 0.55j * height, feet[1:] + 0.55j * height, 0.7, 0.8 * tone)
        bars = between(feet[:-1], feet[1:], pen.room_for(0.4 * abs(feet[1] - feet[0]), 2) + 1)[:, 1:-1]
        pen.rule(bars + 0.55j * height, bars, 0.55, 0.7 * tone)
