"""The strokes that dress a form: its contour, texture strokes (cun), and moss."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import ribbon, swell, touched
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.forms import Forms
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.terrain import component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents


class Manner(NamedTuple):
    """How one component is treated. Close things are darker than far ones."""

    contour: float = 0
    texture: float = 0
    moss: float = 0
    wash: float = 0
    cool: float = 0
    warm: float = 0
    foot: float = 0
    """How far the foot fades into mist."""
    open: float = 0
    """How far the middle of a wide region may be left blank."""


MANNERS = {
    C.CLOSE_MOUNTAIN: Manner(contour=0.8, texture=1.0, moss=1.0, wash=0.36, cool=0.95, warm=0.5, foot=1.0),
    C.FAR_MOUNTAIN: Manner(contour=0.04, wash=0.15, cool=0.38, foot=1.0),
    C.ROCK: Manner(contour=0.88, texture=0.9, moss=0.5, wash=0.27, cool=0.7, warm=0.6, open=0.5),
    C.GROUND: Manner(contour=0.56, texture=0.85, moss=0.5, wash=0.18, cool=0.25, warm=0.42, open=0.95),
    C.GRASS: Manner(contour=0.30, texture=0.1, wash=0.13, cool=0.7, warm=0.3, open=0.95),
    C.WATER: Manner(cool=0.08),
}
# The darkness, width, share and depth of each pass of fibres.
_FIBRES = ((0.11, 5, 0.45, 0.7), (0.26, 1.5, 1.0, 0.65), (0.48, 1.6, 0.4, 0.35))
_MANNER_TABLE = np.array([MANNERS.get(each, Manner()) for each in C], [(name, float) for name in Manner._fields])


def manners_of(forms: Forms) -> np.recarray:
    """The fields of `Manner`, each of shape (forms, 1)."""
    return _MANNER_TABLE[component_of(forms.body)[:, None]].view(np.recarray)


class Marks(NamedTuple):
    paths: np.ndarray
    """(forms, marks, points)."""
    present: np.ndarray
    darkness: float
    width: float


class Dressing:
    """Marks made ready for one sheet, to be drawn a few forms at a time."""

    def __init__(self, sheet: Sheet, marks: list[Marks], chosen: np.ndarray | None = None) -> None:
        self._sheet, self._passes = sheet, []
        for paths, present, darkness, width in marks:
            present = present if chosen is None else present & chosen[:, None]
            outlines, tones = touched(paths[present], width * sheet.nib)
            self._passes.append((sheet.placed(outlines), darkness * tones, [0, *np.cumsum(present.sum(1)).tolist()]))

    def draw(self, first: int = 0, stop: int = -1) -> None:
        for outlines, darkness, offsets in self._passes:
            these = slice(offsets[first], offsets[stop])
            self._sheet.shapes(outlines[these], darkness[these])


def contours(forms: Forms, style: Style) -> tuple[np.ndarray, np.ndarray]:
    """The outline and darkness of each form's contour stroke, whose pressure comes and goes."""
    dice, points = Dice(forms.keys ^ np.uint32(1)), forms.edge.shape[1]
    pressure = 1 + 0.45 * np.sin(dice.roll(0.35, 0.9, 1) * np.arange(points) + dice.roll(0, 7, 1))
    strength = manners_of(forms).contour
    # A painter who uses little wash outlines the far mountains instead.
    strength = np.maximum(
        strength, (component_of(forms.body) == C.FAR_MOUNTAIN)[:, None] * min(0.8 - 2 * style.wash, 0.36)
    )
    widths = style.weight * dice.roll(1.7, 3.4, 1) * (0.5 + 0.65 * strength) * swell(points) * pressure
    widths = widths * dice.roll(0.8, 1.2, points)
    return ribbon(forms.edge, widths), style.line * style.outline * strength[:, 0] * dice.roll(0.5, 1.1)


