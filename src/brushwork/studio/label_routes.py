"""Correcting the maps of an ink data set."""

from http import HTTPStatus
from pathlib import Path

import msgspec
import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.geometry import Extent
from brushwork.images.read import on_white, picture_extent, read_picture
from brushwork.images.write import write_picture
from brushwork.maps.components import Component, map_image
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.studio import wire
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.photos import digest

router = APIRouter(prefix="/label")


class _Map(msgspec.Struct):
    name: str
    revision: str
    """Names the stored version that this one grew from; empty if there is none."""
    width: int
    height: int
    fault: str | None = None
    """Why a blank map stands in for the stored one."""
    overwrite: bool = False


@router.get("/painting")
def painting(studio: TheStudio, name: str) -> Response:
    image = read_picture(_dataset_with(studio, name).painting_path(name))
    return wire.picture_response(wire.picture_bytes(on_white(image)))


@router.get("/map")
def read_labels(studio: TheStudio, name: str) -> Response:
    dataset, revision, fault = _dataset_with(studio, name), "", None
    try:
        content = dataset.map_path(name).read_bytes()
        labels, revision = read_map(content), digest(content)
    except FAILURES as error:
        missing = isinstance(error, FileNotFoundError)
        fault = "This painting has no map yet" if missing else f"Its map cannot be read ({one_line(error)})"
        width, height = picture_extent(dataset.painting_path(name))
        labels = np.full((height, width), Component.EXCLUDED, np.uint8)  # so that nothing unlabelled is learnt
    scene = Scene(labels)
    wire.check_canvas(scene.extent)
    return wire.packet_response(_Map(name, revision, *scene.extent, fault), wire.scene_bytes(scene))


@router.put("/map")
async def save_labels(studio: TheStudio, request: Request) -> Response:
    """Takes a byte a pixel. Returns the map's new revision, or Conflict if the page has not seen the stored one."""
    header, payload = wire.unpack(await wire.read_body(request), _Map)
    path = _dataset_with(studio, header.name).map_path(header.name)
    wire.check_canvas(extent := Extent(header.width, header.height))
    if len(payload) != extent.pixels or (labels := np.frombuffer(payload, np.uint8)).max() >= len(Component):
        raise BrushworkError(f"these {len(payload)} bytes are not the components of a {extent} map")
    labels = labels.reshape(extent[::-1])

    def save() -> Response:
        if not header.overwrite and _would_lose_work(path, header.revision, labels):
            cause = "this map was changed elsewhere" if header.revision else "this painting has another map"
            return PlainTextResponse(cause, HTTPStatus.CONFLICT)
        write_picture(map_image(labels), path)
        return wire.json_response(digest(path.read_bytes()))

    return await studio.paintings.run(save)  # one lane, so two tabs cannot both pass the check


def _would_lose_work(path: Path, revision: str, labels: np.ndarray) -> bool:
    if not path.is_file() or digest(content := path.read_bytes()) == revision:
        return False
    try:
        return not np.array_equal(read_map(content), labels)  # equal if a save went through and its answer was lost
    except BrushworkError:
        return True


def _dataset_with(studio: Studio, name: str) -> InkDataset:
    """Only a name from the data set's own list ever becomes a path."""
    if studio.dataset is None or name not in studio.dataset.names:
        raise BrushworkError(f"the data set has no painting called {name!r}")
    return studio.dataset
