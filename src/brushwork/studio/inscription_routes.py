"""The inscription and the seal. The page lays them over the live painting itself, so that they can be dragged."""

import asyncio
import io
from uuid import UUID

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from brushwork.painters.ink.inscription.fonts import face_in, installed
from brushwork.painters.ink.inscription.given import with_subset
from brushwork.painters.ink.inscription.placing import check_inscription
from brushwork.painters.ink.inscription.seal import stencil_of
from brushwork.painters.ink.request import InkRequest
from brushwork.studio import wire
from brushwork.studio.context import TheStudio

_FINENESS = 3
"""Times the sketch's size, so that small writing stays legible when the page zooms in."""

router = APIRouter()


@router.get("/fonts")
def fonts() -> Response:
    return wire.json_response(sorted({face.name for face in installed()}, key=str.casefold))


@router.post("/inscription")
async def checked(request: Request) -> Response:
    """Takes a request and perhaps a font file's content. Refuses what cannot be written, or gives the font's fields."""

    def check(asked: InkRequest, font: bytes) -> dict:
        if font:
            asked = with_subset(replace(asked, font=face_in(font).name, font_subset=font))
        check_inscription(asked)
        return {"font": asked.font, "font_subset": asked.font_subset}

    return wire.json_response(await asyncio.to_thread(check, *wire.unpack(await wire.read_body(request), InkRequest)))


@router.post("/seal")
async def seal(request: Request) -> Response:
    return wire.json_response({"seal_picture": await asyncio.to_thread(stencil_of, await wire.read_body(request))})


@router.get("/sketches/{sketch_id}/inscription")
async def overlays(studio: TheStudio, sketch_id: UUID) -> Response:
    """Places are shares of the canvas."""

    def make() -> list[dict]:
        sketch, scene = studio.workspace.read_sketch(sketch_id)
        canvas = studio.canvas(replace(sketch, request=replace(sketch.request, size=None)), scene)
        extent, made = sketch.extent.scaled(_FINENESS), []
        for piece in canvas.inscription():
            image, bounds = piece.overlay(extent, canvas.paper)
            image.save(file := io.BytesIO(), "PNG", compress_level=1)
            places = {
                name: [edge / side for edge, side in zip(box, extent * 2, strict=True)]
                for name, box in (("bounds", bounds), ("grip", piece.bounds(extent)))
            }
            made.append({"name": piece.name, "png": file.getvalue(), "shrunk": piece.shrunk} | places)
        return made

    return wire.json_response(await studio.paintings.run(make))
