"""Photos, and their oil paintings for the screen."""

import asyncio
from functools import lru_cache
from pathlib import Path

import msgspec
from fastapi import APIRouter, Request, Response
from msgspec.structs import replace
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.read import fit, picture_extent, read_picture
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.painter import render_oil
from brushwork.painters.oil.request import OilRequest
from brushwork.studio import wire
from brushwork.studio.context import TheStudio
from brushwork.studio.samples import stand_in_photo
from brushwork.studio.workspace import Easel, Photo

PREVIEW_SIDE = 1400
THUMBNAIL = Extent(200, 150)
THUMBNAIL_STROKE_SIZE = 2.5
"""Strokes of the usual size would be lost in so small a picture."""

router = APIRouter()


class _Preview(msgspec.Struct, frozen=True):
    photo: Photo | None
    """Until there is one, a made-up landscape shows what each choice does."""
    request: OilRequest


@router.post("/photos")
async def add_photo(studio: TheStudio, request: Request) -> Response:
    def keep(content: bytes) -> Photo:
        read_picture(content, at_least=THUMBNAIL)  # a whole header does not make a whole picture
        return Photo(studio.workspace.save_photo(content), *picture_extent(content))

    return wire.json_response(await studio.extras.run(keep, await wire.read_body(request)))


@router.get("/photos/{photo_id}")
async def photo(studio: TheStudio, photo_id: str) -> Response:
    path = studio.workspace.photo_path(photo_id)
    return wire.picture_response(await studio.extras.run(lambda: wire.picture_bytes(_screen_copy(path))))


@router.get("/easel")
def read_easel(studio: TheStudio) -> Response:
    return wire.json_response(studio.workspace.read_easel())


@router.put("/easel")
async def save_easel(studio: TheStudio, request: Request) -> None:
    await asyncio.to_thread(studio.workspace.save_easel, wire.decode(await wire.read_body(request), Easel))


@router.post("/oil/choice")
async def choice(studio: TheStudio, request: Request) -> Response:
    """The weights of every attribute, with typical values for those left open."""
    asked: OilRequest = wire.decode(await wire.read_body(request), OilRequest)
    return wire.json_response(oil_attributes(studio.model("oil")).choose(asked.attributes))


@router.post("/oil/preview")
async def preview(studio: TheStudio, request: Request) -> Response:
    return await _painted(studio, request, size=None)


@router.post("/oil/thumbnail")
async def thumbnail(studio: TheStudio, request: Request) -> Response:
    return await _painted(studio, request, size=THUMBNAIL, stroke_size=THUMBNAIL_STROKE_SIZE)


async def _painted(studio: TheStudio, request: Request, **settings: object) -> Response:
    job: _Preview = wire.decode(await wire.read_body(request), _Preview)

    def paint() -> bytes:
        source = _screen_copy(studio.workspace.photo_path(job.photo.id)) if job.photo else stand_in_photo()
        return wire.picture_bytes(render_oil(source, replace(job.request, **settings), studio.model("oil")))

    return wire.picture_response(await studio.extras.run(paint))


@lru_cache(maxsize=4)
def _screen_copy(path: Path) -> Image.Image:
    """A photo's file is named by its content, so it never changes."""
    extent = picture_extent(path)
    extent = extent.scaled(min(1, PREVIEW_SIDE / max(extent)))
    return fit(read_picture(path, at_least=extent), extent)
