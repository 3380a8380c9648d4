"""How each component of land is treated. Close things are darker than far ones."""

from typing import Any, NamedTuple

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.terrain import component_of
from brushwork.painters.ink.styles import Style


class Manner(NamedTuple):
    contour: float = 0
    texture: float = 0
    moss: float = 0
    wash: float = 0
    cool: float = 0
    warm: float = 0
    foot: float = 0
    """How far the foot fades into mist."""
    open: float = 0
    """How far the middle of a wide region may be left blank."""


MANNERS = {
    C.CLOSE_MOUNTAIN: Manner(contour=0.8, texture=1.0, moss=1.0, wash=0.3, cool=0.95, warm=0.5, foot=1.0),
    C.FAR_MOUNTAIN: Manner(contour=0.01, wash=0.15, cool=0.38, foot=1.0),
    C.ROCK: Manner(contour=0.88, texture=0.9, moss=0.5, wash=0.25, cool=0.7, warm=0.6, open=0.5),
    C.GROUND: Manner(contour=0.56, texture=0.8, moss=0.8, wash=0.18, cool=0.25, warm=0.42, open=0.95),
    C.GRASS: Manner(contour=0.30, texture=0.1, wash=0.12, cool=0.7, warm=0.3, open=0.95),
    C.WATER: Manner(),
}
_TABLE = np.array([MANNERS.get(each, Manner()) for each in C]).T


def manners_of(bodies: np.ndarray) -> Any:
    """A `Manner` whose fields are arrays of shape (bodies, 1)."""
    return Manner(*_TABLE.take(component_of(bodies), 1)[..., None])


def washes_of(nearness: np.ndarray, manner: Manner, style: Style) -> np.ndarray:
    """Ink, cool and warm, for a nearness to the edge of a form from 0 to 1."""
    # Far mountains are little but wash, so they keep more of their tone.
    flat = np.equal(manner.texture, 0) & np.greater(manner.foot, 0)
    floor = np.where(flat, 0.5, np.where(manner.contour, 0.12, 0))
    tone, strength = floor + (1 - floor) * nearness, np.where(flat, style.wash**0.85, style.wash)
    return np.stack([manner.wash * strength * tone, manner.cool * tone, manner.warm * (1 - 0.8 * nearness)], -1)
