"""The mask that says where paint goes."""

import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.colour import WIDE_GREY_MODES
from brushwork.images.read import Source, read_picture
from brushwork.images.source import opened, orientation, turned

_HIGHEST_LABEL = 24
"""As levels of grey, numbers up to this would let next to no paint through. So they are labels, such as 0 and 1."""


def read_mask(source: Source) -> Image.Image:
    """Mode L, 255 for all paint: from opacity if there is any transparency, or else from labels or lightness."""
    picture = read_picture(source)
    if picture.mode == "RGBA":
        return picture.getchannel("A")
    with opened(source) as stored:
        numbered = stored.mode in WIDE_GREY_MODES or _has_label_colours(stored)
        numbers = np.asarray(turned(stored, orientation(stored))) if numbered else None
    lightness = picture.convert("L")
    for values in (numbers, np.asarray(lightness)):
        if values is not None and values.dtype.kind != "f" and values.max() <= _HIGHEST_LABEL:
            return Image.fromarray((values > 0) * np.uint8(255))
    return lightness


def check_shape(mask: Image.Image, photo: Extent) -> None:
    left, top, _, _ = Extent(*mask.size).fill_box(photo)
    if left > max(1, mask.width / 100) or top > max(1, mask.height / 100):
        raise BrushworkError(f"the mask is {Extent(*mask.size)} and the photo {photo}: they must have the same shape")


def _has_label_colours(image: Image.Image) -> bool:
    """Segmentation tools save labels under a palette: black for 0, and a colour for each of the others."""
    palette = (image.getpalette() or []) if image.mode == "P" else []
    return palette[:3] == [0, 0, 0] and len(set(palette[3:6])) > 1
