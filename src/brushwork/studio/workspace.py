"""The folder in which the studio keeps work as it is made. The browser's own storage would be lost with the port."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.geometry import Extent
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing
from brushwork.painters.ink.document import SUFFIX, Name, document_bytes, open_document
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.oil.request import OilRequest
from brushwork.studio.painters import OWN
from brushwork.studio.photos import Photos, digest
from brushwork.studio.wire import check_canvas

FORMAT_VERSION = 1
KEPT_UNTOUCHED_SKETCHES = 8


class Sketch(msgspec.Struct, frozen=True, kw_only=True):
    """Everything about a drawing but its things."""

    id: UUID = msgspec.field(default_factory=uuid4)
    revision: str = ""
    """Names the stored version that this one grew from."""
    writer: str = ""
    """Names the tab's copy, so that it is no stranger to a version that it stored without hearing back."""
    name: Name = ""
    width: int
    height: int
    request: InkRequest = msgspec.field(default_factory=InkRequest)
    painter: Name | None = None
    tracing: str | None = None
    untouched: bool = False
    """Composed or blank, and not yet drawn on."""
    kept: bool = False
    """Styled, saved or exported, and so never tidied away, though it be untouched."""

    @property
    def extent(self) -> Extent:
        return Extent(self.width, self.height)

    def document(self, scene: Scene) -> bytes:
        """A user's own model is no part of another computer, so a document names only a shipped one."""
        return document_bytes(scene, self.request, self.name, None if self.painter == OWN else self.painter)


class Photo(msgspec.Struct, frozen=True):
    id: str
    width: int
    height: int
    name: str = "photo"
    transparent: bool = False


class _Stored(msgspec.Struct, frozen=True, kw_only=True):
    format: Annotated[int, msgspec.Meta(le=FORMAT_VERSION)] = FORMAT_VERSION


class Easel(_Stored, frozen=True):
    photo: Photo | None = None
    request: OilRequest = msgspec.field(default_factory=OilRequest)
    painter: str | None = None


class _Notes(_Stored, frozen=True):
    """What the studio knows about a sketch beyond its document."""

    tracing: str | None = None
    untouched: bool = False
    kept: bool = True
    """Notes that do not say may belong to a scene that was styled or exported."""
    painter: str | None = None
    name: str = ""
    """The document's, so that listing sketches need not open them."""
    written: tuple[str, str] | None = None
    """The last writer, and the revision that it wrote."""


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._easel_path = self.folder / "easel.json"
        self.photos = Photos(
            self.folder / "photos", lambda: [self._easel_path, *map(self._notes_path, self.sketches())]
        )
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
        (scene, request, name, _), notes = open_document(content), self._notes(sketch_id)
        sketch = Sketch(id=sketch_id, revision=digest(content), name=name, request=request, **scene.extent._asdict())
        tracing = notes.tracing if self.photos.has(notes.tracing) else self.photo_of(scene)
        return replace(
            sketch, tracing=tracing, untouched=notes.untouched, kept=notes.kept, painter=notes.painter
        ), scene

    def photo_of(self, scene: Scene) -> str | None:
        """Keeps the photo that a document brought, and returns its id."""
        return None if scene.photo is None else self.photos.add(scene.photo)

    def name_of(self, sketch_id: UUID) -> str:
        return self._notes(sketch_id).name

    def photo_for(self, sketch: Sketch, things: Sequence[Thing]) -> bytes | None:
        """A sketch's photo, for as long as any of that is to be painted."""
        if sketch.tracing and self.photos.has(sketch.tracing) and any(each.overlay == "photo_mask" for each in things):
            return self.photos.path(sketch.tracing).read_bytes()
        return None

    def scene_of(self, sketch: Sketch, things: Sequence[Thing]) -> Scene:
        check_canvas(sketch.extent)
        return Scene.of(things, sketch.extent, self.photo_for(sketch, things))

    def save_sketch(self, sketch: Sketch, scene: Scene) -> Sketch:
        """Returns the sketch as stored: under a new id if another tab has changed the stored one meanwhile."""
        content = sketch.document(scene)
        revision = digest(content)
        with self._lock:
            stored, old = _content(self.sketch_path(sketch.id)), self._notes(sketch.id)
            if stored is not None and stored != content and not _grew_from(sketch, digest(stored), old):
                sketch, stored = replace(sketch, id=uuid4()), None
            notes = _Notes(
                tracing=sketch.tracing,
                untouched=sketch.untouched,
                kept=sketch.kept or (stored is not None and old.kept),
                painter=sketch.painter,
                name=sketch.name,
                written=old.written if stored == content else (sketch.writer, revision),
            )
            if stored is None or notes != old:
                write_bytes(self._notes_path(sketch.id), msgspec.json.encode(notes))
            if stored != content:
                write_bytes(self.sketch_path(sketch.id), content)
            if stored is None:
                self._tidy_untouched()
        if notes.tracing != old.tracing:
            self.photos.sweep()
        return replace(sketch, revision=revision)

    def delete_sketch(self, sketch_id: UUID) -> None:
        self.sketch_path(sketch_id).unlink(missing_ok=True)
        self._notes_path(sketch_id).unlink(missing_ok=True)
        self.photos.sweep()

    def read_easel(self) -> Easel:
        easel = _read_or_default(self._easel_path, Easel)
        return easel if easel.photo and self.photos.has(easel.photo.id) else replace(easel, photo=None)

    def save_easel(self, easel: Easel) -> None:
        write_bytes(self._easel_path, msgspec.json.encode(easel))
        self.photos.sweep()

    def _tidy_untouched(self) -> None:
        passed_over = [other for other in self.sketches() if (notes := self._notes(other)).untouched and not notes.kept]
        for other in passed_over[KEPT_UNTOUCHED_SKETCHES:]:
            self.delete_sketch(other)

    def _notes_path(self, sketch_id: UUID) -> Path:
        return self.sketch_path(sketch_id).with_suffix(".json")

    def _notes(self, sketch_id: UUID) -> _Notes:
        return _read_or_default(self._notes_path(sketch_id), _Notes)


def _grew_from(sketch: Sketch, revision: str, notes: _Notes) -> bool:
    return revision == sketch.revision or (bool(sketch.writer) and notes.written == (sketch.writer, revision))


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BrushworkError(f"cannot use {path.parent}: {error.strerror}") from error


def _read_or_default[Stored: _Stored](path: Path, layout: type[Stored]) -> Stored:
    """These files hold settings, not drawings, so one that is missing or damaged must not keep the studio shut."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=layout)
    except OSError, UnicodeError, msgspec.MsgspecError, BrushworkError:
        return layout()


def _newest_first(folder: Path, pattern: str) -> list[tuple[Path, float]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # deleted from another tab just now
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda entry: -entry[1])
