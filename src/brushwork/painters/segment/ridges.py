"""The ridge lines that a photo shows inside its mountains and woods."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

MAX_RIDGES = 5

_STEP = 3
"""Columns between the points of a ridge."""
_CLIMBS = np.arange(-6, 7)
_CLIMB_COSTS = (0.012 * _CLIMBS**2).astype(np.float32)[:, None]
_LEAST_GAIN = 6.0
_SPACING = 19


def ridge_layers(pixels: np.ndarray, labels: np.ndarray, land: np.ndarray) -> np.ndarray:
    """For each pixel, the number of the last ridge that it lies under, counted from the back; 0 behind them all.

    A ridge is the best path from the left edge to the right. It gains along an edge in `land`, pays to cross land
    without one, and runs free elsewhere; so where the photo's ridge fades, it sinks to the foot as a flank.
    """
    height, width = land.shape
    layers = np.zeros(land.shape, np.uint8)
    columns = width // _STEP
    if columns < 4 or not land.any():
        return layers
    gains = cv2.resize(_gains(pixels, labels, land), (columns, height), interpolation=cv2.INTER_AREA)
    inside = cv2.resize(land.view(np.uint8), (columns, height), interpolation=cv2.INTER_NEAREST) > 0
    rows = np.arange(height)[:, None]
    ridges: list[tuple[float, np.ndarray]] = []
    while len(ridges) < MAX_RIDGES:
        path, gain = _best_path(gains)
        if gain < _LEAST_GAIN:
            break
        ridges.append((np.average(path, weights=gains[path, np.arange(columns)].clip(0)), path))
        taken = inside & (np.abs(rows - path) <= _SPACING // 2)
        gains[taken] = np.minimum(gains[taken], -0.2)
    for number, (_, path) in enumerate(sorted(ridges, key=lambda ridge: ridge[0]), 1):
        layers[rows >= cv2.resize(path[None].astype(np.float32), (width, 1))] = number
    return layers


def _gains(pixels: np.ndarray, labels: np.ndarray, land: np.ndarray) -> np.ndarray:
    # Distance shows in the shadows, which haze lifts and turns blue. Sunlit leaves and snow patches only distract.
    shadows = cv2.morphologyEx(pixels, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))
    lab = cv2.cvtColor(shadows, cv2.COLOR_RGB2Lab).astype(np.float32)
    # A ridge is sharp, and the two sides of it differ for some way; a crack is only sharp.
    core = cv2.erode(land.view(np.uint8), np.ones((5, 5), np.uint8)).astype(np.float32)  # keeps the sky's glare out
    weighted, weights = (cv2.GaussianBlur(cv2.pyrDown(each), (0, 0), 1.8) for each in (lab * core[..., None], core))
    broad = cv2.resize(_edge_strength(weighted / (weights[..., None] + 1e-6)), land.shape[::-1])
    strength = np.sqrt(_edge_strength(cv2.GaussianBlur(lab, (0, 0), 1.3)) * broad)
    outlines = cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, np.ones((13, 13), np.uint8)) > 0
    inner = (land & ~outlines).astype(np.float32)
    # Measured against its surroundings, a faint ridge in haze counts for more than a gully in a cliff.
    usual = cv2.blur(strength * inner, (41, 41)) / (cv2.blur(inner, (41, 41)) + 1e-3)
    # Running just inside an outline costs something too, or a ridge would shave a sliver off the skyline.
    return inner * (np.minimum(strength / (usual + 0.3), 3.5) - 1.4) - (land & outlines) * np.float32(0.4)


def _edge_strength(lab: np.ndarray) -> np.ndarray:
    down, across = cv2.Sobel(lab, -1, 0, 1, scale=1 / 8), cv2.Sobel(lab, -1, 1, 0, scale=1 / 8)
    strength = np.sqrt(cv2.transform(down * down + 0.5 * across * across, np.array([[1, 6, 6]], np.float32)))
    # Haze makes what is behind a ridge paler than the ridge; snow and shadow make edges both ways.
    return strength * np.where(down[..., 0] < 0, np.float32(1), np.float32(0.6))


def _best_path(gains: np.ndarray) -> tuple[np.ndarray, float]:
    """The row in each column, and the sum of the gains along the way. The bottom row is always free."""
    height, columns = gains.shape
    reach = _CLIMBS[-1]
    totals = np.full((columns, height + 2 * reach), -np.inf, np.float32)
    totals[:, reach:-reach] = gains.T
    totals[:, -reach - 1] = 0
    windows = sliding_window_view(totals, height, axis=1)
    for column in range(1, columns):
        totals[column, reach:-reach] += (windows[column - 1] - _CLIMB_COSTS).max(0)
    path = np.full(columns, totals[-1].argmax() - reach)
    for column in range(columns - 2, -1, -1):
        path[column] = path[column + 1] + _CLIMBS[(windows[column, :, path[column + 1]] - _CLIMB_COSTS[:, 0]).argmax()]
    return path, float(totals[-1].max())
