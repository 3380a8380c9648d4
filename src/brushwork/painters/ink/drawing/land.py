"""Mountains, rocks, banks and water: each body is washed, folded and faded, then given its ridge."""

from collections.abc import Callable

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import ribbon, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.falls import Falls
from brushwork.painters.ink.drawing.forms import FOLD_POINTS, Forms, plan_folds, trace_ridges
from brushwork.painters.ink.drawing.marks import MANNERS, Dressing, Manner, contours, manners_of, moss, texture
from brushwork.painters.ink.drawing.ranges import with_ranges
from brushwork.painters.ink.drawing.relief import draw_relief
from brushwork.painters.ink.drawing.sheet import Sheet
from brushwork.painters.ink.drawing.stones import Heaps
from brushwork.painters.ink.drawing.terrain import Terrain, component_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents

_EDGE_MARGIN = 104
"""Ridge strokes and their shading come from this far outside the sheet."""
_COARSE = 4
_FOOT = 88


def draw_land(sheet: Sheet, terrain: Terrain, style: Style) -> None:
    clear = np.full(sheet.wash.shape[:2], 255, np.uint8)
    region = sheet.bounds.grown(_EDGE_MARGIN).clipped(terrain.area)
    masks = _masks(terrain, region)
    if not masks:
        return
    folds = plan_folds(terrain, sheet.bounds, style)
    ridges, underside = trace_ridges(terrain, masks)
    air, clearness = _air(terrain, region, style), np.ones(len(ridges.body))
    # Each body is drawn freely on the spare sheet, then added through its mask. No two masks overlap.
    spare = Sheet(sheet.bounds, style, sheet.factor)
    draw_folds, falls = _fold_drawer(spare, folds, style), Falls(spare, terrain, style)
    ridge_texture = Dressing(spare, texture(ridges, style, 8), ~underside)
    for body, (box, mask) in masks.items():
        manner = MANNERS[C(int(component_of(np.array(body))))]
        own_ridges = np.flatnonzero((ridges.body == body) & ~underside)
        fade = _fade(mask, air[:, *box.coarser(_COARSE).within(region.coarser(_COARSE))], manner)
        clearness[own_ridges] = _sample(fade, box, ridges.edge[own_ridges] + 0.1 * ridges.inward[own_ridges]).mean(1)
        shown = box.clipped(sheet.bounds)
        if shown.empty:
            continue
        here, fine = shown.within(sheet.bounds), shown.finer(sheet.fineness).within(sheet.bounds.finer(sheet.fineness))
        spare.line[fine] = 0
        spare.wash[here] = _first_wash(box, ridges.edge[own_ridges], manner, style)[shown.within(box)]
        ridge_texture.draw(*np.searchsorted(ridges.body, (body, body + 1)))
        draw_folds(body)
        falls.draw(body)
        inside = mask[shown.within(box)]
        fade = cv2.resize((255 * fade).astype(np.uint8), box.extent, interpolation=cv2.INTER_LINEAR_EXACT)
        fade = fade[shown.within(box)] & inside
        cv2.copyTo(fade, inside, clear[here])
        # Blurring inside the body, before the mask, leaves its silhouette sharp.
        soft = cv2.blur(spare.wash[here], (7, 7))
        if manner is MANNERS[C.FAR_MOUNTAIN]:
            soft = with_ranges(soft, shown, terrain.noise)
        sheet.wash[here] |= cv2.multiply(soft, cv2.merge([fade, fade, fade, inside]), scale=1 / 255)
        if manner.texture:
            sheet.line[fine] |= cv2.multiply(spare.line[fine], sheet.fine(fade), scale=1 / 255)
    draw_relief(sheet, terrain, clear, style)
    # A contour is pressed in here and lost there, or it would look cut out.
    emphasis = (0.5 + 0.9 * terrain.patches(ridges.edge[:, 0], "emphasis", 56, 56)).clip(0, 1.1)
    _draw_ridges(sheet, ridges, underside, clearness * emphasis**2, style)


