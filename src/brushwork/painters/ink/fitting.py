"""Fits a style to paintings, by painting a swatch and comparing the two surfaces."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing import underdraw
from brushwork.painters.ink.pigments import pigments_of
from brushwork.painters.ink.scans import density_of
from brushwork.painters.ink.styles import InkVocabulary, Style
from brushwork.painters.look.flow import slopes, smoothed
from brushwork.runtime.model import load_model
from brushwork.runtime.noise import Noise


class Traits(NamedTuple):
    """What a painting's inked parts are like. Most are logarithms."""

    darkest: float
    wash: float
    """The tone between strokes."""
    strokes: float
    """How much of it they cover."""
    breadth: float
    """The contrast of broad marks, over that of fine ones."""
    grain: float
    """The contrast of the finest, over the next."""
    dots: float
    """Of the dark marks, how many are round and not long."""
    order: float
    """How far neighbouring strokes run one way."""
    upright: float
    slanting: float


_USUAL_DIFFERENCE = np.array(Traits(0.45, 0.7, 0.45, 0.25, 0.25, 0.04, 0.06, 0.16, 0.08))
_OF_SCANS = np.array(Traits(-0.12, -0.1, -0.1, -0.1, 0.22, 0.03, -0.02, -0.08, -0.04))
"""What scanning adds to the traits, by its weave, writing and loss of black: the usual scan less the usual swatch."""
# Which trait each setting is steered by, the power of its shortfall that the setting is multiplied by, and its limits.
_STEERED = {
    "line": ("darkest", 0.7, (0.55, 1.4)),
    "wash": ("wash", 0.8, (0.05, 2.0)),
    "weight": ("breadth", 1.2, (0.55, 1.9)),
    "fibres": ("strokes", 0.9, (0.0, 4.0)),
    "moss": ("dots", 5.0, (0.1, 2.0)),
}
_DRYNESS_BY_GRAIN = 1.5
_BLENDED = ("outline", "folds", "steep", "ledges", "cuts", "dabs", "rain", "curl", "stones", "crag", "dryness")
_ROUNDS = 2
_SWATCH = Extent(240, 216)
_SWATCH_SCALE = 1.5
_INKED = 0.07


def fitted_style(inks: Sequence[np.ndarray]) -> dict[str, float]:
    """The settings of strokes and pigments that paint most like these, each uint8 RGB ink on white.

    It starts between the two shipped styles that are nearest, so that the kind of stroke is one that works.
    """
    found = [traits for ink in inks if (traits := traits_of(density_of(ink))) is not None]
    if not found:
        raise BrushworkError("the reference painting has no strokes to take a style from")
    wanted, styles = (
        Traits(*np.median(found, 0) - _OF_SCANS),
        list(load_model("ink").vocabulary(InkVocabulary).styles.values()),
    )

    def gap(settings: dict[str, float]) -> float:
        return float(np.square(np.subtract(_swatch_traits(_swatch_style(settings)), wanted) / _USUAL_DIFFERENCE).sum())

    starts = sorted(({name: getattr(each, name) for name in (*_STEERED, *_BLENDED)} for each in styles), key=gap)
    share = gap(starts[1]) ** 2 / (gap(starts[0]) ** 2 + gap(starts[1]) ** 2 + 1e-9)
    tried = [{name: share * value + (1 - share) * starts[1][name] for name, value in starts[0].items()}]
    for _ in range(_ROUNDS):
        settings = tried[-1].copy()
        short = Traits(*np.subtract(wanted, _swatch_traits(_swatch_style(settings))))
        for name, (trait, power, limits) in _STEERED.items():
            settings[name] = np.clip(settings[name] * np.exp(power * getattr(short, trait)), *limits)
        settings["dryness"] = np.clip(settings["dryness"] + _DRYNESS_BY_GRAIN * short.grain, -1.5, 1.5)
        tried.append(settings)
    pigments = [pigments_of(ink) for ink in inks]
    best = min(tried, key=gap) | {name: np.mean([each[name] for each in pigments]) for name in pigments[0]}
    return {name: round(float(value), 3) for name, value in best.items()}


def traits_of(density: np.ndarray) -> Traits | None:
    """Of a uint8 plane of darkness. None if it has no strokes."""
    tone = density * np.float32(1 / 255)
    sharp, fine, middling, broad = (cv2.GaussianBlur(tone, (0, 0), sigma) for sigma in (0.6, 1.2, 2.4, 4.8))
    inked = broad > _INKED
    between = cv2.morphologyEx(fine, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    strokes = inked & (sharp - between > 0.1)
    if strokes.sum() < 50:
        return None
    bands = [np.abs(one - other)[inked].mean() for one, other in ((sharp, fine), (fine, middling), (middling, broad))]
    slope = slopes(fine)
    power, heading = cv2.GaussianBlur(np.abs(slope) ** 2, (0, 0), 2.4) + 1e-7, smoothed(slope * slope, 2.4)
    dark = strokes & (sharp >= np.percentile(sharp[strokes], 70))
    broadly = smoothed(slope * slope / power, 7)[strokes]
    return Traits(
        darkest=np.log(np.percentile(sharp[inked], 97)),
        wash=np.log(between[inked].mean() + 0.01),
        strokes=np.log(strokes.sum() / inked.sum()),
        breadth=np.log(bands[2] / bands[1]),
        grain=np.log(bands[0] / bands[1]),
        dots=1 - (np.abs(heading) / power)[dark].mean(),
        order=np.abs(broadly).mean(),
        upright=broadly.real.mean(),
        slanting=np.abs(broadly.imag).mean(),
    )


def _swatch_style(settings: dict[str, float]) -> Style:
    return msgspec.structs.replace(Style(scale=_SWATCH_SCALE, mist=0, falls=0), **settings)


@lru_cache(maxsize=64)
def _swatch_traits(style: Style) -> Traits:
    drawing = underdraw(_swatch_scene(), _SWATCH.bounds, style, Noise(0))
    return traits_of(255 - drawing.flat()) or Traits(*[-9.0] * len(Traits._fields))


@cache
def _swatch_scene() -> Scene:
    """A hillside, which runs on below the swatch so that its foot does not fade."""
    width, height = _SWATCH.scaled(1 / _SWATCH_SCALE)
    hill = np.arange(height + 8)[:, None] > 0.45 * np.abs(np.arange(width) - width / 2)
    return Scene(hill * np.uint8(C.CLOSE_MOUNTAIN))
