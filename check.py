"""Installs Brushwork with every extra into .venv, then runs the linters and tests. Arguments go to pytest.

With --floors, it runs the tests in .venv-floors instead, on the lowest release of each dependency that pyproject.toml
allows. That needs uv on the PATH, and downloads a second PyTorch.
"""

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


floors = "--floors" in sys.argv
folder = ROOT / (".venv-floors" if floors else ".venv")
tools = folder / ("Scripts" if sys.platform == "win32" else "bin")
project = ("-e", f".[dev,{','.join(EXTRAS)}]")
if floors:
    # Pinned first and without the dev extra, whose tools have no floors.
    pins, extras = folder / "pins.txt", [f"--extra={extra}" for extra in EXTRAS]
    run("uv", "venv", "-q", "--clear", folder)
    uv_options = ("-q", "--python", folder)
    run("uv", "pip", "compile", *uv_options, "--resolution=lowest-direct", *extras, "pyproject.toml", "-o", pins)
    run("uv", "pip", "install", *uv_options, "--constraints", pins, *project)
else:
    if not tools.exists():
        venv.create(folder, with_pip=True)
    run(tools / "python", "-m", "pip", "install", "-qq", *project)
    for tool, *arguments in (["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["mypy"]):
        run(tools / tool, *arguments)
# The tests fetch pretrained networks, and the hub's client overflows if a machine sets this to weeks.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "600"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a worker of its own
in_parallel = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
run(tools / "pytest", "-q", *in_parallel, *(argument for argument in sys.argv[1:] if argument != "--floors"))
