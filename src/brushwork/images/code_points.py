"""The colour tags of ITU-T H.273, which video, AVIF, HEIC and PNG carry in place of a profile."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from PIL import Image

_INFO_KEY = "code_points"


class CodePoints(NamedTuple):
    primaries: int
    transfer: int
    full_range: bool = True
    """Of the RGB samples. Decoders of YUV expand the range themselves."""


def code_points_of(image: Image.Image) -> CodePoints | None:
    """The tags that decide the picture's colours: in a PNG they outrank a profile, and elsewhere they yield to one."""
    if nclx := image.info.get("nclx_profile"):  # pillow-heif gives it only where there is no profile
        return CodePoints(nclx["color_primaries"], nclx["transfer_characteristics"])
    return image.info.get(_INFO_KEY)


def note_code_points(image: Image.Image, file: IO[bytes]) -> None:
    """Keeps in `image.info` the tags that Pillow passes over."""
    place, points = file.tell(), None
    with suppress(struct.error, LookupError):  # damaged metadata is no reason to refuse sound pixels
        if image.format == "PNG":
            points = _in_png(file)
        elif image.format == "AVIF" and not image.info.get("icc_profile"):
            file.seek(0)
            points = _in_avif(memoryview(file.read()))
    file.seek(place)
    if points:
        image.info[_INFO_KEY] = points


def _in_png(file: IO[bytes]) -> CodePoints | None:
    file.seek(8)
    while True:
        length, kind = struct.unpack(">I4s", file.read(8))
        if kind == b"IDAT":
            return None
        if kind == b"cICP":
            return CodePoints(*struct.unpack("BBx?", file.read(4)))
        file.seek(length + 4, 1)


def _in_avif(content: memoryview) -> CodePoints | None:
    """Those of the primary item: a gain map or a thumbnail has tags of its own."""
    meta = dict(_boxes(dict(_boxes(content))[b"meta"][4:]))
    primary, groups = int.from_bytes(meta[b"pitm"][4:]), dict(_boxes(meta[b"iprp"]))
    properties = list(_boxes(groups[b"ipco"]))
    for number in _property_numbers(groups[b"ipma"], primary):
        kind, body = properties[number - 1]
        if number and kind == b"colr" and body[:4] == b"nclx":
            return CodePoints(*struct.unpack_from(">HH", body, 4))
    return None


def _boxes(content: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    while len(content) >= 8:
        (size, kind), start = struct.unpack_from(">I4s", content), 8
        if size == 1:
            (size,), start = struct.unpack_from(">Q", content, 8), 16
        size = max(size or len(content), start)
        yield kind, content[start:size]
        content = content[size:]


def _property_numbers(table: memoryview, wanted: int) -> list[int]:
    """From an `ipma` box, whose version and flags give the widths of its fields."""
    entry = struct.Struct(">IB" if table[0] else ">HB")
    code, mask = ("H", 0x7FFF) if table[3] & 1 else ("B", 0x7F)
    place = 8
    while True:
        item, count = entry.unpack_from(table, place)
        numbers = struct.Struct(f">{count}{code}")
        if item == wanted:
            return [number & mask for number in numbers.unpack_from(table, place + entry.size)]
        place += entry.size + numbers.size
