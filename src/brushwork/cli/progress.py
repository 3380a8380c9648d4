"""Progress on the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from tqdm import tqdm


def progress_bar(steps: Sequence[Any], stage: str) -> Iterable[Any]:
    """A `Progress` for one long job. Shows only on a terminal, and only once the stage proves slow."""
    return tqdm(steps, stage, leave=False, delay=0.5, disable=None)
