"""The land of a scene, without what stands on it, divided into bodies that lie one before another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.maps.things import LAND, Thing
from brushwork.painters.ink.drawing.cast import LYING, Member
from brushwork.painters.ink.drawing.footings import backings, bank, feet_of, is_copse, is_sea, knoll, lakeside
from brushwork.painters.ink.drawing.roughness import LARGEST_OWN, WARP, Roughness
from brushwork.painters.ink.styles import Style
from brushwork.painters.marks.raster import runs
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

# From back to front, for scenes that give no depth.
_ORDER = np.array([C.SKY, C.FAR_MOUNTAIN, C.WATER, C.CLOSE_MOUNTAIN, C.GROUND, C.GRASS, C.ROCK], np.uint8)
_STANDING = 15
_RANKS = np.full(256, _STANDING, np.uint8)
_RANKS[_ORDER] = np.arange(len(_ORDER))
_RANKS[[C.EXCLUDED, C.MOON]] = 0
_LEVEL = np.isin(np.arange(256), _RANKS[[C.WATER, C.GROUND, C.GRASS]]).astype(np.uint8)
_FIRM = _RANKS[C.CLOSE_MOUNTAIN]
"""Things can stand on a body of this rank or more."""
_FILL_REACH = 88
_SPIT = 40
_NEAREST = 255
_STOOP = 20
"""How far below its foot a thing looks for land."""

ALIGNMENT = 8
"""The edges of a terrain's area are multiples of this."""
TERRAIN_REACH = _FILL_REACH + WARP + _SPIT + 16
"""How far a label can affect the terrain."""


def component_of(body: np.ndarray) -> np.ndarray:
    return _ORDER[body & 15]


def body_of(components: np.ndarray) -> np.ndarray:
    return _RANKS[components]