def _fold_drawer(sheet: Sheet, folds: Forms, style: Style) -> Callable[[int], None]:
    """Works out the strokes of all the folds at once, and returns a function that draws those of one body."""
    textures, mosses = Dressing(sheet, texture(folds, style, 24)), Dressing(sheet, moss(folds, style))
    (lines, darkness), (shades, washes) = contours(folds, style), fold_shading(folds, style)
    lines, silhouettes, shades = sheet.placed(lines), sheet.placed(shades[:, BEHIND]), sheet.placed(shades, 1)
    dice = Dice(folds.keys ^ np.uint32(6))
    crowned = (component_of(folds.body) == C.CLOSE_MOUNTAIN) & dice.chance(0.16 * style.stones)
    sizes, heap_of = dice.roll(10, 19)[crowned], np.cumsum(crowned) - 1
    heaps = Heaps(sheet, folds.edge[crowned, 11:22], sizes, np.ones(len(sizes)), folds.keys[crowned], style)

    def draw(body: int) -> None:
        for fold in np.flatnonzero(folds.body == body).tolist():
            sheet.washes(shades[fold], washes[fold].tolist())
            sheet.shapes(silhouettes[fold], 0)
            textures.draw(fold, fold + 1)
            sheet.shapes(lines[fold], float(darkness[fold]))
            if crowned[fold]:
                heaps.draw(heap_of[fold])
            mosses.draw(fold, fold + 1)

    return draw


def _draw_ridges(sheet: Sheet, ridges: Forms, underside: np.ndarray, clearness: np.ndarray, style: Style) -> None:
    lines, darkness = contours(ridges, style)
    darkness = darkness * np.sqrt(clearness)
    manner, dice = manners_of(ridges), Dice(ridges.keys)
    # Where land meets water, level strokes run on past the bank.
    shore = underside & (manner.foot[:, 0] == 0) & (manner.contour[:, 0] > 0)
    middles = ridges.edge[:, 2::6] + dice.roll(-8, 8, 3) + 1j * dice.roll(-2, 5, 3)
    levels = middles[..., None] + dice.roll(9, 30, 3, 1) * np.linspace(-1, 1, 7) + 1j * dice.roll(-0.5, 0.5, 3, 7)
    sheet.wet_strokes(levels[shore & dice.chance(0.5), 0], (0.1 * style.wash, 0.25, 0.2), 5)
    banks = ribbon(levels, style.weight * dice.roll(0.9, 2.6, 3, 1) * swell(7))
    touched = shore[:, None] & dice.chance(0.3, 3)
    sheet.shapes(banks[touched], style.line * dice.roll(0.12, 0.45, 3)[touched])
    drawn = np.flatnonzero((darkness > 0.05) & (~underside | (manner.foot[:, 0] == 0) & dice.chance(0.22)))
    drawn = drawn[np.argsort(darkness[drawn], kind="stable")]
    sheet.shapes(lines[drawn], darkness[drawn])
    kind, level = component_of(ridges.body), np.abs(tangents(ridges.edge)[:, 8].imag) < 0.75
    crest = (kind == C.CLOSE_MOUNTAIN) & ~underside & level & (clearness > 0.3)
    heaped = dice.chance(style.stones * (0.1 * crest + 0.1 * (shore & (kind != C.GRASS))))
    seats = ridges.edge[:, 3:-3] + np.where(shore, -7j, 5j)[:, None]
    heaps = Heaps(
        sheet, seats[heaped], dice.roll(8, 17)[heaped], np.where(shore, 0.8, 1)[heaped], ridges.keys[heaped], style
    )
    for heap in range(heaped.sum()):
        heaps.draw(heap)
    Dressing(sheet, moss(ridges, style), ~underside & (clearness > 0.45)).draw()


