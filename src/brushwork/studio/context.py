"""What all of the studio's routes and tabs share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends
from fastapi.requests import HTTPConnection

from brushwork.errors import BrushworkError
from brushwork.maps.dataset import InkDataset
from brushwork.runtime.model import Model, load_model
from brushwork.studio.workspace import Workspace

MODEL_KINDS = ("ink", "oil")

Result = TypeVar("Result")


class Lane:
    """One thread for one kind of work, shared by all tabs, which bounds memory. Cancelled work leaves the queue."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))


class Studio:
    def __init__(self, workspace: Path, models: Iterable[Path] = (), dataset: InkDataset | None = None) -> None:
        self.workspace = Workspace(workspace)
        self.dataset = dataset
        self.own_models = _by_kind(models)
        """Those given with `--model`, by kind."""
        # Apart, so that the pen never waits for a painting, nor a painting for a thumbnail or an export.
        self.drafts, self.paintings, self.extras, self.exports = Lane(), Lane(), Lane(), Lane()
        self.open_tabs: set[Callable[[], Awaitable[None]]] = set()
        """For each tab with a live sketch, what saves it."""

    def model(self, kind: str) -> Model:
        return self.own_models.get(kind) or load_model(kind)

    async def save_all(self) -> None:
        """Brings the stored sketches up to date, as a tab that was just reloaded expects."""
        for save in list(self.open_tabs):
            await save()


def _by_kind(folders: Iterable[Path]) -> dict[str, Model]:
    models: dict[str, Model] = {}
    for folder in folders:
        model = Model(folder.absolute())
        kind = model.description.kind
        if kind not in MODEL_KINDS:
            raise BrushworkError(f"model {folder} is for {kind}; the studio takes {' and '.join(MODEL_KINDS)} models")
        if kind in models:
            raise BrushworkError(f"{models[kind].folder} and {folder} are both {kind} models: give one of each kind")
        models[kind] = model
    return models


def _studio_of(connection: HTTPConnection) -> Studio:
    return connection.app.state.studio


TheStudio = Annotated[Studio, Depends(_studio_of)]
