"""A palette: the few colours that stand for a set of paintings, and how a photo's colours are drawn to them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

# Rows are lightness, red against green, and yellow against blue.
TO_OPPONENT = np.array([[0.3, 0.59, 0.11], [0.7, -0.7, 0], [0.35, 0.35, -0.7]], np.float32)
TO_RGB = np.linalg.inv(TO_OPPONENT)

_Level = Annotated[int, msgspec.Meta(ge=0, le=255)]
Pigments = Annotated[list[tuple[_Level, _Level, _Level]], msgspec.Meta(min_length=1, max_length=64)]
"""RGB colours, each of which covers an equal share of the canvas."""

_HALVINGS = 5
_SHARES = (0.04, 0.25, 0.5, 0.75, 0.96)
_PHOTO_TONES, _PHOTO_CHROMA = (31, 87, 130, 172, 224), 26
"""The lightness below which each of `_SHARES` of a usual photo lies under the plain brush, and its mean chroma."""
_REACH = np.array([45, 15, 20], np.float32)
"""How far off a pigment may be and still draw a colour, along each opponent axis."""
_FRESH = np.array([1, 1.3, 1.3], np.float32)
"""A mean of many strokes, under old varnish, is duller than the paint was."""


class Palette(NamedTuple):
    colours: np.ndarray
    """(pigments, 3), opponent."""
    shares: np.ndarray


def pigments_of(colours: np.ndarray) -> Pigments:
    """Median cut of (count, RGB)."""
    boxes = [np.resize(colours, (max(len(colours), 2**_HALVINGS), 3)).astype(np.float32)]
    for _ in range(_HALVINGS):
        seen = [box @ TO_OPPONENT.T / _REACH for box in boxes]
        orders = [np.argsort(each[:, each.std(0).argmax()], kind="stable") for each in seen]
        boxes = [half for box, order in zip(boxes, orders, strict=True) for half in np.array_split(box[order], 2)]
    return [tuple(box.mean(0).round().astype(int).tolist()) for box in boxes]


def mix_palette(weighted: Iterable[tuple[Sequence[Sequence[int]], float]]) -> Palette | None:
    used = [(pigments, weight) for pigments, weight in weighted if weight > 0]
    if not used:
        return None
    shares = np.concatenate([np.full(len(pigments), weight / len(pigments), np.float32) for pigments, weight in used])
    colours = np.concatenate([pigments for pigments, _ in used], dtype=np.float32) @ TO_OPPONENT.T
    return Palette(colours, shares / shares.sum())


def drawn_to(palette: Palette, colours: np.ndarray) -> np.ndarray:
    """Opponent (count, 3) with the palette's key and saturation, and nearer to its hues.

    The curve is that for a usual photo, not for this one: a night stays a night, and a film does not flicker.
    """
    order = palette.colours[:, 0].argsort()
    tones = np.interp(_SHARES, palette.shares[order].cumsum() - palette.shares[order] / 2, palette.colours[order, 0])
    # Pale paintings have less contrast than a photo needs to stay legible, so they give their key and half their range.
    tones = (tones + np.array(_PHOTO_TONES) * (tones[2] / _PHOTO_TONES[2]) ** np.linspace(1, 0, len(_SHARES))) / 2
    light = np.interp(colours[:, 0], (0, *_PHOTO_TONES, 255), (0.3 * tones[0], *tones, (tones[-1] + 765) / 4))
    pigments = palette.colours * _FRESH
    chromas = np.hypot(*pigments[:, 1:].T)
    gain = (chromas @ palette.shares / _PHOTO_CHROMA) ** 0.7
    moved = np.column_stack([light, colours[:, 1:] * gain]).astype(np.float32)
    ours, theirs = moved / _REACH, pigments / _REACH
    distances = np.square(ours).sum(1)[:, None] + np.square(theirs).sum(1) - 2 * ours @ theirs.T
    pull = palette.shares * (chromas + 4) / (1 + distances / 4) ** 4
    moved[:, 1:] += 0.75 * (pull @ pigments[:, 1:] / pull.sum(1, keepdims=True) - moved[:, 1:])
    return moved
