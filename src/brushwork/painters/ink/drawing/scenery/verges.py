"""What grows and lies along an edge."""

import numpy as np

from brushwork.painters.ink.drawing.brush import evenly
from brushwork.painters.ink.drawing.scenery.pen import Pen

_POINTS = 7


def lengths(outlines: list[np.ndarray], length: int, pitch: float) -> np.ndarray:
    """Closed paths with a point to each pixel, cut into strokes (count, points) that start `pitch` lengths apart."""
    steps = np.linspace(0, length, _POINTS).astype(np.intp)
    starts = [np.arange(0, len(each), max(1, round(pitch * length)))[:, None] for each in outlines]
    return np.concatenate([each.take(start + steps, mode="wrap") for each, start in zip(outlines, starts, strict=True)])


def tufts(pen: Pen, roots: np.ndarray, height: float, blades: int = 4) -> None:
    blades, rise = pen.hand.more(blades, 0.6), evenly(0, 1, 3)
    lean, tall = np.moveaxis(pen.dice.roll(0, 1, len(roots), blades, 2), -1, 0)[..., None]
    lean = 0.5 * (lean - 0.4) + evenly(-0.35, 0.35, blades)[:, None]
    pen.hair(roots[:, None, None] + height * (0.6 * lean + (0.5 + 0.7 * tall) * (lean * rise**2 + 1j * rise)), 0.8)
