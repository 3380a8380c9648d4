"""Random numbers that belong to an element of the drawing, and not to the order in which elements are drawn."""

import math
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from brushwork.runtime.compiled import Doubles
from brushwork.runtime.noise import Noise

_STARTS = 1 << 16
_LONGEST = 1 << 15
TABLE = Noise(0).uniform(np.arange(_STARTS + _LONGEST), np.zeros(1, np.int64)).astype(np.float64)
_RUNS = sliding_window_view(TABLE, _LONGEST)


class Dice:
    """One stream for each uint32 key. Every roll has one row per key, or no such axis for a single key.

    A roll whose first length is greater begins with the same values, so a larger picture only adds marks.
    """

    def __init__(self, keys: np.ndarray | int) -> None:
        self._rows = getattr(keys, "shape", ())
        # Arithmetic on one key is many times quicker in Python than in NumPy.
        own: Any = np.asarray(keys, np.uint32).ravel().astype(np.intp) if self._rows else int(keys)
        self._starts, self._stride = own, _stride(own)

    def roll(self, low: float | np.ndarray = 0.0, high: float | np.ndarray = 1.0, *shape: int) -> np.ndarray:
        """Uniform values of shape (keys, *shape)."""
        values = self._next(shape) * (high - low)
        values += low
        return values

    def about(self, deviation: float, *shape: int) -> np.ndarray:
        """Values that gather around zero."""
        return (self._next(shape) - self._next(shape)) * (deviation * 6**0.5)

    def disc(self, across: float | np.ndarray, down: float | np.ndarray, *shape: int) -> np.ndarray:
        """Points spread evenly over an ellipse with these radii."""
        radii, angles = np.sqrt(self._next(shape)), (2 * np.pi * self._next(shape)).astype(np.float32)
        return radii * across * np.cos(angles) + 1j * (radii * down * np.sin(angles))

    def chance(self, probability: float | np.ndarray, *shape: int) -> np.ndarray:
        return self._next(shape) < probability

    def sign(self, *shape: int) -> np.ndarray:
        return np.where(self.chance(0.5, *shape), -1, 1)

    def keys(self, *shape: int) -> np.ndarray:
        """Keys for an element's own parts."""
        return np.multiply((self._next(shape) * 2**24).astype(np.uint32), np.uint32(0x9E3779B1))

    def _next(self, shape: tuple[int, ...]) -> np.ndarray:
        """It may be a view of the table."""
        self._starts = starts = (self._starts + self._stride) & (_STARTS - 1)
        count = math.prod(shape)
        values = TABLE[starts] if count == 1 else _RUNS[starts, :count]
        return (values if count <= _LONGEST else values[..., np.arange(count) % _LONGEST]).reshape(self._rows + shape)


def rolled(table: Doubles, key: int, roll: int, at: int, low: float, high: float) -> float:
    """For kernels, which are given `TABLE`: value `at` of a key's roll number `roll`, counted from 1."""
    return table[((key + roll * _stride(key)) & (_STARTS - 1)) + at] * (high - low) + low


def _stride(keys: Any) -> Any:
    return 7919 * (keys >> 16 | 1)
