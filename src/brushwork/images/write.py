"""The one writer for pictures, and the record of how a picture was painted."""

import html
import json
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ExifTags, Image, PngImagePlugin

from brushwork.errors import BrushworkError
from brushwork.files import check_writable, replacing
from brushwork.geometry import Dpi, Extent, check_size, scaled_dpi
from brushwork.images.colour import srgb_profile
from brushwork.images.resolution import stated_dpi
from brushwork.images.source import Source, opened, orientation, source_name, turned_extent

RECORD_KEY = "brushwork"
"""Where in `Image.info` a painter leaves its request and its model's hash, as JSON."""

_XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about="" xmlns:brushwork="urn:brushwork:"><brushwork:record>{}</brushwork:record>'
    "</rdf:Description></rdf:RDF></x:xmpmeta>"
)


class _Format(NamedTuple):
    name: str
    longest_side: int
    alpha: bool
    options: dict[str, Any]


# Brushed surfaces hold few repeats, so searching for them costs time and saves nothing.
_PNG = _Format("PNG", 2**31 - 1, True, {"compress_level": 1, "compress_type": zlib.Z_RLE})
_JPEG = _Format("JPEG", 65500, False, {"quality": 95, "subsampling": "4:4:4"})
_TIFF = _Format("TIFF", 2**31 - 1, True, {})
_FORMAT_BY_SUFFIX = {
    ".png": _PNG,
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".webp": _Format("WebP", 16383, True, {"quality": 92, "method": 2}),
    ".tif": _TIFF,
    ".tiff": _TIFF,
    ".avif": _Format("AVIF", 32768, True, {"quality": 85, "speed": 9}),
    ".bmp": _Format("BMP", 2**31 - 1, False, {}),
}


def limits_of(suffix: str) -> dict[str, int]:
    """A format's longest side, and whether it has transparency."""
    form = _FORMAT_BY_SUFFIX[suffix]
    return {"longest_side": form.longest_side, "alpha": form.alpha}


def check_output(path: str | Path, extent: Extent, alpha: bool = False) -> None:
    """Raises now, before any painting, if such a picture could not be written there. Creates nothing."""
    path = Path(path)
    form = _format(path)
    if max(extent) > form.longest_side:
        raise BrushworkError(f"cannot write {path}: {form.name} stops at {form.longest_side} px a side; use .png")
    if alpha and not form.alpha:
        raise BrushworkError(f"cannot write {path}: {form.name} has no transparency; use .png, .webp or .tif")
    check_writable(path)


def write_picture(image: Image.Image, path: str | Path, *, dpi: float | None = None) -> None:
    """Writes sRGB pixels, in the format of the suffix, whole or not at all.

    Of `image.info` only the record is kept, and the resolution unless `dpi` gives another.
    """
    path = Path(path)
    check_output(path, Extent(*image.size), image.has_transparency_data)
    check_size(None, dpi)
    form, resolution = _format(path), (dpi, dpi) if dpi else image.info.get("dpi")
    options = form.options | {"icc_profile": srgb_profile()} | _metadata(form, image.info.get(RECORD_KEY), resolution)
    if image.mode == "P" and form.name == "WebP":  # a map stays exact wherever the format allows
        options["lossless"] = True
    with replacing(path) as scratch:
        try:
            _bare(image, form).save(scratch, form.name, **options)
        except (ValueError, RuntimeError) as error:
            raise BrushworkError(f"cannot write {path}: {error}") from error


def with_dpi(picture: Image.Image, asked: float | None, source: Source | None = None) -> Image.Image:
    """Gives the picture the resolution that was asked for, or else that of its source, for `write_picture` to find."""
    dpi = (asked, asked) if asked else None
    if source is not None and not asked:
        with opened(source) as stored:
            stated, natural = stated_dpi(stored), turned_extent(stored.size, orientation(stored))
        dpi = stated and scaled_dpi(stated, natural, Extent(*picture.size))
    if dpi:
        picture.info["dpi"] = dpi
    return picture


def read_record(source: Source) -> dict[str, Any]:
    """The record that a painter left in a picture."""
    with opened(source) as image:
        text, xmp = image.info.get(RECORD_KEY), image.info.get("xmp")
    if text is None and isinstance(xmp, bytes) and (match := re.search(rb"<brushwork:record>([^<]*)<", xmp)):
        text = html.unescape(match[1].decode(errors="replace"))
    if text is None:
        raise BrushworkError(f"{source_name(source)} holds no record of how Brushwork painted it")
    try:
        record = json.loads(text)
    except ValueError, RecursionError:
        record = None
    if not isinstance(record, dict):
        raise BrushworkError(f"the record in {source_name(source)} is damaged")
    return record


def _format(path: Path) -> _Format:
    if path.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise BrushworkError(f"cannot write {path}: its name must end in one of {', '.join(_FORMAT_BY_SUFFIX)}")
    return _FORMAT_BY_SUFFIX[path.suffix.lower()]


def _bare(image: Image.Image, form: _Format) -> Image.Image:
    """The pixels in a mode that the format takes, with nothing for Pillow to carry over. Copies only if it must."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode == "P" and mode == "RGB" and form in (_PNG, _TIFF):
        mode = "P"
    if image.mode != mode or image.format or image.info.keys() - {RECORD_KEY, "dpi"}:
        image = image.convert(mode)
        image.info = {}
    return image


def _metadata(form: _Format, record: str | None, dpi: Dpi | None) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if dpi and form.name in ("WebP", "AVIF"):  # neither has a field of its own for it
        tags = ExifTags.Base
        options["exif"] = Image.Exif()
        options["exif"].update({tags.XResolution: dpi[0], tags.YResolution: dpi[1], tags.ResolutionUnit: 2})
    elif dpi:
        options["dpi"] = dpi
    if record and form is _PNG:
        options["pnginfo"] = PngImagePlugin.PngInfo()
        options["pnginfo"].add_text(RECORD_KEY, record)
    elif record:
        xmp = _XMP.format(html.escape(record, quote=False)).encode()
        options |= {"tiffinfo": {ExifTags.Base.XMLPacket: xmp}} if form is _TIFF else {"xmp": xmp}
    return options
