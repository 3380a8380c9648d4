"""Writing files so that a failure loses nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from brushwork.errors import BrushworkError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path, with the same suffix, that takes the place of `path` if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise BrushworkError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def check_writable(path: Path) -> None:
    """Raises if no file could be put at `path`."""
    if obstacle := _obstacle(path):
        raise BrushworkError(f"cannot write {path}: {obstacle}")


def check_folder(folder: Path) -> None:
    """Raises if no file could be put in `folder`, which need not exist yet."""
    if obstacle := _obstacle(folder / ".probe"):
        raise BrushworkError(f"cannot write into {folder}: {obstacle}")


def _obstacle(path: Path) -> str | None:
    try:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if path.is_dir():
            return "it is a folder"
        if not folder.is_dir():
            return f"{folder} is not a folder"
        if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
            return "Permission denied"
    except OSError as error:
        return error.strerror
    return None


def refuse_to_replace(out: Path, *sources: object) -> None:
    """Raises if `out` is one of the sources. Those that are not paths, such as arrays, are passed over."""
    for source in sources:
        with suppress(OSError):
            if isinstance(source, str | os.PathLike) and Path(os.path.realpath(out)).samefile(source):
                raise BrushworkError(f"{out} is an input, and would be lost: choose another output")
