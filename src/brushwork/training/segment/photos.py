"""A folder of photos, listed in `metadata.csv` with the columns `file`, and optionally `mask` and `split`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white, picture_extent, picture_files, read_picture
from brushwork.images.source import opened, orientation, turned
from brushwork.metadata import TABLE_FILE, read_table
from brushwork.painters.segment.surfaces import COMPONENT_BY_SURFACE
from brushwork.splits import file_split
from brushwork.training.collection import find_table

SURFACES = list(COMPONENT_BY_SURFACE)
"""A mask holds 0 where it is unlabelled, then 1 for the first of these, and so on."""

_KEPT_SHORT_SIDE = 320


class Photo(NamedTuple):
    path: Path
    mask_path: Path | None

    def pixels(self) -> np.ndarray:
        """uint8 RGB, no larger than training can use."""
        whole = picture_extent(self.path)
        extent = whole.scaled(min(1, _KEPT_SHORT_SIDE / min(whole)))
        return np.asarray(fit(on_white(read_picture(self.path, at_least=extent)), extent))

    def mask(self) -> np.ndarray:
        if self.mask_path is None:
            raise BrushworkError(f"{self.path} has no mask: name one in the mask column of {TABLE_FILE}")
        with opened(self.mask_path) as image:
            mask = np.asarray(turned(image, orientation(image)))
        if mask.ndim != 2 or mask.max() > len(SURFACES):
            raise BrushworkError(f"{self.mask_path} is not a one-channel mask of the values 0 to {len(SURFACES)}")
        return mask.astype(np.uint8)


class Score(NamedTuple):
    pixel_accuracy: float
    mean_iou: float
    iou: dict[str, float]

    def __str__(self) -> str:
        each = ", ".join(f"{name} {value:.2f}" for name, value in self.iou.items())
        return f"pixel accuracy {self.pixel_accuracy:.3f}, mean IoU {self.mean_iou:.3f} ({each})"


def list_photos(folder: Path, split: str) -> list[Photo]:
    """The photos of one split. Those that neither the list nor a folder's name puts in one are for training."""
    if not (table := find_table(folder)):
        files = picture_files(folder, recursive=True)
        return [Photo(file, None) for file in files if file_split(file, folder) == split]
    rows = [row for row in read_table(table, ["file"]) if row.split() == split]
    return [Photo(row.file(), row.file("mask") if row.cell("mask") else None) for row in rows]


def score(photos: Iterable[Photo], predict: Callable[[Photo, Extent], np.ndarray]) -> Score:
    """How well predicted masks match the photos' own, over all their labelled pixels together."""
    count = len(SURFACES) + 1
    confusion = np.zeros((count, count), np.int64)
    for photo in photos:
        truth = photo.mask()
        pairs = truth.astype(np.intp) * count + predict(photo, Extent(truth.shape[1], truth.shape[0]))
        confusion += np.bincount(pairs.ravel(), minlength=count**2).reshape(count, count)
    confusion[0] = 0
    if not confusion.any():
        raise BrushworkError(f"there is nothing to measure on: mark some rows of {TABLE_FILE} as split val")
    right = confusion.diagonal()
    union = confusion.sum(0) + confusion.sum(1) - right
    iou = {name: right[value] / union[value] for value, name in enumerate(SURFACES, 1) if union[value]}
    return Score(right.sum() / confusion.sum(), float(np.mean(list(iou.values()))), iou)


def surface_areas(masks: Iterable[np.ndarray]) -> np.ndarray:
    """(masks, surfaces): the share of each mask that each surface covers."""
    return np.array([np.bincount(mask.ravel(), minlength=len(SURFACES) + 1)[1:] / mask.size for mask in masks])


def rarity(areas: np.ndarray) -> np.ndarray:
    """Probabilities for drawing the masks, higher for those that show a rare surface."""
    shown = areas > 0.01
    weights = np.maximum((shown / np.sqrt(shown.mean(0).clip(0.02))).max(1), 1)
    return weights / weights.sum()
