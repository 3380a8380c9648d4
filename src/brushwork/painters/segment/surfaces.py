"""What the network sees in a photo: surfaces, which have no near or far."""

import math

import cv2
import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.maps.components import Component
from brushwork.runtime.model import Model

COMPONENT_BY_SURFACE = {
    "sky": Component.SKY,
    "mountain": Component.CLOSE_MOUNTAIN,
    "ground": Component.GROUND,
    "rock": Component.ROCK,
    "grass": Component.GRASS,
    "water": Component.WATER,
    "tree": Component.CLOSE_TREE,
    "building": Component.BUILDING,
}


class Vocabulary(msgspec.Struct, frozen=True):
    surfaces: list[str]
    """The network's output channels."""
    side: int
    """The network sees a photo at about this side squared, in pixels."""


def surface_chances(pixels: np.ndarray, model: Model) -> tuple[np.ndarray, np.ndarray]:
    """For uint8 RGB pixels: coarse probabilities (height, width, surfaces), and each surface's component id."""
    vocabulary = model.vocabulary(Vocabulary)
    if not set(vocabulary.surfaces) <= COMPONENT_BY_SURFACE.keys() or not 32 <= vocabulary.side <= 1024:
        raise BrushworkError(f"model {model.folder} has surfaces or a size that this Brushwork does not know")
    chances = softmax(coarse_scores(pixels, model, vocabulary.side))
    ids = np.array([COMPONENT_BY_SURFACE[name] for name in vocabulary.surfaces], np.uint8)
    return np.ascontiguousarray(chances.transpose(1, 2, 0)), ids


def coarse_scores(pixels: np.ndarray, model: Model, side: int) -> np.ndarray:
    """A network's (channels, height, width) for uint8 RGB pixels, seen at about `side` squared."""
    view = _view(Extent(pixels.shape[1], pixels.shape[0]), side, model.description.multiple)
    seen = cv2.resize(pixels, view, interpolation=cv2.INTER_AREA)
    return model.run("painter", photo=seen.transpose(2, 0, 1)[None].astype(np.float32) / 255)[0][0]


def softmax(scores: np.ndarray) -> np.ndarray:
    chances = np.exp(scores - scores.max(0))
    return chances / chances.sum(0)


def _view(extent: Extent, side: int, multiple: int) -> Extent:
    """The same area for ordinary shapes. A panorama gets more, so that its short side stays legible."""
    factor = max(side / math.sqrt(extent.pixels), 0.8 * side / min(extent))
    return Extent(*(multiple * min(max(round(length * factor / multiple), 2), 64) for length in extent))
