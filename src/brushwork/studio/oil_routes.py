"""Photos, and their oil paintings for the screen."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from msgspec.structs import replace
from PIL import Image

from brushwork.geometry import CENTRE, Extent, Focus
from brushwork.images.read import fit, picture_extent, read_picture
from brushwork.painters.look.framing import focus_on_subject
from brushwork.painters.oil.painter import chosen, render_oil
from brushwork.painters.oil.reference import study_reference
from brushwork.studio import wire
from brushwork.studio.context import TheStudio
from brushwork.studio.photos import bare_png
from brushwork.studio.samples import stand_in_photo
from brushwork.studio.workspace import Easel, Photo

PREVIEW_SIDE = 1400
THUMBNAIL = Extent(200, 150)
THUMBNAIL_STROKE_SIZE = 2.5
"""Strokes of the usual size would be lost in so small a picture."""

router = APIRouter()


class _Save(msgspec.Struct, frozen=True, tag="save"):
    easel: Easel
    unsaved: bool
    """If not, the tab only says which photo it shows."""


@router.post("/photos")
async def add_photo(studio: TheStudio, request: Request) -> Response:
    def keep(content: bytes) -> Photo:
        image = read_picture(content)
        return Photo(studio.workspace.photos.add(bare_png(image)), *image.size, transparent=image.mode == "RGBA")

    return wire.json_response(await studio.extras.run(keep, await wire.read_body(request)))


@router.get("/photos/{photo_id}")
async def photo(studio: TheStudio, photo_id: str) -> Response:
    path = studio.workspace.photos.path(photo_id)
    return wire.picture_response(await studio.extras.run(lambda: wire.picture_bytes(_screen_copy(path))))


@router.get("/easel")
def read_easel(studio: TheStudio) -> Response:
    return wire.json_response(studio.workspace.read_easel())


@router.websocket("/easel")
async def keep_easel(socket: WebSocket, studio: TheStudio) -> None:
    """Stores a tab's easel when asked. The workspace has one easel, so the socket is what keeps each tab's photo."""
    workspace, tab = studio.workspace, object()

    def keep(message: _Save) -> None:
        workspace.photos.hold(tab, message.easel.photo.id if message.easel.photo else None)
        if message.unsaved:
            workspace.save_easel(message.easel)

    async def answer(packet: bytes) -> None:
        await asyncio.to_thread(keep, wire.unpack(packet, _Save)[0])

    await socket.accept()
    try:
        with suppress(WebSocketDisconnect):
            while True:
                await wire.answer_save(socket, answer(await socket.receive_bytes()))
    finally:
        workspace.photos.release(tab, may_return=True)


@router.post("/oil/choice")
async def choice(studio: TheStudio, request: Request) -> Response:
    """The weights of every attribute, with typical values for those left open."""
    easel: Easel = wire.decode(await wire.read_body(request), Easel)
    return wire.json_response(chosen(easel.request, studio.painter("oil", easel.painter).model)[0])


@router.post("/oil/reference")
async def reference(studio: TheStudio, request: Request, painter: str | None = None) -> Response:
    """The measures of a painting, which is not kept."""
    model = studio.painter("oil", painter).model
    return wire.json_response(await studio.extras.run(study_reference, await wire.read_body(request), model))


@router.post("/oil/preview")
async def preview(studio: TheStudio, request: Request) -> Response:
    return await _painted(studio, request, small=False)


@router.post("/oil/thumbnail")
async def thumbnail(studio: TheStudio, request: Request) -> Response:
    return await _painted(studio, request, small=True)


async def _painted(studio: TheStudio, request: Request, small: bool) -> Response:
    """Until there is a photo, a made-up landscape shows what each choice does."""
    job: Easel = wire.decode(await wire.read_body(request), Easel)
    model = studio.painter("oil", job.painter).model

    def paint() -> bytes:
        path = studio.workspace.photos.path(job.photo.id) if job.photo else None
        asked = replace(job.request, size=None)
        if small:
            focus = _thumbnail_focus(path) if path else CENTRE
            asked = replace(asked, size=THUMBNAIL, stroke_size=THUMBNAIL_STROKE_SIZE, focus=focus)
        return wire.picture_bytes(render_oil(_screen_copy(path) if path else stand_in_photo(), asked, model))

    return wire.picture_response(await studio.extras.run(paint))


@lru_cache(maxsize=4)
def _thumbnail_focus(path: Path) -> Focus:
    """Finding the subject takes as long as painting a thumbnail, and a photo has two dozen of them."""
    return focus_on_subject(_screen_copy(path), THUMBNAIL)


@lru_cache(maxsize=4)
def _screen_copy(path: Path) -> Image.Image:
    """A photo's file is named by its content, so it never changes."""
    extent = picture_extent(path)
    extent = extent.scaled(min(1, PREVIEW_SIDE / max(extent)))
    return fit(read_picture(path, at_least=extent), extent)