def texture(forms: Forms, style: Style, count: int) -> list[Marks]:
    """Texture strokes, the palest first. `count` is about how many a whole form of mountain gets."""
    dice = Dice(forms.keys ^ np.uint32(2))
    amount = (
        manners_of(forms).texture
        * dice.roll(0.5, 1.1, 1)
        * np.minimum(np.abs(forms.inward).mean(1, keepdims=True) / 45, 1)
    )
    rocky = (component_of(forms.body) == C.ROCK)[:, None]
    hilly = (component_of(forms.body) == C.CLOSE_MOUNTAIN)[:, None]
    line, weight = style.line, style.weight
    marks, crowding = [], max(1, style.fibres / 1.4)
    for darkness, width, share, depth in _FIBRES if style.fibres else ():
        paths = _fibres(forms, dice, round(count * share * crowding), min(depth * crowding, 0.85), style.curl)
        marks.append(
            Marks(paths, dice.chance(amount * style.fibres * 0.8, paths.shape[1]), darkness * line, width * weight)
        )
    for darkness, width in ((0.22, 5.0), (0.48, 2.3)):
        dice = Dice(forms.keys ^ np.uint32(100 * width))
        present = dice.chance(amount * np.maximum(style.cuts * (hilly | rocky), 0.5 * rocky), count // 4).repeat(3, 1)
        if present.any():
            marks.append(Marks(_cuts(forms, dice, count // 4), present, darkness * line, width * weight))
    for darkness, depth in ((0.22, 0.6), (0.42, 0.35), (0.72, 0.12)) if style.dabs else ():
        dice = Dice(forms.keys ^ np.uint32(1000 * depth))
        centres = _scattered(forms, dice, count, 0, depth)
        paths = centres[..., None] + dice.roll(2, 6, count, 1) * np.array([-1 + 0.1j, 1 - 0.1j])
        marks.append(Marks(paths, dice.chance(amount * style.dabs * hilly, count), darkness * line, 3 * weight))
    for darkness, depth in ((0.2, 0.85), (0.38, 0.5), (0.6, 0.22)) if style.rain else ():
        dice = Dice(forms.keys ^ np.uint32(999 * depth))
        falls = dice.roll(2, 5.5, 3 * count, 1) * (dice.roll(-0.15, 0.15, 3 * count, 1) + 1j)
        paths = _scattered(forms, dice, 3 * count, 0.03, depth)[..., None] + falls * np.array([0, 1.6])
        marks.append(
            Marks(paths, dice.chance(amount * style.rain * (hilly | rocky), 3 * count), darkness * line, 1.6 * weight)
        )
    return [each for each in marks if each.present.any()]


def moss(forms: Forms, style: Style) -> list[Marks]:
    """Clusters of dots on the edge and, on mountains, stands of tiny trees."""
    if not style.moss:
        return []
    dice, amount = Dice(forms.keys ^ np.uint32(3)), manners_of(forms).moss * style.moss
    points = forms.edge.shape[1]

    def clusters(count: int, size: int, spread: float) -> np.ndarray:
        places = dice.roll(0.2, 0.8, count, 1) * (points - 1) + dice.roll(-spread, spread, count, size)
        return places.reshape(len(places), count * size)

    count = 14 * (groups := round(2 * max(1, style.moss / 1.3) ** 2))
    dots = _along(forms.edge, clusters(groups, 14, 4))
    dots += style.growth * (dice.roll(-3, 3, count) + 1j * dice.roll(-3, 9, count))
    # On some forms the dots lie level, and on others they hang.
    slant = np.exp(1j * (np.where(dice.chance(0.35, 1, 1), 1.45, 0.1) + dice.roll(-0.25, 0.25, count, 1)))
    dabs = dots[..., None] + style.growth * dice.roll(0.2, 1.6, count, 1) * slant * np.array([-1, 1])
    dotted = dice.chance(0.3 * amount, groups).repeat(14, 1) & dice.chance(0.8, count)
    black = dice.chance(0.4, count)
    places = clusters(1, 6, 4)
    feet = _along(forms.edge, places) + 1j * dice.roll(0, 4, 6)
    heights = dice.roll(0.6, 1.2, 6) * dice.roll(14, 27, 1) * style.growth
    wooded = dice.chance(0.13 * amount * style.pines * (component_of(forms.body) == C.CLOSE_MOUNTAIN)[:, None], 1)
    wooded = wooded & dice.chance(0.85, 6)
    wooded &= np.abs(_along(tangents(forms.edge), places).imag) < 0.85  # nothing takes root on a sheer face
    trunks, boughs = conifers(feet, heights, dice.roll(-1, 1, 6, 5))
    return [
        Marks(dabs, dotted & ~black, 0.42 * style.line, 2.6 * style.growth * style.weight**0.6),
        Marks(dabs, dotted & black, 0.85 * style.line, 2.2 * style.growth * style.weight**0.6),
        Marks(trunks, wooded, 0.8 * style.line, 1.0),
        Marks(boughs.reshape(len(feet), 30, 3), wooded.repeat(5, 1), 0.72 * style.line, 1.7 * style.weight**0.7),
    ]


def conifers(feet: np.ndarray, heights: np.ndarray, wobble: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Distant trees as painters abbreviate them: an upright, crossed by one dab for each wobble (..., tiers)."""
    tier = np.linspace(0, 1, wobble.shape[-1])
    middles = feet[..., None] + heights[..., None] * (0.04 * wobble - 1j * (0.95 - 0.62 * tier))
    arms = heights[..., None] * (0.05 + 0.15 * tier**0.7) * (1 + 0.35 * wobble[..., ::-1]) * (1 + 0.22j * wobble)
    arms = arms * (-1) ** np.arange(len(tier))
    boughs = np.stack([middles - arms, middles - 0.16j * np.abs(arms), middles + arms], -1)
    return np.stack([feet, feet - 1j * heights], -1), boughs


def _along(curves: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Points at fractional indices (forms, ...) of curves (forms, points)."""
    places = places.clip(0, curves.shape[1] - 1.001)
    whole = places.astype(np.intp)
    index = whole + (np.arange(len(curves)) * curves.shape[1]).reshape(-1, *[1] * (places.ndim - 1))
    flat = curves.ravel()
    before = flat[index]
    return before + (flat[index + 1] - before) * (places - whole)


def _scattered(forms: Forms, dice: Dice, count: int, shallow: float, deep: float) -> np.ndarray:
    places = dice.roll(0.08, 0.92, count) * (forms.edge.shape[1] - 1)
    return _along(forms.edge, places) + _along(forms.inward, places) * dice.roll(shallow, deep, count)


def _fibres(forms: Forms, dice: Dice, count: int, depth: float, curl: float) -> np.ndarray:
    """Echoes of the edge that peel away from it as they run downhill."""
    points, progress = forms.edge.shape[1], np.linspace(0, 1, 6)
    starts = dice.roll(0.2, 0.8, count, 1) * (points - 1)
    downhill = np.sign(_along(forms.edge, starts + 2).imag - _along(forms.edge, starts - 2).imag + 1e-3)
    lengths = np.minimum(dice.roll(5, 15, count, 1), np.where(downhill > 0, points - 1 - starts, starts))
    places = starts + downhill * lengths * progress
    inset = 0.04 + depth * dice.roll(0, 1, count, 1) ** 1.5 + dice.roll(0, 0.2, count, 1) * progress
    inset = inset + dice.roll(-0.012, 0.012, count, 6)
    if curl:
        inset += 0.05 * curl * np.sin(dice.roll(4, 7, count, 1) * progress + dice.roll(0, 7, count, 1))
    return _along(forms.edge, places) + _along(forms.inward, places) * inset


def _cuts(forms: Forms, dice: Dice, count: int) -> np.ndarray:
    """Groups of three chops, slanting in from the edge."""
    places = dice.roll(0.1, 0.9, count) * (forms.edge.shape[1] - 1)
    inward, heading = _along(forms.inward, places), _along(tangents(forms.edge), places)
    slant = inward / (np.abs(inward) + 1e-9) + 0.9j + dice.roll(-0.3, 0.3, count)
    starts = (_along(forms.edge, places) + inward * dice.roll(0.02, 0.4, count))[..., None]
    starts = starts + heading[..., None] * (6.5 * np.arange(-1, 2) + dice.roll(-1, 1, count, 3))
    lengths = dice.roll(5, 16, count, 3) * slant[..., None]
    return (starts[..., None] + lengths[..., None] * np.array([0, 0.55, 1])).reshape(len(places), 3 * count, 3)
