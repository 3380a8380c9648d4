"""What dresses a form: its contour, its shading, texture strokes (cun), and moss."""

from typing import NamedTuple

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.brush import CHOP, DAB, FIBRE, HAIR, RUB, WET, Hand, Touch, evenly, swell
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.forms import Forms
from brushwork.painters.ink.drawing.manners import manners_of, washes_of
from brushwork.painters.ink.drawing.parts import Covers, Strokes, Washes
from brushwork.painters.ink.drawing.terrain import component_of
from brushwork.painters.ink.drawing.woods import conifers
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import along


class Pass(NamedTuple):
    """One going-over of a form with one kind of stroke. Lengths are in pixels of the plan."""

    load: float
    width: float
    touch: Touch
    share: float
    """How many strokes, over the form's count."""
    depth: float
    """How far they reach toward the form's heart. Below zero they lie in the hollow behind its edge."""
    length: tuple[float, float]


class _Moss(NamedTuple):
    clusters: int = 2
    dots: int = 9
    """In a cluster."""
    odds: float = 0.4
    """That a cluster is there."""
    reach: float = 0.16
    """How far it runs each way, as a share of the edge."""
    width: float = 2.3
    loads: tuple[float, float] = (0.36, 0.74)
    stands: float = 0.2
    """The odds of a stand of tiny trees."""
    trees: int = 5
    tree_height: tuple[float, float] = (7, 14)


_FIBRES = (
    Pass(0.15, 8.0, RUB, 0.36, 0.6, (20, 50)),
    Pass(0.25, 1.9, FIBRE, 1.15, 0.6, (12, 36)),
    Pass(0.42, 1.9, FIBRE, 0.3, 0.3, (12, 36)),
)
_HOLLOWS = (Pass(0.15, 8.0, WET, 0.2, -0.14, (24, 60)), Pass(0.27, 4.6, RUB, 0.3, -0.22, (16, 44)))
_DROP = CHOP._replace(pressure=(0.75, 1.15, 0.6), dryness=(0.3, 0.8), thinning=1.0)
_CUTS = (Pass(0.2, 7.5, CHOP, 0.25, 0.55, (12, 32)), Pass(0.44, 2.5, CHOP, 0.22, 0.35, (6, 20)))
_DABS = tuple(Pass(load, 3.4, DAB, 1, depth, (4, 11)) for load, depth in ((0.14, 0.65), (0.28, 0.4), (0.5, 0.15)))
_RAIN = tuple(Pass(load, 1.7, _DROP, 2.1, depth, (3, 7)) for load, depth in ((0.18, 0.85), (0.3, 0.55), (0.45, 0.25)))
_MOSS = _Moss()
_FRINGE = 4
_FULL_SIZE, _MOST = 52, 2
"""A form this deep gets its whole count of strokes, and none gets more than this many times it."""
_CONTOUR_WIDTH, _CONTOUR_LOAD = (2.0, 3.3), 0.92
_PIECES = np.array([(0.54, 0.24), (0.3, 0.0), (0.46, 0.76), (0.7, 1.0)])
"""Where on a fold's edge each stroke of its contour lands and lifts: two down each flank."""
# The bands of a fold's shading, outermost first: how far each lies inside the edge, its ink and its pigment.
_BANDS = np.array([(-1.0, 0.55, 0.1), (-0.45, 1.2, 0), (0, 0.3, 1), (0.16, 0.14, 0.7), (0.4, 0.0, 0.25)])


