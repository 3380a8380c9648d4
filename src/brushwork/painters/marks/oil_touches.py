"""What a loaded brush of oil paint does at each pixel that it touches. All of it is for kernels."""

import math
from typing import NamedTuple

from brushwork.geometry import Extent
from brushwork.painters.marks.touches import ACROSS, ALONG, PIXEL, RADIUS, RUN, SPARE, clamped, padded
from brushwork.runtime.compiled import Doubles, Floats


class _Oil(NamedTuple):
    """Lengths are in working pixels."""

    ragged: float = 0.4
    """How far lumps and bristles move the edge of a mark."""
    blunt: float = 1.5
    """How much flatter than a half circle the ends of a mark are."""
    hair: float = 0.55
    """The width of a groove that a bristle leaves."""
    streak: float = 9.0
    """And its length."""
    pull: float = 2.2
    """How far a stroke carries a glaze sideways."""
    thickest: float = 0.79
    """The height of one stroke."""
    sway: float = 0.2
    pinch: float = 0.3
    """From close by, how far a loose stroke wanders and swells, as shares of half its width."""


OIL = _Oil()
TABLE, CELL = Extent(256, 64), 3
"""The table of bristles, across a stroke and along it, and how many of its entries make a hair. It is small enough to
stay in the processor's cache."""

_LUMPS, _WEAVE, _HAIRS, _TUFTS, _COVER, _MIX, _HEIGHT, _PULL = range(SPARE, SPARE + 8 * RUN, RUN)
_SWELL, _STRAY, _BENEATH, _LEAN, _STIFF = range(_PULL + RUN, _PULL + 6 * RUN, RUN)
_WANDERING = 1.5
"""A stroke with a larger radius strays no further."""
_IS_HEIGHT = (0.0, 0.0, 0.0, 1.0)

Colour = tuple[float, float, float, float]
"""With a fourth channel of zero, so that it is blended in one step with the height."""


class Canvas(NamedTuple):
    """Planes over one window. The last three count only from close by."""

    paint: Floats
    """Red, green and blue from 0 to 255, and height."""
    pulled: Floats
    """Across and down, from each pixel to the spine of the stroke on top. A spare pair comes first."""
    weave: Floats
    lumps: Floats
    lean: Floats
    """From -1, in passages where the paint is oily and covers, to 1, where it is scrubbed over the weave."""
    stiff: Floats
    """From -1, where it flows level, to 1, where it is dragged into a crust."""
    looseness: Floats
    """Of the paint on top."""


class Brush(NamedTuple):
    """What is the same all over a mark."""

    own: Colour
    unmixed: Colour
    dragged: Colour
    stray: Colour
    """These three are differences from its own colour."""
    hiding: float
    dryness: float
    wetness: float
    body: float
    looseness: float
    leaning: float
    """From -1 to 1: the side on which it was pressed."""
    normal: complex
    first_hair: int
    start: int
    """These two place it in the table of bristles, far enough along that no place on the mark is negative."""


def paint_touches(
    state: tuple[Brush, Canvas, Floats, float, float], touches: Doubles, count: int, length: float
) -> None:
    """The state ends with the table of bristles, the scale and its nearness."""
    brush, canvas, table, scale, nearness = state
    close = count if nearness else 0
    # So short a loop waits for many pixels to come from memory at once.
    for at in range(count):
        pixel = int(touches[PIXEL + at])
        touches[_LUMPS + at], touches[_WEAVE + at] = canvas.lumps[pixel], canvas.weave[pixel]
        touches[_BENEATH + at] = canvas.paint[4 * pixel + 3]
    for at in range(close):
        pixel = int(touches[PIXEL + at])
        touches[_LEAN + at], touches[_STIFF + at] = canvas.lean[pixel], canvas.stiff[pixel]
    for at in range(close):
        _wander(brush, table, length, touches, at)
    for at in range(count):
        _feel(brush, table, touches, at)
    for at in range(padded(count)):
        _spread(brush, scale, length, touches, at)
    for at in range(padded(close)):
        _break_up(brush, nearness, length, touches, at)
    for at in range(count):
        _cover(brush, canvas, touches, at)
    for at in range(close):
        pixel = int(touches[PIXEL + at])
        canvas.looseness[pixel] += (brush.looseness - canvas.looseness[pixel]) * touches[_COVER + at]


