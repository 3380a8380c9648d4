"""A run's data, step by step, on the device."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import count

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from brushwork.runtime.session import thread_count
from brushwork.training.devices import run_device
from brushwork.training.recipe import Batch, Packing, Recipe

Draw = Callable[[int], dict[str, np.ndarray]]
"""From the number of a batch to its arrays."""


def batches(recipe: Recipe, seed: tuple[int, ...], first_step: int) -> Iterator[Batch]:
    """Each depends on the seed and its step alone."""

    def draw(number: int) -> dict[str, np.ndarray]:
        return recipe.batch(np.random.default_rng((*seed, number)))

    if recipe.packing:
        return _packed(draw, recipe.packing, first_step)
    return (_on_device(batch) for batch in drawn(draw, count(first_step)))


def drawn(draw: Draw, numbers: Iterable[int]) -> Iterator[Batch]:
    """On the CPU, and in order."""
    # On a CPU, workers would only take cores from the networks. They must fork, since a recipe cannot be pickled.
    forks = run_device().type == "cuda" and sys.platform == "linux"
    arrays = _drawn_ahead(draw, numbers) if forks else map(draw, numbers)
    return ({key: torch.from_numpy(value) for key, value in each.items()} for each in arrays)


def _drawn_ahead(draw: Draw, numbers: Iterable[int]) -> Iterator[dict[str, np.ndarray]]:
    """On all cores. They come as arrays, since tensors would need shared memory and an open file each."""
    loader = DataLoader(
        _Drawn(draw),
        batch_size=None,
        sampler=numbers,
        collate_fn=dict,
        num_workers=thread_count(),
        multiprocessing_context="fork",
        worker_init_fn=_give_way,
    )
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)  # a child would wait for ever on threads that were not forked with it
    try:
        return iter(loader)
    finally:
        cv2.setNumThreads(threads)


def _packed(draw: Draw, packing: Packing, first_step: int) -> Iterator[Batch]:
    """Each batch is drawn once, and held on the device as fp16."""
    fresh = drawn(lambda number: _halved(draw(number)), _first_shown(packing, first_step))
    held: dict[int, Batch] = {}
    for step in count(first_step):
        if (number := _shown_at(step, packing)) not in held:
            held[number] = _on_device(next(fresh))
        yield {key: value.float() if value.is_floating_point() else value for key, value in held[number].items()}


def _shown_at(step: int, packing: Packing) -> int:
    """The number of a step's batch: the next new one when that is due, and otherwise any earlier one."""
    newest, since = divmod(step, packing.echoes)
    if since == 0 and newest < packing.batches:
        return newest
    return int(np.random.default_rng(step).integers(min(newest + 1, packing.batches)))


def _first_shown(packing: Packing, first_step: int) -> Iterator[int]:
    """Every batch's number once, in the order in which the steps ask for them."""
    steps = count(first_step)
    seen: set[int] = set()
    while len(seen) < packing.batches:
        if (number := _shown_at(next(steps), packing)) not in seen:
            seen.add(number)
            yield number


def _halved(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {key: value.astype(np.float16) if value.dtype.kind == "f" else value for key, value in arrays.items()}


def _on_device(batch: Batch) -> Batch:
    return {key: value.to(run_device()) for key, value in batch.items()}


def _give_way(worker: int) -> None:
    """The process that feeds the GPU must never wait for a core."""
    os.nice(10)


class _Drawn(Dataset):
    def __init__(self, draw: Draw) -> None:
        self.draw = draw

    def __getitem__(self, number: int) -> dict[str, np.ndarray]:
        return self.draw(number)
