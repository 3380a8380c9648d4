"""The components of a landscape, with their ids, colours and kinds. Users store all three: only append."""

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
    WATERFALL = 12
    BRIDGE = 13
    PAVILION = 14
    FIGURE = 15
    BOAT = 16
    PATH = 17
    MOON = 18
    BIRDS = 19

    @property
    def title(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def colour(self) -> str:
        return _COLOURS[self]

    @property
    def kinds(self) -> tuple[str, ...]:
        """The names of the forms that it can be asked to take. Most land has none."""
        return _KINDS.get(self, ())


_COLOURS = (
    "#bee1ff", "#8c643c", "#beaac8", "#dcbe78", "#646478", "#96dc64",
    "#3c82dc", "#0a6428", "#5aaa82", "#dc3c3c", "#ffc8dc", "#b428aa",
    "#28f0e6", "#78101e", "#ff28a5", "#6e14dc", "#141e82", "#d25aff", "#ffff2d", "#3c0a37",
)  # fmt: skip

_KINDS = {
    Component.CLOSE_TREE: ("pine", "elm", "paulownia", "fir", "juniper", "maple", "bamboo", "willow", "bare"),
    Component.BUILDING: ("cottage", "hall", "tower", "pagoda", "village"),
    Component.WATERFALL: ("ribbon", "cascade", "veil"),
    Component.BRIDGE: ("arch", "plank", "covered"),
    Component.PAVILION: ("thatched", "tiled", "two-tiered", "stilted"),
    Component.FIGURE: ("scholar", "traveller", "porter", "seated", "angler", "rider"),
    Component.BOAT: ("sampan", "skiff", "sail", "ferry"),
    Component.PATH: ("trail", "steps", "stones"),
    Component.MOON: ("full", "crescent", "veiled"),
    Component.BIRDS: ("geese", "swallows", "cranes"),
}

PALETTE = np.array([list(bytes.fromhex(colour[1:])) for colour in _COLOURS], np.uint8)
DRAWABLE = tuple(component for component in Component if component is not Component.EXCLUDED)

NETWORK_IDS = Component.EXCLUDED + 1
"""The networks know this many ids, the first."""
_STAND_INS = {
    Component.WATERFALL: Component.WATER,
    Component.BRIDGE: Component.BUILDING,
    Component.PAVILION: Component.BUILDING,
    Component.FIGURE: Component.BUILDING,
    Component.BOAT: Component.BUILDING,
    Component.PATH: Component.GROUND,
    Component.MOON: Component.SKY,
    Component.BIRDS: Component.SKY,
}
_FOR_NETWORKS = np.array([_STAND_INS.get(component, component) for component in Component], np.uint8)


def for_networks(labels: np.ndarray) -> np.ndarray:
    """Ids with each component that the networks do not know replaced by the most alike that they do."""
    return _FOR_NETWORKS[labels]


def map_image(labels: np.ndarray) -> Image.Image:
    """Ids (height, width) as a palette picture, which is both the colours and the ids."""
    image = Image.fromarray(labels.astype(np.uint8))
    image.putpalette(PALETTE.tobytes())
    return image
