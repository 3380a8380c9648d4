"""Photos of subjects: `images/NAME`, `masks/STEM.png`, and a `metadata.csv` that lists each `file`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.images.read import picture_extent
from brushwork.images.source import opened, orientation, turned
from brushwork.metadata import TABLE_FILE, Row, read_table
from brushwork.painters.look.parts import KINDS, PARTS
from brushwork.training.segment.photos import Photo

UNLABELLED = 255


class Subject(NamedTuple):
    photo: Photo
    faces: np.ndarray
    """(boxes, 4): left, top, width and height, as shares of the photo's sides. None listed means unlabelled."""
    heads: np.ndarray
    """The same, for animals."""

    def mask(self) -> np.ndarray:
        """An index into `KINDS`, or `UNLABELLED`. A photo with no mask has no subject."""
        if self.photo.mask_path is None:
            return np.zeros((1, 1), np.uint8)
        mask = _plane(self.photo.mask_path)
        if mask.ndim != 2 or not np.isin(mask, [*range(len(KINDS)), UNLABELLED]).all():
            raise BrushworkError(f"{self.photo.mask_path} is not a one-channel mask of the values 0 to 3 and 255")
        return mask.astype(np.uint8)

    def parts(self) -> np.ndarray:
        """uint8 (height, width, parts): the teacher's probabilities, which are stored side by side."""
        return np.dstack(np.hsplit(_plane(parts_path(self.photo.path)), len(PARTS)))


def parts_path(image: Path) -> Path:
    return image.parent.parent / "parts" / f"{image.stem}.png"


def list_subjects(folder: Path, split: str) -> list[Subject]:
    subjects = []
    for row in read_table(folder / TABLE_FILE, ["file"]):
        if row.split() == split:
            name = row.file().name
            photo = Photo(folder / "images" / name, (folder / "masks" / name).with_suffix(".png"))
            subjects.append(Subject(photo, *(_boxes(row, column, photo) for column in ("faces", "animal_heads"))))
    return subjects


def _boxes(row: Row, column: str, photo: Photo) -> np.ndarray:
    try:
        boxes = np.array(row.cell(column).replace(";", " ").split(), float).reshape(-1, 4)
    except ValueError as error:
        raise BrushworkError(f"{row.table}, line {row.line}: {column} is not boxes of left top width height") from error
    return boxes / np.tile(picture_extent(photo.path), 2) if len(boxes) else boxes


def _plane(path: Path) -> np.ndarray:
    with opened(path) as image:
        return np.asarray(turned(image, orientation(image)))
