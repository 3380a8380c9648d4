"""Samples of any type, brought to 8 bits."""

import numpy as np

from brushwork.errors import BrushworkError

_BRIGHTEST_EXPOSURE = 16
"""A file whose floats are nearly all below this has white at 1, and the rest are highlights."""


def eight_bit(samples: np.ndarray, white: float | None = None) -> np.ndarray:
    """Samples of any type as uint8. Unless the type or `white` says, white is the first of 1, 255, 65535 that fits."""
    low, high = float(samples.min()), float(samples.max())
    if samples.dtype.kind == "u" and samples.dtype.itemsize == 2:
        white = white or 65535
    elif samples.dtype.kind in "bf" and high <= 2:  # filters and exposure overshoot 1 a little
        white = 1
    white = white or (255 if high < 300 else 65535)
    if not -0.25 * white <= low <= high <= 2 * white:
        raise BrushworkError(f"the picture's values run from {low:g} to {high:g}; use 0 to 1, 0 to 255 or 0 to 65535")
    scaled = np.multiply(samples, 255 / white, dtype=np.float32)
    return scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)


def stored_eight_bit(samples: np.ndarray, bits: int) -> np.ndarray:
    """A TIFF's samples as uint8."""
    if samples.dtype.kind == "f":
        samples = np.nan_to_num(samples)
        return eight_bit(samples.clip(0, 1) if np.percentile(samples, 99) < _BRIGHTEST_EXPOSURE else samples)
    # Pillow writes 32-bit integers whatever their range.
    full = samples.dtype.kind == "u" and (bits <= 16 or samples.max() > 65535)
    return eight_bit(samples, 2**bits - 1 if full else None)
