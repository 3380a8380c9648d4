"""Paper, which goes under the ink last of all, at the output's own resolution."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ImageColor

from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds, Extent
from brushwork.names import name_key
from brushwork.painters.marks.ink import loose_fibres
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

_SIDE = 512
_FIBRE_SCALE = 2.5


class Paper(NamedTuple):
    colour: tuple[int, ...] | None
    """None is no paper at all."""
    cloud: float = 0.0
    """Unevenness of tone, and below of weave, in levels of 255."""
    weave: float = 0.0
    fibres: float = 0.0
    """How much paler its stray fibres are."""


PAPERS = {
    "aged": Paper((241, 232, 212), cloud=1.6, fibres=3.0),
    "white": Paper((255, 255, 255)),
    "silk": Paper((221, 198, 152), cloud=1.4, weave=1.5),
    "transparent": Paper(None),
}


def paper_named(name: str) -> Paper:
    """One of `PAPERS`, or any colour that CSS knows."""
    if name_key(str(name)) in PAPERS:
        return PAPERS[name_key(name)]
    try:
        return Paper(ImageColor.getrgb(str(name).strip())[:3])
    except ValueError as error:
        raise BrushworkError(
            f"unknown paper {name!r}; choose from {', '.join(PAPERS)}, or a colour: #f0e6d2"
        ) from error


def on_paper(ink: np.ndarray, paper: Paper, window: Bounds, period: int | None = None) -> np.ndarray:
    """Ink on white (uint8 RGB) as it looks on this window of the paper; RGBA if there is none.

    With a period, the paper's own pattern repeats at that width.
    """
    if paper.colour is None:
        return _without_paper(ink)
    if paper.colour == (255, 255, 255):
        return ink
    width = _SIDE if period is None else period
    columns = np.arange(window.left, window.right) % width * (max(1, round(width / _SIDE)) * _SIDE) // width % _SIDE
    rows = np.arange(window.top, window.bottom) % _SIDE
    return cv2.multiply(ink, _swatch(paper).take(rows, 0).take(columns, 1), scale=1 / 255)


def _without_paper(ink: np.ndarray) -> np.ndarray:
    """The least opaque pixels that give this ink back over white."""
    absorbed = 255 - ink
    alpha = np.maximum.reduce(cv2.split(absorbed))
    return cv2.merge([255 - cv2.divide(absorbed, cv2.merge([alpha] * 3), scale=255), alpha])


@lru_cache(maxsize=8)
def _swatch(paper: Paper) -> np.ndarray:
    """A square of the paper whose opposite edges join."""
    noise, square = Noise(0), Extent(_SIDE, _SIDE).bounds
    tone = np.zeros(square.extent, np.float32)
    for cells, share in ((8, 0.7), (32, 0.6), (128, 0.5)) if paper.cloud else ():
        lattice = np.pad(noise.fork(cells).white(Extent(cells, cells).bounds), 2, "wrap")
        step = _SIDE // cells
        enlarged = cv2.resize(lattice, None, fx=step, fy=step, interpolation=cv2.INTER_CUBIC)
        tone += 0.6 * share * paper.cloud * window_of(enlarged, square.shifted(5 * step // 2, 2 * step))
    if paper.fibres:
        tone += 5 * paper.fibres * loose_fibres(_SIDE, _FIBRE_SCALE)
    if paper.weave:
        warp, weft = noise.white(Bounds(0, 0, _SIDE, 2))
        tone += 0.6 * paper.weave * (warp + weft[:, None])
    return cv2.merge([cv2.convertScaleAbs(tone, beta=level) for level in paper.colour or ()])
