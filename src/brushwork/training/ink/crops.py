"""Crops of real paintings with their maps, augmented as in the TOLGAN paper: flipped, turned and toned."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds, Extent
from brushwork.images.read import picture_extent, read_picture
from brushwork.maps.components import Component, for_networks
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.painters.ink.scans import density_of
from brushwork.training.batches import drawn
from brushwork.training.recipe import Batch

Example = dict[str, np.ndarray]
"""A batch of one."""

BLANK = (Component.SKY, Component.WATER, Component.MIST)
"""Components that are mostly bare paper."""
_ROTATIONS = (-6, 0, 6)
"""Degrees."""


def check_pairs(dataset: InkDataset) -> None:
    """Names a damaged pair now, and not an hour into the run."""
    if not dataset.names:
        raise BrushworkError(f"data set {dataset.folder} holds no paintings")
    for name in dataset.names:
        if read_picture(dataset.painting_path(name)).size != picture_extent(dataset.map_path(name)):
            raise BrushworkError(f"{dataset.map_path(name)} is not the size of its painting")
        read_map(dataset.map_path(name))


def real_crop(
    dataset: InkDataset, name: str, side: int, zoom: float, channels: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Ink density (side, side, 1 or 3 channels) from 0 to 1, and component ids (side, side)."""
    pixels, labels = np.asarray(read_picture(dataset.painting_path(name))), read_map(dataset.map_path(name))
    density = density_of(pixels)
    matrix, size = _placement(density, labels, side, zoom, rng), (side, side)
    painting = density if channels == 1 else 255 - pixels
    painting = cv2.warpAffine(painting, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    painting = cv2.bilateralFilter(painting, 3, 10, 1)  # or the grain of old paper would be learned as brushwork
    labels = cv2.warpAffine(labels, matrix, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)
    painting = np.atleast_3d(painting / np.float32(255)) ** np.float32(rng.uniform(0.85, 1.1))
    # Seals and writing are wiped away, and so are stains on paper that is otherwise blank.
    kept = cv2.blur(cv2.erode((labels != Component.EXCLUDED).astype(np.float32), None, iterations=4), (7, 7))
    painting *= (kept * (cv2.blur(painting.mean(2), (9, 9)) * 25 - 0.3).clip(0, 1))[..., None]
    return painting, for_networks(labels)


def busy_window(labels: np.ndarray, side: int, rng: np.random.Generator) -> Bounds:
    """A random square of a square map, favouring land over blank paper."""
    things = ~np.isin(labels, BLANK)
    corners = 4 * rng.integers(0, (len(labels) - side) // 4 + 1, (3, 2))
    windows = [Extent(side, side).bounds.shifted(*corner) for corner in corners.tolist()]
    return max(windows, key=lambda each: min(things[each.slices].mean(), 0.6))


def survey(draw: Callable[[int, np.random.Generator], Example], paintings: int, most: int) -> Iterator[Batch]:
    """Batches of crops that show each painting about eight times, or `most` crops in all."""
    count = min(most, 8 + 8 * paintings)
    return drawn(lambda number: draw(16, np.random.default_rng(number)), range(count // 16 + 1))


def joined(examples: list[Example]) -> Example:
    return {key: np.concatenate([example[key] for example in examples]) for key in examples[0]}


def _placement(density: np.ndarray, labels: np.ndarray, side: int, zoom: float, rng: np.random.Generator) -> np.ndarray:
    """The affine map from a painting to a crop of it, favouring places with ink and without seals."""
    half = min(round(side / zoom), *density.shape) // 2
    centres = rng.integers(half, np.array(density.shape) - half + 1, (3, 2))

    def merit(centre: np.ndarray) -> float:
        around = tuple(slice(middle - half, middle + half, 4) for middle in centre)
        return min((density[around] > 40).mean(), 0.45) - 4 * (labels[around] == Component.EXCLUDED).mean()

    y, x = max(centres, key=merit).tolist()
    matrix = cv2.getRotationMatrix2D((x, y), float(rng.choice(_ROTATIONS)), zoom)
    matrix[:, 2] -= (x, y)
    matrix[0] *= rng.choice((-1, 1))
    matrix[:, 2] += side / 2
    return matrix
