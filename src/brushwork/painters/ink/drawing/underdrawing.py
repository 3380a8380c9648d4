"""Lays a plan on one window of paper, as a plane of strokes and planes of wash for the network to finish."""

from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing.brush import Hand, Stage
from brushwork.painters.ink.drawing.grounds import Grounds, patches_of
from brushwork.painters.ink.drawing.parts import Strokes, ranked
from brushwork.painters.ink.drawing.plan import Plan, plan_window
from brushwork.painters.ink.drawing.strokes import marks_of
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.ink import Ink, Surface
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.noise import Noise
from brushwork.runtime.session import together

_FINEST_NIB = 0.27
_THINNING = 0.7
"""Marks narrow by this power of a picture's enlargement, so in pixels they still grow a little."""
_GRAIN_THINNING = 0.6
_SOAKED = 0.15
"""Paper that holds ink already takes less, by this share for each unit of density."""
_SHARED_FROM, _UPPER_SHARE = 300, 0.45
"""A window of so many rows is inked by two threads. One takes this share of them, and dries the washes."""
_INK = Ink(ragged=0.9, streak=24, thirst=(0.42, 0.5, 0.45), crisp=1.5, parting=0.9, catching=0.7, settling=0.6)
"""A landscape is built of many pale, dry strokes, which catch on the tooth from end to end."""


@dataclass(frozen=True)
class Underdrawing:
    """uint8 planes over one window."""

    labels: np.ndarray
    line: np.ndarray
    wash: np.ndarray
    cool: np.ndarray
    warm: np.ndarray
    coverage: np.ndarray

    def part(self, slices: tuple[slice, slice]) -> Underdrawing:
        return Underdrawing(*(plane[slices] for plane in vars(self).values()))

    def flat(self) -> np.ndarray:
        """The strokes over the wash, 255 for blank paper."""
        return cv2.multiply(255 - self.line, 255 - self.wash, scale=1 / 255)


def underdraw(
    scene: Scene,
    window: Bounds,
    style: Style,
    noise: Noise,
    factor: int = 1,
    hasty: bool = False,
    bare_sky: bool = False,
    stages: int = len(Stage),
) -> Underdrawing:
    """Plans and lays one window of a grid that is `factor` times finer than the working one."""
    return lay(_planned(scene, window, style, noise, factor, hasty, bare_sky), window, factor, noise, stages)


def marks_by_stage(scene: Scene, window: Bounds, style: Style, noise: Noise, factor: int) -> list[list[Marks]]:
    """What `underdraw` lays in each `Stage`, in pixels of the plan."""
    plan = _planned(scene, window, style, noise, factor, hasty=False, bare_sky=False)
    batches = _marks(plan, ranked(plan.parts)[1:])
    return [[each.chosen(np.asarray(each.stages) == stage) for each in batches] for stage in Stage]


def _planned(
    scene: Scene, window: Bounds, style: Style, noise: Noise, factor: int, hasty: bool, bare_sky: bool
) -> Plan:
    halves = round(2 * style.zoom) * factor
    hand = Hand(style, max(factor**-_THINNING, _FINEST_NIB), hasty)
    return plan_window(scene, window.aligned(halves).coarser(halves).finer(2), hand, noise, bare_sky)


def _marks(plan: Plan, ranks: list[np.ndarray]) -> list[Marks]:
    return marks_of(
        [(part, rank) for part, rank in zip(plan.parts, ranks, strict=True) if isinstance(part, Strokes)], plan.hand
    )


def lay(plan: Plan, window: Bounds, factor: int, noise: Noise, stages: int = len(Stage)) -> Underdrawing:
    """`noise` is the plan's. Only the first so many `stages` are laid."""
    grounds, hand = Grounds(plan, window, factor), plan.hand
    body_ranks, *ranks = ranked(plan.parts, (body.number for body in plan.bodies))
    grounds.lay(plan.bodies, body_ranks.tolist(), patches_of(plan.parts, ranks))

    crop = window.within(grounds.window)
    ink = _INK._replace(size=hand.nib**_GRAIN_THINNING / hand.style.zoom)
    paper = partial(Surface, scale=grounds.scale, noise=noise, ink=ink)
    batches = _marks(plan, ranks)
    # A stroke within a body shows only where that body is the ground, and nothing nearer covers it.
    floors = np.insert(body_ranks, 0, 0)
    batches = [
        replace(each, grounds=each.grounds * floors[np.searchsorted(floors, np.asarray(each.ranks)) - 1])
        for each in batches
    ]
    *washes, clear = cv2.split(grounds.washes()[crop])
    if stages < len(Stage):
        batches = [each.chosen(np.asarray(each.stages) < stages) for each in batches]
        washes = [plane * (stages > Stage.WASH) for plane in washes]

    def line(surface: Surface) -> np.ndarray:
        here = surface.window.within(window)
        laid = surface.marks(batches, grounds.hidden[crop][here], clear[here])
        laid /= 1 + _SOAKED * laid
        if plan.guides and stages:
            laid += surface.washes(plan.guides)
        return 255 - cv2.convertScaleAbs(cv2.exp(-laid), alpha=255)

    if window.extent.height < _SHARED_FROM:
        whole = paper(window)
        wash, lines = whole.dried(washes[0]), line(whole)
    else:
        middle = window.top + round(_UPPER_SHARE * window.extent.height)
        halves = together(
            lambda: (line(paper(window._replace(bottom=middle))), paper(window).dried(washes[0])),
            lambda: line(paper(window._replace(top=middle))),
        )
        (upper, wash), lower = halves
        lines = np.vstack([upper, lower])
    planes = [lines, wash, *washes[1:], grounds.coverage[crop].astype(np.uint8)]
    # In whole numbers, because OpenCV breaks ties between two nearest pixels by the size of the window.
    rows = 2 * np.arange(window.top, window.bottom) // grounds.halves - plan.bounds.top
    columns = 2 * np.arange(window.left, window.right) // grounds.halves - plan.bounds.left
    return Underdrawing(plan.labels.take(columns, 1).take(rows, 0), *planes)
