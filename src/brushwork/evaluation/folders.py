"""Which pictures of a folder to use, and whose they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.evaluation.statistics import MIN_PICTURES
from brushwork.images.read import picture_files
from brushwork.metadata import TABLE_FILE, read_table, split_key
from brushwork.names import name_key, spelled_alike

_HELD_BACK_EVERY = 5


class Paintings(NamedTuple):
    """Real paintings by artist."""

    train: dict[str, list[Path]]
    val: dict[str, list[Path]]


def pictures_in(folder: Path, limit: int | None, split: str | None = None) -> list[Path]:
    """The folder's pictures, subfolders included. `split` narrows them if the folder's metadata.csv has splits."""
    files = picture_files(folder, recursive=True)
    if split and (splits := _column(folder, "split")):
        files = _in_split(files, splits, split)
    if len(files) < MIN_PICTURES:
        which = f"{split} pictures" if split else "pictures"
        raise BrushworkError(f"{folder} holds {len(files)} {which}; a score needs {MIN_PICTURES} or more")
    return sample(files, limit)


def sample(files: list[Path], limit: int | None) -> list[Path]:
    """At most `limit`, the same each time. At random, because every n-th name may be the same artist's."""
    return [files[index] for index in sorted(np.random.default_rng(0).permutation(len(files))[:limit])]


def paintings_in(folder: Path, per_artist: int) -> Paintings:
    """Artists and splits come from metadata.csv; failing that, from subfolders, with every fifth picture held back."""
    files, splits = picture_files(folder, recursive=True), _column(folder, "split")
    named = _column(folder, "artist") or {
        file.absolute(): file.relative_to(folder).parts[0] for file in files if file.parent != folder
    }
    artists = dict(zip(named, spelled_alike(named.values()), strict=True))
    works: dict[str, list[Path]] = {}
    for file in files:
        if artist := artists.get(file.absolute()):
            works.setdefault(artist, []).append(file)
    if len(works) < 2:
        raise BrushworkError(
            f"{folder} needs two or more artists, as subfolders or in the artist column of {TABLE_FILE}"
        )
    paintings = Paintings({}, {})
    for artist, own in sorted(works.items()):
        held = _in_split(own, splits, "val") if splits else own[1::_HELD_BACK_EVERY]
        rest = sorted(set(_in_split(own, splits, "train")) - set(held))
        if not rest:
            raise BrushworkError(f"{folder} has no training paintings by {artist}")
        paintings.train[artist], paintings.val[artist] = sample(rest, per_artist), sample(held, per_artist)
    if not any(paintings.val.values()):
        raise BrushworkError(f"{folder} has no val paintings to check the artist classifier on")
    return paintings


def asked_artists(files: Sequence[Path], artists: Sequence[str]) -> list[int | None]:
    """Which artist each result imitates, going by a name such as `lake__monet.png` or `monet/lake.png`."""
    known = {name_key(artist): index for index, artist in enumerate(artists)}
    return [known.get(name_key(file.stem.rpartition("__")[2]), known.get(name_key(file.parent.name))) for file in files]


def _in_split(files: list[Path], splits: dict[Path, str], split: str) -> list[Path]:
    return [file for file in files if split_key(splits.get(file.absolute(), "")) == split_key(split)]


def _column(folder: Path, name: str) -> dict[Path, str]:
    """The filled cells, by the absolute path of each row's file. Empty if there is no table, or no such column."""
    rows = read_table(folder / TABLE_FILE, ["file"]) if (folder / TABLE_FILE).is_file() else []
    return {row.file().absolute(): row.cell(name) for row in rows if row.cell(name)}
