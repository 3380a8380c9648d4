"""Colour settings for a painter who has no brush listed, measured from the paintings.

The network is held close to the colours of the planned strokes, so a palette far from the photos' must come from here.
"""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from brushwork.images.read import read_picture
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.brush import mix_brush
from brushwork.painters.oil.grading import graded
from brushwork.painters.oil.subject import TO_OPPONENT
from brushwork.training.oil.dataset import Index

_SETTINGS = ("lift", "chroma", "earth", "sunlight")
_PICTURES = 48
_QUANTILES = (0.15, 0.5, 0.85)


def with_measured_palettes(
    vocabulary: Vocabulary, folder: Path, index: Index, old: Vocabulary | None = None
) -> Vocabulary:
    """The painters of `old`, a model that is being fine-tuned, are left as they are."""
    assert vocabulary.brushes
    leader = next(iter(vocabulary.attributes))
    brushes, settled = dict(vocabulary.brushes[leader]), old.attributes[leader] if old else []
    unlisted = [name for name, adjustment in brushes.items() if not adjustment and name not in settled]
    if not unlisted:
        return vocabulary
    photos = _colours(folder, index.photos)
    for name in unlisted:
        works = [painting.file for painting in index.paintings if painting.values[leader] == name]
        brushes[name] = _fitted(vocabulary, name, photos, _colours(folder, works))
    return msgspec.structs.replace(vocabulary, brushes=vocabulary.brushes | {leader: brushes})


def _fitted(vocabulary: Vocabulary, name: str, photos: np.ndarray, paintings: np.ndarray) -> dict[str, float]:
    """The small adjustment that best gives the photos the paintings' spread of tone and colour."""
    usual = [
        ((vocabulary.brushes or {})[attribute].get(value, {}), 1.0)
        for attribute, value in vocabulary.typical[name].items()
    ]
    wanted = np.quantile(paintings, _QUANTILES, 0)

    def misfit(adjustment: dict[str, float]) -> float:
        spread = np.quantile(graded(photos, mix_brush([*usual, (adjustment, 1.0)])), _QUANTILES, 0)
        return np.square((spread - wanted) * (0.5, 1, 1)).mean() + 12 * np.square([*adjustment.values()]).sum()

    best = dict.fromkeys(_SETTINGS, 0.0)
    for setting in _SETTINGS * 3:
        best = min((best | {setting: tenths / 10} for tenths in range(-12, 13)), key=misfit)
    return best


def _colours(folder: Path, files: Sequence[str]) -> np.ndarray:
    some = files[:: -(-len(files) // _PICTURES)]
    return np.reshape([read_picture(folder / file).resize((12, 12), 0) for file in some], (-1, 3)) @ TO_OPPONENT.T
