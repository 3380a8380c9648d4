"""What the baselines share: the oil data set, the pictures to paint, and a model folder of those pictures."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.optim import Adam, Optimizer

from brushwork.geometry import Extent
from brushwork.images.read import fit, picture_files, read_picture
from brushwork.images.write import write_picture
from brushwork.training.multi_attribute.generator import Layout
from brushwork.training.oil.dataset import describe, read_index
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.recipe import Recipe
from brushwork.training.sheets import sheet_of

SMALL_RESNET = Layout((16, 32, 64), blocks=6)
"""The generator of CycleGAN and StarGAN at a quarter of its width, so that it takes thousands of steps on a CPU."""


class Baseline(Recipe):
    kind = "baseline"
    side = 256
    """Of the finished pictures."""
    default_steps = 100_000

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__()
        self.preset, index = type(self).__name__.lower(), read_index(dataset)
        crops = Crops(batch=self.images_per_step, photo=(128, self.side), painting=(128, self.side))
        self.sampler = Sampler(dataset, index, describe(index.paintings, None), crops, _planes)
        self.artists = self.sampler.leaders
        self.photos = picture_files(photos)

    @abstractmethod
    def paint(self, painter: nn.Module, job: int) -> Tensor:
        """Photo number `job` as `artist_of(job)` would paint it: (1, 3, side, side)."""

    def adam(self, *names: str) -> Optimizer:
        return Adam([each for name in names for each in self.trained[name].parameters()], 4e-4, (0.5, 0.999))

    def artist_of(self, job: int) -> int:
        return job % len(self.artists)

    def photo(self, job: int) -> Tensor:
        return as_tensor(fit(read_picture(self.photos[job]), Extent(self.side, self.side)))

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return self.sampler.batch(rng)

    def sheet(self, painter: nn.Module) -> Image.Image:
        return sheet_of([self._picture(painter, job) for job in range(4)], columns=4, side=self.side)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        for job, photo in enumerate(self.photos):
            name = f"{photo.stem}__{self.artists[self.artist_of(job)]}.png"
            write_picture(self._picture(painter, job), folder / self.preset / name)

    @torch.no_grad()
    def _picture(self, painter: nn.Module, job: int) -> Image.Image:
        return Image.fromarray((255 * self.paint(painter, job)[0].clamp(0, 1)).byte().permute(1, 2, 0).numpy())


def least_squares(discriminator: nn.Module, pictures: Tensor, wanted: float) -> Tensor:
    return (discriminator(pictures * 4 - 2) - wanted).square().mean()


def _planes(photo: np.ndarray, *_: object) -> np.ndarray:
    return photo.transpose(2, 0, 1) / np.float32(255)


def as_tensor(picture: Image.Image) -> Tensor:
    return torch.tensor(np.asarray(picture)).permute(2, 0, 1)[None] / 255
