"""The one error that users see."""


class BrushworkError(Exception):
    """Bad input or a bad environment. The message is one line that names the cause and, where it can, the fix."""


def needs_extra(extra: str) -> str:
    return f'needs the {extra} extra: install Brushwork again with it, as in pip install ".[{extra}]"'
