"""The folder in which the studio keeps work as it is made. The browser's own storage would be lost with the port."""

import hashlib
import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.geometry import Extent
from brushwork.maps.scene import Scene
from brushwork.painters.ink.document import SUFFIX, document_bytes, read_document
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.oil.request import OilRequest

FORMAT_VERSION = 1
KEPT_UNTOUCHED_SKETCHES = 8
KEPT_LOOSE_PHOTOS = 16

_PHOTO_ID = "[0-9a-f]" * 32  # both a glob and a regular expression


class Sketch(msgspec.Struct, frozen=True, kw_only=True):
    """Everything about a drawing but its planes."""

    id: UUID = msgspec.field(default_factory=uuid4)
    revision: str = ""
    """Names the stored version that this one grew from."""
    width: int
    height: int
    request: InkRequest = msgspec.field(default_factory=InkRequest)
    tracing: str | None = None
    untouched: bool = False
    """Composed or blank, and not yet drawn on."""

    @property
    def extent(self) -> Extent:
        return Extent(self.width, self.height)


class Photo(msgspec.Struct, frozen=True):
    id: str
    width: int
    height: int
    name: str = "photo"


class _Stored(msgspec.Struct, frozen=True, kw_only=True):
    format: Annotated[int, msgspec.Meta(le=FORMAT_VERSION)] = FORMAT_VERSION


class Easel(_Stored, frozen=True):
    photo: Photo | None = None
    request: OilRequest = msgspec.field(default_factory=OilRequest)


class _Notes(_Stored, frozen=True):
    """What the studio knows about a sketch beyond its document, which is made to be shared and so holds no photo."""

    tracing: str | None = None
    untouched: bool = False


Stored = TypeVar("Stored", bound=_Stored)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._lock = threading.Lock()

    def sketch_path(self, sketch_id: UUID) -> Path:
        return self.folder / "sketches" / f"{sketch_id}{SUFFIX}"

    def sketches(self) -> dict[UUID, float]:
        """When each sketch was last changed, the newest first."""
        found = {}
        for path, modified in _newest_first(self.folder / "sketches", f"*{SUFFIX}"):
            with suppress(ValueError):  # a document that someone copied in under a name of their own
                found[UUID(path.stem)] = modified
        return found

    def read_sketch(self, sketch_id: UUID) -> tuple[Sketch, Scene]:
        content = _content(self.sketch_path(sketch_id))
        if content is None:
            raise BrushworkError("that sketch is no longer in the studio's folder")
        (scene, request), notes = read_document(content), self._notes(sketch_id)
        sketch = Sketch(id=sketch_id, revision=digest(content), request=request, **scene.extent._asdict())
        return replace(sketch, tracing=notes.tracing, untouched=notes.untouched), scene

    def save_sketch(self, sketch: Sketch, scene: Scene) -> Sketch:
        """Returns the sketch as stored: under a new id if another tab has changed the stored one meanwhile."""
        content = document_bytes(scene, sketch.request)
        with self._lock:
            stored = _content(self.sketch_path(sketch.id))
            if stored != content:
                if stored is not None and digest(stored) != sketch.revision:
                    sketch = replace(sketch, id=uuid4())
                notes = _Notes(tracing=sketch.tracing, untouched=sketch.untouched)
                write_bytes(self._notes_path(sketch.id), msgspec.json.encode(notes))
                write_bytes(self.sketch_path(sketch.id), content)
            if stored is None:
                untouched = [other for other in self.sketches() if self._notes(other).untouched]
                for other in untouched[KEPT_UNTOUCHED_SKETCHES:]:
                    self.delete_sketch(other)
        return replace(sketch, revision=digest(content))

    def delete_sketch(self, sketch_id: UUID) -> None:
        self.sketch_path(sketch_id).unlink(missing_ok=True)
        self._notes_path(sketch_id).unlink(missing_ok=True)

    def photo_path(self, photo_id: str) -> Path:
        path = self.folder / "photos" / photo_id
        if not re.fullmatch(_PHOTO_ID, photo_id) or not path.is_file():
            raise BrushworkError("the studio no longer has this photo: open it again")
        return path

    def save_photo(self, content: bytes) -> str:
        """Keeps a copy and returns its id. Copies that nothing uses any more make way for new ones."""
        photo_id, photo = digest(content), self.read_easel().photo
        write_bytes(self.folder / "photos" / photo_id, content)
        used = {self._notes(sketch_id).tracing for sketch_id in self.sketches()} | {photo and photo.id}
        loose = [path for path, _ in _newest_first(self.folder / "photos", _PHOTO_ID) if path.name not in used]
        for path in loose[KEPT_LOOSE_PHOTOS:]:
            path.unlink(missing_ok=True)
        return photo_id

    def read_easel(self) -> Easel:
        return _read_or_default(self.folder / "easel.json", Easel)

    def save_easel(self, easel: Easel) -> None:
        write_bytes(self.folder / "easel.json", msgspec.json.encode(easel))

    def _notes_path(self, sketch_id: UUID) -> Path:
        return self.sketch_path(sketch_id).with_suffix(".json")

    def _notes(self, sketch_id: UUID) -> _Notes:
        return _read_or_default(self._notes_path(sketch_id), _Notes)


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def _read_or_default(path: Path, layout: type[Stored]) -> Stored:
    """These files hold settings, not drawings, so one that is missing or damaged must not keep the studio shut."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=layout)
    except (OSError, UnicodeError, msgspec.MsgspecError, BrushworkError):
        return layout()


def _newest_first(folder: Path, pattern: str) -> list[tuple[Path, float]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # deleted from another tab just now
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda entry: -entry[1])
