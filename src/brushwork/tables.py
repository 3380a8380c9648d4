"""Tables for the terminal."""

from collections.abc import Sequence


def text_table(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, map(str, row), widths, strict=True)).rstrip() for row in rows)
