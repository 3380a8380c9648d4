"""A user's folder of pictures: its tables, its splits, and the levels of folders that name artists."""

from collections.abc import Sequence
from pathlib import Path

from brushwork.errors import BrushworkError
from brushwork.images.read import picture_files
from brushwork.metadata import TABLE_FILE
from brushwork.names import name_key
from brushwork.splits import HELD_OUT, file_split, folder_split, folders_between

_CONTAINERS = frozenset({
    "all", "archive", "art", "artist", "artists", "artwork", "artworks", "data", "dataset", "files", "image", "images",
    "img", "imgs", "oil", "oils", "originals", "painters", "painting", "paintings", "pictures", "raw", "resized",
    "scans",
})  # fmt: skip
"""Names of folders that are nobody's."""


def training_pictures(folder: Path) -> list[Path]:
    """Those in the folder and below it, except in folders such as `val` and `test`."""
    return [file for file in picture_files(folder, recursive=True) if file_split(file, folder) not in HELD_OUT]


def find_table(folder: Path) -> Path | None:
    """The folder's `metadata.csv`, or that of a folder inside it which holds all of its training pictures."""
    if table := _table_in(folder):
        return table
    inner = {file.relative_to(folder).parts[0] for file in training_pictures(folder)}
    return find_table(only) if len(inner) == 1 and (only := folder / inner.pop()).is_dir() else None


def folder_names(folder: Path, files: Sequence[Path], levels: int) -> list[list[str]]:
    """For each file, the folders that name its attributes, outermost first: none for a file that lies loose.

    Splits are no level, and nor is a folder that merely wraps the `levels` that are wanted.
    """
    paths = [folders_between(folder, file) for file in files]
    while wrapper := _wrapper([path for path in paths if _names(path)], levels):
        paths = [path[1:] if path[:1] == [wrapper] else path for path in paths]
    names = [_names(path) for path in paths]
    outermost = {name_key(each[0]) for each in names if each}
    if "photos" in outermost and len(outermost) > 1:
        raise BrushworkError(f"{folder} holds photos beside the paintings: give a folder of paintings alone")
    return names


def own_name(folder: Path) -> str:
    """What to call a folder's loose pictures: `Ada` for `Ada/train` too."""
    folder = folder.resolve()
    return next(each.name for each in (folder, *folder.parents) if not folder_split(each))


def _table_in(folder: Path) -> Path | None:
    return max((path for path in folder.glob("*") if path.name.lower() == TABLE_FILE), default=None)


def _names(path: Sequence[Path]) -> list[str]:
    return [folder.name for folder in path if not folder_split(folder)]


def _wrapper(paths: list[list[Path]], levels: int) -> Path | None:
    """The one folder that all paths begin with, if the levels are inside it."""
    if len({path[0] for path in paths}) != 1:
        return None
    top, inside = paths[0][0], [_names(path[1:]) for path in paths]
    if folder_split(top):
        return top
    deep = [names for names in inside if len(names) >= levels and name_key(names[0]) not in _CONTAINERS]
    # Unpacking an archive often gives a folder inside another of the same name.
    nobody = name_key(top.name) in _CONTAINERS or top.name == top.parent.name
    if nobody and any(inside):
        return top
    if deep and all(len(path) > 1 and folder_split(path[1]) for path in paths):
        return top
    if all(len(names) > levels and name_key(names[0]) in _CONTAINERS for names in inside):
        return top
    if len(deep) == len(paths):
        raise BrushworkError(
            f"is {top.name} an artist, or a folder of artists such as {deep[0][0]}? If it holds artists, give {top}; "
            "if it is one, move the pictures up out of its folders, or name each level with --attributes"
        )
    return None
