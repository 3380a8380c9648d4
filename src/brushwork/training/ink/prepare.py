"""From a plain folder of scans to a data set of painting and map pairs."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import picture_extent, picture_files
from brushwork.images.write import write_picture
from brushwork.maps.components import map_image
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.painters.ink.scans import read_scan
from brushwork.runtime.tiles import Progress, silently
from brushwork.training.ink.labeller import Labeller
from brushwork.training.sheets import sheet_of

_SMALLEST_SIDE = 200


def prepare_ink(folder: Path, out: Path, dropped: Callable[[str], object], progress: Progress = silently) -> InkDataset:
    """Adds the scans in `folder` to the data set at `out`, telling `dropped` of each that is unfit, and why.

    A picture of the same stem in `folder/maps` is taken as the scan's map. A map already in the data set is kept.
    """
    if not folder.is_dir():
        raise BrushworkError(f"{folder} is not a folder")
    scans = picture_files(folder)
    if not scans:
        deeper = picture_files(folder, recursive=True)
        raise BrushworkError(f"no pictures in {folder}" + (f"; did you mean {deeper[0].parent}?" if deeper else ""))
    supplied = {
        path.stem.casefold(): path
        for maps in folder.iterdir()
        if maps.name.casefold() == "maps" and maps.is_dir()
        for path in picture_files(maps)
    }
    dataset, labeller = InkDataset.create(out), cache(Labeller)
    stems = Counter(path.stem.casefold() for path in scans)
    for path in progress(scans, "preparing"):
        name = path.stem if stems[path.stem.casefold()] == 1 else path.name
        try:
            ink = _usable_ink(path)
            own_map = supplied.get(path.stem.casefold())
            labels = _fitted_map(own_map, ink) if own_map else None
            _check_same_painting(dataset, name, ink)
        except BrushworkError as error:
            dropped(f"dropped {path.name}: {error}")
            continue
        if not dataset.map_path(name).exists():
            write_picture(map_image(labeller()(ink) if labels is None else labels), dataset.map_path(name))
        write_picture(Image.fromarray(ink), dataset.painting_path(name))
    if not dataset.names:
        raise BrushworkError(f"none of the {len(scans)} pictures in {folder} is fit for training")
    shown = dataset.names[:: -(-len(dataset.names) // 48)]
    pairs = [Image.open(path(name)) for name in shown for path in (dataset.painting_path, dataset.map_path)]
    write_picture(sheet_of(pairs, columns=12, side=160), out / "contact-sheet.jpg")
    return dataset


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


def _check_same_painting(dataset: InkDataset, name: str, ink: np.ndarray) -> None:
    """A new scan under an old name must not take the old one's place, or inherit its map."""
    if dataset.painting_path(name).exists():
        old = np.asarray(Image.open(dataset.painting_path(name)))
        if old.shape != ink.shape or np.abs(old.astype(np.int16) - ink).mean() > 4:
            raise BrushworkError("the data set holds another painting of this name: rename the scan")
