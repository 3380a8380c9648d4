"""From tagged samples, wide in gamut or high in range, to light, and from light to sRGB. For stills and clips alike."""

from collections.abc import Callable
from functools import cache, lru_cache

import cv2
import numpy as np

from brushwork.images.code_points import CodePoints

BT709, BT2020 = 1, 9
_PQ, _HLG = 16, 18

_WHITE_NITS = 203
"""Where BT.2408 puts a sheet of white paper. Light is counted in these."""
_PQ_PEAK_NITS, _HLG_PEAK_NITS = 10_000, 1000
_HLG_SYSTEM_GAMMA = 1.2
_BT2020_LUMINANCE = np.array([0.2627, 0.6780, 0.0593], np.float32)
_KNEE = 0.7
"""Light up to here, which is level 218 of sRGB, is never compressed."""
_PEAK_PATCHES = 64
"""The peak is sought among this many patches a side, so that a glint or a codec's ringing does not set it."""
_BAND_PIXELS = 2**18
_LEVELS = 2**16

_D65, _C = (0.3127, 0.3290), (0.310, 0.316)
_SMPTE_C = (0.630, 0.340), (0.310, 0.595), (0.155, 0.070), _D65
_P3 = (0.680, 0.320), (0.265, 0.690), (0.150, 0.060)
_CHROMATICITIES = {
    BT709: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060), _D65),
    4: ((0.670, 0.330), (0.210, 0.710), (0.140, 0.080), _C),  # NTSC of 1953
    5: ((0.640, 0.330), (0.290, 0.600), (0.150, 0.060), _D65),  # PAL
    6: _SMPTE_C,
    7: _SMPTE_C,
    8: ((0.681, 0.319), (0.243, 0.692), (0.145, 0.049), _C),  # film
    BT2020: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046), _D65),
    11: (*_P3, (0.314, 0.351)),  # cinema
    12: (*_P3, _D65),  # Display P3
    22: ((0.630, 0.340), (0.295, 0.605), (0.155, 0.077), _D65),  # EBU 3213
}
"""Red, green, blue and white, by H.273's number for the primaries."""
_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


def _from_srgb(signal: np.ndarray) -> np.ndarray:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _from_pq(signal: np.ndarray) -> np.ndarray:
    """SMPTE ST 2084."""
    root = signal ** (1 / 78.84375)
    share = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    return share * _PQ_PEAK_NITS / _WHITE_NITS


def _from_hlg(signal: np.ndarray) -> np.ndarray:
    """BT.2100's light in the scene, from 0 to 1."""
    return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)


# The rest count as sRGB. Among them is BT.709's curve, which computers' players show so.
_CURVES: dict[int, Callable[[np.ndarray], np.ndarray]] = {
    4: lambda signal: signal**2.2,
    5: lambda signal: signal**2.8,
    8: lambda signal: signal,
    _PQ: _from_pq,
    _HLG: _from_hlg,
}


def is_srgb(points: CodePoints) -> bool:
    """Whether samples with these tags can be shown as they are."""
    return _primaries(points) == BT709 and points.transfer not in _CURVES and points.full_range


def is_hdr(points: CodePoints) -> bool:
    return points.transfer in (_PQ, _HLG)


def peak_light(samples: np.ndarray, points: CodePoints) -> float:
    """The brightest patch of an HDR picture, and at least white, which is 1."""
    if not is_hdr(points):
        return 1
    size = [min(side, _PEAK_PATCHES) for side in samples.shape[1::-1]]
    return max(1, float(_light(cv2.resize(samples, size, interpolation=cv2.INTER_AREA), points).max()))


def tagged_to_srgb(samples: np.ndarray, points: CodePoints, peak: float | None = None) -> np.ndarray:
    """uint8 or uint16 RGB as uint8 sRGB. Light of `peak`, by default the picture's own, becomes white."""
    peak = peak or peak_light(samples, points)
    shown, rows = np.empty(samples.shape, np.uint8), max(1, _BAND_PIXELS // samples.shape[1])
    for top in range(0, len(samples), rows):
        light = _light(samples[top : top + rows], points)
        shown[top : top + rows] = light_to_srgb(_rolled_off(light, peak) if peak > 1 else light)
    return shown


def light_to_srgb(light: np.ndarray) -> np.ndarray:
    """Linear sRGB as uint8. What lies outside the gamut is clipped, as a profile's conversion does."""
    return _srgb_levels().take((light.clip(0, 1) * (_LEVELS - 1) + 0.5).astype(np.uint16))


def _light(samples: np.ndarray, points: CodePoints) -> np.ndarray:
    """Linear sRGB, with white at 1."""
    light = _light_by_level(points, np.iinfo(samples.dtype).max).take(samples)
    if points.transfer == _HLG:
        gain = (light @ _BT2020_LUMINANCE) ** (_HLG_SYSTEM_GAMMA - 1) * (_HLG_PEAK_NITS / _WHITE_NITS)
        light *= gain[..., None]
    return cv2.transform(light, np.linalg.solve(_to_cones(BT709), _to_cones(_primaries(points))))


def _rolled_off(light: np.ndarray, peak: float) -> np.ndarray:
    """Halfway between scaling the channels together, which flattens clouds, and each alone, which bleaches a sky."""
    red, green, blue = cv2.split(light)
    brightest = np.maximum(np.maximum(red, green), blue).clip(_KNEE)
    return (light * (_shoulder(brightest, peak) / brightest)[..., None] + _shoulder(light, peak)) / 2


def _shoulder(light: np.ndarray, peak: float) -> np.ndarray:
    """Reinhard's curve, from the knee to the peak."""
    over, most = np.maximum(light - _KNEE, 0) / (1 - _KNEE), (peak - _KNEE) / (1 - _KNEE)
    return np.minimum(light, _KNEE) + (1 - _KNEE) * np.minimum(over * (1 + over / most**2) / (1 + over), 1)


def _primaries(points: CodePoints) -> int:
    if points.primaries in _CHROMATICITIES:
        return points.primaries
    return BT2020 if is_hdr(points) else BT709


@cache
def _to_cones(primaries: int) -> np.ndarray:
    """From RGB to Bradford's cone responses, each as a share of that to the primaries' own white."""
    cones = _BRADFORD @ np.array([(x, y, 1 - x - y) for x, y in _CHROMATICITIES[primaries]]).T
    colours, white = cones[:, :3], cones[:, 3]
    return colours * np.linalg.solve(colours, white) / white[:, None]


@lru_cache(maxsize=8)
def _light_by_level(points: CodePoints, top: int) -> np.ndarray:
    signal = np.linspace(0, 1, top + 1)
    if not points.full_range:
        signal = np.interp(signal * 255, (16, 235), (0, 1))
    return _CURVES.get(points.transfer, _from_srgb)(signal).astype(np.float32)


@cache
def _srgb_levels() -> np.ndarray:
    halfway = _from_srgb((np.arange(255) + 0.5) / 255)
    return np.searchsorted(halfway, np.linspace(0, 1, _LEVELS)).astype(np.uint8)
