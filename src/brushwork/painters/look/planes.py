"""Small tools for float32 planes."""

import cv2
import numpy as np

_HALVED_FROM = 3
"""A blur as wide as this loses nothing by being made at half the size."""
_GUIDED_HALVED_FROM = 4


def blurred(plane: np.ndarray, sigma: float) -> np.ndarray:
    """A Gaussian blur whose cost does not grow with its width."""
    plane = small = plane.astype(np.float32, copy=False)
    if plane.ndim == 2 and not cv2.hasNonZero(plane):  # most photos have no skin, or no water, or no subject
        return np.zeros_like(plane)
    while sigma >= _HALVED_FROM and min(small.shape[:2]) > 1:
        small, sigma = halved(small), sigma / 2
    small = cv2.GaussianBlur(small, (2 * round(2.5 * sigma) + 1,) * 2, sigma)
    return small if small.shape == plane.shape else cv2.resize(small, plane.shape[1::-1])


def halved(plane: np.ndarray) -> np.ndarray:
    return cv2.resize(plane, [-(-side // 2) for side in plane.shape[1::-1]])


def mean_within(plane: np.ndarray, weights: np.ndarray, sigma: float) -> np.ndarray:
    """The mean around each pixel of what has weight. Far from any, it is the mean of all that has."""
    weighted = plane * weights
    overall = cv2.sumElems(weighted)[0] / (cv2.sumElems(weights)[0] + 1e-6)
    return (blurred(weighted, sigma) + np.float32(1e-3 * overall)) / (blurred(weights, sigma) + np.float32(1e-3))


def guided(plane: np.ndarray, guide: np.ndarray, radius: int, contrast: float) -> np.ndarray:
    """Smoothed, but given the edges of `guide` that are stronger than `contrast` (He's guided filter)."""

    # The means of a wide window are as good at half the size, where it covers its end cells only in part.
    coarse = radius >= _GUIDED_HALVED_FROM
    reach = (radius + 0.5) / (1 + coarse)
    taps = (reach + 0.5 - np.abs(np.arange(-int(reach), int(reach) + 1))).clip(0, 1)
    taps = (taps / taps.sum()).astype(np.float32)

    def mean(each: np.ndarray) -> np.ndarray:
        return cv2.sepFilter2D(each, -1, taps, taps)  # a box filter would sum in doubles, which is slower

    def moment(each: np.ndarray) -> np.ndarray:
        return mean(halved(each) if coarse else each)

    def whole(each: np.ndarray) -> np.ndarray:
        return cv2.resize(mean(each), plane.shape[::-1]) if coarse else mean(each)

    level = middle = moment(guide)
    covariance = variance = moment(guide * guide) - middle * middle
    if plane is not guide:
        level = moment(plane)
        covariance = moment(plane * guide) - level * middle
    slope = covariance / (variance + np.float32(contrast**2))
    return whole(slope) * guide + whole(level - slope * middle)


def raised(plane: np.ndarray, power: float) -> np.ndarray:
    """As `plane ** power`, which takes several times as long. No value may be negative."""
    return cv2.exp(cv2.log(plane + np.float32(1e-12)) * np.float32(power))


def ramp(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """0 at `start` and 1 at `end`, which may be the smaller."""
    shares = np.asarray(values - np.float32(start))
    shares *= np.float32(1 / (end - start))
    return shares.clip(0, 1, out=shares)


def mixed(one: np.ndarray | float, other: np.ndarray | float, share: np.ndarray | float) -> np.ndarray:
    return np.asarray(one + (other - one) * share)


def disc(radius: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)


def levels(plane: np.ndarray, region: np.ndarray, *percentiles: float) -> list[float]:
    """Percentiles where `region` is over a half, or of the whole plane if that is next to nowhere."""
    sample, inside = plane[::3, ::3], region[::3, ::3] > 0.5
    return ranked_values(sample[inside] if inside.sum() > 8 else sample, *percentiles)


def ranked_values(values: np.ndarray, *percentiles: float) -> list[float]:
    """As `np.percentile`. NumPy sorts floats several times faster than it selects from them."""
    ordered = np.sort(values, None)
    places = np.multiply(percentiles, (len(ordered) - 1) / 100)
    below = ordered[places.astype(np.intp)]
    return (below + (ordered[np.ceil(places).astype(np.intp)] - below) * (places % 1)).tolist()
