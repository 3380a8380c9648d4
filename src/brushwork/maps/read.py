"""Reading maps as editors save them."""

import cv2
import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.images.colour import WIDE_GREY_MODES
from brushwork.images.read import Source, read_picture, source_name
from brushwork.images.source import opened, orientation, turned
from brushwork.maps.components import PALETTE, Component
from brushwork.maps.glance import count_pieces, glanced
from brushwork.maps.masks import has_labelling_palette, holds_ids_under_palette
from brushwork.maps.paints import FOREIGN, SAME_PAINT, WHITE, component_of, distances, find_paints, length, unmixed
from brushwork.maps.unmix import unmix

LARGE_AREA = 0.0025
"""The share of a map from which a foreign colour is a mistake to report, not a stray mark to paint over."""

_LAST_ID = len(Component) - 1
_ONE_CHANNEL_MODES = ("L", *WIDE_GREY_MODES)
_GLANCE = 128
_LEAST_FLAT = 0.52
_POSTER_COLOURS = 64
_MOST_SECOND_SHADES = 2
_MOST_PIECES = 500
"""In a glance at a map whose few colours were picked by eye. A photo in as few colours breaks into more specks."""

# A perfect hash of the colours that need no interpretation, as little-endian RGBA words.
_EXACT_IDS = np.array([*Component, Component.SKY], np.uint8)
_EXACT_CODES = np.array([(*colour, 255) for colour in (*PALETTE, WHITE)], np.uint8).view("<u4").ravel()
_SLOTS = np.uint32(next(slots for slots in range(13, 999) if len(set(_EXACT_CODES % slots)) == len(_EXACT_CODES)))
_ENTRY_BY_SLOT = (np.arange(_SLOTS)[:, None] == _EXACT_CODES % _SLOTS).argmax(1)
_CODE_BY_SLOT, _ID_BY_SLOT = _EXACT_CODES[_ENTRY_BY_SLOT], _EXACT_IDS[_ENTRY_BY_SLOT]


def read_map(source: Source) -> np.ndarray:
    """Component ids, uint8 (height, width), from a picture of the components' colours or ids.

    Edges may be soft, and colours lossy or picked by eye; transparent and white are sky. Raises BrushworkError for
    an id out of range or a large area in a colour near no component.
    """
    name = source_name(source)
    with opened(source) as stored:
        turn = orientation(stored)
        if stored.mode in _ONE_CHANNEL_MODES:
            return _checked_ids(np.asarray(turned(stored, turn)), name)
        # Before any profile applies: an editor that tags a map without converting it leaves the numbers exact.
        if (labels := _exact(turned(stored, turn))) is not None:
            return labels
        pixels = _painted(read_picture(stored))
        if _holds_ids(pixels):
            return _checked_ids(pixels[..., 0], name)
        if holds_ids_under_palette(stored):
            return _checked_ids(np.asarray(turned(stored, turn)), name)
    labels, unexplained = unmix(pixels)
    _refuse_foreign_areas(pixels, unexplained, name)
    return labels


def looks_like_map(source: Source) -> bool:
    """Whether a picture is a map rather than a photo. A map with a mistake still counts, so that it is reported."""
    with glanced(source, _GLANCE) as glance:
        if glance.mode in _ONE_CHANNEL_MODES:
            return _looks_like_ids(_as_ids(np.asarray(glance)))
        if _exact(glance) is not None or has_labelling_palette(glance):
            return True
        pixels = _painted(read_picture(glance))
    if _holds_ids(pixels):
        return _looks_like_ids(pixels[..., 0])
    # Under an unknown palette the numbers may be ids or not, and only the user can say.
    return not holds_ids_under_palette(glance) and _looks_painted(pixels)


