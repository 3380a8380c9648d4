"""How well a model finds the subjects and faces that people labelled."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.painters.look.look import Look
from brushwork.runtime.model import load_model
from brushwork.runtime.tiles import working_extent
from brushwork.training.subject.photos import UNLABELLED, list_subjects


class Score(NamedTuple):
    photos: int
    iou: float
    """Of the subject, whatever its kind: the mean over photos."""
    faces: tuple[int, int]
    """Found, and boxed."""
    heads: tuple[int, int]

    def __str__(self) -> str:
        found = "faces {} of {}, animal heads {} of {}".format(*self.faces, *self.heads)
        return f"on {self.photos} val photos: subject IoU {self.iou:.3f}, {found}"


def measure(folder: Path, model: Path | None = None) -> Score:
    """A face is found if one of the right kind has its centre in the box, and is from half to twice its size."""
    overlaps: list[float] = []
    found: dict[bool, list[bool]] = {True: [], False: []}
    for subject in list_subjects(folder, "val"):
        pixels, mask = subject.photo.pixels(), subject.mask()
        look = Look(pixels, working_extent(Extent(*pixels.shape[1::-1])), load_model("subject", model))
        known = mask != UNLABELLED
        seen, truth = cv2.resize(look.subject, mask.shape[::-1])[known] > 0.5, mask[known] > 0
        overlaps.append((seen & truth).sum() / (seen | truth).sum() if (seen | truth).any() else 1)
        for human, boxes in ((True, subject.faces), (False, subject.heads)):
            for left, top, width, height in boxes * np.tile(look.extent, 2):
                faces = [face for face in look.faces if face.human == human]
                sized = [
                    face.centre - complex(left, top) for face in faces if 1 / 4 < face.size**2 / (width * height) < 4
                ]
                found[human].append(any(0 < each.real < width and 0 < each.imag < height for each in sized))
    if not overlaps:
        raise BrushworkError(f"there is nothing to measure on: {folder} has no rows of split val")
    return Score(len(overlaps), float(np.mean(overlaps)), *((sum(each), len(each)) for each in found.values()))
