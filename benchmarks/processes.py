"""Time and peak memory of whole commands, as Linux reports them."""

import os
import subprocess
import sys
import time
from pathlib import Path


def command(*arguments: object) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of one `brushwork` command, start-up included."""
    # VmHWM, because a child's ru_maxrss starts from its parent's.
    program = "from brushwork.cli import run; assert run() == 0; print(open('/proc/self/status').read())"
    started, before = time.perf_counter(), os.times()
    status = subprocess.check_output([sys.executable, "-c", program, *map(str, arguments)], text=True)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return time.perf_counter() - started, cpu, _peak_in(status)


def peak_megabytes(process: int | str = "self") -> float:
    return _peak_in(Path(f"/proc/{process}/status").read_text())


def _peak_in(status: str) -> float:
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def cost(measured: tuple[float, float, float]) -> str:
    return "{:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(*measured)
