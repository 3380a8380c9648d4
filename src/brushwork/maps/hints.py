"""Finds what makes a map unlike any painting. A network paints such places badly, having never seen them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component

_SHORT_SIDE = 128
_MIN_AREA = 12
_MIN_WATER_EDGE = 12
_SKY_SHARE = 0.4
_MAX_HINTS = 48
"""Enough that each stretch of a scroll has its own."""
_FLOATING_NAMES = {
    Component.CLOSE_TREE: "tree",
    Component.FAR_TREE: "tree",
    Component.BUILDING: "building",
    Component.ROCK: "rock",
    Component.GRASS: "grass",
    Component.GROUND: "ground",
}
"""Mountains are missing on purpose: painters do leave them hanging in blank paper."""


@dataclass(frozen=True)
class Hint:
    text: str
    bounds: Bounds


def find_hints(labels: np.ndarray, footed: bool = False) -> list[Hint]:
    """The largest oddities in a map of ids (height, width), with where each one is.

    A painter that gives things a footing and lakes a shore (`footed`) is at a loss only high in the sky.
    """
    step = max(1, min(labels.shape) // _SHORT_SIDE)
    coarse = labels[::step, ::step]
    found = [*_water_above_sky(coarse), *_floating_things(coarse)]
    found = [hint for hint in found if not footed or hint.bounds.bottom <= _SKY_SHARE * len(coarse)]
    found.sort(key=lambda hint: -hint.bounds.extent.pixels)
    return [Hint(hint.text, hint.bounds.finer(step)) for hint in found[:_MAX_HINTS]]


def _water_above_sky(labels: np.ndarray) -> Iterator[Hint]:
    is_sky = labels == Component.SKY
    for bounds, inside in _regions(labels == Component.WATER):
        below = is_sky[bounds.shifted(0, 1).slices]
        edge = np.count_nonzero(inside[: len(below)] & below)
        if edge >= min(_MIN_WATER_EDGE, max(3, bounds.extent.width / 2)):
            yield Hint("This water lies above sky. It paints better with land or more water below it.", bounds)


def _floating_things(labels: np.ndarray) -> Iterator[Hint]:
    height, width = labels.shape
    for bounds, inside in _regions((labels != Component.SKY) & (labels != Component.EXCLUDED)):
        if bounds.left == 0 or bounds.top == 0 or bounds.right == width or bounds.bottom == height:
            continue  # what holds it up may be outside the picture
        members = labels[bounds.slices][inside]
        if np.isin(members, list(_FLOATING_NAMES)).all():
            name = _FLOATING_NAMES[Component(int(np.bincount(members).argmax()))]
            yield Hint(
                f"This {name} floats in the sky. It paints better on land, in water or rising from mist.", bounds
            )


def _regions(mask: np.ndarray) -> Iterator[tuple[Bounds, np.ndarray]]:
    """Each connected region that is more than a speck: its bounds, and its mask within them."""
    count, numbers, statistics, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    for number in range(1, count):
        left, top, width, height, area = statistics[number].tolist()
        if area >= _MIN_AREA:
            bounds = Bounds(left, top, left + width, top + height)
            yield bounds, numbers[bounds.slices] == number
