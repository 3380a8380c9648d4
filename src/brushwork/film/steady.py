"""Painting a moving picture without boiling: paint stays on the scene until the scene under it changes."""

from collections.abc import Callable, Sequence
from functools import reduce

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.runtime.tiles import window_of

Paint = Callable[[np.ndarray, np.ndarray, list[Bounds]], np.ndarray]
"""Paints an RGB frame whose corner lies at the given (x, y) of the scene. Only the given parts are used."""

_NOISE_LEVELS = 5
_FULL_CHANGE_LEVELS = 14
"""Differences below the first are the camera's and the codec's. Those above the second are painted afresh."""
_LEAST_CHANGE, _WORTH_PAINTING = 0.1, 55
"""A change waits until it is this share of the way between those, and adds up to this. One spot can give up to 81."""
_PALER = 0.5 * (np.eye(3) + np.array([0.3, 0.59, 0.11]))
"""Halves the saturation. A codec keeps colour far less well than tone."""
_THIRDS = np.full(3, 1 / 3, np.float32)
_SPOT_TOLERANCE = 7
"""How many times larger a difference must be in a few pixels alone."""
_STILL_PIXELS = 0.04
_TRACKED_SIDE = 640


class SteadyCanvas:
    """Keeps the last painting, and the frame it shows, and slides both with the camera.

    They slide by whole pixels. The fraction left over is applied to the copy that is shown, so blur never builds up.
    """

    def __init__(self, paint: Paint, stroke: float) -> None:
        """`stroke` is about the width of a stroke, in pixels."""
        self._paint, self._stroke = paint, stroke
        self._origin, self._fraction = np.zeros(2), np.zeros(2)
        self._kept: tuple[np.ndarray, np.ndarray] | None = None

    def next_frame(self, frame: np.ndarray, overdue: Sequence[Bounds] = ()) -> np.ndarray:
        """What is `overdue` is painted again even if it has not changed."""
        if self._kept is None:
            self._kept = frame, self._paint(frame, self._origin, [Extent(*frame.shape[1::-1]).bounds])
            return self._kept[1]
        motion = _camera_motion(self._kept[0], frame)
        step = np.zeros(2)
        if np.abs(motion - self._fraction).max() > _STILL_PIXELS:
            step = motion.round()
            self._origin, self._fraction = self._origin - step, motion - step
        seen, painting = (_slid(kept, step) for kept in self._kept)
        frame = _slid(frame, -self._fraction)
        change, changed = self._change(seen, frame, overdue)
        edges, entering = self._leading_edges(frame, step)
        if parts := changed + entering:
            fresh = np.maximum(change, edges)
            stale = 1 - fresh
            seen = cv2.blendLinear(frame, seen, fresh, stale)
            painting = cv2.blendLinear(self._paint(frame, self._origin, parts), painting, fresh, stale)
        self._kept = seen, painting
        return _slid(painting, self._fraction)

    def _change(
        self, seen: np.ndarray, frame: np.ndarray, overdue: Sequence[Bounds]
    ) -> tuple[np.ndarray, list[Bounds]]:
        """From 0 to 1, and spread by a stroke's width so that a moving thing leaves no trail; and boxes round it."""
        small = max(1, round(self._stroke / 3))
        size = -(-frame.shape[1] // small), -(-frame.shape[0] // small)
        before, after = (
            cv2.transform(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), _PALER) for picture in (seen, frame)
        )
        difference = _greatest(cv2.absdiff(cv2.blur(before, (3, 3)), cv2.blur(after, (3, 3)))).astype(np.float32)
        # A glance moves a pupil by less than a stroke: a large change in a small place, which the blur would lose.
        spots = cv2.dilate(_greatest(cv2.blur(cv2.absdiff(seen, frame), (3, 3))), np.ones((small, small), np.uint8))
        difference = np.maximum(difference, cv2.resize(spots, size) / np.float32(_SPOT_TOLERANCE))
        extent = Extent(*frame.shape[1::-1])
        for box in overdue:
            difference[box.rescaled(extent, Extent(*size)).slices] = _FULL_CHANGE_LEVELS
        change = ((difference - _NOISE_LEVELS) / (_FULL_CHANGE_LEVELS - _NOISE_LEVELS)).clip(0, 1)
        change = cv2.sepFilter2D(cv2.dilate(change, np.ones((9, 9))), -1, _THIRDS, _THIRDS)
        _, pieces, sizes, _ = cv2.connectedComponentsWithStats((change > _LEAST_CHANGE).view(np.uint8))
        due = np.bincount(pieces.ravel(), change.ravel()) > _WORTH_PAINTING
        due[0] = False
        boxes = [Bounds(x, y, x + width, y + height).grown(1) for x, y, width, height in sizes[due, :4].tolist()]
        change = cv2.resize(change * due[pieces], extent).clip(0, 1)
        return change, [box.rescaled(Extent(*size), extent) for box in boxes]

    def _leading_edges(self, frame: np.ndarray, step: np.ndarray) -> tuple[np.ndarray, list[Bounds]]:
        """What has just come into view, and a little more: strokes at the very edge saw only half their subject."""
        ramps, boxes, whole = [], [], Extent(*frame.shape[1::-1]).bounds
        for length, moved, ends in zip(whole.extent, step, (("left", "right"), ("top", "bottom")), strict=True):
            inward = np.arange(length)[:: 1 if moved > 0 else -1] - abs(moved)
            ramps.append((2 - inward / self._stroke).clip(0, 1).astype(np.float32) * bool(moved))
            if moved:
                first, last = np.flatnonzero(ramps[-1])[[0, -1]].tolist()
                boxes.append(whole._replace(**dict(zip(ends, (first, last + 1), strict=True))))
        return np.maximum(ramps[0][None], ramps[1][:, None]), boxes


def _greatest(picture: np.ndarray) -> np.ndarray:
    """Of each pixel's channels."""
    return reduce(cv2.max, cv2.split(picture))


def _slid(picture: np.ndarray, by: np.ndarray) -> np.ndarray:
    if not (by % 1).any():
        return window_of(picture, Extent(*picture.shape[1::-1]).bounds.shifted(*(-by).astype(int).tolist()))
    matrix = np.column_stack((np.eye(2), by))
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _camera_motion(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """How far most of the picture has moved, as (x, y)."""
    shrink = -(-max(before.shape) // _TRACKED_SIDE)
    size = -(-before.shape[1] // shrink), -(-before.shape[0] // shrink)
    before_grey, after_grey = (
        cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), size, interpolation=cv2.INTER_AREA)
        for picture in (before, after)
    )
    corners = cv2.goodFeaturesToTrack(before_grey, 150, 0.01, max(size) / 24)
    if corners is None:
        return np.zeros(2)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(before_grey, after_grey, corners, None)
    shifts = (moved - corners).reshape(-1, 2)[found.ravel() == 1]
    return np.median(shifts, 0) * np.divide(before.shape[1::-1], size) if len(shifts) else np.zeros(2)
