"""A linear head on DINOv2, too slow to ship, that labels more photos for the small network to learn from."""

import csv
import io
from pathlib import Path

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
from brushwork.runtime.tiles import Progress
from brushwork.training.probe import PatchFeatures, fitted_probe, patch_means, spread
from brushwork.training.segment.photos import SURFACES, Photo, rarity, surface_areas

_LESSONS = 450
"""A linear head learns no more from further photos."""
_SURE = 0.6


class Teacher:
    def __init__(self, labelled: list[Photo], progress: Progress) -> None:
        if not labelled:
            raise BrushworkError("the teacher needs photos with masks to learn from")
        self.features = PatchFeatures()
        masks = [photo.mask() for photo in labelled]
        odds = rarity(surface_areas(masks)) ** 2
        drawn = np.random.default_rng(0).choice(len(masks), min(_LESSONS, len(masks)), False, odds / odds.sum())
        features = torch.cat([self.features(labelled[index].pixels()) for index in progress(list(drawn), "learning")])
        shares = torch.cat([_patch_shares(masks[index]) for index in drawn])
        self.head = fitted_probe(features, shares, F.cross_entropy)

    @torch.no_grad()
    def mask(self, pixels: np.ndarray, extent: Extent, sure: float = 0.0) -> np.ndarray:
        """Unlabelled wherever the likeliest surface has less than the probability `sure`."""
        chance, surface = spread(self.head(self.features(pixels)), extent).softmax(0).max(0)
        return ((surface + 1) * (chance >= sure)).byte().numpy()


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
    return patch_means(np.eye(len(SURFACES) + 1, dtype=np.float32)[mask, 1:])
