"""From the inputs and the OUT of a command line to one job for each picture."""

import glob
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from brushwork.cli import report
from brushwork.errors import BrushworkError
from brushwork.images.read import PICTURE_SUFFIXES, picture_files
from brushwork.images.write import check_writable
from brushwork.runtime.session import thread_count, workers

Job = Callable[[Path, Path], str | None]
"""Paints the first path, writes the result to the second, and may return a line to print."""

_JOBS_AT_ONCE = 2
"""One job decodes, draws or encodes while the other is in the network. More would mostly add memory."""


def progress_bar(steps: Sequence[Any], stage: str) -> Iterable[Any]:
    """A `Progress` for one large picture. Shows only on a terminal, and only once the stage proves slow."""
    return tqdm(steps, stage, leave=False, delay=0.5, disable=None)


def paint_each(inputs: Sequence[str | Path], out: str | Path, job: Job, also_read: Iterable[Path] = ()) -> None:
    """Runs the job for every picture. A bad one costs one line and the exit status, and the rest go on.

    No result takes the place of an input, or of a file in `also_read`, such as a style reference.
    """
    sources, problems = _expand(inputs)
    read = _identities([*sources, *also_read])
    one_file = len(inputs) == 1 and sources == [Path(inputs[0])]
    if not names_folder(out) and (one_file or Path(out).suffix.lower() in PICTURE_SUFFIXES):
        if len(sources) + len(problems) > 1:
            raise BrushworkError(f"several pictures need a folder to go into, but {out} names a file")
        if read & _identities([Path(out)]):
            raise BrushworkError(f"{out} is an input, and would be lost: choose another output")
        outputs = [Path(out)] * len(sources)
    else:
        outputs = _names_in(Path(out), sources, read)
        check_writable(Path(out) / ".probe")
    for problem in problems:
        report(problem)
    failures = len(problems)
    outcomes = zip(sources, _overlapped(job, list(zip(sources, outputs, strict=True))), strict=True)
    for source, outcome in tqdm(outcomes, total=len(sources), unit="picture", disable=len(sources) < 2 or None):
        try:
            if line := outcome():
                with tqdm.external_write_mode():
                    click.echo(line)
        except (BrushworkError, MemoryError) as error:
            failures += 1
            message = "not enough memory" if isinstance(error, MemoryError) else str(error)
            with tqdm.external_write_mode():
                report(message if str(source) in message or len(sources) == 1 else f"{source}: {message}")
    if failures:
        raise click.exceptions.Exit(1)


def _overlapped(job: Job, pairs: list[tuple[Path, Path]]) -> Iterator[Callable[[], str | None]]:
    """For each pair in turn, what waits for its job. A lone job stays in this thread, where Ctrl-C reaches it."""
    if len(pairs) == 1:
        yield partial(job, *pairs[0])
        return
    with workers(min(_JOBS_AT_ONCE, thread_count())) as pool:
        for future in [pool.submit(job, *pair) for pair in pairs]:
            yield future.result


def names_folder(out: str | Path) -> bool:
    return str(out).endswith(("/", os.sep)) or os.path.isdir(out) or not Path(out).suffix  # noqa: PTH112


def single_output(out: str | Path, name: str) -> Path:
    """Where a picture without an input goes: OUT itself, or `name` inside it if it is a folder."""
    return Path(out) / name if names_folder(out) else Path(out)


def _expand(inputs: Sequence[str | Path]) -> tuple[list[Path], list[str]]:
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


def _names_in(folder: Path, sources: list[Path], read: set[object]) -> list[Path]:
    """`<stem>.png` for each source; where that is an input or is taken, `<stem>-2.png` and so on."""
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
