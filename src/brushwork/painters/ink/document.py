"""The studio's document: a scene and its request in one file.

It is a ZIP archive of `document.json` and raw bytes, row by row: the shapes of its things or, for a flat map, one
file for each plane. One made from a photo holds the scene's copy of that too.
"""

import io
import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent, resolve_size
from brushwork.maps.components import Component
from brushwork.maps.scene import PLANES, Scene
from brushwork.maps.thing_records import ThingRecord, check_limits, read_things, shape_bytes
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.tiles import MAX_WORKING_PIXELS

SUFFIX = ".brushwork"
SIGNATURE = b"PK\x03\x04"
FORMAT_VERSION = 3
"""Format 2 is always flat, and has no name, painter, photo or photo mask. Format 1 has no shade plane either."""
MAX_NAME_LENGTH = 80

Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)]

_DESCRIPTION_FILE = "document.json"
_MAX_DESCRIPTION_BYTES = 1 << 22
_SHAPES_FILE = "shapes"
_PHOTO_FILE = "photo.jpg"
_MAX_PHOTO_BYTES = 1 << 28
# zipfile reports encrypted and oddly compressed members as RuntimeError, and msgspec's errors are ValueErrors.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


class _Version(msgspec.Struct):
    format: int


class _Description(_Version, omit_defaults=True):
    width: int
    height: int
    request: InkRequest
    name: Name = ""
    painter: Name | None = None
    things: list[ThingRecord] | None = None


class Document(NamedTuple):
    scene: Scene
    request: InkRequest
    name: str
    painter: str | None
    """The name of a shipped model."""


def document_bytes(scene: Scene, request: InkRequest, name: str = "", painter: str | None = None) -> bytes:
    """The same scene and request always give the same bytes."""
    description = _Description(FORMAT_VERSION, *scene.extent, request, name, painter)
    if scene.things is None:
        members = {file: plane.tobytes() for file, plane in scene.planes.items()}
    else:
        description.things = [ThingRecord.of(thing) for thing in scene.things]
        members = {_SHAPES_FILE: shape_bytes(scene.things)}
    members = {_DESCRIPTION_FILE: msgspec.json.encode(description)} | members
    if scene.photo is not None:
        members[_PHOTO_FILE] = scene.photo
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file, member in members.items():
            archive.writestr(zipfile.ZipInfo(file), member, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def is_document(source: Any) -> bool:
    """Whether a path, a file's content or an open file is one for `read_document`, whatever its name.

    No picture is a ZIP archive, so the first bytes decide, and a document that is cut short is reported as one.
    An open file stays at its position. A pipe cannot be looked into without loss: read it to bytes first.
    """
    if isinstance(source, bytes):
        return source.startswith(SIGNATURE)
    with suppress(OSError, ValueError):  # whoever reads the source says what is wrong with it
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            with Path(source).open("rb") as file:
                return is_document(file)
        if hasattr(source, "seekable") and source.seekable():
            position = source.tell()
            head = source.read(len(SIGNATURE))
            source.seek(position)
            return head == SIGNATURE
    return False


def read_document(source: str | os.PathLike | bytes | BinaryIO) -> tuple[Scene, InkRequest]:
    return open_document(source)[:2]


def open_document(source: str | os.PathLike | bytes | BinaryIO) -> Document:
    """Takes a path, a file's content, or an open file that can seek, which it leaves open and at its position."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "this file"
    try:
        if not isinstance(source, str | os.PathLike | bytes):
            position, file = source.tell(), source
            source = file.read()
            file.seek(position)
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
            return _read(archive, name)
    except OSError as error:
        raise BrushworkError(f"cannot read {name}: {error.strerror or error}") from error
    except (*_DAMAGE, msgspec.MsgspecError) as error:
        # Only this package's own checks raise a plain ValueError; a decoder's words would mean nothing to the user.
        cause = error if type(error) is ValueError else "it is damaged, cut short, or an archive of another kind"
        raise BrushworkError(f"{name} is not a whole Brushwork document: {cause}") from error


def _read(archive: zipfile.ZipFile, name: str) -> Document:
    def member(file: str, limit: int) -> bytes:
        with archive.open(file) as stream:
            return stream.read(limit + 1)  # one more, to reach the checksum or show that there is too much

    text = member(_DESCRIPTION_FILE, _MAX_DESCRIPTION_BYTES)
    version = msgspec.json.decode(text, type=_Version).format
    if version > FORMAT_VERSION:
        raise BrushworkError(f"{name} has format {version}, from a newer Brushwork: upgrade to open it")
    description = msgspec.json.decode(text, type=_Description)
    width, height = description.width, description.height
    if min(width, height) < 1 or width * height > MAX_WORKING_PIXELS:
        raise ValueError(f"its size, {width}x{height}, is out of range")
    extent = Extent(width, height)
    photo = member(_PHOTO_FILE, _MAX_PHOTO_BYTES) if _PHOTO_FILE in archive.namelist() else None
    if (records := description.things) is not None:
        check_limits(records)
        shapes = member(_SHAPES_FILE, sum(record.size.pixels for record in records))
        scene = Scene.of(read_things(records, shapes), extent, photo)
    else:
        stored = {plane: member(plane, extent.pixels) for plane in {"labels", *archive.namelist()} & {*PLANES}}
        if any(len(content) != extent.pixels for content in stored.values()):
            raise ValueError(f"its map is not of its size, {extent}")
        planes = {plane: np.frombuffer(content, np.uint8).reshape(height, width) for plane, content in stored.items()}
        if (highest := planes["labels"].max()) >= len(Component):
            raise ValueError(f"it holds the unknown component {highest}")
        scene = Scene(**planes, photo=photo, things=None)
    return Document(scene, _within_limits(description.request, extent), description.name, description.painter)


def _within_limits(request: InkRequest, extent: Extent) -> InkRequest:
    """Some stored documents hold the long side of an export that was refused. They open at their own size."""
    try:
        resolve_size(request.size if isinstance(request.size, int) else None, extent)
    except BrushworkError:
        return msgspec.structs.replace(request, size=None)
    return request
