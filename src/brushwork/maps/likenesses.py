"""Takes a shape for what it plainly is, where it was drawn in the colour of something else."""

from collections.abc import Iterator

import cv2
import numpy as np

from brushwork.maps.components import Component as C
from brushwork.maps.things import Thing

# Lengths are in pixels of a map whose short side is 512. `zoom` is how many of those make a pixel of the labels.
_TALLEST_BOAT = 22
_FIGURE = 15, 60
"""The widest and the tallest."""
_FALL = 72, 70
"""The widest and the shortest."""
_OPEN = (C.WATER, C.SKY)


def building_as(thing: Thing, labels: np.ndarray, zoom: float) -> C:
    """A thin span over water is a bridge, a low shape afloat is a boat, and a small upright is a person."""
    (left, top, right, bottom), (width, height) = thing.bounds, thing.bounds.extent

    def at(x: int, y: int) -> C:
        return C(labels[min(max(y, 0), len(labels) - 1), min(max(x, 0), labels.shape[1] - 1)])

    under, thickness = at((left + right) // 2, bottom + 2), np.count_nonzero(thing.mask) / width
    ends = [
        {at(x + out * side, bottom + down) for out in (1, 5) for down in (0, 4)} for x, side in ((left, -1), (right, 1))
    ]
    arched = not thing.mask[-round(0.8 * thickness) - 1 :, width // 3 : -width // 3].any()
    # Houses along a shore are thin and stand over water too, but there is land behind them.
    crossing = at((left + right) // 2, top - 2) in _OPEN and all(each - {*_OPEN} for each in ends)
    if under in _OPEN and width > 7 * thickness and (arched or crossing):
        return C.BRIDGE
    afloat = under is C.WATER or (under is C.SKY and width > 2 * height)
    if afloat and height <= np.ceil(_TALLEST_BOAT / zoom) and at((left + right) // 2, top - 2) in _OPEN:
        return C.BOAT
    if width * zoom <= _FIGURE[0] and 2.2 * width <= height <= _FIGURE[1] / zoom:
        return C.FIGURE
    return C.BUILDING


def waterfalls_in(labels: np.ndarray, zoom: float) -> Iterator[tuple[np.ndarray, int, int]]:
    """Water that runs narrow and steep between two walls of rock: a mask for each stretch, and its corner."""
    widest, shortest = (round(length / zoom) | 1 for length in _FALL)
    water, across = (labels == C.WATER).view(np.uint8), np.ones((1, widest), np.uint8)
    walls = ((labels == C.CLOSE_MOUNTAIN) | (labels == C.ROCK)).view(np.uint8)
    gorges = water & cv2.morphologyEx(walls, cv2.MORPH_CLOSE, across, borderType=cv2.BORDER_REPLICATE)
    for outline in cv2.findContours(gorges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        if height >= max(shortest, 2.2 * width):
            yield cv2.fillPoly(np.zeros((height, width), np.uint8), [outline], 255, offset=(-left, -top)), left, top