def contours(forms: Forms, hand: Hand, boldness: float = 1.0, whole: bool = False) -> Strokes:
    """Each edge in a few strokes, of which the lower start a little outside the upper, or else `whole`."""
    dice, style, strength = Dice(forms.keys ^ np.uint32(1)), hand.style, manners_of(forms.body).contour
    # A painter who uses little wash outlines the far mountains instead.
    far = (component_of(forms.body) == C.FAR_MOUNTAIN)[:, None]
    strength = np.maximum(strength, far * min(0.8 - 2 * style.wash, 0.36))
    paths = forms.edge[:, None]
    if not whole:
        progress = evenly(0, 1, forms.edge.shape[1] // 4 + 1)
        ends = _PIECES + dice.roll(-0.04, 0.04, *_PIECES.shape)
        places = ends[..., :1] + (ends[..., 1:] - ends[..., :1]) * progress
        paths = along(forms.edge, places) + along(forms.inward, places) * dice.roll(0, 0.07, 4, 1) * progress**3
    count = paths.shape[1]
    loads = boldness * style.outline * strength * dice.roll(0.6, 1.05, 1) * dice.roll(0.7, 1.1, count)
    widths = (
        dice.roll(*_CONTOUR_WIDTH, count)
        * (0.5 + 0.65 * strength)
        * np.sqrt(boldness)
        / hand.nib ** (0.25 * boldness**2)
    )
    return Strokes(paths, _CONTOUR_LOAD * loads, widths[..., None], turn=forms.turn[:, None], inside=True)


def faces(forms: Forms) -> Covers:
    """What each fold hides."""
    # Its foot has no contour, so it is frayed, or strokes behind it would end along a ruled line.
    ends, inward = forms.edge[:, [-1, 0]], forms.inward[:, [-1, 0]]
    run = evenly(0.12, 0.88, _FRINGE)
    foot = np.concatenate([ends[:, :1] + inward[:, :1] * run, ends[:, 1:] + inward[:, 1:] * run[::-1]], 1)
    foot += (
        0.16j
        * np.abs(inward).mean(1, keepdims=True)
        * Dice(~forms.keys).roll(0.3, 1, 2 * _FRINGE)
        * ((-1) ** np.arange(2 * _FRINGE))
    )
    return Covers(np.concatenate([forms.edge, foot], 1), None, forms.turn, True)


def shading(forms: Forms, style: Style, bands: np.ndarray = _BANDS) -> Washes:
    """Nested bands: a shadow in the hollow behind each fold, and a tint fading from its crest."""
    dice, manner = Dice(forms.keys ^ np.uint32(4)), manners_of(forms.body)
    (offsets, ink, pigment), edge, inward = bands.T, forms.edge[:, ::2], forms.inward[:, ::2]
    run = evenly(-1, 1, edge.shape[1])
    taper = swell(len(run), 0.9) * (1 + 0.45 * np.sin(dice.roll(2.4, 6.4, 1) * run + dice.roll(0, 7, 1)))
    # One flank lies in shadow and the other melts away, or the folds would read as a row of arches.
    taper *= (0.65 + 0.85 * dice.sign(1) * run).clip(0, 1.1)
    behind = 1j * tangents(edge) * np.minimum(0.5 * np.abs(inward).min(1, keepdims=True) + 3, 24) * taper
    shifts = np.where(offsets[:, None] < 0, behind[:, None], (inward * swell(len(run)))[:, None])
    hearts = (edge + inward)[:, None, :1].repeat(len(offsets), 1)
    outlines = np.concatenate([edge[:, None] + offsets[:, None] * shifts, hearts], -1)
    inks = washes_of(ink * dice.roll(0.75, 1.25, 1), manner, style)[..., :1]
    pigments = washes_of(pigment * dice.roll(0.6, 1.05, 1), manner, style)[..., 1:]
    return Washes(outlines, np.concatenate([inks, pigments], -1), forms.turn[:, None], True)


def hollows(forms: Forms, hand: Hand, count: float) -> list[Strokes]:
    """Shadow rubbed in behind each edge, which the form itself then cuts off sharply."""
    dice, style = Dice(forms.keys ^ np.uint32(8)), hand.style
    amount = _amount(forms, dice) * min(0.5 * style.wash + 0.2 * style.fibres, 0.9)
    return [_echoes(forms, dice, hand, each, count, amount) for each in _HOLLOWS]


def texture(forms: Forms, hand: Hand, count: float) -> list[Strokes]:
    """`count` is about how many strokes of one pass a whole form of mountain gets."""
    dice, style, kind = Dice(forms.keys ^ np.uint32(2)), hand.style, component_of(forms.body)[:, None]
    amount, rocky, hilly = _amount(forms, dice), kind == C.ROCK, kind == C.CLOSE_MOUNTAIN
    crowding = max(1, style.fibres / 1.7) ** 0.5
    passes = [
        (
            _echoes,
            [each._replace(depth=min(each.depth * crowding, 0.85)) for each in _FIBRES],
            0.7 * max(style.fibres, 0.25 * style.cuts) ** 0.7,
        ),
        (_chops, _CUTS, np.maximum(style.cuts * (hilly | rocky), 0.5 * rocky)),
        (_touches, _DABS, style.dabs * hilly),
        (_touches, _RAIN, style.rain * (hilly | rocky)),
    ]
    return [
        motif(forms, Dice(keys), hand, each, count * (crowding if motif is _echoes else 1), amount * wanted)
        for motif, table, wanted in passes
        for each, keys in zip(table, dice.keys(len(table)).T, strict=True)
        if np.any(wanted)
    ]


def moss(forms: Forms, hand: Hand, plenty: float = 1.0) -> list[Strokes]:
    """Clusters of dots on the edge and, on mountains, stands of tiny trees."""
    style = hand.style
    dice, amount = Dice(forms.keys ^ np.uint32(3)), manners_of(forms.body).moss * style.moss**0.7 * plenty
    clusters = round(_MOSS.clusters * max(1, style.moss / 1.3))
    owners, own = _kept(dice, _MOSS.odds * amount, clusters)
    count, size = hand.more(_MOSS.dots, 2), style.growth * hand.nib  # as much ink at any size
    places = own.roll(0.2, 0.8, 1) + own.about(0.7 * _MOSS.reach, count)
    dots = along(forms.edge[owners], places) + style.growth * (
        own.roll(-2, 2, count) + 1j * (10 * own.roll(0, 1, count) ** 2.5 - 2)
    )
    # In some clusters the dots lie level, and in others they hang.
    slant = np.where(own.chance(0.45, 1), 1j, 1) * (1 + 1j * own.roll(-0.2, 0.3, count))
    dabs = dots[..., None] + (size * own.roll(0.6, 1.9, count) * slant)[..., None] * [-1, 1]
    loads = np.where(own.chance(0.45, count), *_MOSS.loads[::-1])
    dotted = Strokes(dabs, loads, _MOSS.width * style.growth, DAB, forms.turn[owners, None])

    hilly = (component_of(forms.body) == C.CLOSE_MOUNTAIN)[:, None]
    owners, own = _kept(dice, _MOSS.stands * amount * (0.5 + 0.5 * style.pines) * hilly, 1)
    count = hand.more(_MOSS.trees, 0.6)
    places = own.roll(0.2, 0.8, 1) + own.roll(-_MOSS.reach, _MOSS.reach, count)
    feet = along(forms.edge[owners], places) + 1j * own.roll(-2, 3, count)
    heights = own.roll(0.7, 1.15, count) * own.roll(*_MOSS.tree_height, 1) * style.growth
    rooted = np.abs(along(tangents(forms.edge[owners]), places).imag) < 0.92  # nothing takes root on a sheer face
    trunks, boughs = conifers(feet[rooted], heights[rooted], Dice(own.keys(count)[rooted]), hand.more(3, 0.8))
    turn = forms.turn[owners[np.nonzero(rooted)[0]]]
    return [dotted, Strokes(trunks, 0.66, 1.3, HAIR, turn), Strokes(boughs, 0.46, 1.8, DAB, turn[:, None])]


def _amount(forms: Forms, dice: Dice) -> np.ndarray:
    size = np.minimum(np.abs(forms.inward).mean(1, keepdims=True) / _FULL_SIZE, _MOST) ** 0.6
    return manners_of(forms.body).texture * dice.roll(0.5, 1.1, 1) * size


def _kept(dice: Dice, odds: np.ndarray, count: int) -> tuple[np.ndarray, Dice]:
    """Of `count` chances on each form, those that come up: the form of each, and its own dice."""
    owners, numbers = np.nonzero(dice.chance(odds, count))
    return owners, Dice(dice.keys(count)[owners, numbers])


def _echoes(forms: Forms, dice: Dice, hand: Hand, kind: Pass, count: float, odds: np.ndarray) -> Strokes:
    """Strokes that repeat the edge, and peel away from it as they run downhill."""
    owners, own = _kept(dice, odds / _MOST, hand.more(_MOST * count * kind.share, kind.touch.thinning + 0.4) or 1)
    edge, inward, progress = forms.edge[owners], forms.inward[owners], evenly(0, 1, 5)
    starts = own.roll(0.16, 0.84, 1)
    downhill = np.sign((along(edge, starts + 0.06) - along(edge, starts - 0.06)).imag + 1e-3)
    spans = own.roll(*kind.length, 1) * hand.nib**0.3 / (np.abs(np.diff(forms.edge)).sum(1)[owners, None] + 1)
    places = starts + downhill * np.minimum(spans, np.where(downhill > 0, 1 - starts, starts)) * progress
    inset = kind.depth * own.roll(0, 1, 1) ** 1.5
    if kind.depth > 0:
        inset = inset + 0.03 + own.roll(0, 0.07, 1) * progress + own.roll(-0.007, 0.007, len(progress))
        inset += 0.04 * hand.style.curl * np.sin(own.roll(4, 7, 1) * progress + own.roll(0, 7, 1))
    paths = along(edge, places) + along(inward, places) * inset
    return Strokes(paths, kind.load, kind.width, kind.touch, forms.turn[owners], True)


def _chops(forms: Forms, dice: Dice, hand: Hand, kind: Pass, count: float, odds: np.ndarray) -> Strokes:
    """Groups of three, slanting in from the edge."""
    lie = 0.6 * Dice(forms.keys).sign(1)  # all the cuts of one form slant one way
    owners, own = _kept(dice, odds, hand.more(count * kind.share, 1.2) or 1)
    places = own.roll(0.1, 0.9, 1)
    edge, inward, heading = (along(each[owners], places) for each in (forms.edge, forms.inward, tangents(forms.edge)))
    slant = (inward / (np.abs(inward) + 1e-9) + 0.6j + own.roll(-0.2, 0.2, 1) + lie[owners]) / 1.6
    gaps = (0.7 * kind.width + 2) * hand.nib * (np.arange(-1, 2) + own.roll(-0.2, 0.2, 3))
    starts = edge + inward * own.roll(0.02, kind.depth, 1) + heading * gaps
    paths = starts[..., None] + (own.roll(*kind.length, 3) * hand.nib**0.5 * slant)[..., None] * [0, 0.25, 0.6, 1]
    return Strokes(paths, kind.load, kind.width, kind.touch, forms.turn[owners, None], True)


def _touches(forms: Forms, dice: Dice, hand: Hand, kind: Pass, count: float, odds: np.ndarray) -> Strokes:
    """Scattered under the edge: level if they are wet dabs, and otherwise upright."""
    owners, own = _kept(dice, odds, hand.more(count * kind.share, 1.4) or 1)
    places = own.roll(0.08, 0.92, 1)
    starts = along(forms.edge[owners], places) + along(forms.inward[owners], places) * own.roll(0, kind.depth, 1)
    runs = own.roll(*kind.length, 1) * hand.nib**0.8 * (1 + 1j * own.roll(-0.15, 0.15, 1))
    paths = starts + runs * ([-0.5, 0.5] if kind.touch == DAB else [0, 1j])
    return Strokes(paths, kind.load, kind.width, kind.touch, forms.turn[owners], True)
