"""How the subject model is trained."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from torch import nn
from torch.nn import functional as F

from brushwork.errors import BrushworkError
from brushwork.painters.look.parts import KINDS, PARTS, Vocabulary
from brushwork.training.backbones import pretrained
from brushwork.training.recipe import Batch, Update
from brushwork.training.segment.augment import regraded
from brushwork.training.segment.network import STRIDE, TRUNK, Segmenter
from brushwork.training.segment.recipe import PyramidRecipe
from brushwork.training.subject.photos import UNLABELLED, list_subjects

_TRAINING_SIDE, _PAINTING_SIDE = 192, 224
_DEEP_BLOCKS = 2
_PART_WEIGHTS = (1.0, 6.0, 3.0, 1.0, 0.3)
_FAR_OFF = 0.15
"""The share of views in which the photo is small and lies on another, as a face in a group is."""
_SKIN = 1 + PARTS.index("skin")


class SubjectRecipe(PyramidRecipe):
    kind = "subject"
    default_steps = 2000

    def __init__(self, folders: Sequence[Path], trunk: nn.Module | None = None, preset: str = "compact") -> None:
        super().__init__(Segmenter(trunk or pretrained(TRUNK), len(KINDS + PARTS), _DEEP_BLOCKS), preset)
        subjects = [subject for folder in folders for subject in list_subjects(folder, "train")]
        if not subjects:
            raise BrushworkError(f"no photos to train on in {', '.join(map(str, folders))}")
        self.photos = [subject.photo.pixels() for subject in subjects]
        self.labels = [np.dstack([subject.mask(), subject.parts()]) for subject in subjects]
        """The mask, then the parts."""
        self.vocabulary = Vocabulary(KINDS + PARTS, _PAINTING_SIDE)

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        views, labels = zip(*(self._example(rng) for _ in range(self.images_per_step)), strict=True)
        return {"photo": np.stack(views), "labels": np.stack(labels)}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        kinds, parts = self.scores(batch, step).float().split([len(KINDS), len(PARTS)], 1)
        mask, taught = batch["labels"][..., 0].long(), batch["labels"][..., 1:].permute(0, 3, 1, 2) / 255
        # Overlap is counted photo by photo, so that a small subject matters as much as a large one.
        found, truth = (1 - kinds.softmax(1)[:, 0]) * (mask != UNLABELLED), (mask > 0) & (mask != UNLABELLED)
        both = (found * truth).sum((1, 2))
        weights = parts.new_tensor(_PART_WEIGHTS).view(-1, 1, 1)
        losses = {
            "kinds": F.cross_entropy(kinds, mask, ignore_index=UNLABELLED, reduction="sum") / mask.numel(),
            "overlap": 1 - ((both + 20) / ((found + truth).sum((1, 2)) - both + 20)).mean(),
            "parts": len(PARTS) * F.binary_cross_entropy_with_logits(parts, taught, weights),
        }
        yield "segmenter", losses

    def sheet(self, painter: nn.Module) -> Image.Image:
        views, scores = self.samples(painter)
        kinds, parts = scores.split([len(KINDS), len(PARTS)], 1)
        planes = (kinds.softmax(1)[:, 1:], parts[:, :3].sigmoid())
        rows = [views, *((255 * each).byte().permute(0, 2, 3, 1).cpu().numpy() for each in planes)]
        return Image.fromarray(np.vstack([np.hstack(list(row)) for row in rows]))

    def _example(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        view, labels = self._view(rng, rng.uniform(0.8, 1.25), cv2.BORDER_REFLECT)
        if rng.random() < _FAR_OFF:
            small, its_labels = self._view(rng, rng.uniform(0.35, 0.6), cv2.BORDER_CONSTANT)
            cut = (its_labels[..., :1] > 0) & (its_labels[..., :1] != UNLABELLED)
            view, labels = np.where(cut, small, view), np.where(cut, its_labels, labels)
        # Few of the portraits are of dark skin or in dim light, so skin and whole views are darkened.
        dimming = rng.uniform(0, 0.7) * (rng.random() < 0.35) * np.float32(1 / 255)
        lit = (view * np.float32(1 / 255)) ** np.float32(np.exp(rng.normal(0.05, 0.25)))
        lit *= (1 - dimming * labels[..., _SKIN, None]).astype(np.float32)
        return regraded(lit, rng), labels[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]

    def _view(self, rng: np.random.Generator, zoom: float, border: int) -> tuple[np.ndarray, np.ndarray]:
        """A photo and its labels, turned, flipped and moved. At a zoom of 1 it has the view's area."""
        index = rng.integers(len(self.photos))
        size = np.array(self.photos[index].shape[1::-1])
        turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 9), zoom * _TRAINING_SIDE / np.sqrt(size.prod()))
        turn[0] *= rng.choice((-1, 1)) * rng.uniform(0.88, 1.14)
        turn[:, 2] = _TRAINING_SIDE * rng.uniform(0.38, 0.62, 2) - turn[:, :2] @ size / 2

        def warped(planes: np.ndarray, filter_: int) -> np.ndarray:
            return cv2.warpAffine(planes, turn, (_TRAINING_SIDE,) * 2, flags=filter_, borderMode=border)

        labels = [warped(np.ascontiguousarray(half), cv2.INTER_NEAREST) for half in np.dsplit(self.labels[index], 2)]
        return warped(self.photos[index], cv2.INTER_LINEAR), np.dstack(labels)
