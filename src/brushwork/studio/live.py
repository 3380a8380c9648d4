"""One tab's sketch: kept in step with the page, painted as it changes, and saved."""

import asyncio
import math
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from msgspec.structs import replace

from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.geometry import Bounds, Extent
from brushwork.maps.hints import find_hints
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import Name
from brushwork.painters.ink.inscription.placing import uninscribed
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.model import GUIDED
from brushwork.runtime.tiles import working_extent
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.drafts import MARGIN, lone_draft
from brushwork.studio.live_scene import LiveScene, Splice
from brushwork.studio.painters import with_known_style
from brushwork.studio.samples import ink_thumbnail
from brushwork.studio.shown import Revision, ShownDrawing
from brushwork.studio.stale import MAX_SPAN, StaleColumns
from brushwork.studio.wire import MAX_CANVAS_PIXELS, answer_save, check_canvas, read_stack, tell, unpack
from brushwork.studio.workspace import Sketch

MAX_TABS = 16
MAX_PAINTING_PIXELS = 2 * MAX_CANVAS_PIXELS
PEN_REST_SECONDS = 0.2
VARIATIONS_AFTER_SECONDS = 1.5
NEARBY = 112
"""Most edits change nothing further away than this many of the sketch's pixels, so that much is painted first."""

router = APIRouter()

_Seeds = Annotated[list[int], msgspec.Meta(max_length=8)]


class _Change(msgspec.Struct):
    number: int
    """Counts the page's changes. Replies carry it back, so the page knows when it has seen the last."""


class _Show(_Change, tag="show"):
    """The page has put the sketch on its desk, and has none of the painting."""

    variations: _Seeds
    columns: tuple[int, int]


class _Open(_Show, tag="open"):
    sketch: Sketch
    unsaved: bool = True
    """If not, the sketch is stored only once it changes, so that a reconnection brings no deleted one back."""


class _Edit(_Change, tag="edit"):
    splice: Splice | None
    drawing: bool
    extent: Extent | None = None
    """The canvas's size, if that changes too."""


class _Settings(_Change, tag="settings"):
    request: InkRequest
    name: Name
    painter: Name | None
    tracing: str | None
    kept: bool
    variations: _Seeds


class _Save(msgspec.Struct, tag="save"):
    pass


class _View(msgspec.Struct, tag="view"):
    columns: tuple[int, int]


_Message = _Show | _Edit | _Settings | _View | _Save


@router.websocket("/live")
async def live(socket: WebSocket, studio: TheStudio) -> None:
    await socket.accept()
    try:
        opening, payload = unpack(await socket.receive_bytes(), _Open)
        if len(studio.open_tabs) >= MAX_TABS:
            raise BrushworkError(f"the studio is open in {MAX_TABS} other tabs: close one and this one carries on")
        check_canvas(opening.sketch.extent)
        await _Session(studio, socket, opening, LiveScene(read_stack(payload), opening.sketch.extent)).run()
    except BrushworkError as error:
        await tell(socket, {"type": "farewell", "message": str(error)})
    except WebSocketDisconnect:
        pass


