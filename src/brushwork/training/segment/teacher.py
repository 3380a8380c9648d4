"""A linear head on DINOv2, too slow to ship, that labels more photos for the small network to learn from."""

import csv
import io
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.errors import BrushworkError
from brushwork.files import replacing, write_bytes
from brushwork.geometry import Extent
from brushwork.images.write import write_picture
from brushwork.metadata import TABLE_FILE
from brushwork.runtime.tiles import Progress
from brushwork.training.backbones import DINO, normalised, pretrained
from brushwork.training.segment.photos import SURFACES, Photo, rarity, surface_areas

_SIDE, _PATCH = 336, 14
_LESSONS = 450
"""A linear head learns no more from further photos."""
_SURE = 0.6


class Teacher:
    def __init__(self, labelled: list[Photo], progress: Progress) -> None:
        if not labelled:
            raise BrushworkError("the teacher needs photos with masks to learn from")
        self.backbone = pretrained(DINO, img_size=_SIDE)
        masks = [photo.mask() for photo in labelled]
        odds = rarity(surface_areas(masks)) ** 2
        drawn = np.random.default_rng(0).choice(len(masks), min(_LESSONS, len(masks)), False, odds / odds.sum())
        features = torch.cat([self._features(labelled[index].pixels()) for index in progress(list(drawn), "learning")])
        self.head = _fitted_head(features, torch.cat([_patch_shares(masks[index]) for index in drawn]))

    @torch.no_grad()
    def mask(self, pixels: np.ndarray, extent: Extent, sure: float = 0.0) -> np.ndarray:
        """Unlabelled wherever the likeliest surface has less than the probability `sure`."""
        scores = self.head(self._features(pixels)).T.reshape(1, -1, _SIDE // _PATCH, _SIDE // _PATCH)
        chance, surface = F.interpolate(scores, extent[::-1], mode="bilinear")[0].softmax(0).max(0)
        return ((surface + 1) * (chance >= sure)).byte().numpy()

    @torch.no_grad()
    def _features(self, pixels: np.ndarray) -> Tensor:
        square = torch.from_numpy(cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC))
        scaled = normalised(square.permute(2, 0, 1)[None] / 255, self.backbone)
        tokens = self.backbone.forward_features(scaled)  # type: ignore[operator]
        return tokens[0, self.backbone.num_prefix_tokens :]


def label_photos(teacher: Teacher, photos: list[Photo], folder: Path, progress: Progress) -> list[str]:
    """Writes the photos and the teacher's masks as a data set. Returns why any were left out."""
    rows, problems = [("file", "mask")], []
    for index, photo in enumerate(progress(photos, "labelling")):
        try:
            pixels = photo.pixels()
        except BrushworkError as error:
            problems.append(str(error))
            continue
        rows.append((f"images/{index:05}.jpg", f"masks/{index:05}.png"))
        write_picture(Image.fromarray(pixels), folder / rows[-1][0])
        with replacing(folder / rows[-1][1]) as scratch:
            Image.fromarray(teacher.mask(pixels, Extent(pixels.shape[1], pixels.shape[0]), _SURE)).save(scratch)
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    write_bytes(folder / TABLE_FILE, text.getvalue().encode())
    return problems


def _patch_shares(mask: np.ndarray) -> Tensor:
    planes = F.one_hot(torch.from_numpy(mask).long(), len(SURFACES) + 1)[..., 1:].permute(2, 0, 1).float()
    return F.adaptive_avg_pool2d(planes, _SIDE // _PATCH).flatten(1).T


def _fitted_head(features: Tensor, shares: Tensor, steps: int = 1500) -> nn.Module:
    torch.manual_seed(0)
    head = nn.Linear(features.shape[1], shares.shape[1])
    optimiser = torch.optim.AdamW(head.parameters(), 3e-3, weight_decay=0.5)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        drawn = torch.randint(len(features), (2048,))
        optimiser.zero_grad()
        F.cross_entropy(head(features[drawn]), shares[drawn]).backward()
        optimiser.step()
        schedule.step()
    return head
