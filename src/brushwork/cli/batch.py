"""One job for each picture of a command line."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from brushwork.cli import report
from brushwork.cli.paths import Results, earlier_results, expand, names_folder, outputs_in, typed_output
from brushwork.cli.progress import progress_bar
from brushwork.cli.signature import signing
from brushwork.errors import FAILURES, BrushworkError, one_line
from brushwork.files import check_folder
from brushwork.images.clips import CLIP_SUFFIXES
from brushwork.images.read import PICTURE_SUFFIXES
from brushwork.runtime.session import OVERLAPPED, started
from brushwork.runtime.tiles import Progress

Job = Callable[[Path, Path, Progress], str | None]
"""Paints the first path, writes the result to the second, and may return a line to print."""


def paint_each(
    inputs: Sequence[str | Path],
    out: str | Path,
    job: Job,
    also_read: Sequence[Path] = (),
    results_of: Callable[[Path], Results] = lambda source: {".png": "batch"},
    other_suffixes: Sequence[str] = (),
) -> None:
    """Runs the job for every picture. A bad one costs one line and the exit status, and the rest go on.

    No result takes the place of an input, or of a file in `also_read`, such as a style reference.
    """
    sources, problems = expand(inputs, other_suffixes)
    results_of = cache(results_of)
    one_file = len(inputs) == 1 and sources == [Path(inputs[0])]
    if not names_folder(out) and (one_file or Path(out).suffix.lower() in {*PICTURE_SUFFIXES, *CLIP_SUFFIXES}):
        if len(sources) + len(problems) > 1:
            raise BrushworkError(f"several pictures need a folder to go into, but {out} names a file")
        outputs = [typed_output(Path(out), results_of(source), [source, *also_read]) for source in sources]
    else:
        check_folder(Path(out))
        left_out = earlier_results(Path(out), sources, results_of) - set(map(Path, inputs))
        sources = [source for source in sources if source not in left_out]
        outputs = outputs_in(Path(out), sources, results_of, [*sources, *also_read])

    def signed(source: Path, output: Path, progress: Progress) -> str | None:
        with signing(next(iter(results_of(source).values()))):
            return job(source, output, progress)

    for problem in problems:
        report(problem)
    if not _run(signed, sources, outputs) or problems:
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
    with started(jobs, OVERLAPPED, stopped.set) as outcomes:  # a signal reaches only this thread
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
