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
from brushwork.training.devices import run_device
from brushwork.training.multi_attribute.generator import Layout
from brushwork.training.oil.dataset import describe, read_index
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.recipe import Packing, Recipe
from brushwork.training.sheets import picture_of, sheet_of


class Baseline(Recipe):
    kind = "baseline"
    side = 256
    """Of the finished pictures."""
    default_steps = 100_000
    images_per_step = 1

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__()
        self.preset, index = type(self).__name__.lower(), read_index(dataset)
        vocabulary = describe(index.paintings, None)
        # CycleGAN's generator at a quarter of its width takes thousands of steps on a CPU.
        self.layout, crop = Layout((16, 32, 64), blocks=6), 128
        if run_device().type == "cuda":
            self.layout, crop, self.packing = Layout((32, 64, 128), blocks=6), 192, Packing(batches=1000, echoes=4)
            if len(vocabulary.typical) == 1:  # several artists have networks of their own, and cannot share a batch
                self.images_per_step = 8
        crops = Crops(batch=self.images_per_step, photo=(crop, self.side), painting=(crop, self.side))
        self.sampler = Sampler(dataset, index, vocabulary, crops, _planes)
        self.artists = self.sampler.leaders
        pictures = (fit(read_picture(path), Extent(self.side, self.side)) for path in picture_files(photos))
        self.register_buffer("photos", torch.cat([as_tensor(picture) for picture in pictures]))
        self.names = [path.stem for path in picture_files(photos)]

    @abstractmethod
    def paint(self, painter: nn.Module, job: int) -> Tensor:
        """Photo number `job` as `artist_of(job)` would paint it: (1, 3, side, side)."""

    def adam(self, *names: str) -> Optimizer:
        return Adam([each for name in names for each in self.trained[name].parameters()], 4e-4, (0.5, 0.999))

    def artist_of(self, job: int) -> int:
        return job % len(self.artists)

    def photo(self, job: int) -> Tensor:
        return self.photos[job : job + 1]

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return self.sampler.batch(rng)

    def sheet(self, painter: nn.Module) -> Image.Image:
        return sheet_of([self._picture(painter, job) for job in range(4)], columns=4, side=self.side)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        painter.to(self.photos.device)
        for job, stem in enumerate(self.names):
            name = f"{stem}__{self.artists[self.artist_of(job)]}.png"
            write_picture(self._picture(painter, job), folder / self.preset / name)

    @torch.no_grad()
    def _picture(self, painter: nn.Module, job: int) -> Image.Image:
        return picture_of(self.paint(painter, job)[0])


def least_squares(discriminator: nn.Module, pictures: Tensor, wanted: float) -> Tensor:
    return (discriminator(pictures * 4 - 2) - wanted).square().mean()


def _planes(photo: np.ndarray, *_: object) -> np.ndarray:
    return photo.transpose(2, 0, 1) / np.float32(255)


def as_tensor(picture: Image.Image) -> Tensor:
    return torch.tensor(np.asarray(picture)).permute(2, 0, 1)[None] / 255
