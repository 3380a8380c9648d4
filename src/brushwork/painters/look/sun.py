"""The sun or the moon: one compact light in the sky, which outshines all the rest of it."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.painters.look.planes import blurred, disc, ranked_values

_RADII = (0.006, 0.12)
"""As shares of the picture's short side. Less is a star or a lamp, and more is a bright stretch of sky."""
_CORE = 0.2
"""The disc ends this much of the way from the brightest of the sky to its median."""
_LEAST_CONTRAST = 0.12
_ROUND, _RAGGED = 0.8, 0.5
"""The largest circle inside the light, against one of its area. Clouds or a skyline leave a low sun ragged."""
_WARM, _BLINDING = 0.25, 0.93
"""Only a low sun is this bright within a sky that is this much more red than blue."""


class Sun(NamedTuple):
    centre: complex
    radius: float

    def distances(self, shape: tuple[int, ...]) -> np.ndarray:
        """From its centre, for each pixel of a plane."""
        y, x = (np.arange(side, dtype=np.float32) + 0.5 for side in shape[:2])
        return np.sqrt(np.square(x - self.centre.real) + np.square(y - self.centre.imag)[:, None])


def find_sun(pixels: np.ndarray, sky: np.ndarray) -> Sun | None:
    """`pixels` is uint8 RGB as it was taken, and `sky` is 0 or 1."""
    if sky.mean() < 0.03:
        return None
    # Unlike lightness, the mean of the primaries tells a white disc from the yellow glare round it.
    glare = blurred(cv2.transform(pixels.astype(np.float32), np.full((1, 3), 1 / 765)), 1)
    near_sky = cv2.dilate(sky.astype(np.uint8), disc(8)) > 0
    peak, (usual,) = float(glare[near_sky].max()), ranked_values(glare[sky > 0], 50)
    if peak - usual < _LEAST_CONTRAST:
        return None
    bright = (glare > peak - _CORE * (peak - usual)) & near_sky
    depth = cv2.distanceTransform(bright.view(np.uint8), cv2.DIST_L2, 5)
    _, inner, _, (x, y) = cv2.minMaxLoc(depth)
    pieces = cv2.connectedComponents(bright.view(np.uint8))[1]
    core = pieces == pieces[y, x]
    rows, columns = np.nonzero(core)
    centre, radius = complex(columns.mean() + 0.5, rows.mean() + 0.5), float(np.sqrt(len(rows) / np.pi))
    alone = len(rows) / np.count_nonzero(bright)
    if not _RADII[0] < radius / min(sky.shape) < _RADII[1] or inner <= _RAGGED * radius or alone <= 0.6:
        return None
    sun = Sun(centre, radius)
    away = sun.distances(sky.shape)
    ring = (away > 1.5 * radius) & (away < 2.5 * radius + 6)
    if sky[ring].sum() <= 0.5 * ring.sum():
        return None
    red, _, blue = np.median(blurred(pixels, 1)[ring & (sky > 0)], 0) / 255
    plain = core[1:-1, 1:-1].sum() == len(rows) and inner > _ROUND * radius and alone > 0.9
    setting = red - blue > _WARM and peak > _BLINDING
    return sun if plain or setting else None
