"""What all of the studio's routes and tabs share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from brushwork.maps.dataset import InkDataset
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.systems import ink_canvas
from brushwork.studio.painters import Painter, offered_painters, with_known_style
from brushwork.studio.workspace import Sketch, Workspace


class Lane:
    """One thread for one kind of work, shared by all tabs, which bounds memory. Cancelled work leaves the queue."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    async def run[Result](self, work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))


class Studio:
    def __init__(self, workspace: Path, models: Iterable[Path] = (), dataset: InkDataset | None = None) -> None:
        self.workspace = Workspace(workspace)
        self.dataset = dataset
        self.painters = offered_painters(models)
        # Apart, so that the pen never waits for a painting, nor a painting for a thumbnail or an export.
        self.drafts, self.paintings, self.extras, self.exports = Lane(), Lane(), Lane(), Lane()
        self.open_tabs: set[Callable[[], Awaitable[None]]] = set()
        """For each tab with a live sketch, what saves it."""

    def painter(self, kind: str, name: str | None) -> Painter:
        """The default stands in for one that is not on offer, such as the own model of an earlier run."""
        return next((painter for painter in self.painters[kind] if painter.name == name), self.painters[kind][0])

    def canvas(self, sketch: Sketch, scene: Scene) -> Canvas:
        model = self.painter("ink", sketch.painter).model
        return ink_canvas(scene, with_known_style(sketch.request, model), model)

    async def save_all(self) -> None:
        """Brings the stored sketches up to date, as a tab that was just reloaded expects."""
        for save in list(self.open_tabs):
            await save()


def _studio_of(connection: HTTPConnection) -> Studio:
    return connection.app.state.studio


TheStudio = Annotated[Studio, Depends(_studio_of)]
