"""Noise as a function of seed and canvas position, so that any window matches the whole."""

from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np

from brushwork.geometry import Bounds

_ROUNDS = ((np.uint32(0x85EBCA6B), np.uint32(15)), (np.uint32(0xC2B2AE35), np.uint32(16)))


@dataclass(frozen=True)
class Noise:
    seed: int
    period: int | None = None
    """If set, everything repeats across the canvas at this width."""

    def fork(self, *purpose: str | float) -> Noise:
        """Independent noise for another use."""
        return Noise(_hashed(int(self.seed), *map(str, purpose)), self.period)

    def bits(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """A uint32 for each integer position; `x` and `y` broadcast. Ignores the period."""
        key = np.uint32(_hashed(int(self.seed)))
        return _mix(_mix(x.astype(np.uint32) ^ key) + y.astype(np.uint32) * np.uint32(0x9E3779B1))

    def uniform(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """A float32 in [0, 1) for each integer position. Ignores the period."""
        return (self.bits(x, y) >> 8).astype(np.float32) * np.float32(2**-24)

    def white(self, window: Bounds, step: int = 1) -> np.ndarray:
        """Zero mean, unit variance, one value for every `step` pixels of a window aligned to `step`."""
        x = np.arange(window.left, window.right, step)
        y = np.arange(window.top, window.bottom, step)
        values = self.uniform((x % self.period if self.period else x)[None], y[:, None])
        return (values - np.float32(0.5)) * np.float32(12**0.5)

    def smooth(self, window: Bounds, across: float, down: float | None = None) -> np.ndarray:
        """Values in [0, 1] that change over about `across` by `down` pixels."""
        across, count = self._pitch(across)
        columns, column_weights = _interpolation(np.arange(window.left, window.right) / across)
        rows, row_weights = _interpolation(np.arange(window.top, window.bottom) / (down or across))
        x, y = np.arange(columns[0], columns[-1] + 2), np.arange(rows[0], rows[-1] + 2)
        lattice = self.uniform((x % count if count else x)[None], y[:, None])
        columns, rows = columns - columns[0], rows - rows[0]
        wide = lattice.take(columns, 1) + (lattice[:, 1:] - lattice[:, :-1]).take(columns, 1) * column_weights
        values = (wide[1:] - wide[:-1]).take(rows, 0)
        values *= row_weights[:, None]
        values += wide.take(rows, 0)
        return values

    def smooth_at(self, x: np.ndarray, y: np.ndarray, across: float, down: float) -> np.ndarray:
        """The values of `smooth` at scattered points."""
        across, count = self._pitch(across)
        (columns, column_weights), (rows, row_weights) = _interpolation(x / across), _interpolation(y / down)
        columns = columns + np.array([[0], [1]])
        corners = self.uniform(columns % count if count else columns, rows + np.array([[[0]], [[1]]]))
        upper, lower = corners[:, 0] + (corners[:, 1] - corners[:, 0]) * column_weights
        return upper + (lower - upper) * row_weights

    def coarser(self, factor: int) -> Noise:
        """The same noise for a grid with `factor` times fewer pixels each way."""
        return replace(self, period=self.period and self.period // factor)

    def finer(self, factor: int) -> Noise:
        return replace(self, period=self.period and self.period * factor)

    def sites(self, window: Bounds, across: float, down: float | None = None) -> tuple[np.ndarray, ...]:
        """One point somewhere in each `across` by `down` cell that meets the window: integer x, y and a uint32 key."""
        across, count = self._pitch(across)
        down = down or across
        columns, rows = (
            grid.ravel()
            for grid in np.meshgrid(
                np.arange(window.left // across, window.right // across + 1, dtype=np.int64),
                np.arange(window.top // down, window.bottom // down + 1, dtype=np.int64),
            )
        )
        turns, columns = np.divmod(columns, count) if count else (0, columns)
        keys = self.bits(columns, rows)
        x = np.floor((columns + (keys & 0xFF) / 256) * across).astype(np.int64) + turns * (self.period or 0)
        y = np.floor((rows + (keys >> 8 & 0xFF) / 256) * down).astype(np.int64)
        return x, y, _mix(keys)

    def _pitch(self, across: float) -> tuple[float, int | None]:
        """The nearest cell width that divides the period, and how many cells make one period."""
        if not self.period:
            return across, None
        count = max(1, round(self.period / across))
        return self.period / count, count


def _hashed(*parts: int | str) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=4).digest(), "little")


def _mix(value: np.ndarray) -> np.ndarray:
    value = value ^ value >> 15
    for factor, shift in _ROUNDS:
        value *= factor
        value ^= value >> shift
    return value


def _interpolation(positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    cells = np.floor(positions).astype(np.int64)
    fraction = (positions - cells).astype(np.float32)
    return cells, fraction * fraction * (3 - 2 * fraction)
