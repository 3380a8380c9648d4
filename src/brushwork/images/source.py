"""Opening whatever holds a picture, without decoding it or interpreting its colours."""

import ctypes
import io
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from weakref import WeakKeyDictionary

import numpy as np
from PIL import ExifTags, Image, TiffImagePlugin, UnidentifiedImageError

from brushwork.errors import BrushworkError, needs_extra
from brushwork.geometry import MAX_PIXELS, Extent
from brushwork.images.code_points import note_code_points
from brushwork.images.deep import open_deep_psd, open_deep_tiff
from brushwork.images.samples import eight_bit

Source = str | os.PathLike | Image.Image | np.ndarray | bytes | IO[bytes]
"""A path, a file's content, an open binary file, a Pillow image, or an array (height, width[, 1 to 4 channels])."""

# Named one by one, because Pillow's full list holds formats that run other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF", "JPEG2000", "PSD")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")

_TURN_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_CONTENT_BY_PIPE: WeakKeyDictionary[IO[bytes], bytes] = WeakKeyDictionary()

# Pillow's own guard would refuse pictures that are within our limit.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
# Its warnings are about that limit and about damaged metadata; neither changes what is read.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")
# Its libtiff prints complaints of its own beside our one line. A statically linked one cannot be reached.
with suppress(OSError, AttributeError):
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)


def source_name(source: Source) -> str:
    """What messages call the source."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if isinstance(name, str | os.PathLike):
        return os.fspath(name)
    return "the picture" if isinstance(source, Image.Image | np.ndarray) else "this file"


def file_content(file: IO[bytes]) -> bytes:
    """All of an open file, however often it is asked for. The file stays open, and where it was."""
    if isinstance(file, io.TextIOBase):
        raise BrushworkError(f'{source_name(file)} is open as text: open it with "rb"')
    if getattr(file, "closed", False):
        raise BrushworkError(f"cannot read {source_name(file)}: the file is closed")
    if not (hasattr(file, "seekable") and file.seekable()):
        if file not in _CONTENT_BY_PIPE:
            _CONTENT_BY_PIPE[file] = file.read()
        return _CONTENT_BY_PIPE[file]
    place = file.tell()
    file.seek(0)
    content = file.read()
    file.seek(place)
    return content


@contextmanager
def opened(source: Source) -> Iterator[Image.Image]:
    """The picture as stored, not to be changed. A decoding failure inside the block becomes a BrushworkError."""
    name = source_name(source)
    try:
        with ExitStack() as stack:
            if isinstance(source, Image.Image):
                image = source
            elif isinstance(source, np.ndarray):
                image = _from_array(source)
            elif isinstance(source, bytes):
                image = _from_file(io.BytesIO(source), name)
            elif isinstance(source, str | os.PathLike):
                image = _from_file(stack.enter_context(Path(source).open("rb")), name)
            elif hasattr(source, "read"):
                image = _from_file(io.BytesIO(file_content(source)), name)
            else:
                raise BrushworkError(
                    f"a picture is a path, an open file, a Pillow image or an array, not {type(source).__name__}"
                )
            if not 0 < image.width * image.height <= MAX_PIXELS:
                raise _bad_size(name, Extent(*image.size))
            if image.format in ("PNG", "AVIF") and (file := getattr(image, "fp", None)):
                note_code_points(image, file)
            yield image
    except BrushworkError, MemoryError:
        raise
    except Image.DecompressionBombError as error:
        raise BrushworkError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except Exception as error:  # decoders raise a dozen unrelated types
        if isinstance(error, OSError) and error.strerror:
            raise BrushworkError(f"cannot read {name}: {error.strerror}") from error
        raise BrushworkError(f"{name} is damaged or cut short") from error


def held(source: Source) -> Source:
    """The same picture, decoded now for all that will be asked of it.

    A JPEG is left as it is, because each question decodes it only as finely as it needs.
    """
    with opened(source) as stored:
        if stored is source or isinstance(source, np.ndarray) or stored.format in ("JPEG", "MPO"):
            return source
        stored.load()
    stored.name = source_name(source)  # type: ignore[attr-defined]
    return stored


def exif_of(image: Image.Image) -> dict[int, Any]:
    try:
        # The base class's method, because PNG's own decodes the whole picture.
        return dict(Image.Image.getexif(image))
    except Exception:  # damaged metadata is no reason to refuse sound pixels
        return {}


def orientation(image: Image.Image) -> int:
    """The EXIF orientation that remains to be applied once the picture is decoded."""
    if image.format == "TIFF":  # its decoder turns the picture itself
        return 1
    value = exif_of(image).get(ExifTags.Base.Orientation)
    return value if value in _TURN_BY_ORIENTATION else 1


def turned(image: Image.Image, orientation: int) -> Image.Image:
    return image if orientation == 1 else image.transpose(_TURN_BY_ORIENTATION[orientation])


def turned_extent(size: tuple[int, int], orientation: int) -> Extent:
    return Extent(size[1], size[0]) if orientation >= 5 else Extent(*size)


def _bad_size(name: str, extent: Extent) -> BrushworkError:
    if not extent.pixels:
        return BrushworkError(f"{name} has no pixels")
    return BrushworkError(f"{name} is {extent}, over the limit of {MAX_PIXELS // 10**6} megapixels")


def _from_file(file: IO[bytes], name: str) -> Image.Image:
    file = file if file.seekable() else io.BytesIO(file.read())
    head = file.read(12)
    if not head:
        raise BrushworkError(f"{name} is empty")
    try:
        return Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError:
        file.seek(0)
    if head.startswith(tuple(TiffImagePlugin.PREFIXES)):
        return open_deep_tiff(file, name)
    if head.startswith(b"8BPS"):
        return open_deep_psd(file, name)
    if head[4:8] == b"ftyp" and head[8:] in _HEIF_BRANDS:
        try:
            from pillow_heif import HeifImageFile
        except ImportError:
            raise BrushworkError(f"{name} is HEIC, which {needs_extra('heic')}") from None
        return HeifImageFile(file)
    raise BrushworkError(f"{name} is not a picture, or is damaged; use JPEG, PNG, WebP, TIFF, AVIF, HEIC, BMP or GIF")


def _from_array(array: np.ndarray) -> Image.Image:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.dtype.kind not in "buif" or not (array.ndim == 2 or (array.ndim == 3 and 2 <= array.shape[2] <= 4)):
        raise BrushworkError(
            f"a picture array holds numbers as (height, width) or (height, width, 1 to 4), "
            f"not {array.dtype} as {array.shape}"
        )
    extent = Extent(array.shape[1], array.shape[0])
    if not 0 < extent.pixels <= MAX_PIXELS:
        raise _bad_size("the picture", extent)
    if array.dtype != np.uint8:
        # One channel keeps its numbers, which may be a map's ids.
        wide = {"b": np.bool_, "f": np.float32}.get(array.dtype.kind, np.uint16 if array.dtype == "u2" else np.int32)
        array = array.astype(wide) if array.ndim == 2 else eight_bit(array)
    return Image.fromarray(array)
