"""Sets text as a hand would: no two characters of one size, and the brush dipped again every few."""

import unicodedata
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from brushwork.errors import BrushworkError
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.inscription.fonts import Face
from brushwork.painters.ink.inscription.text import clusters, columns, in_columns, lines, reads_leftward


class _Hand(NamedTuple):
    """In ems and radians. Those marked ± are deviations."""

    column_pitch: float = 1.36
    gap: float = 0.2
    """Between the ink of one character and the next."""
    space: float = 0.45
    line_pitch: float = 1.3
    margin: float = 0.3
    size: float = 0.05  # ±
    sway: float = 0.025  # ±
    turn: float = 0.025  # ±
    climb: float = 0.07
    """Level strokes rise to the right."""
    slant: float = 0.14
    """Of letters."""
    dense_growth: float = 0.9
    """How much larger a character is for each share of its em that is ink, over the usual."""
    characters_per_dip: tuple[float, float] = (4, 7)
    ems_per_dip: tuple[float, float] = (4, 7)
    """Along a line of letters."""


_HAND = _Hand()
_TURNED = "ー〜～…‥—–―-"
"""In a column these lie on their sides, as brackets do."""
_STOPS = "、。，．,."
_WIDEST_RUN = 120
"""In ems. A font whose glyphs are wider than this is damaged."""


class Page(NamedTuple):
    mask: np.ndarray
    """uint8, 255 where there is ink."""
    load: np.ndarray
    """float32: 1 where the brush is just dipped, and 0 where it is spent."""
    end: tuple[float, float]
    """The middle of the last column's foot, or of the last line's end."""
    upright: bool


def set_text(text: str, face: Face, em: int, dice: Dice) -> Page:
    font, text = face.at(em), face.writable(text)
    return _in_columns(text, font, em, dice) if in_columns(text) else _in_lines(text, font, em, dice)


def drawn(text: str, font: ImageFont.FreeTypeFont) -> tuple[np.ndarray, float]:
    """The ink of a run of text, cropped close, and how far its top lies below the baseline."""
    try:
        left, top, right, bottom = map(round, font.getbbox(text, anchor="ls"))
        if max(right - left, bottom - top) > _WIDEST_RUN * font.size:
            raise OSError
        image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(image).text((-left, -top), text, 255, font, "ls")
    except (OSError, Image.DecompressionBombError) as error:
        raise BrushworkError(f"the font {font.getname()[0]} is damaged") from error
    ink = image.getbbox() or (0, 0, 1, 1)
    return np.asarray(image.crop(ink)), top + ink[1]


def _in_columns(text: str, font: ImageFont.FreeTypeFont, em: int, dice: Dice) -> Page:
    broken, margin = columns(text), _HAND.margin * em
    glyphs = {one: drawn(one, font)[0] for one in clusters(text) if not one.isspace()}
    usual = np.median([glyph.sum() for glyph in glyphs.values()])
    width, placed, y, x = round(em * _HAND.column_pitch * len(broken) + margin), [], margin, 0.0
    for number, column in enumerate(broken):
        x, y = width - margin / 2 - (number + 0.5) * _HAND.column_pitch * em, margin
        for character in column:
            if character.isspace() or character not in glyphs:
                y += _HAND.space * em
                continue
            glyph, stop = glyphs[character], character[0] in _STOPS
            if character[0] in _TURNED or unicodedata.category(character[0]) in ("Ps", "Pe"):
                glyph = np.rot90(glyph, -1)
            density = np.clip((float(glyph.sum()) - usual) / 255 / em**2, -0.1, 0.1)
            glyph = _written(glyph, 1 + _HAND.dense_growth * density + float(dice.about(_HAND.size)), dice)
            # A flat character, such as the one for "one", still needs some air.
            air = 0 if stop else max(0, 0.55 * em - len(glyph)) / 2
            aside = em * (0.3 * stop + float(dice.about(_HAND.sway)))
            placed.append((glyph, x + aside - glyph.shape[1] / 2, y + air - stop * _HAND.gap * em / 2))
            y += len(glyph) + 2 * air + _HAND.gap * em * float(dice.roll(0.6, 1.4)) * (not stop)
    loads = _loads(len(placed) + 1, _HAND.characters_per_dip, dice)
    mask, load = _sheet(placed, width, margin)
    for (glyph, left, top), start, end in zip(placed, loads, loads[1:], strict=False):
        fading = np.linspace(start, min(start, end), len(glyph))[:, None]
        _paste(load, np.broadcast_to(fading, glyph.shape), left, top)
    return Page(mask, cv2.dilate(load, np.ones((em // 8, em // 8))), (x, y), upright=True)


def _in_lines(text: str, font: ImageFont.FreeTypeFont, em: int, dice: Dice) -> Page:
    runs, margin, leftward = [drawn(line, font) for line in lines(text)], _HAND.margin * em, reads_leftward(text)
    if not leftward and "Italic" not in str(font.getname()[1]):
        runs = [(_warped(run, np.array([[1, -_HAND.slant], [0, 1]])), top) for run, top in runs]
    widest = max(run.shape[1] for run, _ in runs)
    placed = [
        (run, margin + leftward * (widest - run.shape[1]), margin + number * _HAND.line_pitch * em + top - runs[0][1])
        for number, (run, top) in enumerate(runs)
    ]
    mask, load = _sheet(placed, round(widest + 2 * margin), margin)
    for run, left, top in placed:
        loads = _loads(run.shape[1] // em + 2, _HAND.ems_per_dip, dice)
        along = np.interp(np.arange(run.shape[1]) / em, np.arange(len(loads)), loads)
        _paste(load, np.broadcast_to(along[:: -1 if leftward else 1], run.shape), left, top)
    run, left, top = placed[-1]
    end = (widest + margin if leftward else left + run.shape[1], top + len(run) / 2)
    return Page(mask, cv2.dilate(load, np.ones((em // 8, em // 8))), end, upright=False)


def _written(glyph: np.ndarray, size: float, dice: Dice) -> np.ndarray:
    turn = float(dice.about(_HAND.turn))
    return _warped(glyph, size * np.array([[1, -turn], [turn - _HAND.climb, 1]]))


def _warped(glyph: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    corners = matrix @ (np.array([[0, 1, 0, 1], [0, 0, 1, 1]]) * np.array(glyph.shape[::-1])[:, None])
    extent = np.ceil(np.ptp(corners, axis=1)).astype(int).tolist()
    return cv2.warpAffine(np.ascontiguousarray(glyph), np.column_stack((matrix, -corners.min(1))), extent)


def _loads(count: int, per_dip: tuple[float, float], dice: Dice) -> np.ndarray:
    dips = [np.linspace(1, float(dice.roll(0, 0.2)), round(float(dice.roll(*per_dip)))) for _ in range(count)]
    return np.concatenate(dips)[:count]


def _sheet(placed: list[tuple[np.ndarray, float, float]], width: int, margin: float) -> tuple[np.ndarray, np.ndarray]:
    """The pieces of ink on a sheet that holds them all, and an empty plane for their loads."""
    mask = np.zeros((round(max(top + len(ink) for ink, _, top in placed) + margin), width), np.uint8)
    for ink, left, top in placed:
        _paste(mask, ink, left, top)
    return mask, np.zeros(mask.shape, np.float32)


def _paste(sheet: np.ndarray, piece: np.ndarray, left: float, top: float) -> None:
    part = sheet[max(0, round(top)) :, max(0, round(left)) :][: piece.shape[0], : piece.shape[1]]
    np.maximum(part, piece[: part.shape[0], : part.shape[1]], out=part, casting="unsafe")
