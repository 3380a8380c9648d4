"""The components of a landscape, with their ids and colours. Stored maps depend on both: only append."""

from enum import IntEnum

import numpy as np
from PIL import Image


class Component(IntEnum):
    SKY = 0
    CLOSE_MOUNTAIN = 1
    FAR_MOUNTAIN = 2
    GROUND = 3
    ROCK = 4
    GRASS = 5
    WATER = 6
    CLOSE_TREE = 7
    FAR_TREE = 8
    BUILDING = 9
    MIST = 10
    EXCLUDED = 11
    """Seals, inscriptions and mounts: left out of training, and painted as blank paper."""

    @property
    def title(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def colour(self) -> str:
        return _COLOURS[self]


_COLOURS = (
    "#bee1ff", "#8c643c", "#beaac8", "#dcbe78", "#646478", "#96dc64",
    "#3c82dc", "#0a6428", "#5aaa82", "#dc3c3c", "#ffc8dc", "#b428aa",
)  # fmt: skip

PALETTE = np.array([list(bytes.fromhex(colour[1:])) for colour in _COLOURS], np.uint8)
DRAWABLE = tuple(component for component in Component if component is not Component.EXCLUDED)


def map_image(labels: np.ndarray) -> Image.Image:
    """Ids (height, width) as a palette picture, which is both the colours and the ids."""
    image = Image.fromarray(labels.astype(np.uint8))
    image.putpalette(PALETTE.tobytes())
    return image
