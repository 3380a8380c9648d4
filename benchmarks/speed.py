"""Times every feature through each interface, cold and warm, as shares of a yardstick timed in the same run.

    python benchmarks/speed.py YARDSTICK PHOTO [WORD]...

YARDSTICK is a script that prints the baseline's milliseconds (see docs/speed.md). PHOTO is any landscape photo.
With WORDs, only the jobs whose names hold one run; "pen" is the studio's latency, and "train" needs "prepare".
"""

import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from jobs import VARIANTS, Job, jobs, write_inputs
from processes import command, peak_megabytes

_WARM_SECONDS = 4
"""Warm calls stop once they have taken this long."""


def cold_and_warm(call: Callable[[int], object]) -> tuple[float, float]:
    """The first call, which imports and loads what it needs, and the median of those after it."""
    times: list[float] = []
    while len(times) <= VARIANTS and sum(times[1:]) < _WARM_SECONDS and not (times[1:] and times[0] > _WARM_SECONDS):
        started = time.perf_counter()
        call(len(times))
        times.append(time.perf_counter() - started)
    return times[0], statistics.median(times[1:])


def through_api(name: str) -> tuple[float, float, float]:
    (call,) = (job.api for job in jobs() if job.name == name and job.api)
    return *cold_and_warm(call), peak_megabytes()


def row(job: Job, unit: float) -> str:
    from studio_client import running_studio

    def share(seconds: float) -> str:
        return f"Y/{unit / seconds:.3g}" if seconds < unit / 2 else f"{seconds / unit:.2f} Y"

    def cell(*measured: float) -> str:
        return f"{', '.join(map(share, measured[:-1]))}; {measured[-1]:.0f} MB"

    seconds, _, megabytes = command(*job.cli.split())
    cells = [cell(seconds, megabytes), "", ""]
    if job.api:
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            cells[1] = cell(*fresh.apply(through_api, [job.name]))
    if through_studio := job.studio:
        with running_studio() as studio:
            cells[2] = cell(*cold_and_warm(lambda _: through_studio(studio)), peak_megabytes(studio.process))
    return f"| {job.name} | {' | '.join(cells)} |"


def main(yardstick: Path, photo: Path, words: list[str]) -> None:
    def timed_yardstick() -> float:
        return float(subprocess.check_output([sys.executable, yardstick])) / 1000

    write_inputs(photo)
    unit = timed_yardstick()
    print(f"Y = {unit:.2f} s\n\n| Job | CLI | API: cold, warm | Studio: cold, warm |\n|---|---|---|---|")
    for job in jobs():
        if not words or any(word in job.name for word in words):
            print(row(job, unit), flush=True)
    if not words or "pen" in words:
        from studio_latency import latency_table

        print(f"\n{latency_table(unit)}")
    print(f"\nY = {timed_yardstick():.2f} s afterwards")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    paths = [Path(argument).absolute() for argument in sys.argv[1:3]]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main(*paths, sys.argv[3:])
