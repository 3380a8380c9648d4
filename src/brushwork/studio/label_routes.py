"""Correcting the maps of an ink data set."""

import msgspec
from fastapi import APIRouter, Request, Response

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import on_white, picture_extent, read_picture
from brushwork.images.write import write_picture
from brushwork.maps.components import map_image
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.studio import wire
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.workspace import digest

router = APIRouter(prefix="/label")


class _Map(msgspec.Struct):
    name: str
    revision: str
    width: int
    height: int


@router.get("/painting")
def painting(studio: TheStudio, name: str) -> Response:
    image = read_picture(_dataset_with(studio, name).painting_path(name))
    return wire.picture_response(wire.picture_bytes(on_white(image)))


@router.get("/map")
def read_labels(studio: TheStudio, name: str) -> Response:
    content = _dataset_with(studio, name).map_path(name).read_bytes()
    scene = Scene(read_map(content))
    wire.check_canvas(scene.extent)
    return wire.packet_response(_Map(name, digest(content), *scene.extent), wire.scene_bytes(scene))


@router.put("/map")
async def save_labels(studio: TheStudio, request: Request) -> Response:
    """Returns the map's new revision."""
    header, payload = wire.unpack(await wire.read_body(request), _Map)
    path = _dataset_with(studio, header.name).map_path(header.name)
    extent = Extent(header.width, header.height)
    labels = wire.read_planes(payload, extent)[0]

    def save() -> str:
        if digest(path.read_bytes()) != header.revision:
            raise BrushworkError("not saved: this map was changed elsewhere. Reload the page to see that version")
        if extent != picture_extent(path):
            raise BrushworkError(f"not saved: the map is {picture_extent(path)}, not {extent}")
        write_picture(map_image(labels), path)
        return digest(path.read_bytes())

    return wire.json_response(await studio.paintings.run(save))  # one lane, so two tabs cannot both pass the check


def _dataset_with(studio: Studio, name: str) -> InkDataset:
    """Only a name from the data set's own list ever becomes a path."""
    if studio.dataset is None or name not in studio.dataset.names:
        raise BrushworkError(f"the data set has no painting called {name!r}")
    return studio.dataset
