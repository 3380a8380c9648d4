"""What holds a thing up: the places where it meets the ground, and land for those that were left in the air."""

from collections.abc import Iterator

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing
from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.cast import Member
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.scenery.shape import Shape

# Lengths are in pixels of the plan.
WIDEST_COPSE = 60
_BANK_LIMITS = 11, 64
"""Of half its width."""
_LAKE_BANK = 36
_CLIFF = 30
"""How far the rock behind a waterfall reaches to each side."""
_CROWNS = 12
"""The ground of a far wood begins this far below its top."""
_ALONG = np.linspace(-1, 1, 21)


def feet_of(member: Member) -> list[tuple[complex, float]]:
    """Each place on the plan where it needs ground, and the half width of a bank that would suit it."""
    thing = member.thing
    (left, _, right, bottom), (width, height) = thing.bounds, thing.bounds.extent
    if thing.component is C.CLOSE_TREE:
        feet = [(plot.foot, 0.42 * (plot.foot - plot.top).imag + 6) for plot in member.plots]
        return [(complex(member.placed(np.array(foot))), reach) for foot, reach in feet]
    if thing.component is C.BRIDGE and width > height:
        reach = 0.22 * width
        return [(complex(x, bottom), reach) for x in (left - 0.45 * reach, right + 0.45 * reach)]
    if thing.component is C.FIGURE:
        return [(complex((left + right) / 2, bottom), max(0.7 * width, 0.8 * height))]
    if (thing.component in (C.BUILDING, C.PAVILION) and thing.kind != "stilted") or is_copse(thing):
        count = max(1, round(width / _BANK_LIMITS[1]))
        return [(complex(left + width * (at + 0.5) / count, bottom - 1), 0.62 * width + 8) for at in range(count)]
    return []


def is_copse(thing: Thing) -> bool:
    return thing.component is C.FAR_TREE and max(thing.bounds.extent) <= WIDEST_COPSE


def bank(foot: complex, reach: float, key: int) -> Thing:
    """A low, lopsided spit, whose top is a little above the foot."""
    dice, reach = Dice(key), float(np.clip(reach, *_BANK_LIMITS))
    lean, bumps = dice.roll(-0.3, 0.3), np.sin(dice.roll(4, 8, 2, 1) * _ALONG + dice.roll(0, 7, 2, 1))
    body, across = 1 - _ALONG**2, _ALONG + lean * _ALONG**2
    upper = across + 1j * (0.11 - (0.27 + 0.035 * bumps[0]) * body**1.2)
    lower = across + 1j * (0.11 + (0.09 + 0.04 * bumps[1]) * body**0.6)
    return _land(reach * np.concatenate([upper, lower[::-1]]) + foot)


def knoll(top: complex, reach: float, height: float) -> Thing:
    return _land(top + (reach + height) * _ALONG + 1j * ((height + 10) * np.abs(_ALONG) ** 2.5 - 2))


def is_sea(water: Member, canvas: Extent) -> bool:
    return water.section or water.thing.bounds.extent.width >= canvas.width - 2


def lakeside(lake: Member) -> Iterator[tuple[complex, tuple[complex, float, int]]]:
    """Places for banks around a lake: for each, a point just outside the water, and what `bank` takes."""
    (left, top, _, _), (width, height) = lake.thing.bounds, lake.thing.bounds.extent
    shape, size = Shape(lake.thing.mask), min(0.2 * width, 0.9 * height, _LAKE_BANK)
    count, dice = max(2, round(width / size / 1.5)), Dice(lake.key ^ 5)
    far, near = shape.top_and_bottom(2 * count + 1)
    places = [*zip(far[1::2], [1j] * count, strict=True), *zip(near[1::4], [-1j] * count, strict=False)]
    for side, way in zip(shape.left_and_right(7), (-1, 1), strict=True):
        places += [(side[2], way), (side[4], way)]
    for (place, outward), (odds, scale, aside) in zip(places, dice.roll(0, 1, len(places), 3), strict=True):
        edge = complex(left + width / 2, top + height) + place.conjugate()
        if odds < 0.8:
            foot = edge + size * (0.5 * (aside - 0.5) + 0.25 * outward.real)
            yield edge + 5 * outward.conjugate(), (foot, size * (0.6 + 0.7 * scale), int(odds * 2**32))


def _land(outline: np.ndarray) -> Thing:
    points = np.rint(np.column_stack([outline.real, outline.imag])).astype(np.int32)
    left, top, width, height = cv2.boundingRect(points)
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [points], 255, offset=(-left, -top))
    return Thing.cut_from(C.GROUND, mask, left, top)


def backings(thing: Thing) -> Iterator[Thing]:
    """The land that a far wood or a waterfall needs behind it."""
    left, top, _, _ = thing.bounds
    if thing.component is C.FAR_TREE and not is_copse(thing):
        drop = min(_CROWNS, len(thing.mask) // 3)
        yield Thing.cut_from(C.GROUND, thing.mask[drop:] & thing.mask[: len(thing.mask) - drop], left, top + drop)
    elif thing.component is C.WATERFALL:
        height = len(thing.mask)
        padded = np.pad(thing.mask, ((_CLIFF, 0), (2 * _CLIFF, 2 * _CLIFF)))
        away = cv2.distanceTransform(~padded, cv2.DIST_L2, 3)
        yield Thing.cut_from(
            C.CLOSE_MOUNTAIN,
            away < _CLIFF * evenly(0.5, 1.9, height + _CLIFF)[:, None],
            left - 2 * _CLIFF,
            top - _CLIFF,
        )
