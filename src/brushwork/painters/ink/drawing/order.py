"""When each mark is made, from 0 to 1: contours, texture, washes and then accents, each from near to far."""

import numpy as np

from brushwork.painters.ink.drawing.brush import Stage
from brushwork.painters.marks.marks import Marks

_WANDER = 0.12
"""How far the brush strays from a steady climb up the picture, as a share of one stage."""


def order_of(marks: Marks, height: int) -> np.ndarray:
    """The moment of each mark. `height` is the whole scene's."""
    assert marks.stages is not None
    climbed = 1 - (marks.spines[:, 0].imag / height).clip(0, 1)
    within = (1 - _WANDER) * climbed + _WANDER * (marks.keys + 0.5) / 2**32
    return (marks.stages + within) / len(Stage)


def washed(rows: np.ndarray, height: int, share: float) -> np.ndarray:
    """How much of their wash these rows of the scene have by then, from 0 to 1."""
    within = share * len(Stage) - Stage.WASH
    return ((within - (1 - _WANDER) * (1 - (rows / height).clip(0, 1))) / _WANDER).clip(0, 1)
