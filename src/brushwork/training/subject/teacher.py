"""Labels faces, eyes, mouths, skin and scenery, of which the data gives only a few boxes.

Rough lessons are made from the boxes. A linear probe cannot learn their errors, so it labels better than it is taught.
"""

from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional as F

from brushwork.errors import BrushworkError
from brushwork.files import replacing, write_bytes
from brushwork.geometry import Extent
from brushwork.images.write import write_picture
from brushwork.metadata import TABLE_FILE
from brushwork.painters.look.parts import KINDS, PARTS
from brushwork.runtime.tiles import Progress
from brushwork.training.probe import PatchFeatures, fitted_probe, patch_means, spread
from brushwork.training.subject.photos import UNLABELLED, Subject, parts_path

_FACE, _EYE, _MOUTH, _SKIN, _SCENERY = range(len(PARTS))
_PERSON, _ANIMAL = KINDS.index("person"), KINDS.index("animal")
# Ellipses as shares of a box: centre, then radii. They are where the mean of the boxed faces has its features.
_OVAL, _CHEEKS, _LIPS = (0.5, 0.52, 0.52, 0.52), (0.5, 0.5, 0.3, 0.07), (0.5, 0.74, 0.2, 0.07)
_EYES = ((0.28, 0.32, 0.12, 0.06), (0.72, 0.32, 0.12, 0.06))
_EMPHASIS = torch.tensor([1.0, 4.0, 3.0, 1.0, 1.0])
"""Small parts count for more, or the probe would always doubt them."""
_UNKNOWN = np.nan


def label_parts(subjects: list[Subject], folder: Path, progress: Progress) -> None:
    """Writes the photos, their masks and the teacher's parts as a data set."""
    if not any(len(subject.faces) for subject in subjects):
        raise BrushworkError("the teacher needs photos with boxes in the faces column to learn from")
    describe = PatchFeatures()
    features = torch.stack([describe(subject.photo.pixels()).half() for subject in progress(subjects, "looking")])
    lessons = torch.stack([patch_means(_lesson(subject)) for subject in subjects])
    probe = _probe(features, lessons)
    # What is most like a human eye in an animal's head is its eye. Taught that, the probe is sure of both.
    for subject, seen, lesson in zip(subjects, features, lessons, strict=True):
        if len(subject.heads):
            scores = probe(seen.float())[:, _EYE].masked_fill(~lesson[:, _EYE].isnan(), -torch.inf)
            lesson[scores < scores.max() - 2.5, _EYE] = 0
            lesson[scores > scores.max() - 0.7, _EYE] = 1
    probe = _probe(features, lessons)
    names = [f"{index:05}.jpg" for index in range(len(subjects))]
    for name, subject, seen in zip(names, progress(subjects, "labelling"), features, strict=True):
        pixels, mask = _pictures(subject)
        parts = spread(probe(seen.float()), Extent(*mask.shape[::-1])).sigmoid().numpy()
        parts[:_SKIN] *= np.isin(mask, (_PERSON, _ANIMAL, UNLABELLED))
        parts[_SKIN] *= np.isin(mask, (_PERSON, UNLABELLED))
        path = folder / "images" / name
        write_picture(Image.fromarray(pixels), path)
        strip = (255 * np.hstack(list(parts))).astype(np.uint8)
        for plane, target in ((mask, (folder / "masks" / name).with_suffix(".png")), (strip, parts_path(path))):
            with replacing(target) as scratch:
                Image.fromarray(plane).save(scratch, compress_level=1)
    write_bytes(folder / TABLE_FILE, "\n".join(["file", *names, ""]).encode())


def _probe(features: Tensor, lessons: Tensor) -> torch.nn.Module:
    def loss(scores: Tensor, targets: Tensor) -> Tensor:
        known = (~targets.isnan()).float()
        return F.binary_cross_entropy_with_logits(scores, targets.nan_to_num(), known, pos_weight=_EMPHASIS)

    return fitted_probe(features.flatten(0, 1), lessons.flatten(0, 1), loss).requires_grad_(False)


def _pictures(subject: Subject) -> tuple[np.ndarray, np.ndarray]:
    pixels = subject.photo.pixels()
    return pixels, cv2.resize(subject.mask(), pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def _lesson(subject: Subject) -> np.ndarray:
    """(height, width, parts), as far as the mask and the boxes tell."""
    pixels, mask = _pictures(subject)
    lesson = np.zeros((*mask.shape, len(PARTS)), np.float32)
    lesson[np.isin(mask, (_PERSON, UNLABELLED)), :_SCENERY] = _UNKNOWN
    lesson[mask == _ANIMAL, :_SKIN] = _UNKNOWN

    def inside(boxes: np.ndarray, *ellipses: tuple[float, ...]) -> np.ndarray:
        y, x = (np.indices(mask.shape).T / mask.shape).T
        reaches = [
            np.hypot(((x - left) / width - across) / wide, ((y - top) / height - down) / tall)
            for left, top, width, height in boxes
            for across, down, wide, tall in ellipses
        ]
        return np.min(reaches, 0) < 1

    if subject.photo.mask_path is None:
        lesson[..., _SCENERY] = 1
    elif len(subject.faces):
        for part, ellipses in ((_FACE, [_OVAL]), (_EYE, _EYES), (_MOUTH, [_LIPS])):
            lesson[..., part] = inside(subject.faces, *ellipses)
        lab = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).astype(np.float32)
        unlike = np.linalg.norm((lab - np.median(lab[inside(subject.faces, _CHEEKS)], 0)) * (0.2, 1, 1), axis=2)
        lesson[..., _SKIN] = np.where(mask != _PERSON, 0, np.where(unlike < 11, 1, np.where(unlike > 19, 0, _UNKNOWN)))
        lesson[inside(subject.faces, _CHEEKS, _LIPS, *_EYES), _SKIN] = 1
    elif len(subject.heads):
        head = inside(subject.heads, _OVAL) & (mask == _ANIMAL)
        lesson[..., _FACE] = head
        lesson[~head, _EYE:_SKIN] = 0
    else:  # behind a close-up there is seldom a view, but behind anything else there may be
        lesson[mask == 0, _SCENERY] = _UNKNOWN
    return lesson
