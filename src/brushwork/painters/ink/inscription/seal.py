"""The seal: cut from text or a picture, and stamped in cinnabar paste."""

import io
import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import Source, on_white, picture_extent, read_picture, source_name
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.inscription.fonts import Face
from brushwork.painters.ink.inscription.impression import Impression, blurred, depth_of, half_width, mottle
from brushwork.painters.ink.inscription.setting import drawn
from brushwork.painters.ink.inscription.text import clusters, in_columns, scripts
from brushwork.runtime.noise import Noise

_SIDE = 360
"""Pixels along a seal's longer side."""
_MARGIN = 20
_CINNABAR = (186, 38, 30)


class _Stone(NamedTuple):
    """Lengths are shares of the side."""

    rim: float = 0.06
    gutter: float = 0.025
    corner: float = 0.05
    cut: float = 0.44
    """The share of a character's cell that is cut away, unless its strokes would then be wider than:"""
    widest_cut: float = 0.085
    wobble: float = 0.0035
    chip: float = 0.012
    tilt: float = 1.2
    """A deviation, in degrees."""
    grain: float = 0.011
    """Of the paper, on which the paste breaks."""
    bare: float = 1.5
    """Paper stays bare where its grain is over this many deviations; less where the seal was pressed less."""
    opacity: float = 0.82


_STONE = _Stone()
_SEPARATE_LETTERS = {"LATIN", "GREEK", "CYRILLIC"}
"""A word in these may be broken between rows."""
_LONGEST_ROW = 4
_MOST_STRETCH = 2.6


def carved(text: str, face: Face) -> np.ndarray:
    """A square of paste (uint8, 255) with the characters cut out of it, each stretched to fill its cell."""
    text, font = face.writable(text), face.at(_SIDE)
    upright = in_columns(text)
    bands = _columns(text) if upright else [[row] for row in _rows(text)]
    rim, gutter = round(_STONE.rim * _SIDE), round(_STONE.gutter * _SIDE)
    cuts = np.zeros((_SIDE, _SIDE), np.uint8)

    def spans(count: int) -> list[slice]:
        edges = np.linspace(rim, _SIDE - rim + gutter, count + 1).round().astype(int)
        return [slice(start, max(start + 1, end - gutter)) for start, end in pairwise(edges)]

    for band, across in zip(bands, spans(len(bands))[:: -1 if upright else 1], strict=True):
        for piece, along in zip(band, spans(len(band)), strict=True):
            cell = cuts[along, across] if upright else cuts[across, along]
            cell[:] = _filling(drawn(piece, font)[0], Extent(*cell.shape[::-1]))
    corner = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(2 * _STONE.corner * _SIDE) | 1,) * 2)
    stone = cv2.morphologyEx(np.pad(np.full_like(cuts, 255), 1), cv2.MORPH_OPEN, corner)[1:-1, 1:-1]
    return cv2.subtract(stone, cuts)


def _columns(text: str) -> list[list[str]]:
    """From the right. If the characters do not go evenly, the first column has fewer, as a surname does."""
    if "\n" in text:
        return [clusters("".join(line.split())) for line in text.split("\n") if line.strip()]
    characters = clusters("".join(text.split()))
    parts = np.array_split(np.arange(len(characters))[::-1], math.ceil(math.sqrt(len(characters))))
    return [[characters[at] for at in part[::-1]] for part in parts[::-1]]


def _rows(text: str) -> list[str]:
    words, letters = text.split(), clusters(text)
    if "\n" in text or len(words) > 1:
        return [row.strip() for row in text.split("\n") if row.strip()] if "\n" in text else words
    if len(letters) < _LONGEST_ROW or not set(scripts(text)) <= _SEPARATE_LETTERS:
        return [text]
    parts = np.array_split(np.arange(len(letters)), round(math.sqrt(len(letters) * 0.8)))
    return ["".join(letters[at] for at in part) for part in parts]


