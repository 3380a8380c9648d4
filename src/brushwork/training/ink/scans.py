"""From a scan of a painting to its ink on white."""

from dataclasses import dataclass

import cv2
import numpy as np

SHORT_SIDE = 448
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_GRAIN_FLOOR = 0.04
_COLOUR_KEPT = 0.6


@dataclass(frozen=True)
class Scan:
    ink: np.ndarray
    """uint8 RGB, ink on white."""
    fault: str | None
    """Why the scan is unfit for training, if it is."""


def lift_ink(pixels: np.ndarray) -> Scan:
    """Takes the paper's colour and grain out of a uint8 RGB scan and stretches its darkest ink to black."""
    smooth = cv2.bilateralFilter(pixels, 5, 12, 2).astype(np.float32)
    brightness = smooth @ _LUMA
    low, high = np.percentile(brightness[::2, ::2], (80, 96))
    paper = np.median(smooth[(brightness >= low) & (brightness <= high)], axis=0).clip(1)
    absorbed = 1 - smooth / paper
    density = absorbed @ _LUMA
    # Dividing by brown silk turns black ink blue, so colour that merely follows density is removed.
    colour = absorbed - density[..., None]
    cast = np.tensordot(density, colour, 2) / (np.square(density).sum() + 1e-6)
    colour = cv2.GaussianBlur(colour - density[..., None] * cast, (0, 0), 1.2)
    darkest = float(np.percentile(density[::2, ::2], 99.7))
    # Pale paintings are stretched only so far, or their grain would become their subject.
    gain = 0.94 / (max(darkest, 0.5) - _GRAIN_FLOOR)
    density = ((density - _GRAIN_FLOOR) * gain).clip(0, 1)
    ink = 1 - density[..., None] - colour * (_COLOUR_KEPT * gain * (density * 8).clip(0, 1))[..., None]
    return Scan((ink.clip(0, 1) * 255).round().astype(np.uint8), _fault(float(paper @ _LUMA), darkest, density))


def _fault(paper_brightness: float, darkest: float, density: np.ndarray) -> str | None:
    inked = density > 0.15
    if paper_brightness < 105:
        return "too dark: the paper cannot be told from the ink"
    if darkest < 0.22 or inked.mean() < 0.03:
        return "nearly blank"
    fine = np.abs(density - cv2.GaussianBlur(density, (0, 0), 1.5))
    if np.percentile(fine[inked], 95) < 0.05:
        return "too soft: no sharp strokes"
    return None


def density_of(ink: np.ndarray) -> np.ndarray:
    """Darkness from 0 (paper) to 255 of uint8 RGB ink on white."""
    return 255 - cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY)
