"""Neural style transfer (Gatys et al., 2016). There is no network to train: the pictures share the time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from baseline import Baseline, as_tensor
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.geometry import Extent
from brushwork.images.read import fit, read_picture
from brushwork.training.backbones import VGG16
from brushwork.training.features import FrozenFeatures, gram
from brushwork.training.recipe import Batch, Update


class Gatys(Baseline):
    images_per_step = 1
    side = 192
    averaging = 0.0

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        jobs, rng = range(len(self.photos)), np.random.default_rng(0)
        self.vgg = FrozenFeatures(VGG16, range(3))
        self.contents = [self.vgg(self.photo(job))[-1] for job in jobs]
        self.grams = [[gram(stage) for stage in self.vgg(self._style(job, rng))] for job in jobs]
        self.trained = nn.ModuleDict({"painter": nn.ParameterList(self.photo(job).contiguous() for job in jobs)})

    def optimisers(self) -> dict[str, Optimizer]:
        return {"pixels": Adam(self.trained.parameters(), 0.03)}

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return {}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        job = step % len(self.photos)
        pixels = self.trained["painter"][job]
        stages = self.vgg(pixels)

        def relative(made: Tensor, wanted: Tensor) -> Tensor:
            return F.mse_loss(made, wanted) / wanted.square().mean()

        style = torch.stack([relative(gram(stage), each) for stage, each in zip(stages, self.grams[job], strict=True)])
        gamut = F.l1_loss(pixels, pixels.detach().clamp(0, 1))
        yield (
            "pixels",
            {"content": 0.3 * relative(stages[-1], self.contents[job]), "style": style.sum(), "gamut": gamut},
        )

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        return painter[job]

    def _style(self, job: int, rng: np.random.Generator) -> Tensor:
        """A random painting by the job's artist."""
        artist = self.artists[self.artist_of(job)]
        works = [each for each in self.sampler.index.paintings if next(iter(each.values.values())) == artist]
        painting = read_picture(self.sampler.folder / works[rng.integers(len(works))].file)
        return as_tensor(fit(painting, Extent(self.side, self.side)))