def _filling(glyph: np.ndarray, cell: Extent) -> np.ndarray:
    """The glyph over the whole cell, with its strokes brought to the width of a knife's."""
    inset = max(1, min(cell) // 24)
    factors = np.maximum(np.subtract(cell, 2 * inset), 1) / glyph.shape[::-1]
    extent = np.maximum(1, np.minimum(factors, _MOST_STRETCH * factors.min()) * glyph.shape[::-1]).astype(int)
    stretched = Image.new("L", cell)
    corner = tuple((np.subtract(cell, extent) // 2).tolist())
    stretched.paste(Image.fromarray(glyph).resize(tuple(extent.tolist()), Image.Resampling.BILINEAR), corner)
    depth = depth_of(np.asarray(stretched))
    half = half_width(depth)
    growth = min(-float(np.quantile(depth, 1 - _STONE.cut)), _STONE.widest_cut * _SIDE / 2 - half)
    return (depth + np.clip(growth, -0.15 * half, 0.45 * half) > 0) * np.uint8(255)


def stencil_of(source: Source) -> bytes:
    """A small two-level PNG of whatever is dark or coloured in a picture or, if it is cut out, of all of it."""
    picture = read_picture(source, at_least=Extent(2 * _SIDE, 2 * _SIDE))
    picture.thumbnail((4 * _SIDE, 4 * _SIDE))
    marked = 255 - np.asarray(on_white(picture)).min(2)
    if picture.mode == "RGBA" and marked.max() < 64:  # a white emblem
        marked = np.asarray(picture.getchannel("A"))
    level, _ = cv2.threshold(marked, 0, 255, cv2.THRESH_OTSU)
    paste = Image.fromarray((marked > max(level, 32)) * np.uint8(255))
    if not (box := paste.getbbox()):
        raise BrushworkError(f"{source_name(source)} is blank: a seal's picture needs something dark or red")
    fitted = paste.crop(box).resize(Extent(*paste.crop(box).size).scaled(_SIDE / max(paste.crop(box).size)))
    fitted.convert("1", dither=Image.Dither.NONE).save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def stencilled(stencil: bytes) -> np.ndarray:
    try:
        if max(picture_extent(stencil)) <= _SIDE:
            return np.asarray(ImageOps.grayscale(read_picture(stencil)))
    except BrushworkError:
        pass
    raise BrushworkError("the seal's picture is damaged: give it again")


def stamped(paste: np.ndarray, noise: Noise, dice: Dice) -> Impression:
    def blotches(pitch: float, purpose: str) -> np.ndarray:
        return mottle(noise, face, pitch * _SIDE, purpose)

    face = np.pad(paste, _MARGIN)
    turn = cv2.getRotationMatrix2D((face.shape[1] / 2, face.shape[0] / 2), float(dice.about(_STONE.tilt)), 1)
    rows, columns = np.indices(face.shape, np.float32)
    shift = [_STONE.wobble * _SIDE * blotches(0.14, axis) for axis in "xy"]
    face = cv2.remap(
        cv2.warpAffine(face, turn, face.shape[::-1]), columns + shift[0], rows + shift[1], cv2.INTER_LINEAR
    )
    depth = depth_of(face)
    # The stone's outer edge is knocked about, and its cuts hardly.
    outer = depth_of(cv2.morphologyEx(face, cv2.MORPH_CLOSE, np.ones((2 * _MARGIN - 5,) * 2, np.uint8)))
    chips = _STONE.chip * _SIDE * (blotches(0.07, "chips") + 0.5 * blotches(0.025, "nicks") - 0.4).clip(0)
    depth = np.minimum(depth + 0.5 * blotches(0.02, "edge"), outer - np.minimum(chips, 0.7 * half_width(depth)))
    # One side is always pressed harder than the other.
    lean = float(dice.roll(0, 2 * np.pi))
    slope = (math.cos(lean) * columns + math.sin(lean) * rows) / _SIDE
    pressure = 1.3 * (slope - slope.mean()) + 0.35 * blotches(0.2, "pressure")
    grain = 0.8 * blotches(_STONE.grain, "grain") + 0.6 * blotches(2.3 * _STONE.grain, "clots")
    # Paste is squeezed out to the edges of what it prints.
    squeezed = np.exp(-depth.clip(0) / 4)
    opacity = _STONE.opacity + 0.07 * pressure + 0.1 * squeezed - 0.05 * grain
    broken = np.minimum(depth, 1.6 * (_STONE.bare + pressure + squeezed - grain))
    oil = 0.3 * blurred((depth > 0).astype(np.float32), 2.5)
    return Impression(broken, opacity.clip(0, 1), oil, _CINNABAR)
