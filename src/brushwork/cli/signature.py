"""Telling a command's own earlier result from any other file.

A result ends in a signature, where its format lets readers pass over one: its maker's name and a checksum of all that
comes before. So a result that was edited since, even by a program that keeps metadata, no longer counts as one.
"""

import struct
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from brushwork.files import finishing
from brushwork.maps.swatches import SWATCHES_BY_SUFFIX

_BLOCK_BYTES = 2**20


class _Ending(NamedTuple):
    replaced_bytes: int
    """Of the unsigned file's end."""
    holding: Callable[[bytes], bytes]


def _png_chunk(kind: bytes, content: bytes = b"") -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


_ENDING_BY_SUFFIX = {
    # The letter case of a chunk's name tells editors that it is private, and not to be copied.
    ".png": _Ending(12, lambda text: _png_chunk(b"brWK", text) + _png_chunk(b"IEND")),
    ".mp4": _Ending(0, lambda text: struct.pack(">I", 8 + len(text)) + b"free" + text),
    ".gif": _Ending(1, lambda text: b"\x21\xfe" + bytes([len(text)]) + text + b"\0;"),  # a comment block
    ".brushwork": _Ending(2, lambda text: struct.pack("<H", len(text)) + text),  # the archive's comment
    ".psd": _Ending(0, bytes),
    ".psb": _Ending(0, bytes),
}


def signing(maker: str) -> AbstractContextManager[None]:
    """Signs what this thread writes inside the block, in the formats whose names a command may choose itself."""
    return finishing(partial(_sign, maker))


def is_result_of(maker: str, path: Path) -> bool:
    """Whether the file is, to the byte, as that maker left it."""
    suffix = path.suffix.lower()
    with suppress(OSError):
        if path.is_symlink() or not path.is_file():
            return False
        if suffix in SWATCHES_BY_SUFFIX:  # these have no room for a signature, but never vary
            return path.read_bytes() == SWATCHES_BY_SUFFIX[suffix]()
        if ending := _ENDING_BY_SUFFIX.get(suffix):
            with path.open("rb") as file:
                length = path.stat().st_size - len(ending.holding(_signature(maker, 0)))
                return ending.holding(_signature(maker, _checksum(file, length))) == file.read()
    return False


def _sign(maker: str, path: Path) -> None:
    if ending := _ENDING_BY_SUFFIX.get(path.suffix.lower()):
        with path.open("rb+") as file:
            checksum = _checksum(file, path.stat().st_size - ending.replaced_bytes)
            file.write(ending.holding(_signature(maker, checksum)))


def _signature(maker: str, checksum: int) -> bytes:
    return f"brushwork {maker} {checksum:08x}".encode()


def _checksum(file: BinaryIO, length: int) -> int:
    """Of the next so many bytes."""
    checksum = 0
    for start in range(0, length, _BLOCK_BYTES):
        checksum = zlib.crc32(file.read(min(_BLOCK_BYTES, length - start)), checksum)
    return checksum
