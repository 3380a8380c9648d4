"""Painting a moving picture without boiling: paint stays on the scene until the scene under it changes."""

from collections.abc import Callable

import cv2
import numpy as np

Paint = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Paints an RGB frame whose corner lies at the given (x, y) of the scene."""

_NOISE_LEVELS = 5
_FULL_CHANGE_LEVELS = 14
"""Differences below the first are the camera's and the codec's. Those above the second are painted afresh."""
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

    def next_frame(self, frame: np.ndarray) -> np.ndarray:
        if self._kept is None:
            self._kept = frame, self._paint(frame, self._origin)
            return self._kept[1]
        motion = _camera_motion(self._kept[0], frame)
        step = np.zeros(2)
        if np.abs(motion - self._fraction).max() > _STILL_PIXELS:
            step = motion.round()
            self._origin, self._fraction = self._origin - step, motion - step
        seen, painting = (_slid(kept, step) for kept in self._kept)
        frame = _slid(frame, -self._fraction)
        fresh = np.maximum(self._change(seen, frame), self._leading_edges(frame, step))
        if fresh.any():
            seen = cv2.blendLinear(frame, seen, fresh, 1 - fresh)
            painting = cv2.blendLinear(self._paint(frame, self._origin), painting, fresh, 1 - fresh)
        self._kept = seen, painting
        return _slid(painting, self._fraction)

    def _change(self, seen: np.ndarray, frame: np.ndarray) -> np.ndarray:
        """From 0 to 1, and spread by a stroke's width so that a moving thing leaves no trail."""
        small = max(1, round(self._stroke / 3))
        size = -(-frame.shape[1] // small), -(-frame.shape[0] // small)
        before, after = (cv2.resize(picture, size, interpolation=cv2.INTER_AREA) for picture in (seen, frame))
        difference = cv2.absdiff(cv2.blur(before, (3, 3)), cv2.blur(after, (3, 3))).max(2).astype(np.float32)
        # A glance moves a pupil by less than a stroke: a large change in a small place, which the blur would lose.
        spots = cv2.dilate(cv2.blur(cv2.absdiff(seen, frame), (3, 3)), np.ones((small, small), np.uint8))
        difference = np.maximum(difference, cv2.resize(spots, size).max(2) / np.float32(_SPOT_TOLERANCE))
        change = ((difference - _NOISE_LEVELS) / (_FULL_CHANGE_LEVELS - _NOISE_LEVELS)).clip(0, 1)
        return cv2.resize(cv2.blur(cv2.dilate(change, np.ones((9, 9))), (3, 3)), frame.shape[1::-1]).clip(0, 1)

    def _leading_edges(self, frame: np.ndarray, step: np.ndarray) -> np.ndarray:
        """What has just come into view, and a little more: strokes at the very edge saw only half their subject."""
        ramps = []
        for length, moved in zip(frame.shape[1::-1], step, strict=True):
            inward = np.arange(length)[:: 1 if moved > 0 else -1] - abs(moved)
            ramps.append((2 - inward / self._stroke).clip(0, 1) * bool(moved))
        return np.maximum(ramps[0][None], ramps[1][:, None], dtype=np.float32)


def _slid(picture: np.ndarray, by: np.ndarray) -> np.ndarray:
    if not by.any():
        return picture
    interpolation = cv2.INTER_CUBIC if (by % 1).any() else cv2.INTER_NEAREST
    matrix = np.column_stack((np.eye(2), by))
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], flags=interpolation, borderMode=cv2.BORDER_REPLICATE)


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