def _masks(terrain: Terrain, region: Bounds) -> dict[int, tuple[Bounds, np.ndarray]]:
    """Each body but the sky, with a box around it and its mask in that box."""
    bodies = np.ascontiguousarray(terrain.bodies[region.within(terrain.area)])
    masks = {}
    for body in np.flatnonzero(cv2.calcHist([bodies], [0], None, [4096], [0, 4096]).ravel()[1:]).tolist():
        mask = cv2.compare(bodies, np.full_like(bodies, body + 1), cv2.CMP_EQ)
        left, top, width, height = cv2.boundingRect(mask)
        box = (
            Bounds(left, top, left + width, top + height)
            .shifted(*region[:2])
            .grown(16)
            .aligned(_COARSE)
            .clipped(region)
        )
        masks[body + 1] = box, np.ascontiguousarray(mask[box.within(region)])
    return masks


def _first_wash(box: Bounds, ridges: np.ndarray, manner: Manner, style: Style) -> np.ndarray:
    """Darkest along the ridge."""
    half = box.coarser(2)
    away = np.ones(half.extent[::-1], np.uint8)
    points = (ridges.ravel() + 0.01 + 0.01j) / 2
    rows, columns = np.floor(points.imag).astype(np.intp) - half.top, np.floor(points.real).astype(np.intp) - half.left
    away[rows.clip(0, away.shape[0] - 1), columns.clip(0, away.shape[1] - 1)] = 0
    distance = cv2.convertScaleAbs(np.minimum(cv2.distanceTransform(away, cv2.DIST_L2, 3), 24), alpha=10)
    nearness = (1 - np.minimum(np.arange(256) / 240, 1)) ** 1.4
    table = (255 * _washes(nearness, manner, style)).clip(0, 255).astype(np.uint8)
    washed = np.concatenate([table, np.full((256, 1), 255, np.uint8)], 1).view(np.uint32)[:, 0].take(distance)
    return cv2.resize(washed.view(np.uint8).reshape(*distance.shape, 4), box.extent, interpolation=cv2.INTER_NEAREST)


def _washes(nearness: np.ndarray, manner: Manner | np.recarray, style: Style) -> np.ndarray:
    """Ink, cool and warm, for a nearness to the edge of a form from 0 to 1."""
    # Far mountains are little but wash, so they keep more of their tone.
    flat = np.equal(manner.texture, 0) & np.greater(manner.foot, 0)
    floor, strength = (
        np.where(flat, 0.5, np.where(manner.contour, 0.12, 0)),
        np.where(flat, style.wash**0.85, style.wash),
    )
    tone = floor + (1 - floor) * nearness
    return np.stack([manner.wash * strength * tone, manner.cool * tone, manner.warm * (1 - 0.8 * nearness)], -1)


# The bands of a fold's shading, outermost first: how far each lies inside the edge, and its nearness.
_BANDS = np.array([(-1.0, 0.7), (-0.45, 1.4), (0, 0.36), (0.13, 0.16), (0.3, 0.02), (0.5, -0.12)])
BEHIND = 2


def fold_shading(folds: Forms, style: Style) -> tuple[np.ndarray, np.ndarray]:
    """Nested outlines and their washes: a shadow in the hollow behind each fold, and a tint fading from its crest."""
    dice, manner = Dice(folds.keys ^ np.uint32(4)), manners_of(folds)
    offsets, nearness = _BANDS.T
    taper = swell(FOLD_POINTS, 0.9) * (
        1 + 0.45 * np.sin(dice.roll(0.15, 0.4, 1) * np.arange(FOLD_POINTS) + dice.roll(0, 7, 1))
    )
    # One flank lies in shadow and the other melts away, or the folds would read as a row of arches.
    taper = taper * (0.65 + dice.sign(1) * np.linspace(-0.85, 0.85, FOLD_POINTS)).clip(0, 1.1)
    size = np.abs(folds.inward).min(1, keepdims=True)
    outward = -1j * tangents(folds.edge) * np.minimum(0.5 * size + 3, 24)
    behind = -outward * taper
    shifts = offsets[:, None] * np.where(
        offsets[:, None] < 0, behind[:, None], (folds.inward * swell(FOLD_POINTS))[:, None]
    )
    heart = (folds.edge + folds.inward)[:, None, :1].repeat(len(offsets), 1)
    edges = (folds.edge[:, None] + shifts)[..., ::2]
    closing = np.linspace(0, 1, 5)[1:]
    outlines = np.concatenate(
        [edges, edges[..., -1:] + (heart - edges[..., -1:]) * closing, heart + (edges[..., :1] - heart) * closing], -1
    )
    washes = _washes(nearness * dice.roll(0.75, 1.25, 1), manner, style).clip(0)
    # Pigment, unlike ink, is laid on the crest and not in the hollow.
    pigments = _washes(np.array([0.1, 0, 1, 0.75, 0.4, 0.05]) * dice.roll(0.6, 1.05, 1), manner, style)
    return outlines, np.concatenate([washes[..., :1], pigments[..., 1:]], -1)