class Terrain:
    """Valid over `area` less `TERRAIN_REACH`, and up to any edge of `area` that is an edge of the canvas.

    Chance comes from the place on the canvas, except on a sketch's own hills and rocks, which carry theirs with them.
    """

    def __init__(self, scene: Scene, area: Bounds, noise: Noise, style: Style, cast: Sequence[Member] = ()) -> None:
        self.scene, self.area, self.noise, self.cast = scene, area, noise, cast
        self.labels = self.plane(scene.labels, area).copy()
        self.next_bodies = [0] * len(cast)
        """For each of the cast, the first body that comes after it in the stack, if any does."""
        self._owners: np.ndarray | None = None
        self._own: list[Member] = []
        bodies, rough = (
            self._flat() if scene.things is None or not cast else self._stacked(),
            Roughness(area, noise, style),
        )
        for member in self._own:
            rough.give_its_own(member.thing, member.key)
        for member in cast:
            self._support(member, bodies, rough)
        self.bodies = self._with_spits(rough.applied(bodies), rough.freedom())
        """A number for each body, larger for nearer. The sky is 0."""
        if self._owners is not None:
            self._owners = rough.applied(self._owners)
        self._boxes = np.array([(0, 0, 0, 0), *(member.thing.bounds for member in self._own)], np.int64)
        self._keys = np.array([0, *(member.key for member in self._own)], np.uint32)

    @cached_property
    def components(self) -> set[C]:
        """All that the labels or the bodies hold, so that no sites are scattered for the rest."""
        labels = np.flatnonzero(cv2.calcHist([self.labels], [0], None, [len(C)], [0, len(C)]))
        bodies = np.flatnonzero(cv2.calcHist([self.bodies], [0], None, [4096], [0, 4096]))
        return set(map(C, {*labels.tolist(), *component_of(bodies).tolist()}))

    def plane(self, plane: np.ndarray, window: Bounds) -> np.ndarray:
        return window_of(plane, window, wrap=self.noise.period is not None)

    def at(self, plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The values, at canvas points, of a plane that covers the area."""
        rows = np.floor(points.imag).astype(np.intp) - self.area.top
        columns = np.floor(points.real).astype(np.intp) - self.area.left
        return plane.take(np.ravel_multi_index((rows, columns), plane.shape, "clip"))

    def keys_at(self, points: np.ndarray, purpose: str, cell: int = 1) -> np.ndarray:
        """A uint32 for each whole-numbered point, or each square `cell`, which changes with the plane of seeds."""
        height, width = self.scene.labels.shape
        owners, moved = self._in_own_frames(points)
        x, y = moved.real.astype(np.int64), moved.imag.astype(np.int64)
        x = np.where(owners, x, x % width) if self.noise.period else x
        again = 0
        if self.scene.seeds is not None:
            again = (owners == 0) * self.scene.seeds[y.clip(0, height - 1), x.clip(0, width - 1)].astype(np.int64)
        return self.noise.fork(purpose).bits(x // cell, y // cell + (again << 22))

    def sites(self, window: Bounds, across: float, down: float, purpose: str, *on: C) -> tuple[np.ndarray, np.ndarray]:
        """Scattered points in the window, and their keys. There are none if it lacks all that they may be `on`."""
        if on and self.components.isdisjoint(on):
            return np.zeros(0, complex), np.zeros(0, np.uint32)
        x, y, _ = self.noise.fork(purpose).sites(window, across, down)
        points = x + 1j * y
        if self._owners is not None and self._own:
            own, owners = self._own_sites(window, across, down, purpose)
            points = np.concatenate(
                [points[self.at(self._owners, points) == 0], own[self.at(self._owners, own) == owners]]
            )
        x, y = points.real, points.imag
        points = points[(x >= window.left) & (x < window.right) & (y >= window.top) & (y < window.bottom)]
        return points, self.keys_at(points, purpose)

    def run(self, plane: np.ndarray, points: np.ndarray, step: complex, count: int) -> np.ndarray:
        """How far, up to `count` steps, the plane keeps the value that it has at each point."""
        values = self.at(plane, points[:, None] + step * np.arange(count + 1))
        return np.logical_and.accumulate(values[:, 1:] == values[:, :1], 1).sum(1) * abs(step)

    def patches(self, points: np.ndarray, purpose: str, across: int, down: int) -> np.ndarray:
        """Values from 0 to 1 that neighbouring points share, so that like things come in groups."""
        moved = self._in_own_frames(points)[1]
        return self.noise.fork(purpose).smooth_at(moved.real, moved.imag, across, down)

    def perspective(self, points: np.ndarray) -> np.ndarray:
        """How large small things are at these points. Higher up the picture is further away."""
        return (0.25 + 0.9 * points.imag / self.scene.extent.height).clip(0.6, 1.1)

    def _in_own_frames(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each point's owner, and the point moved with that to a place in the noise that its key picks."""
        if self._owners is None:
            return np.zeros(points.shape, np.uint8), points
        owners = self.at(self._owners, points)
        origins = self._boxes[:, 0] + 1j * self._boxes[:, 1] - ((self._keys & 0xFFF) + 1j * (self._keys >> 12))
        return owners, points - origins[owners]

    def _own_sites(self, window: Bounds, across: float, down: float, purpose: str) -> tuple[np.ndarray, np.ndarray]:
        """One point to each cell of every owner's own grid, and whose each is."""
        corners, pitch = self._boxes[1:, :2], np.array([across, down])
        first = ((np.maximum(corners - WARP, window[:2]) - corners) // pitch).astype(np.int64)
        counts = (
            ((np.minimum(self._boxes[1:, 2:] + WARP, window[2:]) - corners) // pitch + 1 - first).clip(0).astype(int)
        )
        owners, index = runs(counts.prod(1))
        cells = first[owners] + np.column_stack(np.divmod(index, counts[owners, 1]))
        bits = self.noise.fork(purpose).bits(cells[:, 0] + self._keys[owners + 1], cells[:, 1])
        places = np.floor((cells + np.column_stack([bits & 0xFF, bits >> 8 & 0xFF]) / 256) * pitch) + corners[owners]
        return places[:, 0] + 1j * places[:, 1], owners + 1

    def _flat(self) -> np.ndarray:
        bodies = cv2.LUT(self.labels, _RANKS).astype(np.uint16)
        standing = bodies == _STANDING
        if self.scene.depth is not None:
            bodies += (self.plane(self.scene.depth, self.area).astype(np.uint16) << 4) * (bodies > 0)
        if standing.any():
            _fill_behind(bodies, standing)
        return bodies

    def _stacked(self) -> np.ndarray:
        """A sketch knows what lies behind each thing. Only the order of the bodies' numbers matters."""
        canvas, period = self.scene.extent.bounds, self.noise.period
        inner = self.area.clipped(canvas._replace(left=self.area.left, right=self.area.right) if period else canvas)
        bodies, owners = np.zeros((2, *inner.extent[::-1]), np.uint16)
        depths: dict[int, int] = {}
        waiting: list[int] = []
        for index, member in enumerate(self.cast):
            thing, number = member.thing, int(_RANKS[member.thing.component])
            if thing.component in LAND:
                # On a loop, a thing comes round again with the same depth.
                number += depths.setdefault(member.identity, min(len(depths) + 1, _NEAREST)) << 4
                for each in waiting:
                    self.next_bodies[each] = number
                waiting = []
            elif thing.component not in LYING:
                waiting.append(index)
            if thing.component not in LYING and thing.component is not C.FAR_TREE:
                continue
            own = thing.component in (*LAND, C.FAR_TREE) and max(thing.bounds.extent) <= LARGEST_OWN
            self._own += [member] * own
            if not (seen := thing.bounds.clipped(inner).clipped(member.frame)).empty:
                mask, here = thing.mask[seen.within(thing.bounds)] > 0, seen.within(inner)
                np.copyto(owners[here], len(self._own) * own, where=mask)
                if thing.component in LYING:
                    np.copyto(bodies[here], number, where=mask)
        margins = [(inner.top - self.area.top, self.area.bottom - inner.bottom)]
        margins.append((inner.left - self.area.left, self.area.right - inner.right))
        self._owners = np.pad(owners, margins, "edge")
        return np.pad(bodies, margins, "edge")

    def _support(self, member: Member, bodies: np.ndarray, rough: Roughness) -> None:
        """Puts land under a thing that has none, and keeps the land there from being roughened away."""
        thing = member.thing
        for index, (foot, reach) in enumerate(feet_of(member)):
            under, key = foot + 1j * np.arange(-1, _STOOP, 3), member.key ^ index
            labels, below = self.at(self.labels, under), self.at(bodies, under)
            carried = thing.component is C.FIGURE and labels[1] in (C.BRIDGE, C.BOAT)
            among = thing.component is C.CLOSE_TREE and labels[-1] == C.CLOSE_TREE
            firm = below & 15 >= _FIRM
            if not (firm[:2].any() or carried or among) and foot.imag < self.scene.extent.height - 1:
                if firm.any():  # the land is just below, and rises to meet it
                    land = knoll(foot, thing.bounds.extent.width / 2, under[firm.argmax()].imag - foot.imag)
                    self._lay(land, member, bodies, rough, int(below[firm.argmax()]))
                else:
                    self._lay(land := bank(foot, reach, key), member, bodies, rough)
                rough.pin(land)
            rough.pin_point(foot, min(reach / 2, WARP))
        if thing.component is C.WATER and not is_sea(member, self.scene.extent):
            for outside, place in lakeside(member):
                if self.at(self.labels, np.array(outside)) == C.SKY:
                    self._lay(land := bank(*place), member, bodies, rough)
                    rough.pin(land)
        for backing in backings(thing):
            left, top, right, bottom = thing.bounds
            middle = np.array(complex(left + right, top + bottom) / 2)
            flanks = middle + (right - left) * np.array([-0.5, 0.5]) + np.array([-5, 5])
            if thing.component is C.FAR_TREE or not (self.at(bodies, flanks) & 15 >= _FIRM).any():
                self._lay(backing, member, bodies, rough)
        if thing.component in (C.PATH, C.WATERFALL, C.FAR_TREE):
            rough.pin(thing)
        if is_copse(thing) and not (seen := thing.bounds.clipped(self.area)).empty:  # no wood is scattered there
            part = self.labels[seen.within(self.area)]
            part[(thing.mask[seen.within(thing.bounds)] > 0) & (part == C.FAR_TREE)] = C.CLOSE_TREE

    def _lay(self, land: Thing, under: Member, bodies: np.ndarray, rough: Roughness, body: int = 0) -> None:
        """It goes only where there is nothing firm: as part of that `body`, or else just before what it covers."""
        if not (seen := land.bounds.clipped(self.area)).empty:
            part = bodies[seen.within(self.area)]
            free = (land.mask[seen.within(land.bounds)] > 0) & (part & 15 < _FIRM)
            part[free] = body or int(part.max(initial=0, where=free)) & ~15 | int(_RANKS[land.component])
            if self._owners is not None and free.any() and not body and max(land.bounds.extent) <= LARGEST_OWN:
                self._own.append(replace(under, thing=land))
                self._owners[seen.within(self.area)][free] = len(self._own)
                if land.component is C.CLOSE_MOUNTAIN:
                    rough.give_its_own(land, under.key)

    def _with_spits(self, bodies: np.ndarray, freedom: np.ndarray) -> np.ndarray:
        """Low banks run out into the water in level tongues, with inlets between them."""
        kinds = bodies.astype(np.uint8) & np.uint8(15)
        water = (kinds == _RANKS[C.WATER]).view(np.uint8)
        left, top, width, height = cv2.boundingRect(water)
        if not width:
            return bodies
        shores = Bounds(left - _SPIT, top, left + width + _SPIT, top + height).shifted(*self.area[:2])
        shores = shores.clipped(self.area)
        here = shores.within(self.area)
        # The banks of a stream wander no further than it is wide, or it would be lost.
        open_water = cv2.boxFilter(water * np.uint8(255), -1, (2 * _SPIT + 1, 9), borderType=cv2.BORDER_REPLICATE)
        reach = cv2.dilate(open_water, np.ones((1, _SPIT + 1), np.uint8))[here] * np.float32(1 / 255)
        drift = (self.noise.fork("spits").smooth(shores, 170, 7) - np.float32(0.5)) * reach * freedom[here]
        columns = np.rint(drift * np.float32(2 * _SPIT)).astype(np.int16)
        columns += np.arange(here[1].start, here[1].stop, dtype=np.int16)
        rows = np.broadcast_to(np.arange(here[0].start, here[0].stop, dtype=np.int16)[:, None], columns.shape)
        places = cv2.merge([columns, np.ascontiguousarray(rows)])
        drifted = cv2.remap(bodies, places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        arrived = drifted.astype(np.uint8) & np.uint8(15)
        free = cv2.LUT(kinds[here], _LEVEL) & cv2.LUT(arrived, _LEVEL) & (water[here] | (arrived == _RANKS[C.WATER]))
        np.copyto(bodies[here], drifted, where=free.view(bool))
        return bodies


def _fill_behind(bodies: np.ndarray, standing: np.ndarray) -> None:
    """Continues the nearest land behind trees, houses and mist. Far from any land there is blank paper."""
    # Wide cells make land spread sideways, as it lies, and not climb up behind a tree.
    coarse = bodies[::2, ::ALIGNMENT]
    holes = standing[::2, ::ALIGNMENT] | (coarse & 15 == _RANKS[C.ROCK])
    filled = np.zeros_like(coarse)
    if not holes.all():
        distance, nearest = cv2.distanceTransformWithLabels(holes.astype(np.uint8), cv2.DIST_L2, 3, labelType=1)
        filled = np.where(distance < _FILL_REACH / ALIGNMENT, coarse[~holes][nearest - 1], filled)
    filled = cv2.resize(cv2.medianBlur(filled, 3), None, fx=ALIGNMENT // 2, fy=1, interpolation=cv2.INTER_NEAREST)
    filled = cv2.resize(cv2.medianBlur(filled, 5), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    np.copyto(bodies, filled, where=standing)
