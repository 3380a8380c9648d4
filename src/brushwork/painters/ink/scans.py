"""From a scan of a painting to its ink on white, and to the underdrawing that it might have had."""

from dataclasses import dataclass

import cv2
import numpy as np

from brushwork.images.read import fit, on_white, picture_extent, read_picture
from brushwork.images.source import Source

SHORT_SIDE = 448
"""Scans are used at this size, where their strokes are about as wide as the underdrawing's."""
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_GRAIN_FLOOR = 0.04
_HAZE = np.float32(20)
"""Levels added before a hue is taken, since that of the darkest pixels is noise."""


@dataclass(frozen=True)
class Scan:
    ink: np.ndarray
    """uint8 RGB, ink on white."""
    fault: str | None
    """Why the scan is unfit for training, if it is."""


def read_scan(source: Source) -> Scan:
    natural = picture_extent(source)
    # The second bound keeps a sliver from being enlarged into an immense strip.
    extent = natural.scaled(min(SHORT_SIDE / min(natural), 64 * SHORT_SIDE / max(natural)))
    return lift_ink(np.asarray(on_white(fit(read_picture(source, at_least=extent), extent))))


def lift_ink(pixels: np.ndarray) -> Scan:
    """Takes the paper's colour and grain out of a uint8 RGB scan and stretches its darkest ink to black."""
    smooth = cv2.bilateralFilter(pixels, 5, 12, 2).astype(np.float32)
    height, width = pixels.shape[:2]
    middle = smooth[height // 8 : height - height // 8 : 2, width // 8 : width - width // 8 : 2]  # clear of the mount
    brightness = middle @ _LUMA
    low, high = np.percentile(brightness, (80, 96), method="nearest")
    paper = np.median(middle[(brightness >= low) & (brightness <= high)], axis=0).clip(1)
    density = (1 - smooth / paper) @ _LUMA
    colour = cv2.GaussianBlur(_pigment(smooth, paper) * (density - 1)[..., None], (0, 0), 1.2)
    darkest = float(np.percentile(density[::2, ::2], 99.7))
    # Pale paintings are stretched only so far, or their grain would become their subject.
    gain = 0.94 / (max(darkest, 0.5) - _GRAIN_FLOOR)
    density = ((density - _GRAIN_FLOOR) * gain).clip(0, 1)
    # Mineral pigment may be no darker than the silk, so a strong colour counts as painted too.
    painted = np.maximum(density * 8, 20 * np.abs(colour).max(2) - 1.2).clip(0, 1)
    colour *= (gain * painted)[..., None]
    ink = 1 - np.maximum(density, -colour.min(2))[..., None] - colour
    return Scan((ink.clip(0, 1) * 255).round().astype(np.uint8), _fault(float(paper @ _LUMA), darkest, density))


def _pigment(pixels: np.ndarray, paper: np.ndarray) -> np.ndarray:
    """The colour, as shares of brightness about zero, that no mixture of the paper and grey ink would give.

    Dividing by the paper instead would turn black ink on brown silk blue.
    """
    hues, own = ((each + _HAZE) / (each @ _LUMA + _HAZE)[..., None] - 1 for each in (pixels, paper))
    return hues - (hues @ own / (own @ own + 1e-6)).clip(0, 1)[..., None] * own


def _fault(paper_brightness: float, darkest: float, density: np.ndarray) -> str | None:
    inked = density > 0.15
    if paper_brightness < 120:
        return "too dark: the paper cannot be told from the ink"
    if darkest < 0.22 or inked.mean() < 0.03:
        return "nearly blank"
    fine = np.abs(density - cv2.GaussianBlur(density, (0, 0), 1.5))
    if np.percentile(fine[inked], 95) < 0.07:
        return "too soft: no sharp strokes"
    pale = cv2.blur(density, (25, 25)) < 0.07
    if pale.mean() > 0.05 and np.median(fine[pale]) > 0.008:
        return "too grainy: the weave is as strong as pale ink"
    return None


def density_of(ink: np.ndarray) -> np.ndarray:
    """Darkness from 0 (paper) to 255 of uint8 RGB ink on white."""
    return 255 - cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY)


def underdrawing_of(density: np.ndarray, threshold: float = 0.16) -> tuple[np.ndarray, np.ndarray]:
    """The (line, wash) planes of a painting, as flat and clean as the rules draw them. All are uint8.

    Strokes fainter than `threshold`, and all the texture of the brush, are left for the network to put back.
    """
    soft = cv2.GaussianBlur(density, (0, 0), 0.9)
    ground = cv2.blur(cv2.morphologyEx(soft, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8)), (5, 5))
    strokes = (cv2.subtract(soft, ground) > 255 * threshold).astype(np.uint8)
    _, parts, measures, _ = cv2.connectedComponentsWithStats(strokes)
    strokes = (strokes * (measures[:, cv2.CC_STAT_AREA] >= 10)[parts]).astype(np.float32)

    def mean_over(mask: np.ndarray, radius: float) -> np.ndarray:
        return cv2.GaussianBlur(density * mask, (0, 0), radius) / (cv2.GaussianBlur(mask, (0, 0), radius) + 1e-3)

    between = np.where(strokes > 0, mean_over(1 - strokes, 3), density).astype(np.uint8)
    wash = cv2.GaussianBlur(cv2.medianBlur(between, 11), (0, 0), 1.5)
    darkness = (1 - (255 - mean_over(strokes, 3)) / (256.0 - wash)).clip(0, 1)
    return (255 * cv2.GaussianBlur(strokes * darkness, (0, 0), 0.5)).astype(np.uint8), wash


def dryness_of(density: np.ndarray) -> float:
    """How broken the ink is for its amount: about -1 for wet wash, and 1 for a dry brush."""
    plane = density.astype(np.float32)
    broken = np.abs(plane - cv2.GaussianBlur(plane, (0, 0), 1.0)).sum() / (plane.sum() + 255)
    return float(np.clip(np.log(broken / 0.18 + 1e-6) / 0.5, -2, 2))