def _feel(brush: Brush, table: Floats, touches: Doubles, at: int) -> None:
    """Looks up the bristles, which cannot be done for several touches at once."""
    hair = int((touches[ACROSS + at] + 0.08 * touches[_LUMPS + at]) * (CELL / OIL.hair) + brush.first_hair)
    place = _entry(hair, int(touches[ALONG + at] * (CELL / OIL.streak) + brush.start))
    touches[_HAIRS + at], touches[_TUFTS + at] = table[place], table[place + 1]


def _spread(brush: Brush, scale: float, length: float, touches: Doubles, at: int) -> None:
    """Works out how well the paint covers, how it is mixed and how thick it is."""
    along, across, radius = touches[ALONG + at], touches[ACROSS + at], touches[RADIUS + at]
    lumps, hairs, tufts = touches[_LUMPS + at], touches[_HAIRS + at], touches[_TUFTS + at]
    on_spine = clamped(along, 0.0, length)
    past = (along - on_spine) * (OIL.blunt + tufts)
    inside = radius - math.sqrt(across * across + past * past) + (lumps + 0.5 * hairs) * min(radius / 4, OIL.ragged)
    cover = clamped((inside + 0.5 / scale) / (1 / scale + brush.wetness * radius) * (1 + 0.5 * tufts), 0.0, 1.0)
    spent, side = on_spine / length, across / (radius + 0.3)
    thirst = brush.dryness * (0.5 + spent * spent + 0.5 * side * side)
    catch = 0.5 * touches[_WEAVE + at] + 0.4 * (hairs + tufts) + 0.15 * lumps
    cover *= clamped((1 - thirst + catch * min(2 * thirst, 1.0)) * (1.6 + 0.4 * min(scale, 4.0)), 0.0, 1.0)
    touches[_COVER + at], touches[_PULL + at] = cover * brush.hiding, clamped(across, -OIL.pull, OIL.pull)
    touches[_MIX + at] = clamped(0.73 * tufts + 0.53 * hairs + 0.8 * spent * spent - 0.27, -1.0, 1.0)
    # Paint is thickest where the brush landed, and is ploughed up along both sides.
    height = 0.62 - 0.35 * spent + 0.3 * side * side * (1 + tufts) + 0.2 * hairs + 0.24 * tufts
    touches[_HEIGHT + at] = OIL.thickest * clamped(height * min(1.3 * inside + 0.35, 1.0) * brush.body, 0.0, 1.0)


def _cover(brush: Brush, canvas: Canvas, touches: Doubles, at: int) -> None:
    pixel, cover, pull = int(touches[PIXEL + at]), touches[_COVER + at], touches[_PULL + at]
    unmixed, dragged, stray = max(-touches[_MIX + at], 0.0), max(touches[_MIX + at], 0.0), touches[_STRAY + at]
    paint, pulled = canvas.paint, canvas.pulled
    height = touches[_HEIGHT + at] + 0.5 * touches[_BENEATH + at]
    for channel in range(4):
        new = brush.own[channel] + brush.unmixed[channel] * unmixed + brush.dragged[channel] * dragged
        new += brush.stray[channel] * stray + _IS_HEIGHT[channel] * height
        paint[4 * pixel + channel] += (new - paint[4 * pixel + channel]) * cover
    place = 2 * (pixel + 1) * (cover > 0.5)  # a branch here would be guessed wrongly at every edge
    pulled[place], pulled[place + 1] = brush.normal.real * pull, brush.normal.imag * pull


def leeway(radius: float, looseness: float) -> float:
    """How far outside its outline a mark may wander."""
    return min(radius, _WANDERING) * (OIL.sway + OIL.pinch) * 0.7 * looseness


