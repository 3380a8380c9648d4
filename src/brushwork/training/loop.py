"""The one training loop."""

import copy
import math
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import torch
from accelerate import Accelerator
from torch import Tensor, nn
from tqdm import tqdm

from brushwork.errors import BrushworkError
from brushwork.images.write import write_picture
from brushwork.runtime.model import DESCRIPTION_FILE
from brushwork.training.batches import batches
from brushwork.training.checkpoint import CHECKPOINT_FILE, Position, RunState
from brushwork.training.devices import has_bf16
from brushwork.training.recipe import Batch, Recipe

_PACKED_SITTING_MINUTES = 7
"""With start-up and export, a sitting on a borrowed GPU stays under ten."""


@dataclass(frozen=True)
class Run:
    """Minutes and steps count the whole run, earlier sittings included."""

    folder: Path
    minutes: float | None = None
    steps: int | None = None
    seed: int = 0
    device: str = "auto"
    checkpoint_seconds: float = 120
    sitting_minutes: float | None = None
    """Stops this call early, as Ctrl-C would, for machines that are lent in slices."""


def train(make_recipe: Callable[[], Recipe], run: Run) -> Position:
    """Trains, or resumes the run found in the folder, then exports the averaged weights there."""
    if (run.folder / DESCRIPTION_FILE).exists() and not (run.folder / CHECKPOINT_FILE).exists():
        raise BrushworkError(f"{run.folder} holds a model but no run to resume: choose another folder")
    accelerator = _accelerator(run.device)  # first, since a recipe studies its paintings on the device
    torch.manual_seed(run.seed)  # every process starts from the same weights
    return _Trainer(make_recipe(), run, accelerator).train()


