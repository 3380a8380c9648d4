"""One job for each picture of a command line."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from brushwork.cli import report
from brushwork.cli.paths import expand, names_folder, outputs_in
from brushwork.cli.progress import progress_bar
from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.files import check_folder, refuse_to_replace
from brushwork.images.read import PICTURE_SUFFIXES
from brushwork.runtime.session import OVERLAPPED, started
from brushwork.runtime.tiles import Progress

Job = Callable[[Path, Path, Progress], str | None]
"""Paints the first path, writes the result to the second, and may return a line to print."""


def paint_each(inputs: Sequence[str | Path], out: str | Path, job: Job, also_read: Sequence[Path] = ()) -> None:
    """Runs the job for every picture. A bad one costs one line and the exit status, and the rest go on.

    No result takes the place of an input, or of a file in `also_read`, such as a style reference.
    """
    sources, problems = expand(inputs)
    one_file = len(inputs) == 1 and sources == [Path(inputs[0])]
    if not names_folder(out) and (one_file or Path(out).suffix.lower() in PICTURE_SUFFIXES):
        if len(sources) + len(problems) > 1:
            raise BrushworkError(f"several pictures need a folder to go into, but {out} names a file")
        refuse_to_replace(Path(out), *sources, *also_read)
        outputs = [Path(out)] * len(sources)
    else:
        outputs = outputs_in(Path(out), sources, also_read)
        check_folder(Path(out))
    for problem in problems:
        report(problem)
    if not _run(job, sources, outputs) or problems:
        raise click.exceptions.Exit(1)


def _run(job: Job, sources: list[Path], outputs: list[Path]) -> bool:
    """Whether all went well."""
    stopped, well = threading.Event(), True

    def progress(steps: Sequence[Any], stage: str) -> Iterator[Any]:
        for step in progress_bar(steps, stage):
            if stopped.is_set():
                raise click.Abort
            yield step

    jobs = [partial(job, source, output, progress) for source, output in zip(sources, outputs, strict=True)]
    with started(jobs, OVERLAPPED) as outcomes, ExitStack() as leaving:
        leaving.callback(stopped.set)  # Ctrl-C reaches only this thread, which would wait for the others to finish
        counted = tqdm(outcomes, unit="picture", disable=len(sources) < 2 or None)
        for outcome, source in zip(counted, sources, strict=True):
            try:
                if line := outcome():
                    with tqdm.external_write_mode():
                        click.echo(line)
            except FAILURES as error:
                well, message = False, one_line(error)
                with tqdm.external_write_mode():
                    report(message if str(source) in message or len(sources) == 1 else f"{source}: {message}")
    return well
