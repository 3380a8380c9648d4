"""Where trees and houses stand: the regions of a component, cut into upright plots of one each."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component
from brushwork.painters.ink.drawing.terrain import Terrain

_LOOK = 56
"""How far to each side a plot looks for the shape of its region."""


class Plot(NamedTuple):
    foot: complex
    top: complex
    left: float
    right: float
    """The room to each side, halfway up."""
    lowest: complex
    """The lowest point of the region nearby."""
    central: bool
    """Whether the middle of the region, from side to side, lies in this plot."""
    key: int


def plots(terrain: Terrain, window: Bounds, component: Component, pitch: int, tallest: int) -> list[Plot]:
    """The plots of each strip that meets the window. A region too tall for one is planted in tiers."""
    period, canvas = terrain.noise.period, terrain.scene.extent
    count = max(1, round(period / pitch)) if period else 1
    span = period or pitch
    strips = range(window.left * count // span, window.right * count // span + 1)
    edges = [strip * span // count for strip in (*strips, strips.stop)]
    band = Bounds(edges[0] - _LOOK, 0, edges[-1] + _LOOK, canvas.height)
    mask = terrain.plane(terrain.scene.labels, band) == component
    occupied, found = mask.any(0), []
    for left, right in pairwise(edges):
        if not period and not -pitch <= left < canvas.width + pitch // 2:
            continue
        if not period and left < canvas.width < right:  # or the trunk might stand outside the frame
            right = canvas.width
        columns = slice(left - band.left, right - band.left)
        if not occupied[columns].any():
            continue
        strip = mask[:, columns]
        changes = np.flatnonzero(np.diff(strip.any(1), prepend=False, append=False)).tolist()
        for top, bottom in zip(changes[::2], changes[1::2], strict=True):
            tiers = max(1, -(-(bottom - top - tallest) * 2 // tallest) + 1)
            height = min(bottom - top, tallest)
            for tier in range(tiers):
                start = top + (bottom - top - height) * tier // max(tiers - 1, 1)
                if height > 3 and start < window.bottom and start + height > window.top:
                    found.append(_plot(terrain, mask, band, Bounds(left, start, right, start + height)))
    return [plot for plot in found if plot]


def _plot(terrain: Terrain, mask: np.ndarray, band: Bounds, cell: Bounds) -> Plot | None:
    inside = mask[cell.within(band)]
    rows, columns = np.nonzero(inside[::2])
    nearest = np.argmin(np.abs(columns - columns.mean()) + np.abs(rows - rows.mean()))
    x, y = cell.left + int(columns[nearest]), cell.top + 2 * int(rows[nearest])
    row = mask[y, x - band.left - _LOOK : x - band.left + _LOOK + 1]
    left, right = (int(np.logical_and.accumulate(half).sum()) for half in (row[_LOOK::-1], row[_LOOK:]))
    # A sliver at the side of a region belongs to the next strip's plot.
    width = terrain.scene.extent.width
    start, end = (x - left, x + right) if terrain.noise.period else (max(x - left, -1), min(x + right, width))
    central = cell.left <= (start + end) // 2 < cell.right
    if inside.any(0).sum() < 0.45 * cell.extent.width and not central:
        return None
    around = mask[y : cell.bottom + 48, x - band.left - _LOOK : x - band.left + _LOOK + 1]
    depths = np.logical_and.accumulate(around, 0).sum(0)
    deepest = np.flatnonzero(depths >= depths.max() - 2)
    lowest = complex(x - _LOOK + deepest[np.argmin(np.abs(deepest - _LOOK))], y + depths.max())
    top = complex(cell.left + np.flatnonzero(inside[0]).mean(), cell.top)
    key = int(terrain.keys_at(np.array([complex(x, y)]), "plots")[0])
    return Plot(complex(x, cell.bottom), top, left, right, lowest, central, key)
