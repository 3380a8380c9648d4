"""Making, opening, listing and saving sketches, and the samples beside them."""

import asyncio
import secrets
from typing import Annotated
from uuid import UUID

import numpy as np
from fastapi import APIRouter, Depends, Request, Response
from msgspec.structs import replace

from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import picture_extent
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.document import is_document, open_document
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.styles import ink_styles
from brushwork.painters.look.framing import focus_in_scene
from brushwork.runtime.blends import resolve_blend
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import working_extent
from brushwork.studio import samples, wire
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.painters import with_known_style
from brushwork.studio.workspace import Sketch

router = APIRouter()


@router.get("/sketches")
async def list_sketches(studio: TheStudio) -> Response:
    def listed() -> list[dict]:
        found = workspace.sketches().items()
        return [{"id": each, "name": workspace.name_of(each), "modified": modified} for each, modified in found]

    workspace = studio.workspace
    await studio.save_all()
    return wire.json_response(await asyncio.to_thread(listed))


@router.post("/sketches/composed")
async def composed_sketch(
    studio: TheStudio, size: str, distance: str = "", water: float = 0.5, woodland: float = 0.5
) -> Response:
    seed, extent = secrets.randbelow(2**31), _canvas_extent(size)
    request = ComposeRequest(seed=seed, size=extent, distance=distance or None, water=water, woodland=woodland)
    scene = await studio.paintings.run(compose_scene, request)
    return await asyncio.to_thread(_sketch_response, studio, Sketch(untouched=True, **scene.extent._asdict()), scene)


@router.post("/sketches/blank")
def blank_sketch(studio: TheStudio, size: str) -> Response:
    width, height = _canvas_extent(size)
    scene = Scene(np.full((height, width), Component.SKY, np.uint8))
    return _sketch_response(studio, Sketch(width=width, height=height, untouched=True), scene)


@router.post("/sketches/opened")
async def opened_sketch(studio: TheStudio, request: Request) -> Response:
    """Takes a document, a map or a photo."""
    content = await wire.read_body(request)
    opener = _open_document if is_document(content) else _open_picture
    return await asyncio.to_thread(_sketch_response, studio, *await studio.extras.run(opener, studio, content))


@router.get("/sketches/{sketch_id}")
async def read_sketch(studio: TheStudio, sketch_id: UUID) -> Response:
    await studio.save_all()
    return await asyncio.to_thread(lambda: _sketch_response(studio, *studio.workspace.read_sketch(sketch_id)))


@router.delete("/sketches/{sketch_id}")
async def delete_sketch(studio: TheStudio, sketch_id: UUID) -> None:
    await studio.save_all()  # or a change on its way to the disk would bring the sketch back
    await asyncio.to_thread(studio.workspace.delete_sketch, sketch_id)


@router.get("/sketches/{sketch_id}/thumbnail")
async def sketch_thumbnail(studio: TheStudio, sketch_id: UUID) -> Response:
    def paint() -> bytes:
        sketch, scene = studio.workspace.read_sketch(sketch_id)
        request = replace(sketch.request, size=None, detail=0.5)
        canvas = studio.canvas(replace(sketch, request=request), scene)
        return samples.ink_thumbnail(canvas, samples.busiest(scene.labels))

    return wire.picture_response(await studio.extras.run(paint))


@router.post("/document")
async def document(studio: TheStudio, request: Request) -> Response:
    sketch, payload = wire.unpack(await wire.read_body(request, wire.MAX_PACKET_BYTES), Sketch)
    content = await asyncio.to_thread(
        lambda: sketch.document(studio.workspace.scene_of(sketch, wire.read_stack(payload)))
    )
    return Response(content, media_type="application/zip")


def _ink_model(studio: TheStudio, painter: str | None = None) -> Model:
    return studio.painter("ink", painter).model


_InkModel = Annotated[Model, Depends(_ink_model)]


@router.get("/samples/component/{component}")
async def component_sample(studio: TheStudio, model: _InkModel, component: Component) -> Response:
    return wire.picture_response(await studio.extras.run(samples.component_sample, model, component))


@router.get("/samples/style")
async def style_sample(studio: TheStudio, model: _InkModel, name: str) -> Response:
    (style,) = resolve_blend({name: 1}, ink_styles(model), "style")
    return wire.picture_response(await studio.extras.run(samples.style_sample, model, style))


@router.get("/samples/paper")
async def paper_sample(studio: TheStudio, model: _InkModel, name: str) -> Response:
    return wire.picture_response(await studio.extras.run(samples.paper_sample, model, name))


def _canvas_extent(size: str) -> Extent:
    extent = resolve_size(size, Extent(1, 1))
    wire.check_canvas(extent)
    return extent


def _open_document(studio: Studio, content: bytes) -> tuple[Sketch, Scene]:
    scene, request, name, painter = open_document(content)
    output = resolve_size(request.size, scene.extent, request.dpi)
    if scene.extent.scaled(max(output) / max(scene.extent)) != output or working_extent(scene.extent) != scene.extent:
        # Written by something other than the studio.
        scene = scene.fitted(working_extent(output), output, request.focus or focus_in_scene(scene, output))
    request = replace(request, size=None if output == scene.extent else max(output), focus=None)
    # Where a document names no painter, its style picks one.
    suited = (each.name for each in studio.painters["ink"] if with_known_style(request, each.model).style)
    sketch = Sketch(name=name, request=request, painter=painter or next(suited, None), **scene.extent._asdict())
    return replace(sketch, tracing=studio.workspace.photo_of(scene)), scene


def _open_picture(studio: Studio, content: bytes) -> tuple[Sketch, Scene]:
    extent = working_extent(picture_extent(content))
    wire.check_canvas(extent)
    scene = Opened(content).sized_scene(InkRequest(size=extent))[0].fitted(extent)
    return Sketch(tracing=studio.workspace.photo_of(scene), **extent._asdict()), scene


def _sketch_response(studio: Studio, sketch: Sketch, scene: Scene) -> Response:
    wire.check_canvas(scene.extent)
    sketch = replace(sketch, request=with_known_style(sketch.request, _ink_model(studio, sketch.painter)))
    return wire.packet_response(sketch, wire.scene_bytes(scene))
