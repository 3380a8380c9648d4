"""How the segmenter is trained."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import cv2
import msgspec
import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import AdamW, Optimizer

from brushwork.errors import BrushworkError
from brushwork.maps.components import PALETTE
from brushwork.painters.segment.surfaces import COMPONENT_BY_SURFACE, Vocabulary
from brushwork.runtime.model import Description
from brushwork.training.backbones import fold_norms, pretrained
from brushwork.training.export import export_model
from brushwork.training.recipe import Batch, Packing, Recipe, Update
from brushwork.training.segment.augment import augmented
from brushwork.training.segment.network import MULTIPLE, STRIDE, TRUNK, Segmenter
from brushwork.training.segment.photos import SURFACES, list_photos, rarity, surface_areas

_TRAINING_SIDE = 192
# Training views show about three quarters of a photo's width, so a whole photo needs more pixels to match them.
_PAINTING_SIDE = 256
_WARM_UP_STEPS = 150


class PyramidRecipe(Recipe):
    """What every recipe for a `Segmenter` shares."""

    images_per_step = 12
    decay_from = 0.3
    photos: list[np.ndarray]
    vocabulary: msgspec.Struct

    def __init__(self, network: Segmenter, preset: str) -> None:
        super().__init__()
        self.network, self.preset = network, preset
        if preset == "compact-gpu":
            self.images_per_step, self.packing = 48, Packing(batches=1200, echoes=2)
        self.trained = nn.ModuleDict({"painter": network.to(memory_format=torch.channels_last)})

    def optimisers(self) -> dict[str, Optimizer]:
        groups = [
            {"params": self.network.head.parameters(), "lr": 3e-3},
            {"params": self.network.late.parameters(), "lr": 5e-4},
        ]
        return {"segmenter": AdamW(groups, weight_decay=0.05, fused=True)}

    def scores(self, batch: Batch, step: int) -> Tensor:
        # The gradients of an untrained head would only damage the trunk.
        return self.network(batch["photo"].permute(0, 3, 1, 2), head_only=step < _WARM_UP_STEPS)

    def samples(self, painter: nn.Module) -> tuple[np.ndarray, Tensor]:
        """A few of the photos as squares, and their scores at the same size."""
        photos = self.photos[:: -(-len(self.photos) // 8)]
        views = np.stack([cv2.resize(photo, (_PAINTING_SIDE, _PAINTING_SIDE)) for photo in photos])
        scores = painter(torch.from_numpy(views).to(next(painter.parameters())).permute(0, 3, 1, 2) / 255)
        return views, F.interpolate(scores, scale_factor=STRIDE, mode="bilinear")

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        fold_norms(painter)  # so that every weight is stored once
        description = Description(
            kind=self.kind,
            preset=self.preset,
            multiple=MULTIPLE,
            halo=None,
            vocabulary=msgspec.to_builtins(self.vocabulary),
            provenance=provenance | {"trunk": f"timm/{TRUNK}", "photos": len(self.photos)},
        )
        export_model(painter, {"photo": torch.rand(1, 3, 3 * MULTIPLE, 4 * MULTIPLE)}, description, folder)


class SegmentRecipe(PyramidRecipe):
    kind = "segment"
    default_steps = 2400
    surface_weights: Tensor

    def __init__(self, folders: Sequence[Path], trunk: nn.Module | None = None, preset: str = "compact") -> None:
        super().__init__(Segmenter(trunk or pretrained(TRUNK), len(SURFACES)), preset)
        photos = [photo for folder in folders for photo in list_photos(folder, "train")]
        if not photos:
            raise BrushworkError(f"no photos to train on in {', '.join(map(str, folders))}")
        self.masks = [photo.mask() for photo in photos]
        self.photos = [photo.pixels() for photo in photos]
        areas = surface_areas(self.masks)
        self.odds = rarity(areas)
        weights = (self.odds @ areas).clip(0.005) ** -0.15
        self.register_buffer("surface_weights", torch.tensor(weights / weights.min(), dtype=torch.float32))
        self.vocabulary = Vocabulary(SURFACES, _PAINTING_SIDE)

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        drawn = rng.choice(len(self.photos), self.images_per_step, p=self.odds)
        views, masks = zip(*(augmented(self.photos[i], self.masks[i], _TRAINING_SIDE, rng) for i in drawn), strict=True)
        return {"photo": np.stack(views), "mask": np.stack(masks)[:, STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        scores, truth = self.scores(batch, step), batch["mask"].long() - 1
        # A sum over a count, because a mean is undefined for a batch with no labels.
        loss = F.cross_entropy(scores, truth, self.surface_weights, ignore_index=-1, reduction="sum") / truth.numel()
        yield "segmenter", {"labels": loss}

    def sheet(self, painter: nn.Module) -> Image.Image:
        views, scores = self.samples(painter)
        surfaces = scores.argmax(1).cpu().numpy()
        maps = PALETTE[list(COMPONENT_BY_SURFACE.values())][surfaces]
        return Image.fromarray(np.vstack([np.hstack(list(views)), np.hstack(list(maps))]))
