"""Where the inscription and the seal go, and how large they are."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import msgspec
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import Component
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.inscription.brushing import brushed
from brushwork.painters.ink.inscription.fonts import face_for
from brushwork.painters.ink.inscription.impression import Impression
from brushwork.painters.ink.inscription.piece import Piece
from brushwork.painters.ink.inscription.seal import carved, stamped, stencilled
from brushwork.painters.ink.inscription.setting import Page, set_text
from brushwork.painters.ink.inscription.text import in_columns
from brushwork.painters.ink.request import MIN_INSCRIPTION_SIZE, InkRequest
from brushwork.runtime.noise import Noise

_GRID = 96
"""The short side of the grid on which empty paper is sought."""

_Curve = tuple[tuple[float, ...], tuple[float, ...]]


class _Sizes(NamedTuple):
    """As shares of the picture's short side."""

    em_by_length: _Curve = ((4, 20, 60, 200), (0.064, 0.045, 0.034, 0.025))
    """Numbers of characters, and the em for each."""
    least_em: float = 0.0175
    """Writing does not shrink past this to find room."""
    seal_by_em: _Curve = ((0.025, 0.064), (0.052, 0.074))
    lone_seal: float = 0.085
    margin: float = 0.045
    air: float = 0.03
    """Kept empty around the writing, if it can be."""


class _Costs(NamedTuple):
    """Against 1 for a place that is all painted. Distances are in short sides."""

    touching: float = 3
    """Added for the paint right under the writing, which matters far more than that in the air around it."""
    from_top: float = 0.09
    from_side: float = 0.03
    left: float = 0.003
    """Writing begins on the right."""
    smaller: tuple[tuple[float, float], ...] = ((1, 0), (0.85, 0.022), (0.72, 0.05), (0.6, 0.09), (0.5, 0.15))
    """Shares of the asked size to which writing may shrink to find room, and the cost of each."""


_SIZES, _COSTS = _Sizes(), _Costs()
_FIELDS = (
    "inscription",
    "seal",
    "seal_picture",
    "font",
    "font_subset",
    "inscription_at",
    "seal_at",
    "inscription_size",
)
_LETTERS_PER_CHARACTER = 2.2
_LETTER_EM = 0.8
_FINEST_EM, _PAGE_PIXELS = 160, 1_200_000
"""Writing is made with this many pixels to the em, or fewer if all its characters would take more than that."""
_CLEARING_BY_INK = ((0.12, 0.45), (0, 0.82))
"""Where a place is painted, its ink is lifted by this much, as if mist lay there."""
_INK_BY_COMPONENT = {
    Component.EXCLUDED: -0.05,  # blank paper that was kept for this
    Component.SKY: 0,
    Component.MIST: 0.04,
    Component.WATER: 0.025,
    Component.FAR_MOUNTAIN: 0.3,
}


def ink_of_map(labels: np.ndarray) -> np.ndarray:
    """How painted each place of a map will be, from 0 to 1."""
    return np.array([_INK_BY_COMPONENT.get(component, 1) for component in Component], np.float32)[labels]


