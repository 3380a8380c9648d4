"""From the working grid to the output size, with sharp stroke edges and a fine surface."""

from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import Progress, each_tile, silently, tiles, window_of

Finish = Callable[[np.ndarray, Bounds], np.ndarray]
"""Last work on one uint8 block of the output, given where it lies. May change the number of channels."""

_BLOCK_SIDE = 512
_TOOTH_SIDE = 768
_MARGIN = 6


def refine(
    picture: np.ndarray,
    output: Extent,
    noise: Noise,
    progress: Progress = silently,
    finish: Finish = lambda block, bounds: block,
) -> Image.Image:
    """Resizes uint8 (height, width, 3 or 4), a block at a time. It loops sideways if the noise has a period."""
    working = Extent(picture.shape[1], picture.shape[0])
    if output.width > working.width and output.height > working.height:
        block_at = _Enlarger(picture, output, noise).block
    else:
        sized = picture if output == working else cv2.resize(picture, output, interpolation=cv2.INTER_AREA)

        def block_at(bounds: Bounds) -> np.ndarray:
            return sized[bounds.slices]

    blocks = tiles(output.bounds, _BLOCK_SIDE)

    def finished(bounds: Bounds) -> Image.Image:
        return Image.fromarray(finish(block_at(bounds), bounds))

    first = finished(blocks[0])
    if len(blocks) == 1:
        return first
    result = Image.new(first.mode, output)
    result.paste(first)
    each_tile(lambda bounds: result.paste(finished(bounds), bounds), blocks[1:], progress, "refining")
    return result


class _Enlarger:
    """Interpolates, then pushes each pixel toward the dark or light side of the edge that it lies on.

    The tooth of the surface decides near the middle, so edges come out sharp and slightly ragged, as paint does.
    """

    def __init__(self, picture: np.ndarray, output: Extent, noise: Noise) -> None:
        self.picture, self.wrap = picture, noise.period is not None
        self.across, self.down = output.width / picture.shape[1], output.height / picture.shape[0]
        self.push = min(1.5, 0.45 * (self.down - 1))
        self.tooth = _tooth(noise.fork("tooth"), self.down)

    def block(self, bounds: Bounds) -> np.ndarray:
        left, top, right, bottom = (
            int(edge / zoom) for edge, zoom in zip(bounds, (self.across, self.down) * 2, strict=True)
        )
        source = Bounds(left, top, right, bottom).grown(_MARGIN)
        patch = window_of(self.picture, source, self.wrap)
        grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY).astype(np.float32)
        low, high = (cv2.blur(extreme(grey, None), (3, 3)) for extreme in (cv2.erode, cv2.dilate))
        half_range = (high - low) / 2
        side = (grey - low - half_range) / (half_range + 2)
        # Faint ripples are left alone: steepened, they would turn a wash into terraces.
        room = half_range * np.minimum(half_range / 14, 1)

        def enlarged(plane: np.ndarray, interpolation: int) -> np.ndarray:
            x = (bounds.left + 0.5) / self.across - 0.5 - source.left
            y = (bounds.top + 0.5) / self.down - 0.5 - source.top
            # Doubling with a cubic first leaves only a cheap linear warp at full size.
            doubled = cv2.resize(plane, None, fx=2, fy=2, interpolation=interpolation)
            matrix = np.array([[2 / self.across, 0, 2 * x + 0.5], [0, 2 / self.down, 2 * y + 0.5]])
            return cv2.warpAffine(doubled, matrix, bounds.extent, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

        side, room = enlarged(side, cv2.INTER_CUBIC), enlarged(room, cv2.INTER_LINEAR)
        rows, columns = bounds.top % _TOOTH_SIDE, bounds.left % _TOOTH_SIDE
        tooth = self.tooth[rows : rows + side.shape[0], columns : columns + side.shape[1]]
        pushed = cv2.scaleAdd(side, 1 + self.push, tooth * np.float32(self.push)).clip(-1, 1)
        change = cv2.multiply(pushed - side.clip(-1, 1), room, dtype=cv2.CV_16S)
        channels = [change] * 3 + [np.zeros_like(change)] * (patch.shape[2] - 3)
        return cv2.add(enlarged(patch, cv2.INTER_CUBIC), cv2.merge(channels), dtype=cv2.CV_8U)


def _tooth(noise: Noise, zoom: float) -> np.ndarray:
    """A repeating field, finer than one working pixel, large enough to cut any block from."""
    white = noise.white(Extent(_TOOTH_SIDE, _TOOTH_SIDE).bounds)
    field = cv2.GaussianBlur(white, (0, 0), 0.55 + min(zoom, 16) / 12)
    return np.pad(field * np.float32(0.2 / field.std()), (0, _BLOCK_SIDE), "wrap")
