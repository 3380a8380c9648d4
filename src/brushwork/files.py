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


def refuse_to_replace(out: Path, *sources: object) -> None:
    """Raises if `out` is one of the sources. Those that are not paths, such as arrays, are passed over."""
    for source in sources:
        with suppress(OSError):
            if isinstance(source, str | os.PathLike) and out.resolve().samefile(source):
                raise BrushworkError(f"{out} is an input, and would be lost: choose another output")
