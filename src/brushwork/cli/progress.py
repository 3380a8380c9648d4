"""Progress on the terminal."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any

from tqdm import tqdm

# A signal that lands while tqdm builds or takes its own two-part lock leaves it held, and the workers wait for ever.
tqdm.set_lock(threading.RLock())


def progress_bar(steps: Sequence[Any], stage: str) -> Iterable[Any]:
    """A `Progress` for one long job. Shows only on a terminal, and only once the stage proves slow."""
    return tqdm(steps, stage, leave=False, delay=0.5, disable=None)
