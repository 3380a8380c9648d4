"""The print resolution that a picture states."""

from PIL import ExifTags, Image

from brushwork.images.source import exif_of

_INCH = 2
_UNITS_PER_INCH = {_INCH: 1, 3: 2.54}
"""By EXIF's ResolutionUnit. Its value 1 gives only the pixels' proportions."""
_PLAUSIBLE_DPI = (10, 65535)
"""Writers that know no resolution store 0 or 1."""


def stated_dpi(image: Image.Image) -> tuple[float, float] | None:
    """Across and down the picture when it is upright. To be asked before it is decoded."""
    # For a JPEG without a JFIF density, Pillow makes up 72.
    made_up = image.format in ("JPEG", "MPO") and image.info.get("jfif_unit") not in (1, 2)
    own = None if made_up else _plausible(image.info.get("dpi", ()))
    exif, tags = exif_of(image), ExifTags.Base
    across = exif.get(tags.XResolution)
    scale = _UNITS_PER_INCH.get(exif.get(tags.ResolutionUnit, _INCH), 0)
    dpi = own or _plausible((across, exif.get(tags.YResolution, across)), scale)
    return (dpi[1], dpi[0]) if dpi and exif.get(tags.Orientation) in (5, 6, 7, 8) else dpi


def _plausible(densities: tuple, scale: float = 1) -> tuple[float, float] | None:
    try:
        # PNG counts whole pixels in a metre, so that 300 comes back as 299.9994.
        across, down = (round(float(density) * scale, 1) for density in densities)
    except TypeError, ValueError, ZeroDivisionError:
        return None
    low, high = _PLAUSIBLE_DPI
    return (across, down) if low <= across <= high and low <= down <= high else None
