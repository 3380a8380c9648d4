"""The workspace's copies of photos: pixels alone, kept only while something uses them."""

import hashlib
import io
import re
import threading
import time
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image

from brushwork.errors import FAILURES, BrushworkError
from brushwork.files import write_bytes
from brushwork.images.read import read_picture

GRACE_SECONDS = 90.0
"""How long a photo waits for a tab to claim it. A browser may wake a hidden tab only once a minute."""

_ID = re.compile("[0-9a-f]{32}")
_PIXEL_CHUNKS = {b"IHDR", b"IDAT", b"IEND"}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def bare_png(image: Image.Image) -> bytes:
    """Lossless, so that the copy paints as the original does. `image` comes from `read_picture`: upright and sRGB."""
    content = io.BytesIO()
    image.save(content, "PNG", compress_level=1, compress_type=zlib.Z_RLE)
    return content.getvalue()


class Photos:
    """A photo is in use if a stored file names it, an open tab holds it, or a tab is expected to claim it."""

    def __init__(self, folder: Path, users: Callable[[], list[Path]]) -> None:
        """`users` lists the files that may name a photo."""
        self._folder, self._users = folder, users
        self._held: dict[Hashable, str | None] = {}
        self._expected: dict[str, float] = {}
        self._spared_path = folder.with_name("open-photos.txt")
        """Lists the photos that only a tab uses, so that they outlast a restart."""
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None

    def has(self, photo_id: str | None) -> bool:
        return photo_id is not None and bool(_ID.fullmatch(photo_id)) and (self._folder / photo_id).is_file()

    def path(self, photo_id: str) -> Path:
        if not self.has(photo_id):
            raise BrushworkError("the studio no longer has this photo: open it again")
        return self._folder / photo_id

    def add(self, content: bytes) -> str:
        """Keeps a file that holds no metadata, for a tab to claim, and returns its id."""
        photo_id = digest(content)
        with self._lock:
            write_bytes(self._folder / photo_id, content)
            self._expect(photo_id)
            self.sweep()
        return photo_id

    def hold(self, tab: Hashable, photo_id: str | None) -> None:
        """Says which photo a tab shows, if any."""
        with self._lock:
            if self._held.get(tab) != photo_id:
                self._held[tab] = photo_id
                self.sweep()

    def release(self, tab: Hashable, may_return: bool = False) -> None:
        """The tab has gone. One that is being reloaded will be back for its photo."""
        with self._lock:
            if photo_id := self._held.pop(tab, None):
                if may_return:
                    self._expect(photo_id)
                self.sweep()

    def sweep(self) -> None:
        """Deletes what is not in use. If a user cannot be read, everything stays until the next sweep."""
        with self._lock, suppress(OSError, BrushworkError):
            stored = {path.name for path in self._folder.glob("*") if _ID.fullmatch(path.name)}
            # As text, so that a file which is damaged or from a newer Brushwork keeps its photo too.
            loose = stored - {name for user in self._users() for name in _ids_in(user)}
            held, now = set(self._held.values()), time.monotonic()
            self._expected = {name: end for name, end in self._expected.items() if name in loose - held and end > now}
            self._sweep_after(min(self._expected.values()) - now if self._expected else None)
            spared = loose & (held | self._expected.keys())
            for name in loose - spared:
                (self._folder / name).unlink(missing_ok=True)
            if not spared:
                self._spared_path.unlink(missing_ok=True)
            elif spared != _ids_in(self._spared_path):
                write_bytes(self._spared_path, "\n".join(spared).encode())

    def tidy(self) -> None:
        """For when the studio starts: deletes what nothing uses, and takes any metadata out of the rest."""
        with self._lock:
            with suppress(OSError):
                for photo_id in _ids_in(self._spared_path):
                    self._expect(photo_id)
                for scratch in self._folder.glob(".*.part*"):
                    scratch.unlink()
            self.sweep()
            for path in self._folder.glob("*"):
                with suppress(*FAILURES):  # a photo that cannot be read now may still be wanted
                    if self.has(path.name) and not _is_bare(path.read_bytes()):
                        write_bytes(path, bare_png(read_picture(path)))

    def _expect(self, photo_id: str) -> None:
        self._expected[photo_id] = time.monotonic() + GRACE_SECONDS

    def _sweep_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = threading.Timer(seconds, self.sweep)
            self._timer.daemon = True
            self._timer.start()


def _ids_in(path: Path) -> set[str]:
    try:
        return set(_ID.findall(path.read_text("latin-1")))
    except FileNotFoundError:
        return set()


def _is_bare(content: bytes) -> bool:
    """Whether this is a PNG, or a JPEG as Pillow writes one, with nothing in it or after it but pixels."""
    if content.startswith(b"\x89PNG"):
        return set(_png_chunks(content)) == _PIXEL_CHUNKS
    if not content.startswith(b"\xff\xd8") or content.find(b"\xff\xd9") != len(content) - 2:
        return False
    with Image.open(io.BytesIO(content), formats=["JPEG"]) as image:
        return [(marker, len(segment)) for marker, segment in getattr(image, "applist", [])] == [("APP0", 14)]


def _png_chunks(content: bytes) -> Iterator[bytes]:
    at = 8
    while at < len(content):
        yield content[at + 4 : at + 8]
        at += 12 + int.from_bytes(content[at : at + 4], "big")
