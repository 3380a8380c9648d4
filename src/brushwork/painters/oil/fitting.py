"""Fits a brush to paintings: smooth their strokes away, paint them again, and adjust until the textures agree."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white
from brushwork.painters.oil.brush import RANGES, Adjustment, Brush, mix_brush
from brushwork.painters.oil.plan import plan_painting
from brushwork.painters.oil.sight import Sight
from brushwork.painters.oil.sketch import Sketch
from brushwork.painters.oil.traits import SIDE, texture
from brushwork.runtime.noise import Noise

LEEWAY = {
    "width": 2.5,
    "length": 0.9,
    "finish": 0.2,
    "hatch": 0.2,
    "scatter": 0.2,
    "broken_colour": 0.2,
    "broken_tone": 0.2,
    "accents": 0.15,
    "impasto": 0.15,
    "softness": 0.2,
    "contour": 0.15,
    "flat": 0.2,
}
"""The settings that are fitted, each with the change that costs as much as `_MISFIT` in one measure."""
_MISFIT, _GUIDED_MISFIT = 0.12, 0.3
"""From the plain brush, and from a start that is thought to be near already."""
_ROUNDS = 2
_CROP = 112
"""The side of a sample, at half the working size."""


class Sample(NamedTuple):
    crop: np.ndarray
    """uint8 RGB of a painting."""
    others: list[tuple[Adjustment, float]]
    """What the painting's other attributes do to the brush."""


def measured(painting: Image.Image) -> np.ndarray:
    """uint8 RGB at the size that paintings are measured at. Of a panorama, the middle."""
    extent = Extent(*painting.size).scaled(SIDE / min(painting.size))
    return np.asarray(on_white(fit(painting, Extent(*(min(side, 2 * SIDE) for side in extent)))))


def crop_of(painting: np.ndarray, across: float, down: float) -> np.ndarray:
    """A sample of a `measured` painting, at shares of the way across and down."""
    top, left = (round(share * (side - _CROP)) for share, side in zip((down, across), painting.shape[:2], strict=True))
    return painting[top : top + _CROP, left : left + _CROP]


def fit_brush(samples: Sequence[Sample], start: Adjustment, freedom: float = 1.0) -> dict[str, float]:
    """Gauss-Newton, held near `start`, and moved by the share `freedom` of the result.

    The slopes are measured once, on a third of the samples for each setting.
    """
    subjects = [_unpainted(sample.crop) for sample in samples]
    wanted = np.mean([texture(sample.crop) for sample in samples], 0)
    leeway = np.array(list(LEEWAY.values()))

    def adjustment(moves: np.ndarray) -> dict[str, float]:
        changes = zip(LEEWAY, (moves * leeway).tolist(), strict=True)
        return {**start, **{name: round(start.get(name, 0) + change, 2) for name, change in changes}}

    def brush(moves: np.ndarray, index: int) -> Brush:
        return mix_brush([*samples[index].others, (adjustment(moves), 1)])

    def textures(moves: np.ndarray, which: Sequence[int]) -> np.ndarray:
        return np.array([texture(_repainted(subjects[index], brush(moves, index), index)) for index in which])

    every, moves = range(len(samples)), np.zeros(len(LEEWAY))
    first, made, slopes = brush(moves, 0)._asdict(), textures(moves, every), []
    low, high = (np.array([RANGES[name][end] - first[name] for name in LEEWAY]) / leeway for end in (0, 1))
    for index, step in enumerate(np.diag(np.where(high > 1.5, 1.5, -1.5))):
        some = every[index % min(3, len(samples)) :: 3]
        slopes.append((textures(step, some) - made[some]).mean(0) / step.sum())
    misfit = _GUIDED_MISFIT if start else _MISFIT
    jacobian = np.array(slopes).T / misfit
    for done in range(_ROUNDS):
        error = (wanted - (textures(moves, every) if done else made).mean(0)) / misfit + jacobian @ moves
        moves = np.linalg.solve(jacobian.T @ jacobian + np.eye(len(moves)), jacobian.T @ error)
        moves = moves.clip(np.maximum(low, -2.5), np.minimum(high, 2.5))
    return adjustment(freedom * moves)


def _unpainted(crop: np.ndarray) -> np.ndarray:
    """As a photo of its subject might be, at the working size: the same edges, and no strokes."""
    for _ in range(2):
        crop = cv2.bilateralFilter(crop, 7, 45, 3)
    return cv2.resize(crop, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


def _repainted(subject: np.ndarray, brush: Brush, seed: int) -> np.ndarray:
    extent = Extent(*subject.shape[1::-1])
    # Its forms are a painter's already.
    sketch = Sketch(subject, extent.bounds, Sight.blind(extent), brush._replace(melt=0, facets=0), None, Noise(seed))
    return cv2.resize(plan_painting(sketch).lay(extent.bounds), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
