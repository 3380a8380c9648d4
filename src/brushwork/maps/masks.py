"""Label masks from other tools, whose numbers or colours are not a map's."""

import cv2
import numpy as np
from PIL import Image

from brushwork.images.colour import WIDE_GREY_MODES
from brushwork.images.read import Source, on_white, read_picture
from brushwork.maps.components import NETWORK_IDS, PALETTE, Component
from brushwork.maps.glance import count_pieces, glanced
from brushwork.maps.paints import SAME_PAINT, component_of, distances

_GLANCE = 256
_MOST_LABELS = 64
_LEAST_SOLID = 0.6
"""The share of a mask's regions, the background aside, that lies clear of their edges. Line art has far less."""
_MOST_PIECES = 250
"""A photo in few colours has solid areas too, but breaks into specks between them."""
_LOSSY_LEVELS = 24
"""How far lossy saving moves most of the black and the white of a two-level mask."""

# PASCAL VOC's colours, which most labelling tools use: an id's bits are dealt to red, green and blue in turn.
_VOC_PALETTE = np.array(
    [[sum((n >> 3 * bit + channel & 1) << 7 - bit for bit in range(3)) for channel in range(3)] for n in range(256)]
)


def has_labelling_palette(image: Image.Image) -> bool:
    """Whether it is a palette picture in the colours that labelling tools give to ids."""
    entries, colours = _used_palette(image)
    return bool(entries.any()) and np.array_equal(colours, _VOC_PALETTE[entries])


def holds_ids_under_palette(image: Image.Image) -> bool:
    """Whether a palette picture's numbers, and not its colours, are what it means as a map."""
    entries, colours = _used_palette(image)
    if not len(entries) or entries.max() >= len(Component):
        return has_labelling_palette(image)
    if has_labelling_palette(image):
        return True
    # Beside even one of the components' own colours, a foreign one is a mistake to report.
    if distances(colours, PALETTE[:NETWORK_IDS]).min() <= SAME_PAINT:
        return False
    spare = np.delete(_palette(image), entries, 0)
    spare = spare[np.ptp(spare, axis=1) > 0]  # editors fill the rest of a palette with black or greys
    # Of colours dealt at random, a third are foreign; of those picked for a map, hardly any.
    return _foreign_share(colours) >= 1 / 2 or _foreign_share(spare) >= 1 / 5


def mask_trouble(source: Source) -> str | None:
    """For a picture that is no map: if it is a few solid regions, and so no photo either, why it cannot be read."""
    with glanced(source, _GLANCE) as glance:
        if glance.mode in WIDE_GREY_MODES:
            values, grey = np.asarray(glance), True
        else:
            pixels = np.asarray(on_white(read_picture(glance)))
            grey = bool((pixels == pixels[..., :1]).all())
            values = _two_levels(pixels[..., 0]) if grey else pixels.astype(np.int32) @ [1 << 16, 1 << 8, 1]
        if len(set(values[::8, ::8].ravel().tolist())) > _MOST_LABELS:  # enough to tell a photo
            return None
        levels, regions = np.unique(values, return_inverse=True)
        if not 1 < len(levels) <= _MOST_LABELS or not _is_solid(regions.reshape(values.shape).astype(np.uint8)):
            return None
        if holds_ids_under_palette(glance):
            return "its palette is not a map's. Pass --as map if its numbers are a map's ids"
    if grey:
        span = f"{levels[0]:g} {'and' if len(levels) == 2 else 'to'} {levels[-1]:g}"
        return f"its values are {span}, and a map's ids are 0 to {len(Component) - 1}. Renumber it"
    return "its colours are not a map's. Recolour it"


def _used_palette(image: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """The entries that the pixels use, and their colours (count, 3). Empty unless it is a palette picture."""
    entries = np.flatnonzero(image.histogram() if image.mode == "P" else [])
    return entries, _palette(image)[entries]


def _palette(image: Image.Image) -> np.ndarray:
    colours, listed = np.zeros((256, 3), np.uint8), image.getpalette() or []
    colours.flat[: len(listed)] = listed
    return colours


def _foreign_share(colours: np.ndarray) -> float:
    """The later components' colours are so unlike a landscape's that only an exact one is meant."""
    unknown = (component_of(colours) >= NETWORK_IDS) & (distances(colours, PALETTE).min(1) > SAME_PAINT)
    return np.count_nonzero(unknown) / max(1, len(colours))


def _two_levels(greys: np.ndarray) -> np.ndarray:
    """A black and white mask without its soft edges or JPEG's ripples. Any other picture stays as it is."""
    dark, light = (greys <= _LOSSY_LEVELS).mean(), (greys >= 255 - _LOSSY_LEVELS).mean()
    return (greys > 127) * 255 if 1 - dark - light < min(dark, light) / 3 else greys


def _is_solid(regions: np.ndarray) -> bool:
    subject = regions != np.bincount(regions.ravel()).argmax()
    edges = cv2.morphologyEx(regions, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return bool((edges[subject] == 0).mean() >= _LEAST_SOLID) and count_pieces(regions) <= _MOST_PIECES
