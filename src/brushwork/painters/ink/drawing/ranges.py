"""Far mountains as one pale range behind another."""

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

_PITCH = 92
_RELIEF = 96
_FADE = 84
# By depth under a crest: nothing above it, most just below, and fading from there.
_TONES = np.concatenate([[0, 34], 76 * np.linspace(1, 0, _FADE) ** 1.5]).astype(np.uint8)


def ranges(wash: np.ndarray, bounds: Bounds, noise: Noise) -> np.ndarray:
    """A far mountain's wash (height, width, 4), deepened under the crests of nearer ranges."""
    gain = np.full(wash.shape[:2], 112, np.uint8)
    indices = np.arange((bounds.top - _FADE) // _PITCH, (bounds.bottom + _RELIEF) // _PITCH + 1)
    rows = Bounds(bounds.left, indices[0], bounds.right, indices[-1] + 1)
    peaks, knolls, grit = (noise.fork("ranges", across).smooth(rows, across, 1) for across in (74, 23, 7))
    crests = np.floor(indices[:, None] * _PITCH - _RELIEF * (0.74 * peaks + 0.22 * knolls + 0.04 * grit))
    for index, crest in zip(indices.tolist(), crests.astype(np.intp), strict=True):
        top, bottom = max(index * _PITCH - _RELIEF, bounds.top), min(index * _PITCH + _FADE, bounds.bottom)
        if top < bottom:
            depths = np.arange(top, bottom)[:, None] - crest
            gain[top - bounds.top : bottom - bounds.top] += _TONES.take(depths, mode="clip")
    return cv2.multiply(wash, cv2.merge([gain] * 3 + [np.full_like(gain, 128)]), scale=1 / 128)