def ink_of_picture(pixels: np.ndarray) -> np.ndarray:
    """The same for RGB ink on white. A thin line takes up the paper around it, too."""
    darkness = 1 - cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) / np.float32(255)
    return np.minimum(1.6 * cv2.dilate(darkness, np.ones((max(1, min(darkness.shape) // 100),) * 2)), 1)


def check_inscription(request: InkRequest) -> None:
    """Raises if the inscription or the seal cannot be made. If they can, they are kept ready."""
    _group(request)


def uninscribed(request: InkRequest) -> InkRequest:
    return msgspec.structs.replace(request, **{name: getattr(InkRequest(), name) for name in _FIELDS})


def pinned(request: InkRequest, placed: list[Piece], extent: Extent) -> InkRequest:
    """A request that puts these pieces in the same places, whatever is painted."""
    if not placed:
        return request
    centre = placed[0].centre * min(extent)
    size = max(MIN_INSCRIPTION_SIZE, request.inscription_size * placed[0].shrunk)
    place = {f"{placed[0].name}_at": (centre.real / extent.width, centre.imag / extent.height)}
    return msgspec.structs.replace(request, inscription_size=size, **place)


def pieces(request: InkRequest, painted: Callable[[], np.ndarray]) -> list[Piece]:
    """`painted` tells how painted each place of the picture is. The result holds for every size of that shape."""
    if not (group := _group(request)):
        return []
    ink = painted()
    whole, grid = complex(*ink.shape[::-1]) / min(ink.shape), Extent(*ink.shape[::-1]).scaled(_GRID / min(ink.shape))
    ink = cv2.resize(ink, grid, interpolation=cv2.INTER_AREA)
    low, high = _corners(group)
    room = whole - 2 * _SIZES.margin * (1 + 1j)
    group = _scaled(group, min(1, room.real / (high - low).real, room.imag / (high - low).imag))
    places = {"inscription": request.inscription_at, "seal": request.seal_at}
    if places[group[0].name] is None:
        legible = (each for each in _COSTS.smaller if each[0] * _em(request.inscription) >= _SIZES.least_em)
        costs = {share: _emptiest(_scaled(group, share), ink, whole)[0] + cost for share, cost in legible}
        group = _scaled(group, min(costs, key=costs.__getitem__))
    parts = [[piece] for piece in group] if request.seal_at else [group]
    first, *rest = (piece for part in parts for piece in _placed(part, places[part[0].name], ink, whole))
    under = ink[first.bounds(grid).grown(1).clipped(grid.bounds).slices].mean()
    return [replace(first, clearing=float(np.interp(under, *_CLEARING_BY_INK)) * bool(request.inscription)), *rest]


def _scaled(group: list[Piece], by: float) -> list[Piece]:
    return [replace(one, centre=one.centre * by, size=one.size * by, shrunk=one.shrunk * by) for one in group]


def _placed(group: list[Piece], at: tuple[float, float] | None, ink: np.ndarray, whole: complex) -> list[Piece]:
    low, high = _corners(group)
    if at is None:
        shift = _emptiest(group, ink, whole)[1] - low
    else:
        wanted = complex(at[0] * whole.real, at[1] * whole.imag) - group[0].centre
        least, most = -low, whole - high  # it stays whole, and so never crosses a loop's seam
        shift = complex(np.clip(wanted.real, least.real, most.real), np.clip(wanted.imag, least.imag, most.imag))
    return [replace(piece, centre=piece.centre + shift) for piece in group]


def _group(request: InkRequest) -> list[Piece]:
    """The seal follows the last character if there is room, and otherwise stands beside the text."""
    group, side, centre = [], _SIZES.lone_seal * request.inscription_size, 0j
    if request.inscription:
        mark, page, pixels = _writing(request.inscription, request.font, request.font_subset, request.seed)
        em = _em(request.inscription)
        side = float(np.interp(em, *_SIZES.seal_by_em)) * request.inscription_size
        scale = em * request.inscription_size * (1 if page.upright else _LETTER_EM) / pixels
        size, end = complex(*mark.extent) * scale, complex(*page.end) * scale
        group.append(Piece("inscription", mark, size / 2, size))
        if page.upright:
            follows = end.imag + side < size.imag or mark.extent.width < 2 * pixels
            overhang = (
                max(0, side - 1.1 * pixels * scale) / 2 * (mark.extent.width >= 2 * pixels)
            )  # of the column before
            centre = end - overhang + 0.6j * side if follows else complex(-0.4 * side, size.imag - 0.7 * side)
        else:
            follows = end.real + 1.3 * side < size.real or mark.extent.height < 2 * pixels
            centre = end + (0.8 + 0.1j) * side if follows else size + (-0.7 + 0.4j) * side
    if request.seal or request.seal_picture:
        seal = _seal(request.seal, request.seal_picture, request.font, request.font_subset, request.seed)
        group.append(Piece("seal", seal, centre, complex(*seal.extent) * side / max(seal.extent)))
    return group


def _corners(group: list[Piece]) -> tuple[complex, complex]:
    points = np.array([piece.centre + side * piece.size / 2 for piece in group for side in (-1, 1)])
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def _emptiest(group: list[Piece], ink: np.ndarray, whole: complex) -> tuple[float, complex]:
    """The cost and top left of the best place: empty, and near a top corner or, for a seal alone, a bottom one."""
    (low, high), downward = _corners(group), group[0].name == "seal"
    size = high - low
    around = _mean_over(ink, size + 2 * _SIZES.air * (1 + 1j)) + _COSTS.touching * _mean_over(ink, size)
    free = whole - size - 2 * _SIZES.margin * (1 + 1j)
    x, y = (np.linspace(0, max(0, span), 1 + round(max(0, span) * _GRID)) for span in (free.real, free.imag))
    middle = _SIZES.margin * (1 + 1j) + size / 2
    rows, columns = (((along + start) * _GRID).astype(int) for along, start in ((y, middle.imag), (x, middle.real)))
    cost = around.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    cost = cost + _COSTS.from_top * (y[::-1] if downward else y)[:, None]
    cost += _COSTS.from_side * np.minimum(x + _COSTS.left / _COSTS.from_side, x[::-1])
    row, column = np.unravel_index(cost.argmin(), cost.shape)
    return float(cost[row, column]), complex(x[column], y[row]) + _SIZES.margin * (1 + 1j)


def _mean_over(ink: np.ndarray, size: complex) -> np.ndarray:
    """For each place on the grid, the mean in a box of this size around it."""
    box = round(size.real * _GRID) | 1, round(size.imag * _GRID) | 1
    return cv2.blur(ink, box, borderType=cv2.BORDER_REPLICATE)


def _em(text: str) -> float:
    return float(np.interp(_length(text), *_SIZES.em_by_length))


def _length(text: str) -> float:
    return len(text) / (1 if in_columns(text) else _LETTERS_PER_CHARACTER)


@lru_cache(maxsize=2)
def _writing(text: str, font: str, subset: bytes, seed: int) -> tuple[Impression, Page, int]:
    em, noise = min(_FINEST_EM, round((_PAGE_PIXELS / _length(text)) ** 0.5)), Noise(seed).fork("inscription")
    page = set_text(text, face_for(text, font, subset), em, Dice(noise.seed))
    return brushed(page, em, noise), page, em


@lru_cache(maxsize=2)
def _seal(text: str, stencil: bytes, font: str, subset: bytes, seed: int) -> Impression:
    paste = stencilled(stencil) if stencil else carved(text, face_for(text, font, subset, carved=True))
    noise = Noise(seed).fork("seal")
    return stamped(paste, noise, Dice(noise.seed))