def _air(terrain: Terrain, fine: Bounds, style: Style) -> np.ndarray:
    """Two planes on the coarse grid: how clear the air is around mountains, and where flats are left blank."""
    noise, region = terrain.noise.coarser(_COARSE), fine.coarser(_COARSE)
    drifts = 0.75 * noise.fork("mist").smooth(region, 70, 19) + 0.25 * noise.fork("wisps").smooth(region, 17, 7)
    tone = 0.86 + 0.22 * noise.fork("tone").smooth(region, 36)
    # Painters let the distance fall away behind a tree or a roof, so that it stands clear.
    labels = terrain.labels[fine.within(terrain.area)][::_COARSE, ::_COARSE]
    standing = (labels == C.CLOSE_TREE) + np.float32(0.7) * ((labels == C.BUILDING) | (labels == C.FAR_TREE))
    tone *= 1 - (1.3 * cv2.blur(cv2.blur(standing, (11, 9)), (7, 7))).clip(0, 0.85)
    clear = (tone * (1 - (5.5 * (drifts - 0.8 + 0.16 * style.mist)).clip(0, 0.94))).clip(0, 1)
    return np.stack([clear, 0.7 * noise.fork("flats").smooth(region, 50, 11) + 0.3 * drifts])


def _fade(mask: np.ndarray, air: np.ndarray, manner: Manner) -> np.ndarray:
    """How much of the body shows, on the coarse grid."""
    coarse = cv2.resize(mask, None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA)
    if not manner.foot:
        # A wide flat is painted in patches and trails off at its foot; the paper does the rest.
        interior = (cv2.blur(coarse, (9, 21), borderType=cv2.BORDER_REPLICATE) / np.float32(50) - 4.1).clip(0, 1)
        underfoot = cv2.boxFilter(coarse, cv2.CV_32F, (5, 7), anchor=(2, 0), borderType=cv2.BORDER_REPLICATE) / 255
        trailing = (1.15 - underfoot) * (5 * (0.72 - air[1])).clip(0, 1)
        return (1 - manner.open * np.maximum(interior * (5 * (air[1] - 0.38)).clip(0, 1), trailing)).clip(0, 1)
    rows = _FOOT // _COARSE
    below, above = (
        cv2.boxFilter(coarse, cv2.CV_32F, (5, rows), anchor=(2, row), borderType=cv2.BORDER_REPLICATE) / 255
        for row in (0, rows - 1)
    )
    # Only a summit has nothing above it for some way to either side.
    beside = cv2.dilate(above, np.ones((1, 7), np.uint8))
    # A low hill fades over a share of its height, and its crest always shows through the mist.
    rise = (below / np.minimum(0.7 * (below + above) + 0.02, 1)).clip(0, 1)
    crest = (1 - 2.8 * beside).clip(0, 0.6)
    return (1 - manner.foot * (1 - rise) ** 1.1) * (air[0] + (1 - air[0]) * crest)


def _sample(coarse: np.ndarray, box: Bounds, points: np.ndarray) -> np.ndarray:
    rows, columns = (points.imag - box.top) // _COARSE, (points.real - box.left) // _COARSE
    return coarse[rows.astype(np.intp).clip(0, len(coarse) - 1), columns.astype(np.intp).clip(0, coarse.shape[1] - 1)]
