"""The things near one part of the plan, from a sketch or a flat map, each taken for what it was meant to be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.find_things import seed_at
from brushwork.maps.likenesses import building_as, waterfalls_in
from brushwork.maps.scene import Scene
from brushwork.maps.things import LAND, Thing
from brushwork.painters.ink.drawing.plots import Plot, planted
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

LYING = LAND | {C.WATER, C.SKY, C.EXCLUDED}
"""These make the terrain. Everything else stands on it."""

_ORDER = (C.WATER, C.MOON, C.PATH, C.WATERFALL)
"""In a flat map these come first, and then the rest by their feet."""
_FOUND = (*_ORDER, C.CLOSE_TREE, C.FAR_TREE, C.BUILDING, C.BRIDGE, C.PAVILION, C.FIGURE, C.BOAT, C.BIRDS)
_MASSES = (C.WATER, C.CLOSE_TREE, C.FAR_TREE, C.BUILDING, C.PATH, C.BIRDS)
_JOINED = (C.BRIDGE, C.BOAT, C.BUILDING, C.PAVILION, C.WATERFALL)
"""These go on behind whatever stands in front of them."""
_STANDS = np.isin(np.arange(256), list(LYING), invert=True).view(np.uint8)

# Lengths are in pixels of the plan.
_WIDEST_MASS, _WIDEST = 320, 640
_SECTION = 256
"""Anything wider in a flat map is painted in sections of about this width, so that painting stays local."""
_HIDDEN_GAP = 25
_SPECK = 3
_TREE_PITCH, _TALLEST_TREE = 60, 310
_EVERYWHERE = Bounds(0, 0, 0, 0).grown(2**40)


@dataclass(frozen=True, eq=False)
class Member:
    """A thing, ready to be painted."""

    thing: Thing
    key: int
    style: Style
    section: bool = False
    """Whether it is a length cut from something wider."""
    identity: int = 0
    """The same for each time that a thing comes round on a loop."""
    frame: Bounds = _EVERYWHERE
    """On a loop, the turn of the canvas that it belongs to. Land ends there."""

    @cached_property
    def unflipped(self) -> np.ndarray:
        return self.thing.mask[:, ::-1] if self.thing.flipped else self.thing.mask

    @cached_property
    def plots(self) -> list[Plot]:
        """For close trees, from the corner of the unflipped mask."""
        mask = self.unflipped
        pitch = min(_TREE_PITCH * self.style.nib, 0.6 * len(mask) + 6)
        return planted(mask, self.key, pitch, _TALLEST_TREE, self.section)

    def placed(self, points: np.ndarray) -> np.ndarray:
        """From the unflipped mask to the plan."""
        left, top, right, _ = self.thing.bounds
        return complex(right, top) - points.conj() if self.thing.flipped else complex(left, top) + points


def cast_of(scene: Scene, area: Bounds, noise: Noise, style: Style) -> list[Member]:
    """From back to front. Those of a flat map lack the land, which its planes give."""
    canvas = scene.extent.bounds
    band = Bounds(area.left - _WIDEST, 0, area.right + _WIDEST, canvas.bottom)
    band = band if noise.period else band.clipped(canvas)
    if band.empty:
        return []
    labels = window_of(scene.labels, band, wrap=True) if noise.period else scene.labels[band.slices]

    def member(thing: Thing, **fields: Any) -> Member:
        if thing.component is C.BUILDING and thing.kind not in C.BUILDING.kinds and not fields.get("section"):
            thing = replace(thing, component=building_as(thing.shifted(-band.left, 0), labels, style.zoom))
        return Member(thing, noise.fork("thing", thing.seed).seed, style, **fields)

    if scene.things is None:
        found = _found(scene, labels, band, noise)
        cast = [member(thing, section=section) for thing, section in found if meet(thing.bounds, area)]
    else:
        cast = [member(thing, identity=at, frame=frame) for thing, at, frame in _drawn(scene, area, noise.period)]
    for mask, left, top in waterfalls_in(labels, style.zoom):
        fall = Thing.cut_from(C.WATERFALL, mask, left + band.left, top)
        # It comes just after the last of the walls and water that it lies among.
        among = [
            at for at, each in enumerate(cast) if each.thing.component in LYING and meet(each.thing.bounds, fall.bounds)
        ]
        if among:
            cast.insert(among[-1] + 1, member(replace(fall, seed=_seed(fall, scene))))
    return cast


def meet(one: Bounds, other: Bounds) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


def _drawn(scene: Scene, area: Bounds, period: int | None) -> Iterator[tuple[Thing, int, Bounds]]:
    """Each thing, identity and frame. What stands at a loop's seam is given on both sides of it, and counts once."""
    canvas, identities = scene.extent.bounds, dict[tuple, int]()
    turns = range((area.left - _WIDEST) // period, (area.right + _WIDEST) // period + 1) if period else range(1)
    for index, thing in enumerate(scene.stack):
        left, top, _, _ = thing.bounds
        mark = (thing.component, thing.seed, left % period, top, thing.bounds.extent) if period else (index,)
        lies = thing.component in LYING
        if not meet(thing.bounds, canvas) or (identities.setdefault(mark, index) < index and not lies):
            continue
        for shift in (turn * canvas.right for turn in turns):
            if meet(thing.bounds.shifted(shift, 0), area):
                for piece in [thing] if lies else _parted(thing):
                    yield piece.shifted(shift, 0) if shift else piece, identities[mark], canvas.shifted(shift, 0)


def _parted(thing: Thing) -> list[Thing]:
    """Pieces that lie far apart are painted apart."""
    if len(cv2.findContours(thing.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]) == 1:
        return [thing]
    return [
        Thing.cut_from(thing.component, mask, left, top, seed=thing.seed + index, kind=thing.kind).shifted(
            *thing.bounds[:2]
        )
        for index, (mask, left, top) in enumerate(_pieces(thing.mask, _HIDDEN_GAP // 2))
    ]


def _found(scene: Scene, labels: np.ndarray, band: Bounds, noise: Noise) -> list[tuple[Thing, bool]]:
    found, counts = [], cv2.calcHist([labels], [0], None, [len(C)], [0, len(C)]).ravel()
    for component in (each for each in _FOUND if counts[each]):
        own = (labels == component) * np.uint8(255)
        if component in _JOINED:
            closed = cv2.morphologyEx(own, cv2.MORPH_CLOSE, np.ones((_HIDDEN_GAP, _HIDDEN_GAP), np.uint8))
            own |= closed * cv2.LUT(labels, _STANDS)
        for mask, left, top in _pieces(own, 3):
            whole = Thing.cut_from(component, mask, left + band.left, top)
            wide = whole.bounds.extent.width > (_WIDEST_MASS if component in _MASSES else _WIDEST)
            for thing in sections(whole, noise.period) if wide else [whole]:
                if max(thing.bounds.extent) > _SPECK:
                    found.append((replace(thing, seed=_seed(thing, scene)), wide))

    def order(each: tuple[Thing, bool]) -> tuple[int, ...]:
        component, (left, _, _, bottom) = each[0].component, each[0].bounds
        return _ORDER.index(component) if component in _ORDER else len(_ORDER), bottom, component, left

    return sorted(found, key=order)


def sections(thing: Thing, period: int | None) -> Iterator[Thing]:
    """Cut along lines that are fixed on the canvas."""
    span, count = period or _SECTION, max(1, round((period or 0) / _SECTION))
    left, top, right, _ = thing.bounds
    edges = [index * span // count for index in range(left * count // span, right * count // span + 2)]
    for start, stop in pairwise(max(edge, left) - left for edge in edges):
        if (part := thing.mask[:, start:stop]).any():
            yield Thing.cut_from(thing.component, np.ascontiguousarray(part), left + start, top, seed=thing.seed)


def _pieces(mask: np.ndarray, gap: int) -> Iterator[tuple[np.ndarray, int, int]]:
    """The parts that are more than `gap` apart, each with its corner."""
    x, y, width, height = cv2.boundingRect(mask)
    # On even pixels, so that OpenCV numbers the parts as it would in the whole.
    used = Bounds(x, y, x + width, y + height).grown(gap).aligned(2).clipped(Bounds(0, 0, *mask.shape[::-1]))
    mask = mask[used.slices]
    joined = cv2.dilate(mask, np.ones((gap - 1, gap - 1), np.uint8))
    count, numbers, boxes, _ = cv2.connectedComponentsWithStats(joined)
    for number, (left, top, width, height) in enumerate(boxes[1:count, :4].tolist(), 1):
        box = Bounds(left, top, left + width, top + height).slices
        yield mask[box] * (numbers[box] == number), used.left + left, used.top + top


def _seed(thing: Thing, scene: Scene) -> int:
    (left, top, _, _), mass, width = thing.bounds, cv2.moments(thing.mask, True), scene.extent.width
    again = 0
    if scene.seeds is not None:
        rows, columns = np.nonzero(thing.mask)
        again = int(scene.seeds[top + rows[len(rows) // 2], (left + columns[len(rows) // 2]) % width])
    x, y = left + mass["m10"] / mass["m00"], top + mass["m01"] / mass["m00"]
    return seed_at(thing.component, round(x, 3) % width, y, scene.extent, again)
