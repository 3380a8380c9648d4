"""A run's whole state, in one safetensors file that is replaced atomically."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.optim import Optimizer

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.runtime.model import DESCRIPTION_FILE, Model

FORMAT_VERSION = 3
CHECKPOINT_FILE = "checkpoint.safetensors"

_FORMAT_2_NAMES = {
    r"(?<=painting_critic\.)heads\.0": "layers",
    "jury_critic": "projected_critic",
    "critic": "discriminator",
    "teachers": "nearest_patches",
    "jury_gap": "moment_error",
    "gram_gap": "gram_error",
}
"""Patterns in the keys of that format, and what replaces them, in this order."""


class Position(msgspec.Struct, kw_only=True):
    """Which run this is, and how far it has come."""

    format: int = FORMAT_VERSION
    kind: str
    preset: str
    fine_tuning: bool | None = None
    vocabulary: dict[str, Any] | None = None
    steps: int = 0
    images: int = 0
    seconds: float = 0.0
    processor_seconds: float = 0.0

    def check_run(self, kind: str, preset: str, fine_tuning: bool, folder: Path) -> None:
        """Raises unless such a run is the one that this position belongs to."""
        if (self.kind, self.preset) != (kind, preset):
            raise BrushworkError(f"{folder} holds a {self.preset} {self.kind} run: choose another folder")
        if self.fine_tuning not in (None, fine_tuning):
            remedy = "give the same --from" if self.fine_tuning else "leave out --from"
            raise BrushworkError(f"to resume the run in {folder}, {remedy}; or choose another folder")


@dataclass
class RunState:
    networks: nn.ModuleDict
    optimisers: dict[str, Optimizer]
    position: Position

    def save(self, path: Path) -> None:
        tensors = {f"network/{key}": value for key, value in self.networks.state_dict().items()}
        for name, optimiser in self.optimisers.items():
            for index, moments in optimiser.state_dict()["state"].items():
                tensors |= {f"optimiser/{name}/{index}/{key}": value for key, value in moments.items()}
        tensors = {key: value.detach().cpu().contiguous().clone() for key, value in tensors.items()}
        write_bytes(path, save(tensors, {"position": msgspec.json.encode(self.position).decode()}))

    def load(self, path: Path) -> None:
        with _opened(path) as (position, file):
            tensors = {_current_name(key, position): file.get_tensor(key).clone() for key in file.keys()}  # noqa: SIM118
        position.check_run(self.position.kind, self.position.preset, bool(self.position.fine_tuning), path.parent)
        stored, fresh = _under("network/", tensors), self.networks.state_dict()
        # Format 2 has no SPADE layers, which start as no change, and it has some statistics that nothing read.
        added = {key: value for key, value in fresh.items() if position.format == 2 and ".spade." in key}
        try:
            self.networks.load_state_dict(
                {key: (added | stored)[key] for key in fresh} if position.format == 2 else stored
            )
        except (KeyError, RuntimeError) as error:
            raise BrushworkError(f"the run in {path.parent} has other networks: choose another folder") from error
        names = {parameter: key for key, parameter in self.networks.named_parameters()}
        for name, optimiser in self.optimisers.items():
            parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
            places = [place for place, parameter in enumerate(parameters) if names[parameter] in stored]
            state: dict[int, dict[str, Tensor]] = {}
            for key, value in _under(f"optimiser/{name}/", tensors).items():
                index, moment = key.split("/")
                parameter = parameters[place := places[int(index)]]
                # Fused optimisers need each moment to have the memory layout of its parameter.
                alike = value.shape == parameter.shape
                state.setdefault(place, {})[moment] = parameter.detach().clone().copy_(value) if alike else value
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        progress = ("steps", "images", "seconds", "processor_seconds")
        self.position = msgspec.structs.replace(self.position, **{each: getattr(position, each) for each in progress})


def saved_position(folder: Path) -> Position | None:
    if not (folder / CHECKPOINT_FILE).exists():
        return None
    with _opened(folder / CHECKPOINT_FILE) as (position, _):
        return position


def saved_vocabulary(folder: Path) -> dict[str, Any] | None:
    """That of the run in a folder. The exported model's counts unless it is older, since users may edit it."""
    position, description = saved_position(folder), folder / DESCRIPTION_FILE
    if position is None or not description.exists():
        return position.vocabulary if position else None
    stale = description.stat().st_mtime < (folder / CHECKPOINT_FILE).stat().st_mtime
    return position.vocabulary if stale and position.vocabulary else Model(folder).description.vocabulary


def saved_painter(folder: Path) -> dict[str, Tensor]:
    """The averaged painter of the run in a folder. It is empty if there is no run."""
    if not (folder / CHECKPOINT_FILE).exists():
        return {}
    with _opened(folder / CHECKPOINT_FILE) as (_, file):
        return _under("network/average.", {key: file.get_tensor(key) for key in file.keys()})  # noqa: SIM118


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Position, Any]]:
    try:
        with safe_open(path, "pt") as file:
            position = msgspec.json.decode((file.metadata() or {})["position"], type=Position)
            if position.format > FORMAT_VERSION:
                raise BrushworkError(f"checkpoint {path} is from a newer Brushwork: upgrade to resume it")
            if position.format < 2:
                raise BrushworkError(f"checkpoint {path} is from before 0.3.0: fine-tune its model with --from instead")
            yield position, file
    except (SafetensorError, KeyError, msgspec.MsgspecError) as error:
        raise BrushworkError(f"checkpoint {path} is damaged: {error}") from error


def _current_name(key: str, position: Position) -> str:
    for old, new in _FORMAT_2_NAMES.items() if position.format == 2 else ():
        key = re.sub(old, new, key)
    return key


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {key.removeprefix(prefix): value for key, value in tensors.items() if key.startswith(prefix)}