def _wander(brush: Brush, table: Floats, length: float, touches: Doubles, at: int) -> None:
    """From close by, the hand sways and the pressure comes and goes."""
    along, radius = touches[ALONG + at], touches[RADIUS + at]
    way, free = brush.start + 3 * along / (1 + 0.12 * length), min(radius, _WANDERING) * brush.looseness
    swell = _tuft(table, brush.first_hair + TABLE.width // 4, way)
    across = touches[ACROSS + at] + free * OIL.sway * _tuft(table, brush.first_hair, way)
    touches[ACROSS + at], touches[_SWELL + at] = across, swell
    touches[RADIUS + at] = radius + free * OIL.pinch * swell
    # Each streak lies beside its opposite, so that from afar they mix to the stroke's own colour.
    hair, gone = int(brush.first_hair + 14 * across + 2.5 * touches[_LUMPS + at]), brush.start + 0.9 * along
    touches[_STRAY + at] = _tuft(table, hair, gone) - _tuft(table, hair + 2 * CELL, gone)


def _break_up(brush: Brush, nearness: float, length: float, touches: Doubles, at: int) -> None:
    """From close by, a stroke frays, skips over what stands beneath it, and leaves a ridge only here and there."""
    along, radius, beneath = touches[ALONG + at], touches[RADIUS + at], touches[_BENEATH + at]
    lumps, hairs, tufts = touches[_LUMPS + at], touches[_HAIRS + at], touches[_TUFTS + at]
    lean, stiff = touches[_LEAN + at], touches[_STIFF + at] * brush.looseness
    line = clamped(0.08 * length / (radius + 0.3) - 0.7, 0.0, 0.8)  # a thin brush, drawn far, runs dry
    dry, oily, rough = max(lean, line), max(-lean - line, 0.0), max(stiff, 0.5 * line)
    spent, side = (along + radius) / (length + 2 * radius), touches[ACROSS + at] / (radius + 0.1)
    pressed = side * brush.leaning
    load = 1.3 + 1.3 * brush.body - spent * spent + 0.2 * pressed - 0.45 * side * side - 0.5 * dry + 0.3 * oily
    load -= line * (0.5 - 0.6 * touches[_SWELL + at])
    filled = clamped(
        1.6 * beneath + 0.6 * brush.body - 0.2, 0.0, 0.85
    )  # then the brush catches on lumps, not on threads
    tooth = touches[_WEAVE + at] + (lumps - touches[_WEAVE + at]) * filled
    catch = (0.45 * hairs + 0.45 * tufts) * (1 - 0.6 * rough) + (0.2 + 0.9 * dry) * tooth
    catch += 0.2 * lumps + rough * (1.1 * lumps + clamped(2 * beneath - 0.7, -0.3, 0.3))
    missed = clamped(1 - (load + catch) * (1.1 + 2 * rough + 1.5 * dry), 0.0, 1.0)
    # What stays is the purer for what is missed, so that from afar the stroke keeps its colour.
    purer = clamped(0.4 * (1.15 + 0.3 * (dry + rough) - load), 0.0, 0.25)
    touches[_COVER + at] *= 1 + brush.looseness * (purer * (1 - missed) - missed)
    ridge = clamped(0.3 + brush.body + 0.4 * touches[_SWELL + at] + 0.2 * pressed, 0.0, 1.2)
    ridge *= 1 + 0.3 * stiff - 0.25 * dry
    height = touches[_HEIGHT + at] * ridge * (1 + 0.1 * hairs + (0.08 + 0.25 * rough) * lumps)
    height += beneath * clamped(0.5 - brush.body, 0.0, 0.45)  # thin paint takes the form of what it covers
    touches[_HEIGHT + at] += (0.5 * nearness + 0.5 * brush.looseness) * (height - touches[_HEIGHT + at])
    touches[_STRAY + at] = touches[_STRAY + at] * max(0.6 + 0.7 * stiff + 1.3 * touches[_SWELL + at], 0.0)


def _entry(hair: int, gone: int) -> int:
    """Where the table holds a hair. Its tuft comes next."""
    return 2 * ((gone & TABLE.height - 1) * TABLE.width + (hair & TABLE.width - 1))


def _tuft(table: Floats, hair: int, gone: float) -> float:
    whole = int(gone)
    first = table[_entry(hair, whole) + 1]
    return first + (table[_entry(hair, whole + 1) + 1] - first) * (gone - whole)
