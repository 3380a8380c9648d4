"""Writing files so that a failure loses nothing."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from brushwork.errors import BrushworkError

_PRIVATE = 0o600
_GROUP_RIGHTS = 0o070

_finish: ContextVar[Callable[[Path], None] | None] = ContextVar("finish", default=None)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path, with the same suffix, that takes the place of `path` if the block succeeds.

    If there is a file to replace, the scratch file is private while it is written, and then takes on its permissions.
    """
    scratch = path.with_name(f".{secrets.token_hex(6)}.part{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            scratch.touch(_PRIVATE, exist_ok=False)
        yield scratch
        if finish := _finish.get():
            finish(scratch)
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # there is no old file, or the disk knows no permissions
            _copy_permissions(path, scratch)
        scratch.replace(path)
    except OSError as error:
        raise BrushworkError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def finishing(finish: Callable[[Path], None]) -> Iterator[None]:
    """Inside the block, each scratch file of this thread goes to `finish` before it takes its place."""
    token = _finish.set(finish)
    try:
        yield
    finally:
        _finish.reset(token)


def _copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    if new.stat().st_gid == status.st_gid:
        shutil.copystat(old, new)  # unlike chmod, it brings an access list along
        os.utime(new)
    else:  # the old group's rights are not for another
        new.chmod(status.st_mode & ~_GROUP_RIGHTS)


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
        with suppress(FileNotFoundError, NotADirectoryError):
            path.lstat()  # unlike `exists`, it raises for a name that is too long
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    except OSError as error:
        return error.strerror
    if path.is_dir():
        return "it is a folder"
    if not folder.is_dir():
        return f"{folder} is not a folder"
    if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
        return "Permission denied"
    return None


def refuse_to_replace(out: Path, *sources: object) -> None:
    """Raises if `out` is one of the sources. Those that are no file, such as arrays, are passed over."""
    for source in sources:
        path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        with suppress(OSError):
            if isinstance(path, str | os.PathLike) and Path(os.path.realpath(out)).samefile(path):
                raise BrushworkError(f"{out} is an input, and would be lost: choose another output")
