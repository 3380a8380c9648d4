"""An ink data set: paintings on white, each with its map."""

import unicodedata
from itertools import chain, count
from pathlib import Path

import msgspec

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes

FORMAT_VERSION = 1
_INDEX_FILE = "dataset.json"


class _Index(msgspec.Struct):
    format: int
    kind: str


class InkDataset:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            index = msgspec.json.decode((folder / _INDEX_FILE).read_bytes(), type=_Index)
        except (OSError, msgspec.MsgspecError) as error:
            raise BrushworkError(f"{folder} is not a data set: make one with `brushwork prepare ink`") from error
        if index.kind != "ink":
            raise BrushworkError(f"{folder} is a data set for {index.kind}, not ink")
        if index.format > FORMAT_VERSION:
            raise BrushworkError(f"data set {folder} is from a newer Brushwork: upgrade to use it")

    @classmethod
    def create(cls, folder: Path) -> InkDataset:
        """Opens the data set in `folder`, or starts one there if the folder is new or empty."""
        if not (folder / _INDEX_FILE).exists():
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise BrushworkError(f"{folder} already holds other files: choose a new or empty folder")
            write_bytes(folder / _INDEX_FILE, msgspec.json.encode(_Index(FORMAT_VERSION, "ink")))
        return cls(folder)

    @property
    def names(self) -> list[str]:
        return sorted(path.stem for path in (self.folder / "paintings").glob("[!.]*.png"))

    def free_name(self, scan: Path) -> str:
        """For a new painting: the scan's stem, unless a painting or a leftover map has it, on any file system."""
        taken = {_caseless(path.stem) for part in ("paintings", "maps") for path in (self.folder / part).glob("*.png")}
        names = chain([scan.stem, scan.name], (f"{scan.name}-{number}" for number in count(2)))
        return next(name for name in names if _caseless(name) not in taken)

    def painting_path(self, name: str) -> Path:
        return self.folder / "paintings" / f"{name}.png"

    def map_path(self, name: str) -> Path:
        return self.folder / "maps" / f"{name}.png"


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
