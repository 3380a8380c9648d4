"""Which files the inputs and the OUT of a command line stand for."""

import glob
import os
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path

from brushwork.cli import report
from brushwork.images.read import PICTURE_SUFFIXES, picture_files


def names_folder(out: str | Path) -> bool:
    return str(out).endswith(("/", os.sep)) or os.path.isdir(out) or not Path(out).suffix  # noqa: PTH112


def single_output(out: str | Path, name: str) -> Path:
    """Where a picture without an input goes: OUT itself, or `name` inside it if it is a folder."""
    return Path(out) / name if names_folder(out) else Path(out)


def expand(inputs: Sequence[str | Path]) -> tuple[list[Path], list[str]]:
    """The files meant, each once, and what is wrong with the inputs that stand for none."""
    sources: list[Path] = []
    problems = []
    for text in map(str, inputs):
        # Windows shells leave wildcards to the program. A file that really has such a name comes first.
        if not os.path.lexists(text) and any(mark in text for mark in "*?["):
            matches = map(Path, sorted(glob.glob(text, recursive=True)))  # noqa: PTH207 (Path.glob wants a root)
            found = [path for path in matches if path.suffix.lower() in PICTURE_SUFFIXES]
        else:
            found = picture_files(text) if os.path.isdir(text) else [Path(text)]  # noqa: PTH112 (never raises)
        sources += found
        problems += [] if found else [f"no pictures found in {text}"]
    return list(dict.fromkeys(sources)), problems


def outputs_in(folder: Path, sources: list[Path], also_read: Iterable[Path]) -> list[Path]:
    """`<stem>.png` for each source; where that is an input or is taken, `<stem>-2.png` and so on."""
    read = _identities([*sources, *also_read])
    plain_names = {_folded(f"{source.stem}.png") for source in sources}
    taken: set[str] = set()
    outputs = []
    for source in sources:
        numbered = (f"{source.stem}-{number}.png" for number in count(2))
        names = chain([f"{source.stem}.png"], (name for name in numbered if _folded(name) not in plain_names))
        name = next(name for name in names if _folded(name) not in taken and not read & _identities([folder / name]))
        taken.add(_folded(name))
        outputs.append(folder / name)
        if name != f"{source.stem}.png":
            report(f"{source} goes to {outputs[-1]}, because {source.stem}.png is taken")
    return outputs


def _folded(name: str) -> str:
    """Names that are one file on macOS or Windows fold to the same text."""
    return unicodedata.normalize("NFC", name).casefold()


def _identities(paths: Iterable[Path]) -> set[object]:
    """Equal for two paths to one file, whatever links lead there, even through folders that do not exist yet."""
    identities: set[object] = set()
    for path in map(os.path.realpath, paths):
        try:
            status = Path(path).stat()
            identities.add((status.st_dev, status.st_ino or path))
        except OSError:
            identities.add(path)
    return identities
