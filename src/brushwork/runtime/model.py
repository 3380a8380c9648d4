"""A model is a folder: `model.json`, and the ONNX graphs that it names."""

import hashlib
import re
import threading
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.runtime.session import open_session

FORMAT_VERSION = 2
DESCRIPTION_FILE = "model.json"
GUIDED = "guided"
SHIPPED = Path(__file__).parent.parent / "models"


class Description(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION
    kind: str
    system: str = GUIDED
    """Which painter runs it: the guided one of its kind, or a paper's own, "tolgan" or "multi-attribute"."""
    preset: str
    multiple: int
    """Each side of the network's input is a multiple of this."""
    halo: int | None
    """How far a pixel of output sees, in working pixels. None means the whole picture, which rules out tiles."""
    vocabulary: dict[str, Any]
    """The names that users choose from and what they stand for. Each painter defines its own layout."""
    graphs: dict[str, str] = {}
    """File name by role."""
    provenance: dict[str, Any] = {}


class _Version(msgspec.Struct):
    format: int


class Model:
    """An opened model folder. Safe to use from several threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._text = self._read(DESCRIPTION_FILE)
        try:
            version = msgspec.json.decode(self._text, type=_Version).format
            if version > FORMAT_VERSION:
                raise BrushworkError(f"model {folder} has format {version}, from a newer Brushwork: upgrade to use it")
            self.description = msgspec.json.decode(self._text, type=Description)
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise self._damaged(f"{DESCRIPTION_FILE}: {error}") from error
        if version == 1 and self.description.preset == "published":  # that format named no system
            system = {"ink": "tolgan", "oil": "multi-attribute"}.get(self.description.kind, GUIDED)
            self.description = msgspec.structs.replace(self.description, system=system)
        if not 1 <= self.description.multiple <= 256 or not 0 <= (self.description.halo or 0) <= 1024:
            raise self._damaged("its size multiple or halo is out of range")
        self._graphs = {role: self._read(Path(name).name) for role, name in self.description.graphs.items()}
        for role, name in self.description.graphs.items():
            if (tag := re.fullmatch(r".*-([0-9a-f]{8})\.onnx", name)) and tag[1] != content_tag(self._graphs[role]):
                raise self._damaged(f"{name} does not hold what was written to it")
        self._sessions: dict[str, Any] = {}
        self._lock = threading.Lock()

    @cached_property
    def hash(self) -> str:
        """Identifies what the model paints; recorded in every output."""
        return hashlib.sha256(b"".join([self._text, *self._graphs.values()])).hexdigest()[:16]

    def vocabulary[Vocabulary](self, layout: type[Vocabulary]) -> Vocabulary:
        """The vocabulary, checked against the painter's layout."""
        try:
            return msgspec.convert(self.description.vocabulary, layout)
        except msgspec.ValidationError as error:
            raise self._damaged(f"vocabulary: {error}") from error

    def run(self, role: str, **inputs: np.ndarray) -> list[np.ndarray]:
        try:
            with self._lock:
                if role not in self._sessions:
                    self._sessions[role] = open_session(self._graphs[role])
            return self._sessions[role].run(None, inputs)
        except MemoryError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower base class
            raise self._damaged(f"its {role} graph does not run ({' '.join(str(error).split())[:160]})") from error

    def _read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise BrushworkError(f"{self.folder} is not a whole model folder: {name}: {error.strerror}") from error

    def _damaged(self, cause: str) -> BrushworkError:
        return BrushworkError(f"model {self.folder} is damaged: {cause}")


def content_tag(graph: bytes) -> str:
    """The end of a graph's file name, by which damage is found."""
    return hashlib.sha256(graph).hexdigest()[:8]


def load_model(kind: str, folder: str | Path | Model | None = None) -> Model:
    """The model in `folder`, or else the shipped one of that name, or the default of this kind.

    It stays open until its description changes.
    """
    if isinstance(folder, Model):
        model = folder
    else:
        path = SHIPPED / kind if folder is None else _located(Path(folder))
        description = path / DESCRIPTION_FILE
        model = _open(path, description.stat().st_mtime_ns if description.is_file() else 0)
    if model.description.kind != kind:
        raise BrushworkError(f"model {model.folder} is for {model.description.kind}, not {kind}")
    return model


def shipped_models(kind: str | None = None) -> list[Model]:
    models = (Model(description.parent) for description in sorted(SHIPPED.glob(f"*/{DESCRIPTION_FILE}")))
    return [model for model in models if kind in (None, model.description.kind)]


def _located(folder: Path) -> Path:
    shipped = SHIPPED / folder.name.lower()
    named = (
        len(folder.parts) == 1 and not (folder / DESCRIPTION_FILE).exists() and (shipped / DESCRIPTION_FILE).exists()
    )
    return shipped if named else folder.absolute()


@lru_cache(maxsize=8)
def _open(folder: Path, modified: int) -> Model:
    return Model(folder)
