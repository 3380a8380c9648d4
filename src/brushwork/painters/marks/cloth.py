"""Primed canvas: its weave, and the unevenness of the paint on it."""

from functools import lru_cache

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

_SWATCH, _TEXELS = 768, 6
"""The side of a swatch, and how many of its pixels make a working pixel."""
_THREADS = 120
"""Across a swatch. On a canvas 40 cm high they lie under a millimetre apart."""


def cloth(window: Bounds, scale: float, corner: complex) -> list[np.ndarray]:
    """The weave and the lumps, about zero, on a grid with `scale` pixels to a working pixel."""
    step = _TEXELS / scale * np.exp(0.012j)  # no canvas is stretched quite square
    start = step * (complex(window.left + 0.5, window.top + 0.5) + corner * scale)
    matrix = np.array([[step.real, -step.imag, start.real % _SWATCH], [step.imag, step.real, start.imag % _SWATCH]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return [
        cv2.warpAffine(plane, matrix, window.extent, flags=flags, borderMode=cv2.BORDER_WRAP)
        for plane in _swatch(round(scale, 1))
    ]


@lru_cache(maxsize=4)
def _swatch(scale: float) -> list[np.ndarray]:
    """Without what is too fine for this scale, which would show as moiré."""
    return [_softened(plane, 0.42 * _TEXELS / max(scale, 0.5)) for plane in _woven()]


@lru_cache(maxsize=1)
def _woven() -> tuple[np.ndarray, np.ndarray]:
    square = Bounds(0, 0, _SWATCH, _SWATCH)

    def grain(purpose: str, across: float, down: float) -> np.ndarray:
        plane = _softened(Noise(0).fork(purpose).white(square), across, down)
        return plane / plane.std()

    phase = np.arange(_SWATCH, dtype=np.float32) * np.float32(np.pi * _THREADS / _SWATCH)
    across, down = phase + 0.4 * grain("warp", 9, 24), phase[:, None] + 0.4 * grain("weft", 24, 9)
    # Each thread goes over and under, and is thicker in some stretches than in others.
    warp = np.abs(np.sin(across)) * (0.7 + 0.3 * np.sin(down) * np.sign(np.sin(across)) + 0.17 * grain("a", 2.5, 20))
    weft = np.abs(np.sin(down)) * (0.7 - 0.3 * np.sin(across) * np.sign(np.sin(down)) + 0.17 * grain("b", 20, 2.5))
    weave = np.maximum(warp, weft)
    weave = (weave - weave.mean()) / weave.std() * (0.4 + 0.13 * grain("sizing", 30, 30)) + 0.34 * grain(
        "grit", 1.0, 1.0
    )
    return weave, 0.3 * grain("crumbs", 2, 2) + 0.36 * grain("lumps", 5, 5) + 0.3 * grain("clots", 13, 13)


def _softened(plane: np.ndarray, across: float, down: float = 0) -> np.ndarray:
    """Blurred as the endless cloth that the swatch repeats into."""
    rows, columns = np.fft.fftfreq(_SWATCH)[:, None] * (down or across), np.fft.rfftfreq(_SWATCH) * across
    gain = np.exp(-2 * np.pi**2 * rows**2).astype(np.float32) * np.exp(-2 * np.pi**2 * columns**2).astype(np.float32)
    return np.fft.irfft2(np.fft.rfft2(plane) * gain)
