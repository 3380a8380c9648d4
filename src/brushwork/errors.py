"""The one error that users see."""


class BrushworkError(Exception):
    """Bad input or a bad environment. The message is one line that names the cause and, where it can, the fix."""


FAILURES = (BrushworkError, OSError, MemoryError)
"""What can go wrong without a bug, and so gets a message and no traceback."""


def one_line(failure: BaseException) -> str:
    return "not enough memory for this size" if isinstance(failure, MemoryError) else str(failure)


def needs_extra(extra: str) -> str:
    return f'needs the {extra} extra: install Brushwork again with it, as in pip install ".[{extra}]"'
