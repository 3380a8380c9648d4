"""A run's whole state, in one safetensors file that is replaced atomically."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from brushwork.errors import BrushworkError
from brushwork.files import replacing

FORMAT_VERSION = 2
CHECKPOINT_FILE = "checkpoint.safetensors"


class Position(msgspec.Struct, kw_only=True):
    """Which run this is, and how far it has come."""

    format: int = FORMAT_VERSION
    kind: str
    preset: str
    steps: int = 0
    images: int = 0
    seconds: float = 0.0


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
        with replacing(path) as scratch:
            try:
                save_file(tensors, scratch, {"position": msgspec.json.encode(self.position).decode()})
            except SafetensorError as error:
                raise BrushworkError(f"cannot write {path}: {error}") from error

    def load(self, path: Path) -> None:
        position, tensors = _read(path)
        if (position.kind, position.preset) != (self.position.kind, self.position.preset):
            raise BrushworkError(f"{path.parent} holds a {position.preset} {position.kind} run: choose another folder")
        if position.format == 1:
            tensors, position.format = self._migrated(tensors), FORMAT_VERSION
        try:
            self.networks.load_state_dict(_under("network/", tensors))
        except RuntimeError as error:
            raise BrushworkError(f"the run in {path.parent} has other networks: choose another folder") from error
        for name, optimiser in self.optimisers.items():
            state: dict[int, dict[str, Tensor]] = {}
            for key, value in _under(f"optimiser/{name}/", tensors).items():
                index, moment = key.split("/")
                state.setdefault(int(index), {})[moment] = value
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        self.position = position

    def _migrated(self, stored: dict[str, Tensor]) -> dict[str, Tensor]:
        """The compact presets of format 1 had other critics. Those start afresh, and all else is kept."""
        fresh = {f"network/{key}": value for key, value in self.networks.state_dict().items()}
        fitting = {key: value for key, value in stored.items() if key in fresh and value.shape == fresh[key].shape}
        # The painter is never dropped, so that one of another shape is still refused.
        kept = fresh | fitting | {key: value for key, value in stored.items() if key.startswith("network/average.")}
        for name, optimiser in self.optimisers.items():
            shapes = [parameter.shape for group in optimiser.param_groups for parameter in group["params"]]
            moments = {key: value for key, value in stored.items() if key.startswith(f"optimiser/{name}/")}
            had = {(int(key.split("/")[2]), value.shape) for key, value in moments.items() if value.dim()}
            kept |= moments if had <= set(enumerate(shapes)) else {}
        return kept


def saved_painter(folder: Path) -> dict[str, Tensor]:
    """The averaged painter of the run in a folder. It is empty if there is no run."""
    path = folder / CHECKPOINT_FILE
    return _under("network/average.", _read(path)[1]) if path.exists() else {}


def _read(path: Path) -> tuple[Position, dict[str, Tensor]]:
    try:
        with safe_open(path, "pt") as file:
            position = msgspec.json.decode((file.metadata() or {})["position"], type=Position)
            tensors = {key: file.get_tensor(key).clone() for key in file.keys()}  # noqa: SIM118
    except (SafetensorError, KeyError, msgspec.MsgspecError) as error:
        raise BrushworkError(f"checkpoint {path} is damaged: {error}") from error
    if position.format > FORMAT_VERSION:
        raise BrushworkError(f"checkpoint {path} is from a newer Brushwork: upgrade to resume it")
    return position, tensors


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {key.removeprefix(prefix): value for key, value in tensors.items() if key.startswith(prefix)}