def _exact(image: Image.Image) -> np.ndarray | None:
    """The ids, if every pixel is exactly a component's colour, white or wholly transparent."""
    if image.mode == "P":
        entries = image.crop((0, 0, 256, 1))  # keeps the palette and its transparency
        entries.putdata(range(256))
        labels = cv2.LUT(np.asarray(image), _exact_ids(entries))
        return None if labels.max() == FOREIGN else labels
    if image.mode not in ("RGB", "RGBA"):
        return None
    labels = np.empty((image.height, image.width), np.uint8)
    rows = max(1, 2**16 // image.width)
    for top in range(0, image.height, rows):
        band = labels[top : top + rows]
        band[:] = _exact_ids(image.crop((0, top, image.width, top + len(band))))
        if band.max() == FOREIGN:
            return None
    return labels


def _exact_ids(image: Image.Image) -> np.ndarray:
    codes = np.asarray(image.convert("RGBA")).view("<u4")[..., 0]
    slots = (codes - codes // _SLOTS * _SLOTS).astype(np.intp)  # NumPy vectorises division, but not the remainder
    ids = _ID_BY_SLOT.take(slots)
    ids[_CODE_BY_SLOT.take(slots) != codes] = FOREIGN
    ids[codes < 1 << 24] = Component.SKY
    return ids


def _painted(image: Image.Image) -> np.ndarray:
    """RGB pixels, with sky wherever the picture is mostly transparent. A half-opaque layer still counts as paint."""
    if image.mode == "RGBA":
        alpha = image.getchannel("A")
        threshold = int(np.asarray(alpha).max()) // 2
        image = image.convert("RGB")
        image.paste(Component.SKY.colour, mask=alpha.point(lambda value: 255 * (value <= threshold)))
    return np.asarray(image)


def _holds_ids(pixels: np.ndarray) -> bool:
    """Whether these are ids that an editor saved as three equal channels or as a grey palette."""
    first = pixels[..., 0]
    return bool(
        (first <= _LAST_ID).mean() > 0.5 and first.any() and all(np.array_equal(first, pixels[..., c]) for c in (1, 2))
    )


def _as_ids(values: np.ndarray) -> np.ndarray:
    """Undoes the scaling of an editor that widened 8-bit ids to 16 bits. A blank white canvas is sky."""
    top = values.max()
    if top in (255, 65535) and values.min() == top:
        return np.zeros_like(values)
    if top > 256 and not (values % 257).any():
        return values // 257
    return values


def _checked_ids(values: np.ndarray, name: str) -> np.ndarray:
    values = _as_ids(values)
    wrong = ~((values >= 0) & (values <= _LAST_ID))
    if values.dtype.kind == "f":
        wrong |= values != values.round()
    if wrong.any():
        y, x = np.unravel_index(wrong.argmax(), wrong.shape)
        raise BrushworkError(
            f"{name} has the value {values[y, x]:g} at x={x}, y={y}, but a map's ids are 0 to {_LAST_ID}"
        )
    return values.astype(np.uint8)


def _refuse_foreign_areas(pixels: np.ndarray, unexplained: np.ndarray, name: str) -> None:
    """Thin marks, such as a sketch's outlines, are no area: they take the labels around them."""
    side = min(5, *unexplained.shape)
    solid = cv2.morphologyEx(unexplained.view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    places = np.flatnonzero(solid)
    step = len(places) // 20_000 + 1
    places = places[::step]
    colours = pixels.reshape(-1, 3)[places]
    foreign = component_of(colours) == FOREIGN
    if foreign.sum() * step <= LARGE_AREA * solid.size:
        return
    places, colours = places[foreign], colours[foreign]
    commonest = distances(colours, find_paints(colours).colours[:1])[:, 0]
    y, x = np.divmod(places[commonest <= commonest.min() + 1], pixels.shape[1])
    middle = np.hypot(x - x.mean(), y - y.mean()).argmin()
    y, x = y[middle], x[middle]
    nearest = Component(int(distances(pixels[y, x][None], PALETTE[: Component.MIST]).argmin()))
    raise BrushworkError(
        f"{name} has a large area of #{bytes(pixels[y, x]).hex()} around x={x}, y={y}, which is no component's colour "
        f"(the nearest is {nearest.title}, {nearest.colour}); `brushwork swatches` lists them"
    )


def _looks_like_ids(values: np.ndarray) -> bool:
    """A grey photo has many levels; a map has a few, and most are ids even if some are wrong."""
    levels, in_range = np.unique(values), (values >= 0) & (values <= _LAST_ID)
    # Black alone proves nothing: a line drawing has it too.
    return bool(len(levels) <= 24 and in_range.mean() > 0.5 and (in_range.all() or values[in_range].any()))


def _looks_painted(pixels: np.ndarray) -> bool:
    """A map is mostly a few flat paints, in components' colours. A photo may have one such area: a blank sky."""
    colours = pixels.reshape(-1, 3)
    # Like its neighbour too: every pixel of a dithered photo is one of a few colours.
    even = length(np.roll(colours, 1, 0) - colours.astype(np.float32)) <= SAME_PAINT
    if even.mean() < _LEAST_FLAT:  # settles many photos at a glance
        return False
    paints = find_paints(colours[::5], most=14)
    apart = distances(colours, paints.colours)
    flat = (apart.min(1) <= 5) & even
    named = flat & (paints.ids[apart.argmin(1)] != FOREIGN)
    subject = apart[:, 0] > 2 * SAME_PAINT
    if flat.mean() < _LEAST_FLAT or named.mean() < 0.25:
        return False
    from_palette = flat & (distances(colours, PALETTE[: Component.MIST]).min(1) <= 2.5 * SAME_PAINT)
    much_used = np.bincount(apart.argmin(1), flat, len(paints.ids)) > 0.01 * len(colours)
    if _is_posterised(pixels, paints.ids[much_used], by_eye=bool(from_palette.mean() < 0.5)):
        return False
    # Flat foreign colours make it a map with a mistake only beside the palette's own. Otherwise it is a drawing.
    if (flat & ~named).mean() > LARGE_AREA and from_palette.mean() < 0.05:
        return False
    if not subject.any() or flat[subject].mean() >= 0.4:
        return True
    # A few thin strokes on a bare canvas are nowhere flat, but each leans towards a component's colour.
    errors = unmixed(colours[subject, None].astype(np.float32), paints.colours[0], PALETTE[: Component.MIST])[1]
    return bool(named.mean() >= 0.8 and np.median(errors.min(1)) <= 2 * SAME_PAINT)


def _is_posterised(pixels: np.ndarray, ids: np.ndarray, by_eye: bool) -> bool:
    """A photo in few colours is flat too, but has many shades of each, or breaks into specks.

    `ids` are those of the much used paints, and `by_eye` says that most are not the palette's own.
    """
    levels, regions = np.unique(pixels @ np.array([1 << 16, 1 << 8, 1], np.int32), return_inverse=True)
    if len(levels) > _POSTER_COLOURS:
        return False
    shaded = len(ids) - len(set(ids)) > _MOST_SECOND_SHADES
    return shaded or (by_eye and count_pieces(regions.reshape(pixels.shape[:2])) > _MOST_PIECES)
