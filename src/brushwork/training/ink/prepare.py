"""From a plain folder of scans to a data set of painting and map pairs."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import picture_extent, picture_files, read_picture
from brushwork.images.write import write_picture
from brushwork.maps.components import map_image
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.metadata import TABLE_FILE, read_table
from brushwork.painters.ink.scans import density_of, read_scan
from brushwork.runtime.tiles import Progress, silently
from brushwork.splits import HELD_OUT
from brushwork.training.collection import find_table, training_pictures
from brushwork.training.ink.labeller import Labeller
from brushwork.training.sheets import sheet_of

_SMALLEST_SIDE = 200
_PAIRS_SHOWN = 48
_THUMBNAIL_SIDE = 32
_RESAVING_LEVELS = 40
"""Of 255: how far saving a scan again, in another format or size, may move any pixel of its thumbnail.
Among 47 real scans it moved 32 at most, and the two most alike were 117 apart."""


def prepare_ink(folder: Path, out: Path, tell: Callable[[str], object], progress: Progress = silently) -> InkDataset:
    """Adds the scans in `folder` to the data set at `out`, and tells of each that it drops or names otherwise.

    A scan is known by its picture. One that the data set holds already keeps its name and its map.
    """
    scans = _Scans(folder)
    dataset, labeller = InkDataset.create(out), cache(Labeller)
    known = {name: _thumbnail(np.asarray(read_picture(dataset.painting_path(name)))) for name in dataset.names}
    held_out = _held_out(folder, tell)
    wanted = [path for path in scans.files if path not in held_out]
    if left_out := len(scans.files) - len(wanted):
        tell(f"left out {left_out} that {TABLE_FILE} marks val or test")
    for path in progress(wanted, "preparing"):
        try:
            ink = _usable_ink(path)
            thumbnail = _thumbnail(ink)
            twins = [name for name, other in known.items() if _same_painting(thumbnail, other)]
            name = next((name for name in (path.stem, path.name) if name in twins), twins[0] if twins else "")
            name = name or dataset.free_name(path)
            if twins:
                ink = np.asarray(read_picture(dataset.painting_path(name)))  # a map must fit the stored picture
            labels = None
            if not dataset.map_path(name).exists():
                own_map = scans.map_of(path, thumbnail, stem_taken=not twins and name != path.stem)
                labels = _fitted_map(own_map, ink) if own_map else labeller()(ink)
        except BrushworkError as error:
            tell(f"dropped {path.name}: {error}")
            continue
        # The painting goes first: a run cut short then leaves no map without an owner, and the next run labels it.
        if not twins:
            write_picture(Image.fromarray(ink), dataset.painting_path(name))
            known[name] = thumbnail
        if labels is not None:
            write_picture(map_image(labels), dataset.map_path(name))
        if name != path.stem:
            tell(f"{path.name} is {'already in the data set' if twins else 'added'} as {name}")
    if not dataset.names:
        raise BrushworkError(f"none of the {len(scans.files)} pictures in {folder} is fit for training")
    mapped = [name for name in dataset.names if dataset.map_path(name).exists()]
    for name in sorted(set(dataset.names) - set(mapped)):
        tell(f"{name} has no map, and its scan is not in {folder}: prepare the scan again, or delete the painting")
    if mapped:
        shown = mapped[:: -(-len(mapped) // _PAIRS_SHOWN)]
        pairs = [read_picture(path(name)) for name in shown for path in (dataset.painting_path, dataset.map_path)]
        write_picture(sheet_of(pairs, columns=12, side=160), out / "contact-sheet.jpg")
    return dataset


class _Scans:
    """The pictures directly inside a folder, and the maps supplied in its `maps` folder."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise BrushworkError(f"{folder} is not a folder")
        self.files = picture_files(folder)
        if not self.files:
            deeper = training_pictures(folder)
            hint = f"; did you mean {deeper[0].parent}?" if deeper else ""
            raise BrushworkError(f"no pictures in {folder}{hint}")
        self._maps = {
            path.stem.casefold(): path
            for maps in folder.iterdir()
            if maps.name.casefold() == "maps" and maps.is_dir()
            for path in picture_files(maps)
        }

    def map_of(self, scan: Path, thumbnail: np.ndarray, stem_taken: bool) -> Path | None:
        """That of `hill.jpg` is `hill.jpg.png`, or `hill.png` if no other painting is called hill."""
        if exact := self._maps.get(scan.name.casefold()):
            return exact
        if not (by_stem := self._maps.get(scan.stem.casefold())):
            return None
        namesakes = [file for file in self.files if file != scan and file.stem.casefold() == scan.stem.casefold()]
        if stem_taken or not all(_same_painting(thumbnail, _thumbnail(read_scan(file).ink)) for file in namesakes):
            raise BrushworkError(
                f"{by_stem} may be the map of another painting called {scan.stem}: "
                f"rename this scan, or name its map {scan.name}{by_stem.suffix}"
            )
        return by_stem


def _held_out(folder: Path, tell: Callable[[str], object]) -> set[Path]:
    """The table is no more than a guide here, so one that was kept for another purpose does not stop the work."""
    try:
        rows = read_table(table, ["file"]) if (table := find_table(folder)) else []
        return {row.file() for row in rows if row.split() in HELD_OUT}
    except BrushworkError as error:
        tell(f"no scan is held back for val or test: {error}")
        return set()


def _usable_ink(path: Path) -> np.ndarray:
    if min(extent := picture_extent(path)) < _SMALLEST_SIDE:
        raise BrushworkError(f"too small: {extent} is under {_SMALLEST_SIDE} pixels on its short side")
    scan = read_scan(path)
    if scan.fault:
        raise BrushworkError(scan.fault)
    return scan.ink


def _fitted_map(path: Path, ink: np.ndarray) -> np.ndarray:
    scene, extent = Scene(read_map(path)), Extent(ink.shape[1], ink.shape[0])
    if abs(scene.extent.width * extent.height / (scene.extent.height * extent.width) - 1) > 0.03:
        raise BrushworkError(f"its map {path} has another shape than the scan")
    return scene.fitted(extent).labels


def _thumbnail(ink: np.ndarray) -> np.ndarray:
    return cv2.resize(density_of(ink), (_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), interpolation=cv2.INTER_AREA)


def _same_painting(thumbnail: np.ndarray, other: np.ndarray) -> bool:
    """By the largest difference: the mean is small between any two paintings that are mostly paper."""
    return cv2.norm(thumbnail, other, cv2.NORM_INF) <= _RESAVING_LEVELS
