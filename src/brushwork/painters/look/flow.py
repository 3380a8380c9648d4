"""The way that forms run."""

import cv2
import numpy as np

from brushwork.painters.look.planes import blurred
from brushwork.runtime.fields import halved_angle


def slopes(plane: np.ndarray) -> np.ndarray:
    """Complex: the change from pixel to pixel, across and down."""
    pairs = cv2.merge([cv2.Sobel(plane, cv2.CV_32F, across, 1 - across, scale=1 / 8) for across in (1, 0)])
    return pairs.view(np.complex64)[..., 0]


def grain(slope: np.ndarray, sigma: float) -> np.ndarray:
    """The structure tensor, as a complex plane. Its angle is twice that of the forms, so that opposites agree."""
    return smoothed(doubled(slope), sigma)


def doubled(slope: np.ndarray) -> np.ndarray:
    """The `grain` of single pixels."""
    return slope * slope * (-1 / (np.abs(slope) + np.float32(0.004)))


def smoothed(field: np.ndarray, sigma: float) -> np.ndarray:
    return blurred(field[..., None].view(np.float32), sigma).view(np.complex64)[..., 0]


def headings(field: np.ndarray) -> np.ndarray:
    """Unit directions, up to sign, from values of a `grain`, however faint."""
    return halved_angle(field * np.float32(1e3))


def combed(plane: np.ndarray, heading: np.ndarray, step: float) -> np.ndarray:
    """Averaged for two steps each way along the forms, which closes the gaps in a line and weakens a speck."""
    height, width = plane.shape
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    across, down = (np.float32(step) * part for part in (heading.real, heading.imag))
    total = plane.copy()
    for steps in (-2, -1, 1, 2):
        places = cv2.scaleAdd(across, steps, x), cv2.scaleAdd(down, steps, y)
        total += cv2.remap(plane, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return total / 5
