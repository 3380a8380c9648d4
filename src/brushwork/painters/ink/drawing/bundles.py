"""The many small parts of one motif, gathered into a few large ones that can be kept and put anywhere."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.parts import FRONT, Part, Strokes, spread

TURN_SPAN = 2.0**-20
"""The turns of a bundle's parts lie within this, and keep their order."""
_MARGIN = 16
"""How far ink may lie from a part's points, in pixels of the plan."""


class Bundle(NamedTuple):
    parts: list[Part]
    bounds: Bounds

    def placed(self, corner: complex, turn: float, flipped: bool = False) -> list[Part]:
        """Flipped, it lies to the left of the corner."""
        return [
            type(part)(corner - part[0].conj() if flipped else corner + part[0], *part[1:])._replace(
                turn=part.turn + turn
            )
            for part in self.parts
        ]


def bundled(parts: list[Part]) -> Bundle:
    alike: dict[tuple, list[tuple[np.ndarray, ...]]] = defaultdict(list)
    for order, part in enumerate(parts):
        shape, points = part[0].shape[:-1], part[0].shape[-1]
        rows = [part[0].reshape(-1, points), spread(part.turn - FRONT + TURN_SPAN * order / len(parts), shape)]
        if isinstance(part, Strokes):
            alike[Strokes, points, part.touch].append(
                (*rows, spread(part.load, shape), spread(part.width, shape, points))
            )
        else:
            tints = () if part.tint is None else (spread(part.tint, shape, 3),)
            alike[type(part), points, part.tint is None].append((*rows, *tints))
    gathered: list[Part] = []
    for (kind, _, touch), found in alike.items():
        paths, turns, *values = (np.concatenate(column) for column in zip(*found, strict=True))
        if kind is Strokes:
            gathered.append(Strokes(paths, values[0], values[1], touch, turns))
        else:
            gathered.append(kind(paths, values[0] if values else None, turns))
    points = np.concatenate([np.zeros(1), *(part[0].ravel() for part in gathered)])
    corners = points.real.min(), points.imag.min(), points.real.max(), points.imag.max()
    return Bundle(gathered, Bounds(*map(int, corners)).grown(_MARGIN))
