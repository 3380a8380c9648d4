"""Painting at full size, and the command that does the same. An export lasts as long as its socket."""

import asyncio
import os
import re
import shlex
import subprocess
import threading
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, get_args

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from msgspec.structs import replace

from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.geometry import MAX_DPI, MAX_PIXELS, PRINT_DPI, Extent, Focus, resolve_size
from brushwork.images.read import read_picture
from brushwork.images.write import check_output, limits_of, write_picture
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.layers import render_layers
from brushwork.painters.oil.painter import render_oil
from brushwork.painters.oil.request import OilRequest
from brushwork.runtime.tiles import Progress
from brushwork.settings import shares_of
from brushwork.studio import wire
from brushwork.studio.commands import ink_command, oil_command
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.workspace import Photo, Sketch

Format = Literal["png", "jpg", "webp", "tif"]

_PART_BYTES = 4 * 2**20
_SHEETS = (
    "A5",
    "A4",
    "A3",
    "A2",
    "A1",
    "Letter",
    "10x15cm",
    "30x40cm",
    "40x50cm",
    "50x70cm",
    "8x10in",
    "16x20in",
    "24x36in",
)
_DOTS_PER_MM = 10

router = APIRouter()


class _InkJob(msgspec.Struct, frozen=True, tag="ink"):
    sketch: Sketch


class _OilJob(msgspec.Struct, frozen=True, tag="oil"):
    photo: Photo
    request: OilRequest
    painter: str | None = None


class _Order(msgspec.Struct, frozen=True):
    job: _InkJob | _OilJob
    size: int | tuple[int, int]
    """The long side, or both. Another shape crops to fill."""
    format: Format | Literal["layers"]
    dpi: Annotated[float, msgspec.Meta(ge=1, le=MAX_DPI)] = PRINT_DPI
    focus: Focus | None = None

    def __post_init__(self) -> None:
        shares_of("focus", self.focus)
        if self.layered and not isinstance(self.job, _InkJob):
            raise ValueError("only ink has layers")

    @property
    def layered(self) -> bool:
        return self.format == "layers"

    @property
    def extent(self) -> Extent:
        source = self.job.sketch if isinstance(self.job, _InkJob) else self.job.photo
        return resolve_size(self.size, Extent(max(1, source.width), max(1, source.height)))

    @property
    def settings(self) -> dict[str, Any]:
        """The fields of either painter's request that an export decides."""
        return {"size": self.extent, "dpi": self.dpi, "focus": self.focus}

    @property
    def file_name(self) -> str:
        """Keeps of a name only what every file system and shell takes literally."""
        if isinstance(self.job, _OilJob):
            return f"{_stem(self.job.photo.name.rsplit('.', 1)[0]) or 'photo'}-oil.{self.format}"
        stem = _stem(self.job.sketch.name)  # with an ending, so that the command does not write over the sketch's photo
        ending = "layers.zip" if self.layered else f"{'ink' if stem else 'painting'}.{self.format}"
        return f"{stem}-{ending}" if stem else ending


def _stem(name: str) -> str:
    return re.sub(r"[^\w]+", "-", name)[:48].strip("-")


def offers() -> dict[str, Any]:
    """What the dialog needs in order to offer only what can be made. Sheets are upright, in millimetres."""
    sheets = {name: resolve_size(name, Extent(1, 2), _DOTS_PER_MM * 25.4) for name in _SHEETS}
    return {
        "formats": {name: limits_of(f".{name}") for name in get_args(Format)},
        "sheets": {name.replace("x", " × "): [side / _DOTS_PER_MM for side in sides] for name, sides in sheets.items()},
        "max_pixels": MAX_PIXELS,
        "dpi": PRINT_DPI,
    }


@router.post("/command")
async def command(studio: TheStudio, request: Request) -> Response:
    order: _Order = wire.decode(await wire.read_body(request), _Order)
    if isinstance(order.job, _InkJob):
        words = ink_command(studio, order.job.sketch, order.layered)
    else:
        words = oil_command(studio, order.job.photo, order.job.request, studio.painter("oil", order.job.painter))
    if order.focus:
        words += ["--focus", "{:g},{:g}".format(*order.focus)]
    words += ["--size", f"{order.extent}px", "--dpi", f"{order.dpi:g}", "-o", order.file_name.removesuffix(".zip")]
    return wire.json_response(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


@router.websocket("/export")
async def export(socket: WebSocket, studio: TheStudio) -> None:
    await socket.accept()
    cancelled = threading.Event()
    try:
        delivery = asyncio.create_task(_deliver(studio, socket, await socket.receive_bytes(), cancelled))
    except WebSocketDisconnect:
        return
    try:
        await socket.receive()  # the page hangs up when it has the file, or to cancel
    finally:
        cancelled.set()
        delivery.cancel()


async def _deliver(studio: Studio, socket: WebSocket, packet: bytes, cancelled: threading.Event) -> None:
    loop = asyncio.get_running_loop()

    def progress(steps: Sequence[Any], stage: str) -> Iterator[Any]:
        for done, step in enumerate(steps):
            if cancelled.is_set():
                raise BrushworkError("cancelled")
            news = {"type": "progress", "stage": stage, "done": done, "total": len(steps)}
            asyncio.run_coroutine_threadsafe(wire.tell(socket, news), loop)
            yield step

    try:
        order, payload = wire.unpack(packet, _Order)
        content = await studio.exports.run(_file_content, studio, order, payload, progress)
    except FAILURES as error:
        await wire.tell(socket, {"type": "problem", "message": one_line(error)})
        return
    for start in range(0, len(content), _PART_BYTES):
        await wire.tell(socket, {"type": "part"}, content[start : start + _PART_BYTES])
    await wire.tell(socket, {"type": "done", "name": order.file_name})


def _file_content(studio: Studio, order: _Order, payload: bytes, progress: Progress) -> bytes:
    with TemporaryDirectory(prefix="brushwork-") as folder:
        path = Path(folder, order.file_name)
        try:
            if order.layered:
                _write_layers(_ink_canvas(studio, order, payload), path, order.dpi, progress)
            else:
                _write_flat(studio, order, payload, path, progress)
        except BrushworkError as error:  # the scratch folder would mean nothing to the user
            raise BrushworkError(str(error).replace(str(path), path.name)) from error
        return path.read_bytes()


def _ink_canvas(studio: Studio, order: _Order, payload: bytes) -> Canvas:
    assert isinstance(order.job, _InkJob)
    sketch = order.job.sketch
    scene = studio.workspace.scene_of(sketch, wire.read_stack(payload))
    return studio.canvas(replace(sketch, request=replace(sketch.request, **order.settings)), scene)


def _write_flat(studio: Studio, order: _Order, payload: bytes, path: Path, progress: Progress) -> None:
    job = order.job
    if isinstance(job, _InkJob):
        canvas = _ink_canvas(studio, order, payload)
        check_output(path, order.extent, alpha=canvas.paper.colour is None)
        image = canvas.paint(progress)
    else:
        photo = read_picture(studio.workspace.photos.path(job.photo.id))
        check_output(path, order.extent, alpha=photo.mode == "RGBA")
        model = studio.painter("oil", job.painter).model
        image = render_oil(photo, replace(job.request, **order.settings), model, progress=progress)
    for _ in progress([path], "writing"):
        write_picture(image, path, dpi=order.dpi)


def _write_layers(canvas: Canvas, path: Path, dpi: float, progress: Progress) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, picture in progress(list(render_layers(canvas, progress).pictures().items()), "writing"):
            write_picture(picture, part := path.with_name(f"{name}.png"), dpi=dpi)
            archive.write(part, part.name)
