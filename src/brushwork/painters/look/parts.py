"""What the subject model sees in a photo."""

import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.painters.segment.surfaces import coarse_scores, softmax
from brushwork.runtime.model import Model

KINDS = ["background", "person", "animal", "other"]
"""Each pixel is one of these."""
PARTS = ["face", "eye", "mouth", "skin", "scenery"]
"""Each pixel may be any of these. An animal has a face and eyes too. Scenery is land, water and sky out of doors."""


class Vocabulary(msgspec.Struct, frozen=True):
    channels: list[str]
    side: int
    """The network sees a photo at about this side squared, in pixels."""


def part_chances(pixels: np.ndarray, model: Model, zoom: float = 1.0) -> dict[str, np.ndarray]:
    """For uint8 RGB pixels, a coarse plane of probabilities for each of `KINDS` and `PARTS`."""
    vocabulary = model.vocabulary(Vocabulary)
    if vocabulary.channels != KINDS + PARTS or not 32 <= vocabulary.side <= 1024:
        raise BrushworkError(f"model {model.folder} has channels or a size that this Brushwork does not know")
    kinds, parts = np.split(coarse_scores(pixels, model, round(zoom * vocabulary.side)), [len(KINDS)])
    return dict(zip(KINDS + PARTS, [*softmax(kinds), *(0.5 + 0.5 * np.tanh(parts / 2))], strict=True))
