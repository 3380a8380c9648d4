"""ONNX Runtime and threads, set up for a laptop."""

import ctypes
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

import cv2
import numpy as np

# Named one by one, because the available list also holds a provider that calls a web service.
_PROVIDERS = ("CUDAExecutionProvider", "DmlExecutionProvider", "CPUExecutionProvider")

OVERLAPPED = 2
"""Of pictures or tiles, one is drawn or encoded while the other is in the network. More would mostly add memory."""

# Once glibc has freed a block this large, it keeps twice as much for reuse. Otherwise it hands each plane's memory back
# to the system and faults it in again, which is a tenth of the time of a small picture.
np.empty(30 << 20, np.uint8)


def thread_count() -> int:
    """The cores that this process may use. OpenCV respects affinity, container quotas and a limit set on it."""
    return max(1, min(cv2.getNumberOfCPUs(), cv2.getNumThreads(), 8))


@contextmanager
def workers(count: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """A thread for each core, up to `count`. On leaving, by an error too, work that has not begun is dropped."""
    pool = ThreadPoolExecutor(min(count, thread_count()) if count else thread_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def started[Result](
    jobs: Sequence[Callable[[], Result]], at_once: int | None = None, stop: Callable[[], object] = lambda: None
) -> Iterator[list[Callable[[], Result]]]:
    """For each job, a function that waits for it and gives its result.

    Leaving waits for the jobs that are running in other threads. `stop` is called first, to tell them to give up.
    """
    if len(jobs) == 1:  # a new thread would have to fault in memory of its own, and would not hear Ctrl-C
        yield list(jobs)
    else:
        with workers(at_once) as pool:
            try:
                yield [pool.submit(job).result for job in jobs]
            finally:
                stop()


def together[Result, Other](first: Callable[[], Result], second: Callable[[], Other]) -> tuple[Result, Other]:
    """The results of two jobs, of which the second runs in a thread of its own."""
    with workers(1) as pool:
        other = pool.submit(second)
        return first(), other.result()


class Session:
    """An ONNX Runtime session that a forked child can use too."""

    def __init__(self, graph: bytes) -> None:
        self._graph, self._runtime = graph, _runtime_session(graph)
        _SESSIONS.add(self)

    def run(self, outputs: list[str] | None, inputs: dict[str, Any]) -> list[Any]:
        if self._runtime is None:
            self._runtime = _runtime_session(self._graph)
        return self._runtime.run(outputs, inputs)

    def abandon(self) -> None:
        """A child has none of the session's threads, and freeing it would wait for them for ever: so it never is."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._runtime))
        self._runtime = None


_SESSIONS: WeakSet[Session] = WeakSet()


def _abandon_sessions() -> None:
    for session in _SESSIONS:
        session.abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_sessions)


def open_session(graph: bytes) -> Session:
    return Session(graph)


def _runtime_session(graph: bytes) -> Any:
    import onnxruntime  # slow to import, and commands such as `compose` never need it

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = 4
    # Workers stay awake from one layer to the next, but then leave the cores to the drawing and encoding beside them.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "150")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    available = onnxruntime.get_available_providers()
    return onnxruntime.InferenceSession(graph, options, providers=[name for name in _PROVIDERS if name in available])