class _Trainer:
    def __init__(self, recipe: Recipe, run: Run, accelerator: Accelerator) -> None:
        self.accelerator = accelerator
        self.recipe, self.run = recipe.to(self.accelerator.device), run
        self.average = copy.deepcopy(recipe.trained["painter"]).eval().requires_grad_(False)
        networks = nn.ModuleDict({"trained": recipe.trained, "average": self.average})
        position = Position(
            kind=recipe.kind,
            preset=recipe.preset,
            fine_tuning=recipe.start is not None,
            vocabulary=msgspec.to_builtins(recipe.vocabulary),
        )
        self.state = RunState(networks, recipe.optimisers(), position)
        for group in self._groups():
            group["initial_lr"] = group["lr"]
        self.checkpoint = run.folder / CHECKPOINT_FILE
        self.leader = self.accelerator.is_main_process

    def train(self) -> Position:
        if self.checkpoint.exists():
            self.state.load(self.checkpoint)
        elif self.leader:
            self.state.save(self.checkpoint)  # an unwritable folder should fail now, not after the work
        if self._fraction() < 1 and not self._advance():
            failed_at = self.state.position.steps
            self.state.load(self.checkpoint)
            if self.state.position.steps:
                self._export()
            raise BrushworkError(
                f"training diverged at step {failed_at}; {self.run.folder} keeps step {self.state.position.steps}"
            )
        self._export()
        self.accelerator.wait_for_everyone()
        return self.state.position

    def _advance(self) -> bool:
        """Takes steps until the run is over or interrupted. False if it diverged."""
        from torch.utils.tensorboard import SummaryWriter

        position = self.state.position
        board = SummaryWriter(self.run.folder / "tensorboard") if self.leader else None
        bar_format = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
        bar = tqdm(total=1.0, initial=self._fraction(), bar_format=bar_format, disable=None if self.leader else True)
        began = saved_at = position.seconds
        clock, unworked = time.monotonic(), time.process_time() - position.processor_seconds
        seed = self.run.seed, self.accelerator.process_index
        sitting_minutes = self.run.sitting_minutes or (_PACKED_SITTING_MINUTES if self.recipe.packing else math.inf)
        with bar, _deferred_interrupt() as interrupts:
            for batch in batches(self.recipe, seed, position.steps):
                losses = self._step(batch)
                position.steps += 1
                position.images += self.recipe.images_per_step * self.accelerator.num_processes
                # Processes must agree on when to stop, so they share their clocks and their news.
                now = time.monotonic()
                news = torch.tensor(
                    [now - clock, len(interrupts), sum(losses.values())], device=self.accelerator.device
                )
                elapsed, interrupted, total = self.accelerator.reduce(news, "mean").tolist()
                position.seconds, clock = position.seconds + elapsed, now
                position.processor_seconds = time.process_time() - unworked
                if not math.isfinite(total):
                    break
                bar.set_postfix(images=position.images, refresh=False)
                bar.update(min(self._fraction(), 1) - bar.n)
                due = position.seconds - began >= 60 * sitting_minutes
                finished = interrupted or due or self._fraction() >= 1
                if board and (position.steps % 10 == 1 or finished):
                    for name, loss in losses.items():
                        board.add_scalar(name, loss, position.images)
                if board and (finished or position.seconds - saved_at >= self.run.checkpoint_seconds):
                    self._save()
                    saved_at = position.seconds
                if finished:
                    break
        if board:
            board.close()
        return math.isfinite(total)

    def _step(self, batch: Batch) -> dict[str, float]:
        recipe, steps = self.recipe, self.state.position.steps
        late = max(0.0, self._fraction() - recipe.decay_from) / max(1 - recipe.decay_from, 1e-9)
        for group in self._groups():
            group["lr"] = group["initial_lr"] * (1 - 0.95 * late)
        torch.manual_seed(hash((self.run.seed, self.accelerator.process_index, steps)))  # as in an unbroken run
        recipe.trained.train()
        updates = recipe.updates(batch, steps)
        logged: dict[str, Tensor] = {}
        while True:
            with self.accelerator.autocast():
                update = next(updates, None)
            if update is None:
                break
            name, losses = update
            optimiser = self.state.optimisers[name]
            parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
            optimiser.zero_grad()
            total = torch.stack([loss.float() for loss in losses.values()]).sum()
            self.accelerator.backward(total, inputs=parameters)
            self._share(parameter.grad for parameter in parameters if parameter.grad is not None)
            optimiser.step()
            logged |= {f"{name}/{key}": loss.detach().float() for key, loss in losses.items()}
        self._share(buffer for buffer in recipe.trained.buffers() if buffer.is_floating_point())
        self._blend_average(1 - min(recipe.averaging, steps / (steps + 4)))
        return dict(zip(logged, torch.stack(list(logged.values())).tolist(), strict=True))  # one wait for a GPU

    def _groups(self) -> list[dict[str, Any]]:
        """Ask afresh each time: loading a checkpoint replaces an optimiser's groups."""
        return [group for optimiser in self.state.optimisers.values() for group in optimiser.param_groups]

    @torch.no_grad()
    def _share(self, tensors: Iterable[Tensor]) -> None:
        """Averages across processes. DistributedDataParallel suits one forward pass a step, and a GAN has several."""
        if self.accelerator.num_processes > 1 and (listed := list(tensors)):
            mean = self.accelerator.reduce(torch.cat([tensor.flatten() for tensor in listed]), "mean")
            for tensor, part in zip(listed, mean.split([tensor.numel() for tensor in listed]), strict=True):
                tensor.copy_(part.view(tensor.shape))

    @torch.no_grad()
    def _blend_average(self, weight: float) -> None:
        current = self.recipe.trained["painter"].state_dict()
        for key, value in self.average.state_dict().items():
            if value.is_floating_point():
                value.lerp_(current[key], weight)
            else:
                value.copy_(current[key])

    def _fraction(self) -> float:
        position, run = self.state.position, self.run
        by_time = position.seconds / (60 * run.minutes) if run.minutes else 0.0
        steps = run.steps or (math.inf if run.minutes else self.recipe.default_steps)
        return max(by_time, position.steps / steps)

    def _save(self) -> None:
        # A step's losses come before its update, so the weights may already have diverged.
        if all(tensor.isfinite().all() for tensor in self.state.networks.state_dict().values()):
            self.state.save(self.checkpoint)
            with torch.no_grad():
                sheet = self.recipe.sheet(self.average)
            write_picture(sheet, self.run.folder / "samples" / f"{self.state.position.steps:07}.jpg")

    def _export(self) -> None:
        position = self.state.position
        if self.leader:
            provenance: dict[str, Any] = {"steps": position.steps, "images": position.images, "seed": self.run.seed}
            provenance |= {"fine_tuned_from": self.recipe.start.hash} if self.recipe.start else {}
            self.recipe.export(copy.deepcopy(self.average).cpu(), self.run.folder, provenance)


def _accelerator(device: str) -> Accelerator:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    device = next(name for name, found in present.items() if found) if device == "auto" else device
    if not present[device]:
        raise BrushworkError(f"there is no {device} device on this machine")
    return Accelerator(cpu=device == "cpu", mixed_precision="bf16" if has_bf16(device) else "no")


@contextmanager
def _deferred_interrupt() -> Iterator[list[int]]:
    """Collects Ctrl-C and requests to terminate, so that the step in hand can finish and be saved."""
    interrupts: list[int] = []
    previous = {
        each: signal.signal(each, lambda number, frame: interrupts.append(number))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield interrupts
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)
