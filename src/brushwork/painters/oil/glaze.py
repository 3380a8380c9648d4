"""Runs the network, which works at half the working size."""

import cv2
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.painters.look.planes import blurred, ramp
from brushwork.painters.oil.palette import TO_OPPONENT, TO_RGB
from brushwork.painters.oil.sight import Zones
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import TILE_SIDE, Progress, tiles

_SMUDGE = 4
"""In a sky, no spot is darkened by more 8-bit levels than this beyond what is around it."""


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


def restrained(change: np.ndarray, start: np.ndarray, zones: Zones) -> np.ndarray:
    """Without what a discriminator likes and a sitter does not: blotches on skin, smudges in skies, green in whites."""
    size, change = change.shape[1::-1], cv2.transform(change, TO_OPPONENT)
    planes = zones.tender, zones.face, zones.sky, zones.subject
    tender, face, sky, subject = (cv2.resize(plane, size) for plane in planes)
    light, red, yellow = cv2.split(change)
    light = np.maximum(light, light + sky * (blurred(light, 5) - _SMUDGE - light))
    photo = start[-3:]
    white = ramp(blurred(photo.min(0), 1), 0.55, 0.75)
    red += white * (0.2 * yellow.clip(0) - red).clip(0)
    free = 1 - np.maximum(tender, face)
    tinted = free * (1 - 0.75 * subject)  # or hair would be dyed
    return cv2.transform(cv2.merge([light * (0.15 + 0.85 * free), red * tinted, yellow * tinted]), TO_RGB)
