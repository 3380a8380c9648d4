"""Mountains, rocks, banks and water: each body is washed, folded and faded, then given its ridge."""

from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.bodies import COARSE, Air, Body, air_of, fade_of, first_wash, masks_of, soft_mask
from brushwork.painters.ink.drawing.brush import FIBRE, WET, Hand, evenly
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.dressing import contours, faces, hollows, moss, shading, texture
from brushwork.painters.ink.drawing.forms import (
    LEAST,
    LESSER,
    PEBBLES,
    Brood,
    Forms,
    lesser_folds,
    near,
    outcrops,
    plan_folds,
)
from brushwork.painters.ink.drawing.manners import MANNERS, manners_of
from brushwork.painters.ink.drawing.mists import clearings
from brushwork.painters.ink.drawing.overcast import overcast
from brushwork.painters.ink.drawing.parts import Part, Strokes
from brushwork.painters.ink.drawing.ranges import as_peaks, peaks
from brushwork.painters.ink.drawing.relief import creases, in_relief
from brushwork.painters.ink.drawing.ridges import trace_ridges
from brushwork.painters.ink.drawing.spurs import BANDS, SHOULDERS, SPINE, crowns, misted, spurs
from brushwork.painters.ink.drawing.stones import heaps
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import along, sampled


class _Rank(NamedTuple):
    """How fully one generation of folds is dressed."""

    strokes: float
    boldness: float
    moss: float
    stones: float
    """The odds of a heap on the summit."""
    washed: bool


class _Shore(NamedTuple):
    """Where land meets water, level strokes run on past the bank. Lengths are in pixels of the plan."""

    half_length: tuple[float, float] = (9, 30)
    width: tuple[float, float] = (0.9, 2.6)
    load: tuple[float, float] = (0.12, 0.4)
    strokes: int = 3
    """For one length of the waterline."""
    odds: float = 0.45
    outlined: float = 0.3
    """The share of the waterline that has a contour."""


_MAIN, _LESSER, _LEAST = (
    _Rank(13, 1.0, 1.0, 0.15, True),
    _Rank(6, 0.8, 0.55, 0.03, True),
    _Rank(2, 0.55, 0.22, 0, False),
)
_PEBBLES = _Rank(1, 0.5, 0.08, 0, False)
_LEAST_BELOW, _PEBBLES_BELOW = 0.7, 0.35
"""The nibs under which the last two generations show."""
_LESSER_HOLLOWS = 0.2
"""Only a large picture rubs shadow behind its lesser folds, and lightly, so that it keeps the tones of a small one."""
_SHORE = _Shore()
_RIDGE_STROKES, _RIDGE_MOSS = 3, 0.45
_SPUR_STROKES = 34
_FOLDED = (C.CLOSE_MOUNTAIN, C.ROCK, C.GROUND)
_FOOTING = 3
"""How many points at each end of an outcrop's edge lie within its body."""
_HEAP_SIZE = (5, 12)
_EDGE_MARGIN = 112
"""Ridge strokes and their shading come from this far outside the window."""
_LAST = 0.9
"""When a body's ridge is drawn, among its turns."""


