"""A run's data, step by step, on the device."""

import sys
from collections.abc import Iterator
from itertools import count, cycle, islice
from typing import Any

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from brushwork.runtime.session import thread_count
from brushwork.training.recipe import Batch, Recipe


def batches(recipe: Recipe, seed: tuple[int, ...], first_step: int, device: torch.device) -> Iterator[Batch]:
    """Each depends on the seed and its step alone. A packed recipe's are drawn once, then repeat from the device."""
    packed = recipe.packed_batches
    steps = (step % packed if packed else step for step in count(first_step))
    # On a CPU, workers would only take cores from the networks. They must fork, since a recipe cannot be pickled.
    forks = device.type == "cuda" and sys.platform == "linux"
    workers: dict[str, Any] = {"num_workers": thread_count(), "multiprocessing_context": "fork"} if forks else {}
    loader = DataLoader(_Drawn(recipe, seed), batch_size=None, sampler=islice(steps, packed), **workers)
    moved = ({key: value.to(device) for key, value in batch.items()} for batch in loader)
    return cycle(moved) if packed else moved


class _Drawn(Dataset):
    def __init__(self, recipe: Recipe, seed: tuple[int, ...]) -> None:
        self.recipe, self.seed = recipe, seed

    def __getitem__(self, step: int) -> dict[str, np.ndarray]:
        return self.recipe.batch(np.random.default_rng((*self.seed, step)))