class _Session:
    def __init__(self, studio: Studio, socket: WebSocket, opening: _Open, live: LiveScene) -> None:
        self._studio, self._socket, self._live = studio, socket, live
        self._sketch, self._variations, self._columns = opening.sketch, opening.variations, opening.columns
        self._number = opening.number
        self._unsaved = opening.unsaved
        self._saving = asyncio.Lock()
        self._stale, self._shown = StaleColumns(opening.sketch.width), ShownDrawing(opening.sketch.extent)
        self._edited: Bounds | None = None
        self._variations_shown: set[int] = set()
        self._undrafted: Bounds | None = None
        self._new: Thing | None = None
        """The thing that the pen is adding, if that is all it does."""
        self._tasks: dict[str, asyncio.Task] = {}

    async def run(self) -> None:
        self._studio.open_tabs.add(self.save)
        try:
            self._repaint(drawing=False)
            await asyncio.to_thread(self._studio.workspace.photos.hold, self, self._sketch.tracing)
            while True:
                self._receive(*unpack(await self._socket.receive_bytes(), _Message))
        finally:
            for task in self._tasks.values():
                task.cancel()
            await self.save()
            self._studio.open_tabs.discard(self.save)
            self._studio.workspace.photos.release(self, may_return=self._unsaved)

    async def save(self) -> None:
        """Stores the sketch before its page asks. The page learns how that went when it does ask."""
        with suppress(*FAILURES):
            await asyncio.shield(self._write())

    def _receive(self, message: _Message, payload: bytes) -> None:
        if isinstance(message, _Save):
            self._restart("save", lambda: answer_save(self._socket, asyncio.shield(self._write())))
        elif isinstance(message, _View):
            self._look_at(message.columns)
        else:
            self._number = message.number
            if isinstance(message, _Show):
                self._variations, self._columns, self._variations_shown = message.variations, message.columns, set()
                self._start_afresh()
            elif isinstance(message, _Settings):
                self._change_settings(message)
            elif message.splice:
                self._edit(message.splice, payload, message.drawing, message.extent)
            self._repaint(isinstance(message, _Edit) and message.drawing)

    def _start_afresh(self) -> None:
        self._stale, self._shown = StaleColumns(self._sketch.width), ShownDrawing(self._sketch.extent)
        self._edited = None

    def _look_at(self, columns: tuple[int, int]) -> None:
        """The variations of a scroll show the stretch in sight."""
        before, self._columns = self._stretch(), columns
        if self._stretch() != before:
            self._variations_shown.clear()
            if "variations" in self._tasks:  # or else they follow the painting that is under way
                self._restart("variations", self._vary, VARIATIONS_AFTER_SECONDS)

    def _stretch(self) -> float:
        """How far along the canvas the middle of the view is. A canvas that a thumbnail shows whole has one."""
        width, height = self._sketch.extent
        return min(max(sum(self._columns), 0), 2 * width) / 2 / width if width > 2 * height else 0.5

    def _change_settings(self, settings: _Settings) -> None:
        old, new = _for_screen(self._sketch.request), _for_screen(settings.request)
        same_source = (settings.painter, settings.tracing) == (self._sketch.painter, self._sketch.tracing)
        if new != old or not same_source:
            self._start_afresh()
        same_look = same_source and replace(new, seed=old.seed) == old
        self._variations_shown &= set(settings.variations) if same_look else set()
        self._sketch = replace(
            self._sketch,
            request=settings.request,
            name=settings.name,
            painter=settings.painter,
            tracing=settings.tracing,
            kept=settings.kept,
        )
        self._variations, self._unsaved = settings.variations, True

    def _edit(self, splice: Splice, payload: bytes, drawing: bool, extent: Extent | None) -> None:
        replaced = self._live.things[splice.start : splice.end]
        changed = self._live.edit(splice, payload)
        adds = drawing and len(splice.entries) == 1 and replaced == ((self._new,) if self._new else ())
        added = self._live.things[splice.start] if adds else None
        self._new = added if added and (added.component or added.overlay) else None  # sky uncovers, and adds nothing
        self._sketch, self._unsaved = replace(self._sketch, untouched=False), True
        self._variations_shown.clear()
        if extent:
            check_canvas(extent)
            self._sketch = replace(self._sketch, **extent._asdict())
            self._live, self._undrafted = LiveScene(self._live.things, extent), None
            self._start_afresh()
            return
        for part in changed:
            self._stale.mark_edit(part.left, part.right)
            self._shown.forget(part.grown(MARGIN))
            self._edited = self._edited if part.empty else part.union(self._edited or part)
        if drawing and (bounds := splice.bounds):
            self._undrafted = bounds.union(self._undrafted or bounds)
            if "draft" not in self._tasks or self._tasks["draft"].done():
                self._restart("draft", self._draft)

    def _repaint(self, drawing: bool) -> None:
        """Drops whatever was being painted for the sketch as it was."""
        if variations := self._tasks.pop("variations", None):
            variations.cancel()
        self._restart("settle", self._settle, PEN_REST_SECONDS if drawing else 0)

    def _restart(self, name: str, work: Callable[[], Coroutine], delay: float = 0) -> None:
        if name in self._tasks:
            self._tasks[name].cancel()
        self._tasks[name] = asyncio.create_task(self._reporting(work, delay))

    async def _reporting(self, work: Callable[[], Coroutine], delay: float = 0) -> None:
        await asyncio.sleep(delay)
        try:
            await work()
        except FAILURES as error:
            await tell(self._socket, {"type": "problem", "message": one_line(error)})

    async def _draft(self) -> None:
        """Every pen move made while one draft was drawn goes into the next."""
        while self._undrafted:
            edited, self._undrafted = self._undrafted, None
            self._shown.forget(edited.grown(MARGIN))
            if self._new and self._is_guided():
                work = partial(self._overlay, self._new, edited)
            else:
                work = partial(self._draft_pixels, edited.grown(MARGIN))
            await tell(self._socket, *await self._studio.drafts.run(work))

    async def _settle(self) -> None:
        if "draft" in self._tasks:
            await asyncio.wait([self._tasks["draft"]])  # or it could arrive late and cover the painting
        paintings = self._studio.paintings
        if self._stale.has_edits:
            self._stale.spread_edits(await self._studio.drafts.run(self._reach), self._sketch.request.loop)
        if self._edited and self._edited.extent.width < MAX_SPAN and self._is_guided():
            await self._paint(self._edited.grown(NEARBY))
        self._edited = None
        while span := self._stale.next_span(self._columns):
            await self._paint(Bounds(span[0], 0, span[1], self._sketch.height))
            self._stale.clear(*span)
        hints = await paintings.run(find_hints, self._live.scene().labels, self._is_guided())
        await tell(self._socket, {"type": "settled", "number": self._number, "hints": hints})
        self._restart("variations", self._vary, VARIATIONS_AFTER_SECONDS)

    async def _paint(self, bounds: Bounds) -> None:
        packet, revision = await self._studio.paintings.run(self._revised, bounds)
        if revision:
            self._shown.expect(revision)
        if packet:
            await tell(self._socket, *packet)
        if revision:
            self._shown.confirm(revision)

    async def _vary(self) -> None:
        for seed in self._variations:
            if seed not in self._variations_shown:
                thumbnail = await self._studio.extras.run(self._variation, seed)
                await tell(self._socket, {"type": "variation", "seed": seed}, thumbnail)
                self._variations_shown.add(seed)

    async def _write(self) -> dict:
        """Returns where the sketch is stored."""
        workspace = self._studio.workspace
        async with self._saving:
            if self._unsaved:
                number, sketch = self._number, self._sketch
                # Only the things are stored, and no edit alters those in place.
                stored = await asyncio.to_thread(workspace.save_sketch, sketch, self._scene())
                await asyncio.to_thread(workspace.photos.hold, self, sketch.tracing)
                self._sketch = replace(self._sketch, id=stored.id, revision=stored.revision)
                self._unsaved = number != self._number
            return {"id": self._sketch.id, "revision": self._sketch.revision}

    # The rest runs in the lanes' threads. An edit may land in the planes meanwhile, but then this work is
    # dropped or, for a draft, followed by another.

    def _is_guided(self) -> bool:
        return self._studio.painter("ink", self._sketch.painter).model.description.system == GUIDED

    def _scene(self) -> Scene:
        return self._live.scene(self._studio.workspace.photo_for(self._sketch, self._live.things))

    def _canvas(self, **changes: int) -> Canvas:
        sketch = replace(self._sketch, request=replace(_for_screen(self._sketch.request), **changes))
        if working_extent(sketch.extent, sketch.request.detail).pixels > MAX_PAINTING_PIXELS:
            raise BrushworkError("this canvas is too long to show in so much detail: lower Detail")
        return self._studio.canvas(sketch, self._scene())

    def _reach(self) -> int:
        """How far an edit shows, in the sketch's pixels, with one more for resampling."""
        canvas = self._canvas()
        return math.ceil(canvas.reach * self._sketch.width / canvas.extent.width) + 1

    def _draft_pixels(self, bounds: Bounds) -> tuple[dict, bytes]:
        number, canvas = self._number, self._canvas()
        return _pixels(canvas, bounds.rescaled(self._sketch.extent, canvas.extent), number, draft=True)

    def _revised(self, bounds: Bounds) -> tuple[tuple[dict, bytes] | None, Revision | None]:
        """The pixels of whatever has changed within the bounds."""
        number, canvas = self._number, self._canvas()
        window = bounds.rescaled(self._sketch.extent, canvas.extent)
        if not isinstance(canvas, InkCanvas) or canvas.request.loop or canvas.model.description.halo is None:
            return _pixels(canvas, window, number), None
        revision = self._shown.revision(canvas, window)
        return revision.changed and _pixels(canvas, revision.changed, number), revision

    def _overlay(self, thing: Thing, edited: Bounds) -> tuple[dict, bytes]:
        number, model = self._number, self._studio.painter("ink", self._sketch.painter).model
        request = with_known_style(_for_screen(self._sketch.request), model)
        bounds, image = lone_draft(thing, edited, self._live.scene(), request, model)
        return {"type": "overlay", "bounds": bounds, "size": image.size, "number": number}, image.tobytes()

    def _variation(self, seed: int) -> bytes:
        return ink_thumbnail(self._canvas(seed=seed), self._stretch())


def _pixels(canvas: Canvas, window: Bounds, number: int, draft: bool = False) -> tuple[dict, bytes]:
    image = canvas.draft_window(window) if draft else canvas.paint_window(window)
    header = {"type": "pixels", "bounds": window, "extent": canvas.extent, "number": number, "draft": draft}
    return header, image.convert("RGBA").tobytes()


def _for_screen(request: InkRequest) -> InkRequest:
    """The screen shows the working grid, whatever the size of the export. The page lays on the inscription."""
    return replace(uninscribed(request), size=None, dpi=None)
