"""Which columns of a painting may no longer match its sketch, and which of them to look at first."""

import cv2
import numpy as np

MAX_SPAN = 1280
"""Wide enough for an ordinary stroke and its reach, since every further span pays for its margins again."""


class StaleColumns:
    def __init__(self, width: int) -> None:
        self._stale = np.ones(width, bool)
        self._edited = np.zeros(width, bool)

    @property
    def has_edits(self) -> bool:
        return bool(self._edited.any())

    def mark_edit(self, left: int, right: int) -> None:
        self._edited[left:right] = True

    def spread_edits(self, reach: int, wrap: bool) -> None:
        """Makes stale every column within `reach` of an edit; with `wrap`, also across the seam of a loop."""
        width = len(self._edited)
        reach = min(reach, width)
        padded = np.pad(self._edited, reach, "wrap" if wrap else "constant").view(np.uint8)
        self._stale |= cv2.dilate(padded[None], np.ones((1, 2 * reach + 1), np.uint8))[0, reach : reach + width] > 0
        self._edited[:] = False

    def clear(self, left: int, right: int) -> None:
        self._stale[left:right] = False

    def next_span(self, in_sight: tuple[int, int]) -> tuple[int, int] | None:
        """An unbroken run of stale columns, as near as possible to the middle of those in sight."""
        columns = np.flatnonzero(self._stale)
        if not len(columns):
            return None
        runs = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
        middle = min(max(sum(in_sight) // 2, 0), len(self._stale))
        run = min(runs, key=lambda run: np.abs(run - middle).min())
        first, end = int(run[0]), int(run[-1]) + 1
        left = max(first, min(middle - MAX_SPAN // 2, end - MAX_SPAN))
        return left, min(end, left + MAX_SPAN)
