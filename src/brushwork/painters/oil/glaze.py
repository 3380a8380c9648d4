"""Runs the network, which works at half the working size."""

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import TILE_SIDE, Progress, tiles


def network_input(*pictures: np.ndarray) -> np.ndarray:
    """8-bit RGB pictures at the working size to (channels, height, width) in [0, 1]. Training uses this too."""
    halved = [cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for picture in pictures]
    return np.stack([plane for picture in halved for plane in cv2.split(picture)]) * np.float32(1 / 255)


def glaze(model: Model, start: np.ndarray, attributes: np.ndarray, progress: Progress) -> np.ndarray:
    """What the network adds to the first picture of its input: (height, width, 3), in 8-bit levels."""
    whole = Extent(start.shape[2], start.shape[1]).bounds
    halo, multiple = model.description.halo or 0, max(1, model.description.multiple // 2)
    change = np.empty((*start.shape[1:], 3), np.float32)
    for tile in progress(tiles(whole, TILE_SIDE * 3 // 4), "painting"):
        seen: Bounds = tile.grown(halo // 2).aligned(multiple).clipped(whole)
        pictures = np.ascontiguousarray(start[None, :, *seen.slices])
        painting = model.run("painter", pictures=pictures, attributes=attributes[None])[0]
        change[tile.slices] = cv2.merge(list((painting[0] - pictures[0, :3]) * 255))[tile.within(seen)]
    return change
