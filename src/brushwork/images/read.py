"""The one reader for pictures."""

import re
from pathlib import Path

from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.colour import to_srgb
from brushwork.images.resolution import stated_dpi
from brushwork.images.source import Source, opened, orientation, source_name, turned, turned_extent

__all__ = ["Source", "fit", "on_white", "picture_extent", "picture_files", "read_picture", "source_name"]

PICTURE_SUFFIXES = frozenset({
    ".avif", ".bmp", ".gif", ".heic", ".heif", ".hif", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg",
    ".pgm", ".png", ".ppm", ".psd", ".tif", ".tiff", ".webp",
})  # fmt: skip


def read_picture(source: Source, *, at_least: Extent | None = None) -> Image.Image:
    """A new upright sRGB image: mode RGB, or RGBA if it has real transparency.

    Its only metadata is `info["dpi"]`, across and down, if the source states a resolution.
    With `at_least`, a JPEG may come back smaller than it is, though no smaller than that: much faster.
    """
    with opened(source) as stored:
        turn, dpi = orientation(stored), stated_dpi(stored)
        whole = turned_extent(stored.size, turn)
        if at_least and stored is not source and stored.format in ("JPEG", "MPO"):
            stored.draft(None, turned_extent(at_least, turn))
        image = turned(to_srgb(stored), turn)
        # A plain image of our own: the caller's stays as it was, and a file's would carry its tags along.
        image = image.copy() if image is stored else image
    image.info = {"dpi": (dpi[0] * image.width / whole.width, dpi[1] * image.height / whole.height)} if dpi else {}
    return image


def picture_extent(source: Source) -> Extent:
    """The upright size, from the header alone."""
    with opened(source) as stored:
        return turned_extent(stored.size, orientation(stored))


def fit(image: Image.Image, extent: Extent, shape: Extent | None = None) -> Image.Image:
    """Cropped to the proportions of `shape` (by default those of `extent`), then resampled to `extent`."""
    box = Extent(*image.size).fill_box(shape or extent)
    if image.size == extent and box == extent.bounds:
        return image
    if image.mode == "RGBA":  # Pillow would premultiply too, but then skip the fast first reduction
        return fit(image.convert("RGBa"), extent, shape).convert("RGBA")
    return image.resize(extent, Image.Resampling.LANCZOS, box, reducing_gap=2)


def on_white(image: Image.Image) -> Image.Image:
    """An RGB or RGBA image as RGB, with white behind whatever is transparent."""
    if image.mode != "RGBA":
        return image
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def picture_files(folder: str | Path, *, recursive: bool = False) -> list[Path]:
    """The pictures in a folder, with 2 before 10. Hidden files, such as macOS's `._` companions, are left out."""
    try:
        entries = sorted((path for path in Path(folder).iterdir() if not path.name.startswith(".")), key=_natural_order)
    except OSError as error:
        raise BrushworkError(f"cannot read the folder {folder}: {error.strerror}") from error
    files = []
    for path in entries:
        if path.is_dir():
            files += picture_files(path, recursive=True) if recursive else []
        elif path.suffix.lower() in PICTURE_SUFFIXES:
            files.append(path)
    return files


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold()), path.name
