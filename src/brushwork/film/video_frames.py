"""From a video's decoded frames to upright sRGB pictures."""

from fractions import Fraction
from typing import Any

import cv2
import numpy as np
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.code_points import CodePoints
from brushwork.images.light import BT709, BT2020, is_hdr, is_srgb, peak_light, tagged_to_srgb
from brushwork.images.source import turned, turned_extent

_UNSPECIFIED_MATRIX = 2
_HD_LONG_SIDE, _SD_SHORT_SIDE = 1280, 576
_EXACT = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_WHITE_FROM_YUV = 255 << 8
"""Where FFmpeg puts white in 16 bits. PQ's steep curve would turn the shortfall into 4% of the light."""

_ORIENTATIONS = ((1, 2, 4, 3), (5, 6, 8, 7))
"""As EXIF numbers them. Plain and transposed, then mirrored in neither direction, across, down and both."""


class Developer:
    """Takes its size and orientation from the first frame, and colour from each frame's own tags."""

    def __init__(self, first: Any, pixel_aspect: Fraction | None) -> None:
        self._stored = Extent(max(1, round(first.width * (pixel_aspect or 1))), first.height)
        self._orientation = _orientation(first)
        self._reformatter = VideoReformatter()
        self._peak = 1.0
        self.extent = turned_extent(self._stored, self._orientation)

    def picture(self, frame: Any) -> Image.Image:
        points = CodePoints(frame.color_primaries, frame.color_trc)
        if frame.colorspace == _UNSPECIFIED_MATRIX and not frame.format.is_rgb:
            frame.colorspace = _likely_matrix(frame, points)
        if is_srgb(points):
            picture = Image.fromarray(self._samples(frame, "rgb24"))
        else:
            samples = self._samples(frame, "rgb48le")
            samples = samples if frame.format.is_rgb else cv2.multiply(samples, (65535 / _WHITE_FROM_YUV,) * 3)
            # The brightest so far: each frame's own peak would make the highlights flicker.
            self._peak = max(self._peak, peak_light(samples, points))
            picture = Image.fromarray(tagged_to_srgb(samples, points, self._peak))
        if frame.format.has_palette or any(component.is_alpha for component in frame.format.components):
            alpha = self._samples(frame, "rgba")[..., 3]
            if alpha.min() < 255:
                picture.putalpha(Image.fromarray(alpha))
        return turned(picture, self._orientation)

    def _samples(self, frame: Any, layout: str) -> np.ndarray:
        return self._reformatter.reformat(frame, *self._stored, layout, interpolation=_EXACT).to_ndarray()


def _likely_matrix(frame: Any, points: CodePoints) -> int:
    """What players assume when a video does not say how its YUV was made."""
    if points.primaries == BT2020 or is_hdr(points):
        return Colorspace.BT2020
    short, long = sorted((frame.width, frame.height))
    is_hd = long >= _HD_LONG_SIDE or short > _SD_SHORT_SIDE
    return Colorspace.ITU709 if is_hd or points.primaries == BT709 else Colorspace.ITU601


def _orientation(frame: Any) -> int:
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    # A stored point (x, y) is shown at (a x + c y, b x + d y).
    a, b, _, c, d = memoryview(bytes(matrix)).cast("i")[:5]
    transposed = abs(b) > abs(a)
    across, down = (c, b) if transposed else (a, d)
    return _ORIENTATIONS[transposed][(across < 0) + 2 * (down < 0)]
