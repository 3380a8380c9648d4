"""One photo and its mask as many."""

import cv2
import numpy as np

from brushwork.training.segment.photos import SURFACES

_SKY, _WATER = SURFACES.index("sky") + 1, SURFACES.index("water") + 1


def augmented(
    pixels: np.ndarray, mask: np.ndarray, side: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A square view: float32 RGB in [0, 1], and its mask."""
    size = np.minimum(rng.uniform(0.55, 1.1) * np.exp(rng.uniform(-0.2, 0.2, 2)), 1)
    corner = rng.uniform(0, 1 - size)
    view = cv2.resize(_crop(pixels, corner, size), (side, side)).astype(np.float32) / 255
    mask = cv2.resize(_crop(mask, corner, size), (side, side), interpolation=cv2.INTER_NEAREST_EXACT)
    if rng.random() < 0.5:
        view, mask = cv2.flip(view, 1), cv2.flip(mask, 1)
    if rng.random() < 0.1:
        _flood(view, mask, rng)
    return regraded(view, rng), mask


def _crop(plane: np.ndarray, corner: np.ndarray, size: np.ndarray) -> np.ndarray:
    (top, left), (bottom, right) = (corner * plane.shape[:2]).astype(int), np.ceil((corner + size) * plane.shape[:2])
    return plane[top : int(bottom), left : int(right)]


def _flood(view: np.ndarray, mask: np.ndarray, rng: np.random.Generator) -> None:
    """Puts a mirror-still lake in front. People photograph them all the time, but the labelled sets hold few."""
    shore = int(len(view) * rng.uniform(0.5, 0.75))
    if (mask[shore] == _SKY).any() or (mask[:shore] == _WATER).any():
        return
    mirrored = view[shore - 1 :: -1][: len(view) - shore]
    rippled = cv2.GaussianBlur(mirrored, (0, 0), rng.uniform(0.3, 1), sigmaY=rng.uniform(0.3, 2.5))
    view[shore:] = rippled * rng.uniform(0.6, 0.95) + rng.uniform(0, 0.06, 3)
    mask[shore:] = _WATER


def regraded(view: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    saturation = 0.0 if rng.random() < 0.04 else rng.uniform(0.7, 1.4)
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    gains = np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.04, (3, 1)))
    graded = cv2.transform(view, np.hstack([mixing * gains, np.full((3, 1), rng.normal(0, 0.04))]))
    return graded.clip(0, 1)
