"""Installs Brushwork with every extra into .venv, then runs the linters and tests. Arguments go to pytest."""

import subprocess
import sys
import venv
from pathlib import Path

root = Path(__file__).resolve().parent
tools = root / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")
if not tools.exists():
    venv.create(tools.parent, with_pip=True)
for tool, *arguments in (
    ["python", "-m", "pip", "install", "-qq", "-e", ".[dev,heic,layers,train,video]"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["lint-imports"],
    ["mypy"],
    ["pytest", "-q", *sys.argv[1:]],
):
    if status := subprocess.run([tools / tool, *arguments], cwd=root).returncode:
        sys.exit(status)
