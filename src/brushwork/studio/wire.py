"""What passes between page and server. A packet is a 32-bit length, a JSON header of that length, then raw bytes."""

import io
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import msgspec
from fastapi import Request, Response, WebSocket, WebSocketDisconnect
from PIL import Image

from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.geometry import Extent
from brushwork.maps.scene import Scene
from brushwork.maps.thing_records import MAX_THING_PIXELS, ThingRecord, read_things, shape_bytes
from brushwork.maps.things import Thing

MAX_UPLOAD_BYTES = 100 * 2**20
MAX_CANVAS_SIDE = 16384
MAX_CANVAS_PIXELS = 16384 * 512
MAX_PACKET_BYTES = MAX_THING_PIXELS + 2**22


def pack(header: object, payload: bytes = b"") -> bytes:
    text = msgspec.json.encode(header)
    return b"".join([len(text).to_bytes(4, "little"), text, payload])


def unpack(packet: bytes, layout: Any) -> tuple[Any, bytes]:
    end = 4 + int.from_bytes(packet[:4], "little")
    return decode(packet[4:end], layout), packet[end:]


def decode(text: bytes, layout: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=layout)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise BrushworkError(f"the studio cannot read this request: {error}") from error


async def tell(socket: WebSocket, header: object, payload: bytes = b"") -> None:
    """Sends a packet, unless the tab has gone; whoever reads from the socket learns of that and tidies up."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_bytes(pack(header, payload))


async def answer_save(socket: WebSocket, saving: Awaitable[dict | None]) -> None:
    """Tells a page that asked for its work to be stored whether it was. It asks again until it is."""
    try:
        await tell(socket, {"type": "saved"} | (await saving or {}))
    except FAILURES as error:
        await tell(socket, {"type": "unsaved", "message": one_line(error)})


def check_canvas(extent: Extent) -> None:
    if min(extent) < 1 or max(extent) > MAX_CANVAS_SIDE or extent.pixels > MAX_CANVAS_PIXELS:
        raise BrushworkError(
            f"a {extent} canvas is outside the studio's limits: {MAX_CANVAS_SIDE} px a side "
            f"and {MAX_CANVAS_PIXELS / 1e6:.1f} megapixels"
        )


def read_stack(payload: bytes) -> list[Thing]:
    """The things of a sketch, from a packet of their records and shapes."""
    try:
        return read_things(*unpack(payload, list[ThingRecord]))
    except ValueError as error:
        raise BrushworkError(f"the studio cannot take this sketch: {error}") from error


def scene_bytes(scene: Scene) -> bytes:
    """For `read_stack`. A flat map is sent as the things that are found in it."""
    things = scene.as_things()
    return pack([ThingRecord.of(thing) for thing in things], shape_bytes(things))


async def read_body(request: Request, limit: int | None = None) -> bytes:
    limit = limit or MAX_UPLOAD_BYTES
    body = io.BytesIO()
    async for chunk in request.stream():
        if body.tell() + len(chunk) > limit:
            raise BrushworkError(f"it is over the limit of {limit // 2**20} MB")
        body.write(chunk)
    return body.getvalue()


def picture_bytes(image: Image.Image) -> bytes:
    """A picture for the screen: JPEG, or PNG where there is transparency."""
    content = io.BytesIO()
    if image.has_transparency_data:
        image.save(content, "PNG", compress_level=1)
    else:
        image.save(content, "JPEG", quality=93, subsampling="4:4:4")
    return content.getvalue()


def picture_response(content: bytes) -> Response:
    return Response(content, media_type="image/png" if content.startswith(b"\x89PNG") else "image/jpeg")


def json_response(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


def packet_response(header: object, payload: bytes) -> Response:
    return Response(pack(header, payload), media_type="application/octet-stream")
