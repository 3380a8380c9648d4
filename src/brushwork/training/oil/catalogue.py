"""Finds a user's paintings and their attributes, in folders named by artist or in a metadata table."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from brushwork.errors import BrushworkError
from brushwork.metadata import TABLE_FILE, Row, read_table
from brushwork.names import name_key, spelled_alike
from brushwork.painters.oil.attributes import UNKNOWN
from brushwork.splits import HELD_OUT
from brushwork.training.collection import find_table, folder_names, own_name, training_pictures

USUAL_ATTRIBUTES = ("artist", "period", "genre")
FAVOURED_WEIGHT = 6.0


class Painting(msgspec.Struct, frozen=True):
    file: str
    values: dict[str, str]
    weight: float = 1.0
    """How often it is drawn, against others with the same values."""


def list_paintings(
    source: Path, attributes: Sequence[str] = (), file_column: str = "file", favoured: Mapping[str, Sequence[str]] = {}
) -> list[Painting]:
    """`source` is a table, a folder with a `metadata.csv`, or a folder of folders named by attribute value."""
    if table := find_table(source) if source.is_dir() else source:
        paintings = _from_table(table, attributes, file_column, favoured)
    elif favoured:
        raise BrushworkError(f"favouring paintings needs a table, and {source} has no {TABLE_FILE}")
    else:
        paintings = _from_folders(source, attributes or USUAL_ATTRIBUTES[:1])
    if not paintings:
        raise BrushworkError(f"no paintings to train on in {source} (those marked val or test are left out)")
    return _with_one_spelling(paintings)


def list_photos(folder: Path) -> list[Path]:
    """The pictures in a folder or, if it has a `metadata.csv`, those that it lists for training."""
    if table := find_table(folder):
        photos = [row.file() for row in _training_rows(table, ["file"])]
    else:
        photos = training_pictures(folder)
    if not photos:
        raise BrushworkError(f"no photos to train on in {folder} (those marked val or test are left out)")
    return photos


def _from_table(
    table: Path, attributes: Sequence[str], file_column: str, favoured: Mapping[str, Sequence[str]]
) -> list[Painting]:
    rows = _training_rows(table, [file_column, *(attributes or USUAL_ATTRIBUTES[:1]), *favoured])
    attributes = attributes or [name for name in USUAL_ATTRIBUTES if any(row.cell(name) for row in rows)]

    def weight(row: Row) -> float:
        matches = (name_key(row.cell(column)) in map(name_key, values) for column, values in favoured.items())
        return FAVOURED_WEIGHT if any(matches) else 1.0

    return [
        Painting(str(row.file(file_column)), {name: row.cell(name) for name in attributes}, weight(row)) for row in rows
    ]


def _training_rows(table: Path, columns: Sequence[str]) -> list[Row]:
    """The first of `columns` names the files."""
    return [row for row in read_table(table, columns) if row.split(columns[0]) not in HELD_OUT]


def _from_folders(folder: Path, attributes: Sequence[str]) -> list[Painting]:
    """One level of folders for each attribute. Pictures that lie loose take the name of the folder itself."""
    files, paintings = training_pictures(folder), []
    for file, names in zip(files, folder_names(folder, files, len(attributes)), strict=True):
        values = [*(names or [own_name(folder)]), *[""] * len(attributes)]
        paintings.append(Painting(str(file), dict(zip(attributes, values, strict=False))))
    return paintings


def _with_one_spelling(paintings: list[Painting]) -> list[Painting]:
    columns = {
        name: spelled_alike(_filled(painting.values[name]) for painting in paintings) for name in paintings[0].values
    }
    return [
        msgspec.structs.replace(painting, values={name: column[row] for name, column in columns.items()})
        for row, painting in enumerate(paintings)
    ]


def _filled(value: str) -> str:
    """An empty cell is a value too."""
    return value if name_key(value) else UNKNOWN
