"""Which files the inputs and the OUT of a command line stand for."""

import glob
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from brushwork.cli import report
from brushwork.cli.signature import is_result_of
from brushwork.errors import BrushworkError
from brushwork.files import check_writable, refuse_to_replace
from brushwork.images.read import PICTURE_SUFFIXES, picture_files

Results = Mapping[str, str]
"""The files of one job, the main one first: how each name ends, and the maker that signs it."""


def names_folder(out: str | Path) -> bool:
    return str(out).endswith(("/", os.sep)) or Path(out).is_dir() or not Path(out).suffix


def single_output(out: str | Path, stem: str, results: Results, also_read: Sequence[Path] = ()) -> Path:
    """Where a job without an input goes: OUT itself, or a free name inside it if it is a folder."""
    if names_folder(out):
        return outputs_in(Path(out), [Path(stem + next(iter(results)))], lambda _: results, also_read)[0]
    return typed_output(Path(out), results, also_read)


def typed_output(out: Path, results: Results, read: Sequence[Path]) -> Path:
    """OUT, once it is clear that neither it nor the files beside it would take the place of other work."""
    refuse_to_replace(out, *read)
    for ending, maker in list(results.items())[1:]:
        check_free(out.with_suffix(ending), maker, read)
    return out


def check_free(path: Path, maker: str, read: Sequence[object]) -> None:
    """For a name that the user did not type, and that cannot give way to another."""
    refuse_to_replace(path, *read)
    if not _is_free(path, maker):
        raise BrushworkError(
            f"{path} exists, and is not an unchanged result of this command: move it away, or choose another output"
        )
    check_writable(path)


def expand(inputs: Sequence[str | Path], other_suffixes: Sequence[str] = ()) -> tuple[list[Path], list[str]]:
    """The files meant, each once, and what is wrong with the inputs that stand for none.

    A folder stands for its pictures. A wildcard also matches files with the other suffixes.
    """
    sources: list[Path] = []
    problems = []
    for text in map(str, inputs):
        # Windows shells leave wildcards to the program. A file that really has such a name comes first.
        if not os.path.lexists(text) and any(mark in text for mark in "*?["):
            matches = map(Path, sorted(glob.glob(text, recursive=True)))  # noqa: PTH207 (Path.glob wants a root)
            found = [path for path in matches if path.suffix.lower() in {*PICTURE_SUFFIXES, *other_suffixes}]
        else:
            found = picture_files(text) if Path(text).is_dir() else [Path(text)]
        sources += found
        problems += [] if found else [f"no pictures found in {text}"]
    return list(dict.fromkeys(sources)), problems


def earlier_results(folder: Path, sources: Sequence[Path], results_of: Callable[[Path], Results]) -> set[Path]:
    """Those of the sources that an earlier run made of the others, when a folder is painted into itself."""
    inside = _identities([folder])
    by_stem: dict[str, list[Path]] = {}
    for source in sources:
        by_stem.setdefault(source.stem, []).append(source)

    def is_earlier(path: Path) -> bool:
        stems = {path.stem, Path(path.stem).stem}
        stems |= {re.sub(r"-\d+$", "", stem) for stem in stems}
        origins = (origin for stem in stems for origin in by_stem.get(stem, ()) if origin != path)
        return any(is_result_of(maker, path) for origin in origins for maker in results_of(origin).values())

    return {path for path in sources if _identities([path.parent]) == inside and is_earlier(path)}


def outputs_in(
    folder: Path, sources: Sequence[Path], results_of: Callable[[Path], Results], read: Iterable[Path]
) -> list[Path]:
    """The main result of each source: under its stem or, if any of its files' names is taken, `<stem>-2` and so on.

    A name is taken by an input, by another result of this run, or by any file but an earlier result of its maker.
    """
    inputs, wanted = _identities(read), [(source, results_of(source)) for source in sources]
    plain_names = {_folded(source.stem + ending) for source, results in wanted for ending in results}
    taken: set[str] = set()
    numbers: dict[str, Iterator[int]] = {}
    outputs = []

    def is_open(name: str, maker: str, numbered: bool) -> bool:
        reserved = _folded(name) in taken or (numbered and _folded(name) in plain_names)
        return not reserved and not inputs & _identities([folder / name]) and _is_free(folder / name, maker)

    for source, results in wanted:
        numbered = (f"{source.stem}-{number}" for number in numbers.setdefault(source.stem, count(2)))
        stem = next(
            stem
            for stem in chain([source.stem], numbered)
            if all(is_open(stem + ending, maker, stem != source.stem) for ending, maker in results.items())
        )
        taken |= {_folded(stem + ending) for ending in results}
        outputs.append(folder / (stem + next(iter(results))))
        if stem != source.stem:
            names = " or ".join(source.stem + ending for ending in results)
            report(f"{source} goes to {outputs[-1]}, because {names} is taken")
    return outputs


def _is_free(path: Path, maker: str) -> bool:
    return not os.path.lexists(path) or is_result_of(maker, path)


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
