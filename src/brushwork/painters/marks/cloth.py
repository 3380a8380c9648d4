"""Primed canvas: its weave, and the unevenness of the paint on it."""

import math
from functools import cache, lru_cache

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.compiled import Floats, kernel
from brushwork.runtime.noise import Noise

_SWATCH, _TEXELS = 768, 6
"""The side of a swatch, and how many of its pixels make a working pixel."""
_THREADS = 120
"""Across a swatch. On a canvas 40 cm high they lie under a millimetre apart."""
_ASKEW = np.exp(0.012j)
"""No canvas is stretched quite square."""
_BITS = 24
_UNIT, _PERIOD = 1 << _BITS, _SWATCH << _BITS
"""Places on a swatch are whole numbers of this fraction of its pixel, so that steps add up alike in every window."""


def cloth(window: Bounds, scale: float, corner: complex) -> list[np.ndarray]:
    """The weave and the lumps, about zero, on a grid with `scale` pixels to a working pixel."""
    return [_seen(plane, window, scale, corner, _ASKEW) for plane in _swatch(round(scale, 1))]


def blotches(window: Bounds, scale: float, corner: complex, size: float) -> np.ndarray:
    """Lumps `size` times as large, turned by an angle that differs with the size, so that no two repeat together."""
    return _seen(_woven()[1], window, scale, corner, np.exp(1j * size) / size)


def _seen(swatch: np.ndarray, window: Bounds, scale: float, corner: complex, turn: complex) -> np.ndarray:
    step, plane = _TEXELS / scale * turn, np.empty(window.extent[::-1], np.float32)
    start = step * (0.5 + 0.5j + corner * scale)
    fixed = [round(each * _UNIT) % _PERIOD for each in (start.real, start.imag, step.real, step.imag)]
    _sample(swatch, window, (fixed[0], fixed[1]), (fixed[2], fixed[3]), plane)
    return plane


@kernel
def _sample(swatch: Floats, window: Bounds, start: tuple[int, int], step: tuple[int, int], plane: Floats) -> None:
    """Reads between the pixels of a swatch that repeats. OpenCV's warp is several times slower when it wraps."""
    pixel = 0
    for row in range(window.top, window.bottom):
        x = (start[0] + step[0] * window.left - step[1] * row) % _PERIOD
        y = (start[1] + step[1] * window.left + step[0] * row) % _PERIOD
        for _ in range(window.left, window.right):
            (left, right, across), (top, bottom, down) = _between(x), _between(y)
            upper = swatch[top * _SWATCH + left] * (1 - across) + swatch[top * _SWATCH + right] * across
            lower = swatch[bottom * _SWATCH + left] * (1 - across) + swatch[bottom * _SWATCH + right] * across
            plane[pixel] = upper + (lower - upper) * down
            x, y, pixel = _wrapped(x + step[0], _PERIOD), _wrapped(y + step[1], _PERIOD), pixel + 1


def _between(place: int) -> tuple[int, int, float]:
    first = place >> _BITS
    return first, _wrapped(first + 1, _SWATCH), (place & _UNIT - 1) / _UNIT


def _wrapped(place: int, period: int) -> int:
    return place - period if place >= period else place


@lru_cache(maxsize=4)
def _swatch(scale: float) -> list[np.ndarray]:
    """Without what is too fine for this scale, which would show as moiré."""
    sigma = 0.42 * _TEXELS / max(scale, 0.5)
    return [softened(plane, sigma, sigma) for plane in _woven()]


@cache
def _woven() -> tuple[np.ndarray, np.ndarray]:
    phase = np.arange(_SWATCH, dtype=np.float32) * np.float32(np.pi * _THREADS / _SWATCH)
    across, down = np.sin(phase + 0.4 * _grain("warp", 9, 24)), np.sin(phase[:, None] + 0.4 * _grain("weft", 24, 9))
    # Each thread goes over and under, and is thicker in some stretches than in others.
    warp = np.abs(across) * (0.7 + 0.17 * _grain("a", 2.5, 20)) + 0.3 * across * down
    weft = np.abs(down) * (0.7 + 0.17 * _grain("b", 20, 2.5)) - 0.3 * across * down
    weave = np.maximum(warp, weft)
    weave = (weave - weave.mean()) / weave.std() * (0.4 + 0.13 * _grain("sizing", 30, 30)) + 0.34 * _grain("grit", 1, 1)
    return weave, 0.3 * _grain("crumbs", 2, 2) + 0.36 * _grain("lumps", 5, 5) + 0.3 * _grain("clots", 13, 13)


def _grain(purpose: str, across: float, down: float) -> np.ndarray:
    """Noise of unit deviation, blurred by so many pixels each way. It is made small and enlarged, which is quicker."""
    width, height = (2 ** max(0, math.floor(math.log2(sigma / 1.2))) for sigma in (across, down))
    white = Noise(0).fork(purpose).white(Bounds(0, 0, _SWATCH // width, _SWATCH // height))
    small = softened(white, across / width, down / height)
    small = np.pad(small / small.std(), 2, "wrap")
    large = cv2.resize(small, None, fx=width, fy=height, interpolation=cv2.INTER_CUBIC)
    return large[2 * height : -2 * height, 2 * width : -2 * width]


def softened(plane: np.ndarray, across: float, down: float) -> np.ndarray:
    """Blurred as the endless plane that it repeats into."""
    margin = math.ceil(3 * max(across, down))
    wrapped = cv2.copyMakeBorder(plane, *[margin] * 4, cv2.BORDER_WRAP)
    blurred = cv2.GaussianBlur(wrapped, (2 * margin + 1,) * 2, across, sigmaY=down)
    return np.ascontiguousarray(blurred[margin:-margin, margin:-margin])
