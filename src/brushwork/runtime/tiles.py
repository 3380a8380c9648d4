"""The working grid that networks paint on, and its division into tiles."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds, Extent
from brushwork.runtime.session import started

WORKING_SHORT_SIDE = 512
MAX_WORKING_PIXELS = 64_000_000
TILE_SIDE = 896
"""Pixels. Two tiles at once keep an A2 print under 900 MB."""

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Wraps the steps of a named stage, as tqdm does. Raising from it cancels the work."""


def silently(steps: Sequence[Any], stage: str) -> Iterable[Any]:
    return steps


def working_extent(output: Extent, detail: float = 1.0) -> Extent:
    """The grid that an output is painted on. It depends on shape, not size, so every size has one composition."""
    # A sliver such as 3000x1 would otherwise become a scroll a million pixels long.
    short_side = max(min(output), min(max(output) / 64, WORKING_SHORT_SIDE))
    extent = output.scaled(WORKING_SHORT_SIDE * detail / short_side)
    if extent.pixels > MAX_WORKING_PIXELS:
        raise BrushworkError(f"{output} at detail {detail:g} needs a {extent} grid, over the limit of 64 megapixels")
    return extent


def tiles(window: Bounds, side: int = TILE_SIDE) -> list[Bounds]:
    """Nearly equal rectangles, at most `side` pixels each way, that cover the window."""

    def spans(start: int, stop: int) -> list[tuple[int, int]]:
        count = -(-(stop - start) // side)
        return list(pairwise(start + (stop - start) * index // count for index in range(count + 1)))

    columns, rows = spans(window.left, window.right), spans(window.top, window.bottom)
    return [Bounds(left, top, right, bottom) for top, bottom in rows for left, right in columns]


def each_tile(
    work: Callable[[Bounds], object], parts: list[Bounds], progress: Progress, stage: str, at_once: int | None = None
) -> None:
    """Does the work for every part, on all cores or `at_once` of them."""
    with started([partial(work, part) for part in parts], at_once) as outcomes:
        for outcome in progress(outcomes, stage):
            outcome()


def window_of(plane: np.ndarray, window: Bounds, wrap: bool = False) -> np.ndarray:
    """A window of an array (height, width, ...). Past the edges it repeats them or, with `wrap`, loops sideways."""
    inside = window.clipped(Bounds(0, 0, plane.shape[1], plane.shape[0]))
    if plane.dtype == np.uint8 and not wrap and not inside.empty:  # several times quicker than gathering
        borders = (
            inside.top - window.top,
            window.bottom - inside.bottom,
            inside.left - window.left,
            window.right - inside.right,
        )
        return cv2.copyMakeBorder(plane[inside.slices], *borders, cv2.BORDER_REPLICATE).reshape(
            *window.extent[::-1], *plane.shape[2:]
        )
    rows = np.arange(window.top, window.bottom).clip(0, len(plane) - 1)
    band = plane[rows[0] : rows[-1] + 1]
    return band.take(np.arange(window.left, window.right), 1, mode="wrap" if wrap else "clip").take(rows - rows[0], 0)
