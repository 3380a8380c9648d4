"""Installs Brushwork with every extra into .venv, then runs the linters and tests. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

EXTRAS = ("heic", "layers", "train", "video")
ROOT = Path(__file__).resolve().parent


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


folder = ROOT / ".venv"
tools = folder / ("Scripts" if sys.platform == "win32" else "bin")
if not tools.exists():
    venv.create(folder, with_pip=True)
run(tools / "python", "-m", "pip", "install", "-qq", "--no-compile", "-e", f".[dev,{','.join(EXTRAS)}]")
for tool, *arguments in (["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["mypy"]):
    run(tools / tool, *arguments)
# The tests fetch pretrained networks, and the hub's client overflows if a machine sets this to weeks.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "600"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a worker of its own
in_parallel = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
run(tools / "pytest", "-q", *in_parallel, *sys.argv[1:])
