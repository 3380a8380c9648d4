"""Random numbers that belong to an element of the drawing, and not to the order in which elements are drawn."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from brushwork.runtime.noise import Noise

_STARTS = 1 << 16
_LONGEST = 1 << 12
_TABLE = Noise(0).uniform(np.arange(_STARTS + _LONGEST), np.zeros(1, np.int64))
_RUNS = sliding_window_view(_TABLE, _LONGEST)


class Dice:
    """One stream for each uint32 key. Every roll has one row per key."""

    def __init__(self, keys: np.ndarray) -> None:
        self.keys = keys.astype(np.int64)
        self._rolls = 0

    def roll(self, low: float | np.ndarray = 0.0, high: float | np.ndarray = 1.0, *shape: int) -> np.ndarray:
        """Uniform values of shape (keys, *shape)."""
        self._rolls += 1
        starts = (self.keys + self._rolls * 7919 * (self.keys >> 16 | 1)) % _STARTS
        values = _RUNS[starts, : int(np.prod(shape))].reshape(len(starts), *shape)
        return low + (high - low) * values.astype(np.float64)

    def chance(self, probability: float | np.ndarray, *shape: int) -> np.ndarray:
        return self.roll(0, 1, *shape) < probability

    def sign(self, *shape: int) -> np.ndarray:
        return np.where(self.chance(0.5, *shape), -1, 1)
