"""The inscription or the seal in its place, and laying it on a painting of any size."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent
from brushwork.painters.ink.inscription.impression import Impression, blurred
from brushwork.painters.ink.paper import Paper, on_paper

_CLEARING_GRID = 128
"""The short side of the grid on which a clearing is blurred."""
_CLEARING_SOFTNESS = 4
"""In pixels of that grid."""


@dataclass(frozen=True)
class Piece:
    name: str
    """The field of the request that it comes from."""
    impression: Impression
    centre: complex
    size: complex
    """Both are x + iy, in short sides of the picture."""
    clearing: float = 0
    """The share of the painting's ink that is lifted behind it, as if mist lay there."""
    shrunk: float = 1
    """The share of its asked size at which it found room."""

    def bounds(self, extent: Extent) -> Bounds:
        corner, size = (self.centre - self.size / 2) * min(extent), self.size * min(extent)
        whole = Extent(max(1, round(size.real)), max(1, round(size.imag)))
        return whole.bounds.shifted(round(corner.real), round(corner.imag))

    def overlay(self, extent: Extent, paper: Paper) -> tuple[Image.Image, Bounds]:
        """RGBA to lay over a painting of this extent, and where."""
        inner = self.bounds(extent)
        mark = _tinted(self.impression.colour, self.impression.alpha(inner.extent), paper, inner)
        if not self.clearing or paper.colour is None:
            return mark, inner
        margin, coarse = 3 * _CLEARING_SOFTNESS, self.bounds(Extent(_CLEARING_GRID, _CLEARING_GRID)).grown(3)
        veil = blurred(np.pad(np.full(coarse.extent[::-1], 255 * self.clearing), margin), _CLEARING_SOFTNESS)
        outer = inner.grown(round((margin + 3) * min(extent) / _CLEARING_GRID))
        both = _tinted((255, 255, 255), cv2.resize(veil.astype(np.uint8), outer.extent), paper, outer)
        both.alpha_composite(mark, (inner.left - outer.left, inner.top - outer.top))
        return both, outer


def lay(pieces: list[Piece], picture: Image.Image, paper: Paper, frame: Bounds | None = None) -> None:
    """Changes an RGB or RGBA picture. The pieces were placed for all of it, or else for this frame of it."""
    frame = frame or Extent(*picture.size).bounds
    for piece in pieces:
        overlay, bounds = piece.overlay(frame.extent, paper)
        bounds = bounds.shifted(frame.left, frame.top)
        picture.paste(Image.alpha_composite(picture.crop(bounds).convert("RGBA"), overlay), bounds)


def _tinted(colour: tuple[int, int, int], alpha: np.ndarray, paper: Paper, bounds: Bounds) -> Image.Image:
    block = np.full((*alpha.shape, 3), colour, np.uint8)
    return Image.fromarray(np.dstack([block if paper.colour is None else on_paper(block, paper, bounds), alpha]))
