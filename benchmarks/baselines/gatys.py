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
    side = 192
    averaging = 0.0

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        jobs, rng = range(len(self.photos)), np.random.default_rng(0)
        self.vgg = FrozenFeatures(VGG16, range(3))
        self.register_buffer("styles", torch.cat([self._style(job, rng) for job in jobs]))
        self.targets: dict[int, tuple[Tensor, list[Tensor]]] = {}
        self.trained = nn.ModuleDict({"painter": nn.ParameterList(self.photo(job).clone() for job in jobs)})

    def optimisers(self) -> dict[str, Optimizer]:
        return {"pixels": Adam(self.trained.parameters(), 0.03)}

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return {}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        first = step * self.images_per_step % len(self.photos)
        jobs = torch.arange(first, first + self.images_per_step) % len(self.photos)
        if first not in self.targets:
            self.targets[first] = self.vgg(self.photos[jobs])[-1], [gram(each) for each in self.vgg(self.styles[jobs])]
        content, grams = self.targets[first]
        pixels = torch.cat([self.trained["painter"][job] for job in jobs.tolist()])
        stages = self.vgg(pixels)
        style = torch.stack([_relative_error(gram(stage), each) for stage, each in zip(stages, grams, strict=True)])
        gamut = F.l1_loss(pixels, pixels.detach().clamp(0, 1))
        yield "pixels", {"content": 0.3 * _relative_error(stages[-1], content), "style": style.sum(), "gamut": gamut}

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        return painter[job]

    def _style(self, job: int, rng: np.random.Generator) -> Tensor:
        """A random painting by the job's artist."""
        artist = self.artists[self.artist_of(job)]
        works = [each for each in self.sampler.index.paintings if next(iter(each.values.values())) == artist]
        painting = read_picture(self.sampler.folder / works[rng.integers(len(works))].file)
        return as_tensor(fit(painting, Extent(self.side, self.side)))


def _relative_error(made: Tensor, wanted: Tensor) -> Tensor:
    """Each picture's squared error, as a share of its target's power."""
    return ((made - wanted).square().flatten(1).mean(1) / wanted.square().flatten(1).mean(1)).mean()
