"""Which pictures are for training, by the names that people give to splits and to their folders."""

import re
from pathlib import Path

from brushwork.names import name_key

HELD_OUT = ("val", "test")
_SPLIT_NAME = re.compile(r"(train|val|test)(?:ing|id|idation)?(?:\d*|set|split|data|images)")


def split_key(name: str) -> str:
    """One spelling for each split. A picture that is in none is for training."""
    return _split_named(name) or name_key(name) or "train"


def folder_split(folder: Path) -> str | None:
    """The split that a folder is named after, if any. `Val` is a person, unless a training folder lies beside it."""
    if folder.name == "Val" and "train" not in (_split_named(each.name) for each in folder.parent.glob("*")):
        return None
    return _split_named(folder.name)


def file_split(file: Path, root: Path) -> str:
    """By the folders between `root` and the file. Of several that name a split, the innermost counts."""
    return next(filter(None, map(folder_split, folders_between(root, file)[::-1])), "train")


def folders_between(root: Path, file: Path) -> list[Path]:
    """The outermost first."""
    return [folder for folder in file.absolute().parents[::-1] if root.absolute() in folder.parents]


def _split_named(name: str) -> str | None:
    match = _SPLIT_NAME.fullmatch(name_key(name))
    return match[1] if match else None
