"""Which pictures of a folder to use, and whose they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.evaluation.statistics import MIN_PICTURES
from brushwork.images.read import picture_files
from brushwork.metadata import TABLE_FILE, read_table
from brushwork.names import find_name, name_key, spelled_alike
from brushwork.results import item_name, photo_of
from brushwork.splits import file_split, split_key
from brushwork.training.collection import find_table, folder_names

_HELD_BACK_EVERY = 5


class Paintings(NamedTuple):
    """Real paintings by artist."""

    train: dict[str, list[Path]]
    val: dict[str, list[Path]]


def pictures_in(folder: Path, limit: int | None, split: str | None = None) -> list[Path]:
    """The folder's pictures, subfolders included. `split` narrows them if the folder has splits."""
    files = picture_files(folder, recursive=True)
    if split and (splits := _splits(folder, files)):
        files = [file for file in files if splits[file] == split_key(split)]
    if len(files) < MIN_PICTURES:
        which = f"{split} pictures" if split else "pictures"
        raise BrushworkError(f"{folder} holds {len(files)} {which}; a score needs {MIN_PICTURES} or more")
    return sample(files, limit)


def sample(files: list[Path], limit: int | None) -> list[Path]:
    """At most `limit`, the same each time. At random, because every n-th name may be the same artist's."""
    return [files[index] for index in sorted(np.random.default_rng(0).permutation(len(files))[:limit])]


def paintings_in(folder: Path, per_artist: int | None) -> Paintings:
    """Artists and splits come from metadata.csv or subfolders. Without splits, every fifth picture is held back."""
    files = picture_files(folder, recursive=True)
    splits = _splits(folder, files)
    named = _column(folder, "artist") or {
        file.absolute(): names[0] for file, names in zip(files, folder_names(folder, files, 1), strict=True) if names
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
        held = [file for file in own if splits[file] == "val"] if splits else own[1::_HELD_BACK_EVERY]
        rest = sorted({file for file in own if splits.get(file, "train") == "train"} - set(held))
        if not rest:
            raise BrushworkError(f"{folder} has no training paintings by {artist}")
        paintings.train[artist], paintings.val[artist] = sample(rest, per_artist), sample(held, per_artist)
    if not any(paintings.val.values()):
        raise BrushworkError(f"{folder} has no val paintings to check the artist classifier on")
    return paintings


def works_in(folder: Path) -> dict[str, list[Path]]:
    """All of each artist's train and val paintings."""
    train, val = paintings_in(folder, None)
    return {artist: train[artist] + val[artist] for artist in train}


def of_subjects(folder: Path, works: dict[str, list[Path]], subjects: Sequence[str]) -> dict[str, list[Path]]:
    """Those works that have one of `subjects` in the `subject` column of the folder's table."""
    wanted = set(map(name_key, subjects))
    chosen = {file for file, subject in _column(folder, "subject").items() if name_key(subject) in wanted}
    return {artist: [file for file in files if file.absolute() in chosen] for artist, files in works.items()}


def source_photos(files: Sequence[Path], folder: Path, photo_folder: Path) -> dict[Path, Path]:
    """The photo that each result in `folder` was painted from, for those that are named after one."""
    found = picture_files(photo_folder, recursive=True)
    photos = {photo.stem: photo for photo in found} | {item_name(photo, photo_folder): photo for photo in found}
    return {file: photo for file in files if (photo := photo_of(item_name(file, folder), photos))}


def asked_artists(files: Sequence[Path], artists: Sequence[str]) -> list[str | None]:
    """Which artist each result imitates, going by a name such as `lake__monet.png` or `monet/lake.png`."""
    return [find_name(file.stem.rpartition("__")[2], artists) or find_name(file.parent.name, artists) for file in files]


def _splits(folder: Path, files: list[Path]) -> dict[Path, str]:
    """Each file's split, by the table or else by its folders. Empty if neither speaks of splits."""
    listed = _column(folder, "split")
    splits = {
        file: split_key(listed[file.absolute()]) if file.absolute() in listed else file_split(file, folder)
        for file in files
    }
    return splits if listed or set(splits.values()) != {"train"} else {}


def _column(folder: Path, name: str) -> dict[Path, str]:
    """The filled cells, by the absolute path of each row's file. Empty if there is no table, or no such column."""
    rows = read_table(table, ["file"]) if (table := find_table(folder)) else []
    return {row.file().absolute(): row.cell(name) for row in rows if row.cell(name)}
