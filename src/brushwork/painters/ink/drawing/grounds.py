"""What lies under the strokes of one window: the washes, and how near the nearest thing is at each pixel."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.bodies import Body
from brushwork.painters.ink.drawing.fills import Polygons, fill, polygons_of
from brushwork.painters.ink.drawing.parts import PAPER, Covers, Part, Strokes, spread
from brushwork.painters.ink.drawing.plan import Plan

_MELT = 7
"""How far the washes within a body run together, in pixels of their own grid."""
_LOOSE_MELT = 5
_OPAQUE = np.array([0, 0, 0, 255], np.uint8).view(np.int32)


class Patches(NamedTuple):
    """Washes and covers. Every array has one value for each."""

    polygons: Polygons
    ranks: np.ndarray
    bodies: np.ndarray
    inside: np.ndarray
    hiding: np.ndarray
    tinted: np.ndarray
    tints: np.ndarray
    """Ink, cool, warm and 0, as the bytes of an int32."""


def patches_of(parts: list[Part], ranks: list[np.ndarray]) -> Patches:
    outlines, kinds, orders, turns, tints = [], [], [np.zeros(0, np.int32)], [np.zeros(0)], [np.zeros((0, 3))]
    for part, rank in zip(parts, ranks, strict=True):
        if not isinstance(part, Strokes):
            shape, points = part.outlines.shape[:-1], part.outlines.shape[-1]
            outlines.append(part.outlines.reshape(-1, points))
            kinds.append((part.inside, isinstance(part, Covers), part.tint is not None))
            orders.append(rank)
            turns.append(spread(part.turn, shape))
            tints.append(spread(PAPER if part.tint is None else part.tint, shape, 3))
    inside, hiding, tinted = np.array(kinds, bool).reshape(-1, 3).repeat(list(map(len, outlines)), 0).T
    levels = np.zeros((len(inside), 4), np.uint8)
    levels[:, :3] = np.rint(255 * np.concatenate(tints).clip(0, 1))
    order, bodies = np.concatenate(orders), np.concatenate(turns).astype(int)
    return Patches(polygons_of(outlines), order, bodies, inside, hiding, tinted, levels.view(np.int32)[:, 0])


class Grounds:
    """Bodies and patches are laid from back to front. Soft washes have a coarse grid of their own."""

    def __init__(self, plan: Plan, window: Bounds, factor: int) -> None:
        self.halves = round(2 * plan.hand.style.zoom) * factor
        """Pixels of the picture to two of the plan."""
        self.scale, self._fineness, self._bounds = self.halves / 2, min(factor, 2), plan.bounds
        self.window = window.grown(2).clipped(self._enlarged_box(plan.bounds))
        shape = self.window.extent[::-1]
        self.hidden = np.zeros(shape, np.int32)
        """The rank of the nearest body or cover."""
        self.coverage = np.zeros(shape, np.int32)
        self._wash = np.zeros((*shape, 4), np.uint8)
        self._loose = np.zeros((*plan.bounds.finer(self._fineness).extent[::-1], 4), np.uint8)
        self._spare_hidden, self._spare_wash = np.zeros_like(self.hidden), np.zeros_like(self._loose)

    def lay(self, bodies: list[Body], ranks: list[int], patches: Patches) -> None:
        """`ranks` are the bodies'."""
        order = np.argsort(patches.ranks)
        numbers = patches.bodies[order]
        # What is kept within a body comes before whatever else has that body's turns.
        loose = order[~patches.inside[order]]
        starts = np.searchsorted(patches.bodies[loose], [body.number for body in bodies]).tolist()
        first, *others = (loose[start:stop] for start, stop in pairwise([0, *starts, len(loose)]))
        self._lay_patches(patches, first)
        for body, rank, after in zip(bodies, ranks, others, strict=True):
            own = order[slice(*np.searchsorted(numbers, [body.number, body.number + 1]))]
            self._lay_body(body, rank, patches, own[patches.inside[own]])
            self._lay_patches(patches, after)

    def _lay_body(self, body: Body, rank: int, patches: Patches, own: np.ndarray) -> None:
        """The body is washed freely on spare planes, and then taken through its mask, which keeps its edge sharp."""
        shown = self._enlarged_box(body.box).clipped(self.window)
        if shown.empty:
            return
        here, box = shown.within(self.window), body.box.finer(self._fineness)
        there = box.within(self._bounds.finer(self._fineness))

        def on_washes(plane: np.ndarray) -> np.ndarray:
            same = plane.shape[1::-1] == box.extent
            return plane if same else cv2.resize(plane, box.extent, interpolation=cv2.INTER_LINEAR_EXACT)

        self._spare_hidden[here], self._spare_wash[there] = rank, on_washes(body.wash)
        tinted, hiding = own[patches.tinted[own]], own[patches.hiding[own]]
        self._fill_soft(self._spare_wash, patches.polygons, tinted, patches.tints[tinted] | _OPAQUE)
        fill(self._spare_hidden, self.window, self.scale, patches.polygons, hiding, patches.ranks[hiding])
        clear = cv2.merge([on_washes(body.clear)] * 4)
        wash = cv2.multiply(cv2.blur(self._spare_wash[there], (_MELT, _MELT)), clear, scale=1 / 255)
        if body.glaze is not None:
            wash = cv2.add(wash, on_washes(body.glaze))
        mask = cv2.compare(self.enlarged(body.mask, body.box, shown), 127, cv2.CMP_GT)
        if body.outcrops is not None and len(body.outcrops):
            proud = mask.astype(np.int32)
            fill(proud, shown, self.scale, polygons_of([body.outcrops]), np.arange(len(body.outcrops)), 255)
            mask = proud.astype(np.uint8)
        cv2.copyTo(self.enlarged(wash, body.box, shown), mask, self._wash[here])
        cv2.copyTo(self._spare_hidden[here], mask, self.hidden[here])
        if body.number:
            self.coverage[here] |= mask
            cv2.copyTo(np.zeros_like(wash), (on_washes(body.mask) > 127).view(np.uint8), self._loose[there])

    def _lay_patches(self, patches: Patches, which: np.ndarray) -> None:
        if not len(which):
            return
        polygons, hiding, tinted = patches.polygons, which[patches.hiding[which]], which[patches.tinted[which]]
        solid = hiding[patches.tinted[hiding]]
        fill(self.hidden, self.window, self.scale, polygons, hiding, patches.ranks[hiding])
        fill(self.coverage, self.window, self.scale, polygons, solid, 255)
        fill(self._wash, self.window, self.scale, polygons, solid, patches.tints[solid])
        self._fill_soft(self._loose, polygons, tinted, patches.tints[tinted] * ~patches.hiding[tinted])

    def _fill_soft(self, plane: np.ndarray, polygons: Polygons, which: np.ndarray, tints: np.ndarray) -> None:
        fill(plane, self._bounds.finer(self._fineness), self._fineness, polygons, which, tints)

    def washes(self) -> np.ndarray:
        """Ink, cool and warm, and then how clear of mist the land is."""
        wash = cv2.GaussianBlur(self._wash, (3, 3), 0)
        cv2.mixChannels([self._wash], [wash], [3, 3])
        left, top, width, height = cv2.boundingRect(self._loose.reshape(len(self._loose), -1))
        used = Bounds(left // 4, top, (left + width) // 4 + 1, top + height).coarser(self._fineness)
        used = used.shifted(*self._bounds[:2]).grown(2 * _LOOSE_MELT).aligned(2).clipped(self._bounds)
        if width and not (shown := self._enlarged_box(used).clipped(self.window)).empty:
            loose = self._loose[used.finer(self._fineness).within(self._bounds.finer(self._fineness))]
            loose = self.enlarged(cv2.blur(cv2.blur(loose, (_LOOSE_MELT, _LOOSE_MELT)), (3, 3)), used, shown)
            under = wash[shown.within(self.window)]
            cv2.add(under, cv2.multiply(loose, ~under, scale=1 / 255), under)
        return wash

    def enlarged(self, plane: np.ndarray, box: Bounds, part: Bounds) -> np.ndarray:
        """A uint8 plane that covers a box of the plan, on a part of the picture. It is the same in every window."""
        needed = part.aligned(self.halves).coarser(self.halves).finer(2).grown(2).clipped(box)
        fineness, whole = plane.shape[1] // box.extent.width, self._enlarged_box(needed)
        plane = plane[needed.finer(fineness).within(box.finer(fineness))]
        return cv2.resize(plane, whole.extent, interpolation=cv2.INTER_LINEAR_EXACT)[part.within(whole)]

    def _enlarged_box(self, box: Bounds) -> Bounds:
        return box.finer(self.halves).coarser(2)