def land(terrain: Terrain, window: Bounds, hand: Hand, bare_sky: bool) -> tuple[list[Body], list[Part]]:
    style, region = hand.style, window.grown(_EDGE_MARGIN).clipped(terrain.area)
    masks, bodies = masks_of(terrain, region), []
    weather = overcast(terrain, window, style) if style.overcast else None
    if weather is not None and not bare_sky:
        everywhere = np.full(weather.shape[:2], 255, np.uint8)
        bodies.append(Body(0, window, everywhere, weather, everywhere))
    if not masks:
        return bodies, []
    ridges, underside = trace_ridges(terrain, masks)
    distant = component_of(ridges.body) == C.FAR_MOUNTAIN
    crests = near(ridges.chosen(~underside & ~distant), window)
    proud = crests.chosen(np.s_[:0]) if hand.hasty else _proud(terrain, ridges.chosen(~underside), style)
    far = ridges.chosen(distant & ~underside)
    far = peaks(terrain, far, window) if C.FAR_MOUNTAIN in terrain.components else far
    air, clear = air_of(terrain, region, style), np.zeros(region.extent[::-1], np.uint8)
    kept = clearings(terrain, region, COARSE)
    for number, (box, mask) in masks.items():
        kind = C(int(component_of(np.array(number))))
        cells = box.coarser(COARSE).within(region.coarser(COARSE))
        fade = fade_of(mask, Air(*(plane[cells] for plane in air)), MANNERS[kind]) * kept[cells]
        fade = cv2.resize((255 * fade).astype(np.uint8), box.extent, interpolation=cv2.INTER_LINEAR_EXACT)
        fade, glaze = in_relief(terrain, box, kind, fade, style)
        cv2.copyTo(fade, mask, clear[box.within(region)])
        if (shown := box.clipped(window)).empty:
            continue
        here, own = shown.within(box), ridges.edge[(ridges.body == number) & ~underside]
        wash = first_wash(box, shown, own, MANNERS[kind], style)
        glaze = None if glaze is None else glaze[here]
        if kind == C.WATER and weather is not None:
            glaze = weather[shown.within(window)]
        mask, outlines = soft_mask(terrain, number, shown), proud.edge[proud.body == number, _FOOTING:-_FOOTING]
        body = Body(number, shown, mask, wash, fade[here], glaze, outlines)
        bodies.append(as_peaks(body, far.chosen(far.body == number), hand) if kind == C.FAR_MOUNTAIN else body)

    def clearness(points: np.ndarray, turns: np.ndarray) -> np.ndarray:
        """Nothing where the points are off the body whose turns they have."""
        on_it = terrain.at(terrain.bodies, points) == turns.astype(int)
        return sampled(clear, points - complex(*region[:2])) * on_it / 255

    visible = clearness(ridges.edge + np.where(underside[:, None], -3j, 0.1 * ridges.inward), ridges.turn[:, None])
    # A contour is pressed in here and lost there, or it would look cut out.
    emphasis = (0.58 + 0.65 * terrain.patches(ridges.edge[:, 0], "emphasis", 56, 56)).clip(0, 1)
    parts = _ridges(terrain, ridges, underside, visible.mean(1) * emphasis**2, hand, proud)
    parts += [faces(far), contours(far, hand)] if len(far.body) else []
    folds, growth = _folds(terrain, window, near(proud, window), hand)
    if hand.hasty:
        return bodies, parts + folds
    parts += texture(crests, hand, _RIDGE_STROKES) + folds
    # What grows may pass the skyline, so the mist is read where each stroke is rooted.
    for each in growth + moss(crests._replace(turn=crests.turn + _LAST), hand, _RIDGE_MOSS):
        roots = each.paths[..., 0] + 2.5j
        if each.paths.shape[-1] == 3:  # a bough fades with the lowest on its tree
            roots = np.broadcast_to(roots[:, -1:] + 3j, roots.shape)
        parts.append(each._replace(load=each.load * clearness(roots, np.broadcast_to(each.turn, roots.shape))))
    return bodies, parts + creases(terrain, window, hand)


def _proud(terrain: Terrain, ridges: Forms, style: Style) -> Forms:
    """The outcrops, less those that would overhang and end in the air."""
    forms = outcrops(ridges.chosen(np.isin(component_of(ridges.body), _FOLDED)), style)
    under = terrain.at(terrain.bodies, forms.edge[:, [_FOOTING, -1 - _FOOTING]])
    return forms.chosen(under.min(1) >= forms.body)


