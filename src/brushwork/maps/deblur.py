"""Slivers that a heavy blur has smeared into their neighbours, found by asking which labels would blur to this."""

import cv2
import numpy as np

_SIGMAS = (1.6, 2.3, 3.0, 3.8, 5.0)
_STEPS = 20
_SHARP_STEP = 0.35
"""A blur worth undoing leaves about a fifth of an edge's contrast between two pixels. Lossy saving leaves more."""


def deblurred(pixels: np.ndarray, chosen: np.ndarray, paints: np.ndarray) -> np.ndarray:
    """Better indices into the RGB `paints` than `chosen`, or the same if one heavy blur does not explain the pixels."""
    if _has_sharp_edges(pixels, chosen, paints):
        return chosen
    sharp, errors = paints.round().astype(np.uint8)[chosen], []
    for sigma in _SIGMAS:
        errors.append(cv2.norm(_blurred(sharp, sigma), pixels, cv2.NORM_L1))
        if errors[-1] > min(errors):
            break
    sigma, used = _SIGMAS[int(np.argmin(errors))], np.flatnonzero(np.bincount(chosen.ravel()))
    if sigma == _SIGMAS[0] or min(errors) > 0.3 * cv2.norm(sharp, pixels, cv2.NORM_L1):
        return chosen
    colours, seen = paints[used] / np.float32(255), pixels / np.float32(255)
    shares = np.dstack([_blurred((chosen == index).astype(np.float32), sigma) for index in used]) + np.float32(1e-3)
    for _ in range(_STEPS):
        shares /= shares @ np.ones((len(used), 1), np.float32)
        misfit = _blurred(seen - _blurred(shares @ colours, sigma), sigma)
        # The power favours one paint to a pixel, which is what lets detail finer than the blur come back.
        shares = np.exp(1.08 * np.log(shares + 1e-6) + (30 * misfit @ colours.T).clip(-2, 2))
    return used[shares.argmax(-1)].astype(np.uint8)


def _has_sharp_edges(pixels: np.ndarray, chosen: np.ndarray, paints: np.ndarray) -> bool:
    """Judged on every eighth row and column, which costs far less than one trial blur."""
    seen = whole = 0.0
    for colours, indices in ((pixels[::8], chosen[::8]), (pixels.swapaxes(0, 1)[::8], chosen.T[::8])):
        lines, places = np.nonzero(indices[:, 1:] != indices[:, :-1])
        seen += np.abs(colours[lines, places].astype(np.float32) - colours[lines, places + 1]).sum()
        whole += np.abs(paints[indices[lines, places]] - paints[indices[lines, places + 1]]).sum()
    return seen > _SHARP_STEP * whole


def _blurred(plane: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(plane, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE)
