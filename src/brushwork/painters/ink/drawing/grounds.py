"""What lies under the strokes of one window: the washes, and how near the nearest thing is at each pixel."""

from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.bodies import Body
from brushwork.painters.ink.drawing.parts import PAPER, Covers, Part, Strokes, spread
from brushwork.painters.ink.drawing.plan import Plan
from brushwork.painters.marks.raster import LONGEST_SIDE, polygons

_MELT = 7
"""How far the washes within a body run together, in pixels of their own grid."""
_LOOSE_MELT = 5


class Patch(NamedTuple):
    """One wash or cover, ready to be filled."""

    rank: int
    body: int
    inside: bool
    tint: list[float] | None
    soft: np.ndarray
    """Its outline on the grid of washes."""
    sharp: np.ndarray | None
    """And on the picture's, if it hides anything."""


class Grounds:
    """Bodies and patches are laid from back to front. Soft washes have a coarse grid of their own."""

    def __init__(self, plan: Plan, window: Bounds, factor: int) -> None:
        self.halves = round(2 * plan.hand.style.zoom) * factor
        """Pixels of the picture to two of the plan."""
        self.scale, self._fineness, self._bounds = self.halves / 2, min(factor, 2), plan.bounds
        self.window = window.grown(LONGEST_SIDE + 2).clipped(self._enlarged_box(plan.bounds))
        shape = self.window.extent[::-1]
        self.hidden = np.zeros(shape, np.int32)
        """The rank of the nearest body or cover."""
        self.coverage = np.zeros(shape, np.uint8)
        self._wash = np.zeros((*shape, 4), np.uint8)
        self._loose = np.zeros((*plan.bounds.finer(self._fineness).extent[::-1], 4), np.uint8)
        self._spare_hidden, self._spare_wash = np.zeros_like(self.hidden), np.zeros_like(self._loose)
        self._spare_mask = np.zeros_like(self.coverage)

    def patches(self, parts: list[Part], ranks: list[np.ndarray]) -> list[Patch]:
        """Those that may show, from back to front."""
        found: list[Patch] = []
        alike, (left, top, right, bottom) = defaultdict(list), self._bounds
        for part, rank in zip(parts, ranks, strict=True):
            if not isinstance(part, Strokes):
                shape, points = part.outlines.shape[:-1], part.outlines.shape[-1]
                tints = spread(PAPER if part.tint is None else part.tint, shape, 3)
                rows = part.outlines.reshape(-1, points), tints, spread(part.turn, shape), rank
                alike[points, part.inside, isinstance(part, Covers), part.tint is None].append(rows)
        for (_, inside, hides, untinted), each in alike.items():
            outlines, tints, turns, order = (np.concatenate(column) for column in zip(*each, strict=True))
            x, y = outlines.real, outlines.imag
            seen = (x.max(1) > left) & (x.min(1) < right) & (y.max(1) > top) & (y.min(1) < bottom)
            outlines, nothing = outlines[seen], [None] * seen.sum()
            levels = nothing if untinted else (255 * tints[seen].clip(0, 1)).tolist()
            soft = nothing if untinted else polygons(outlines, self._bounds.finer(self._fineness), self._fineness)
            sharp = polygons(outlines, self.window, self.scale) if hides else nothing
            bodies = turns[seen].astype(int).tolist()
            found += map(Patch, order[seen].tolist(), bodies, [inside] * len(bodies), levels, soft, sharp)
        return sorted(found, key=lambda patch: patch.rank)

    def lay_body(self, body: Body, rank: int, patches: list[Patch]) -> None:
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
        for patch in patches:
            if patch.tint is not None:
                cv2.fillPoly(self._spare_wash, [patch.soft], (*patch.tint, 255))
            if patch.sharp is not None:
                cv2.fillPoly(self._spare_hidden, [patch.sharp], patch.rank)
        clear = cv2.merge([on_washes(body.clear)] * 4)
        wash = cv2.multiply(cv2.blur(self._spare_wash[there], (_MELT, _MELT)), clear, scale=1 / 255)
        if body.glaze is not None:
            wash = cv2.add(wash, on_washes(body.glaze))
        mask = cv2.compare(self.enlarged(body.mask, body.box, shown), 127, cv2.CMP_GT)
        if body.outcrops is not None and len(body.outcrops):
            self._spare_mask[here] = mask
            for outline in polygons(body.outcrops, self.window, self.scale):
                cv2.fillPoly(self._spare_mask, [outline], 255)
            mask = self._spare_mask[here]
        cv2.copyTo(self.enlarged(wash, body.box, shown), mask, self._wash[here])
        cv2.copyTo(self._spare_hidden[here], mask, self.hidden[here])
        if body.number:
            self.coverage[here] |= mask
            cv2.copyTo(np.zeros_like(wash), (on_washes(body.mask) > 127).view(np.uint8), self._loose[there])

    def lay_patches(self, patches: list[Patch]) -> None:
        for rank, _, _, tint, soft, sharp in patches:
            if sharp is None:
                cv2.fillPoly(self._loose, [soft], tint or PAPER)
                continue
            cv2.fillPoly(self.hidden, [sharp], rank)
            if tint is not None:
                cv2.fillPoly(self.coverage, [sharp], 255)
                cv2.fillPoly(self._wash, [sharp], tint)
                cv2.fillPoly(self._loose, [soft], PAPER)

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