def _folds(terrain: Terrain, window: Bounds, proud: Forms, hand: Hand) -> tuple[list[Part], list[Strokes]]:
    """The folds of every generation that shows, and apart from them what grows on them."""
    if terrain.components.isdisjoint((*_FOLDED, C.GRASS)):
        return [], []
    parts: list[Part] = []
    style, growth = hand.style, []
    main, great = plan_folds(terrain, window, style), spurs(terrain, window, style)

    def brood(greater: Forms, kind: Brood) -> Forms:
        forms = near(lesser_folds(greater, kind, style), window)
        return forms.chosen(terrain.at(terrain.bodies, forms.edge[:, forms.edge.shape[1] // 2] + 3j) == forms.body)

    main = main if hand.hasty else main.plus(crowns(terrain, window, style))
    if len(great.body):
        main, proud = main.plus(brood(great, SPINE)), proud.plus(brood(great, SHOULDERS))
        parts += [shading(great, style, BANDS), faces(great), contours(great, hand)]
        parts += [] if hand.hasty else texture(great, hand, _SPUR_STROKES)
    if hand.hasty:
        return parts + ([shading(main, style), faces(main), contours(main, hand)] if len(main.body) else []), []
    generations = [(main, _MAIN), (brood(main, LESSER).plus(proud), _LESSER)]
    if hand.nib < _LEAST_BELOW:
        generations.append((brood(generations[-1][0], LEAST), _LEAST))
    if hand.nib < _PEBBLES_BELOW:
        generations.append((brood(generations[-1][0], PEBBLES), _PEBBLES))
    for forms, rank in generations:
        if not len(forms.body):
            continue
        parts += [shading(forms, style)] if rank.washed else []
        if rank is _MAIN or hand.nib < 1:
            parts += hollows(forms, hand, rank.strokes * (1 if rank is _MAIN else _LESSER_HOLLOWS))
        parts += [faces(forms), *texture(forms, hand, rank.strokes)]
        parts.append(contours(forms, hand, rank.boldness))
        dice, third = Dice(forms.keys ^ np.uint32(6)), forms.edge.shape[1] // 3
        crowned = (component_of(forms.body) == C.CLOSE_MOUNTAIN) & dice.chance(rank.stones * style.stones)
        seats, sizes, tops = forms.edge[crowned, third:-third], dice.roll(*_HEAP_SIZE)[crowned], forms.chosen(crowned)
        stones = heaps(seats, sizes, np.ones(len(sizes)), tops.keys, hand, tops.turn)
        parts += [part._replace(inside=True) for part in stones]
        growth += moss(forms, hand, rank.moss) if style.moss else []
    return misted(parts, great), growth


def _ridges(
    terrain: Terrain, ridges: Forms, underside: np.ndarray, clearness: np.ndarray, hand: Hand, proud: Forms
) -> list[Part]:
    manner, dice, style = manners_of(ridges.body), Dice(ridges.keys), hand.style
    low, kind = manner.foot[:, 0] == 0, component_of(ridges.body)
    shore = underside & low & (manner.contour[:, 0] > 0)
    count = hand.more(_SHORE.strokes, 1.5)
    middles = along(ridges.edge, dice.roll(0, 1, count)) + dice.disc(8, 4, count) + 0.5j
    levels = middles[..., None] + dice.roll(*_SHORE.half_length, count, 1) * hand.nib**0.4 * evenly(-1, 1, 5)
    levels += 1j * dice.roll(-0.4, 0.4, count, 5)
    loads = dice.roll(*_SHORE.load, count) * dice.chance(_SHORE.odds * dice.roll(0.2, 1.8, 1), count) * shore[:, None]
    outline = contours(ridges._replace(turn=ridges.turn + _LAST), hand, whole=True)
    # The brush lifts where an outcrop stands before the ridge.
    left, right = proud.edge[:, _FOOTING], proud.edge[:, -1 - _FOOTING]
    ridge, rock = np.nonzero(ridges.body[:, None] == proud.body)
    points, left, right, top = (
        ridges.edge[ridge],
        left[rock, None],
        right[rock, None],
        proud.edge.imag.min(1)[rock, None],
    )
    x, y, lifted = points.real, points.imag, np.zeros(ridges.edge.shape, bool)
    pair, point = np.nonzero((x > left.real) & (x < right.real) & (y > top) & (y < np.maximum(left.imag, right.imag)))
    lifted[ridge[pair], point] = True
    outline = outline._replace(width=outline.width * ~lifted[:, None])
    drawn = clearness**0.75 * (~underside | low & dice.chance(_SHORE.outlined))
    level = np.abs(tangents(ridges.edge)[:, 8].imag) < 0.75
    crest = (kind == C.CLOSE_MOUNTAIN) & ~underside & level & (clearness > 0.3)
    heaped = dice.chance(0.12 * style.stones * (crest | shore & (kind != C.GRASS)))
    seats, tones = ridges.edge[:, 3:-3] + np.where(shore, -5j, 3j)[:, None], np.where(shore, 0.8, 1)
    sizes, tops = dice.roll(*_HEAP_SIZE), ridges.chosen(heaped)
    # Stones at the waterline stand before whatever they reach, or its faded foot would cut them off.
    reached = terrain.at(terrain.bodies, seats[heaped, ::5, None] + np.array([0, -10j, 10j])).max((1, 2), initial=0)
    turns = np.where(shore[heaped], np.maximum(reached, tops.turn), tops.turn) + _LAST + tops.keys * 2.0**-40
    return [
        Strokes(levels[:, 0], 0.09 * style.wash * shore * dice.chance(0.5), 4.5, WET, ridges.turn),
        Strokes(levels, loads, Dice(~ridges.keys).roll(*_SHORE.width, count, 1), FIBRE, ridges.turn[:, None]),
        outline._replace(load=outline.load * drawn[:, None], inside=False),
        *heaps(seats[heaped], sizes[heaped], tones[heaped], tops.keys, hand, turns),
    ]
