"""What a model must say about itself to be trained by the shared loop."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from torch import Tensor, nn
from torch.optim import Optimizer

from brushwork.runtime.model import Model

Batch = dict[str, Tensor]
Update = tuple[str, dict[str, Tensor]]
"""The name of an optimiser, and the weighted losses whose sum it is to lower."""
Step = Generator[Update, None, dict[str, Tensor]]
"""Yields the discriminators' updates, and returns the generator's losses."""


class Packing(NamedTuple):
    """A GPU uses batches faster than they can be drawn, so they are kept on it and shown again."""

    batches: int
    """The most that are drawn."""
    echoes: int
    """Steps from one new batch to the next."""


class Recipe(nn.Module, ABC):
    """Frozen networks are ordinary attributes; they follow the recipe to its device and are not saved."""

    kind: str
    preset: str
    trained: nn.ModuleDict
    """Every network that learns. The one named "painter" is averaged and exported."""
    images_per_step: int
    default_steps: int
    """The length of a run that is given neither minutes nor steps."""
    start: Model | None = None
    """The model that is being fine-tuned."""
    vocabulary: Any = None
    """The names that the weights stand for, and their settings. A checkpoint keeps them for the next sitting."""
    packing: Packing | None = None
    averaging = 0.99
    decay_from = 0.6
    """The fraction of the run after which learning rates fall."""

    @abstractmethod
    def optimisers(self) -> dict[str, Optimizer]: ...

    @abstractmethod
    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        """One step's data, drawn with `rng` alone so that a resumed run sees what an unbroken one would."""

    @abstractmethod
    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        """One step. Each update is applied before the next is asked for."""

    @abstractmethod
    def sheet(self, painter: nn.Module) -> Image.Image:
        """Sample pictures from `painter`, which is the averaged network on the recipe's device."""

    @abstractmethod
    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        """Writes the model folder from a copy of the averaged network, on the CPU and in eval mode."""
