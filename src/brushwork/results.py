"""What a result's name says: `lake`, `lake__monet` and `monet/lake` were all painted from the photo `lake`."""

from collections.abc import Mapping
from pathlib import Path


def item_name(file: Path, folder: Path) -> str:
    return file.relative_to(folder).with_suffix("").as_posix()


def photo_of(item: str, photos: Mapping[str, Path]) -> Path | None:
    """`photos` are by their own item names."""
    stem = item.rpartition("/")[2]
    names = (item, item.rpartition("__")[0], stem, stem.rpartition("__")[0])
    return next((photos[name] for name in names if name in photos), None)
