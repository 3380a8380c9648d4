"""Reads a metadata table as spreadsheets and people save it."""

import csv
import io
import mimetypes
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from brushwork.errors import BrushworkError
from brushwork.names import name_key
from brushwork.splits import file_split, split_key

TABLE_FILE = "metadata.csv"
_SEPARATORS = ",;\t|"
_TALLEST_HEADER_LINES = 20


class Row(NamedTuple):
    table: Path
    line: int
    cells: dict[str, str]
    """By the `name_key` of each column's heading."""

    def cell(self, column: str) -> str:
        return self.cells.get(name_key(column), "")

    def split(self, file_column: str = "file") -> str:
        """What the `split` cell says, or else the folders that hold the file."""
        if name_key(self.cell("split")):
            return split_key(self.cell("split"))
        return file_split(self.file(file_column), self.table.parent)

    def file(self, column: str = "file") -> Path:
        """The file that a cell names, relative to the table."""
        if not self.cell(column):
            raise BrushworkError(f"{self.table}, line {self.line}: the {column} cell is empty")
        return self.table.parent / self.cell(column).replace("\\", "/")


def read_table(path: Path, columns: Sequence[str]) -> list[Row]:
    """The rows below the first line that names all of `columns`, which also settles the separator."""
    try:
        lines = io.StringIO(path.read_text(encoding="utf-8-sig")).readlines()
    except OSError as error:
        raise BrushworkError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise BrushworkError(f"{path} is not UTF-8 text: save it as CSV UTF-8") from error
    (_, header), *records = _records(path, lines, *_find_header(path, lines, columns))
    headings = [name_key(cell) for cell in header]
    if repeated := [column for column in columns if headings.count(name_key(column)) > 1]:
        raise BrushworkError(f"{path} has more than one column named {repeated[0]}")
    return [_row(path, line, cells, headings) for line, cells in records if _holds_data(cells) and cells != header]


def _find_header(path: Path, lines: list[str], columns: Sequence[str]) -> tuple[int, str]:
    """Its index and separator. Each line is tried afresh, so that a quote in a title does no harm."""
    wanted = {name_key(column) for column in columns}
    nearest: list[str] = []
    for start, separator in product(range(len(lines)), _SEPARATORS):
        with suppress(csv.Error):
            cells = _first_record(lines[start : start + _TALLEST_HEADER_LINES], separator)
            if _holds_data(cells) and wanted <= set(map(name_key, cells)):
                return start, separator
            nearest = max(nearest, cells, key=lambda line: len(wanted & set(map(name_key, line))))
    missing = [column for column in columns if name_key(column) not in map(name_key, nearest)]
    found = f"; its columns are {' '.join(', '.join(nearest).split())}" if nearest else ""
    raise BrushworkError(f"{path} has no column named {', '.join(missing)}{found}")


def _first_record(lines: list[str], separator: str, strict: bool = False) -> list[str]:
    return [cell.strip() for cell in next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))]


def _records(path: Path, lines: list[str], start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each record from `start` on, with the number of its first line."""
    reader, first = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True), start
    try:
        for cells in reader:
            end = start + reader.line_num
            _check_quotes(lines[first:end], cells, separator)
            yield first + 1, [cell.strip() for cell in cells]
            first = end
    except csv.Error as error:
        raise BrushworkError(
            f'{path}, line {first + 1}: a quote (") is not closed; close it, and write any quote inside a cell as ""'
        ) from error


def _check_quotes(lines: list[str], cells: list[str], separator: str) -> None:
    # Strict reading of every record would also refuse harmless ones, such as `"Night" (study)`.
    if "".join(lines).count('"') % 2:
        _first_record(lines, separator, strict=True)
    # A later quote may close a stray one. That is valid CSV, and only the rows inside a cell give it away.
    for cell in cells:
        pieces = re.split(f"[\n{separator}]", cell) if "\n" in cell else []
        if any(_is_picture_name(piece.strip()) for piece in pieces):
            raise csv.Error


def _is_picture_name(text: str) -> bool:
    return "://" not in text and (mimetypes.guess_type(text, strict=False)[0] or "").startswith("image/")


def _holds_data(cells: list[str]) -> bool:
    """Not an empty row, a rule or fence of Markdown, or a comment."""
    return any(map(name_key, cells)) and not (cells[0][:1] == "#" and not any(cells[1:]))


def _row(path: Path, line: int, cells: list[str], headings: list[str]) -> Row:
    if any(cells[len(headings) :]):
        raise BrushworkError(f"{path}, line {line}: more cells than columns; put quotes round a cell with a separator")
    return Row(path, line, dict(zip(headings, cells, strict=False)))
