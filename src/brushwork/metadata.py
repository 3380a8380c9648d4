"""Reads a metadata table as spreadsheets and people save it."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from brushwork.errors import BrushworkError
from brushwork.names import name_key

TABLE_FILE = "metadata.csv"
_SPLIT_SPELLINGS = {"": "train", "training": "train", "valid": "val", "validation": "val", "testing": "test"}


def split_key(name: str) -> str:
    """One spelling for each split. A picture that is in none is for training."""
    return _SPLIT_SPELLINGS.get(name_key(name), name_key(name))


class Row(NamedTuple):
    table: Path
    line: int
    cells: dict[str, str]
    """By the `name_key` of each column's heading."""

    def cell(self, column: str) -> str:
        return self.cells.get(name_key(column), "")

    @property
    def split(self) -> str:
        return split_key(self.cell("split"))

    def file(self, column: str = "file") -> Path:
        """The file that a cell names, relative to the table."""
        if not self.cell(column):
            raise BrushworkError(f"{self.table}, line {self.line}: the {column} cell is empty")
        return self.table.parent / self.cell(column).replace("\\", "/")


def read_table(path: Path, columns: Sequence[str]) -> list[Row]:
    """The rows below the first line that names all of `columns`, which also settles the separator."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BrushworkError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise BrushworkError(f"{path} is not UTF-8 text: save it as CSV UTF-8") from error
    wanted = {name_key(column) for column in columns}
    nearest: list[str] = []
    for separator in ",;\t|":
        lines = _lines(path, text, separator)
        for index, (_, cells) in enumerate(lines):
            headings = [name_key(cell) for cell in cells]
            if wanted <= set(headings):
                if repeated := [column for column in columns if headings.count(name_key(column)) > 1]:
                    raise BrushworkError(f"{path} has more than one column named {repeated[0]}")
                return [_row(path, *line, headings) for line in lines[index + 1 :] if line[1] != cells]
            nearest = max(nearest, cells, key=lambda line: len(wanted & set(map(name_key, line))))
    missing = [column for column in columns if name_key(column) not in map(name_key, nearest)]
    found = f"; its columns are {', '.join(nearest)}" if nearest else ""
    raise BrushworkError(f"{path} has no column named {', '.join(missing)}{found}")


def _lines(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise BrushworkError(f"{path}, line {reader.line_num}: {error}") from error
    return [(number, cells) for number, cells in lines if _holds_data(cells)]


def _holds_data(cells: list[str]) -> bool:
    """Not an empty row, a rule or fence of Markdown, or a comment."""
    return any(map(name_key, cells)) and not (cells[0][:1] == "#" and not any(cells[1:]))


def _row(path: Path, line: int, cells: list[str], headings: list[str]) -> Row:
    if any(cells[len(headings) :]):
        raise BrushworkError(f"{path}, line {line}: more cells than columns; put quotes round a cell with a separator")
    return Row(path, line, dict(zip(headings, cells, strict=False)))
