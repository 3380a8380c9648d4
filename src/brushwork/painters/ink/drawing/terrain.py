"""The land of a scene, without what stands on it, divided into bodies that lie one before another."""

import math

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.maps.scene import Scene
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import window_of

# From back to front, for scenes that give no depth.
_ORDER = np.array([C.SKY, C.FAR_MOUNTAIN, C.WATER, C.CLOSE_MOUNTAIN, C.GROUND, C.GRASS, C.ROCK], np.uint8)
_STANDING = 15
_RANKS = np.full(256, _STANDING, np.uint8)
_RANKS[_ORDER] = np.arange(len(_ORDER))
_RANKS[C.EXCLUDED] = 0
_LEVEL = np.isin(np.arange(256), _RANKS[[C.WATER, C.GROUND, C.GRASS]]).astype(np.uint8)
_OPEN = (_RANKS != _STANDING).astype(np.uint8)
_FILL_REACH = 88
_WARP = 14
_SPIT = 40
_TALLEST_BOAT = 22
"""In working pixels, so that a map has the same boats in every style."""

ALIGNMENT = 8
"""The edges of a terrain's area are multiples of this."""
TERRAIN_REACH = _FILL_REACH + _WARP + _SPIT + 16
"""How far a label can affect the terrain."""


def component_of(body: np.ndarray) -> np.ndarray:
    return _ORDER[body & 15]


def body_of(components: np.ndarray) -> np.ndarray:
    return _RANKS[components]


class Terrain:
    """Valid over `area` less `TERRAIN_REACH`, and up to any edge of `area` that is an edge of the canvas."""

    def __init__(self, scene: Scene, area: Bounds, noise: Noise, style: Style) -> None:
        self.scene, self.area, self.noise = scene, area, noise
        self.labels = self.plane(scene.labels, area)
        self.tallest_boat = math.ceil(_TALLEST_BOAT / style.zoom)
        bodies = cv2.LUT(self.labels, _RANKS).astype(np.uint16)
        standing = bodies == _STANDING
        if scene.depth is not None:
            bodies += (self.plane(scene.depth, area).astype(np.uint16) << 4) * (bodies > 0)
        if standing.any():
            _fill_behind(bodies, standing)
            # Far trees and houses bring their own shore with them.
            shored = (self.labels == C.FAR_TREE) | _houses(self.labels, self.tallest_boat)
            afloat = shored & (bodies & 15 == _RANKS[C.WATER])
            bodies[afloat] += _RANKS[C.GROUND] - _RANKS[C.WATER]
        self.bodies = self._with_spits(self._roughened(bodies, style))
        """A number for each body, larger for nearer. The sky is 0."""

    def plane(self, plane: np.ndarray, window: Bounds) -> np.ndarray:
        return window_of(plane, window, wrap=self.noise.period is not None)

    def at(self, plane: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The values, at canvas points, of a plane that covers the area."""
        rows = np.floor(points.imag).astype(np.intp) - self.area.top
        columns = np.floor(points.real).astype(np.intp) - self.area.left
        return plane.take(np.ravel_multi_index((rows, columns), plane.shape, "clip"))

    def keys_at(self, points: np.ndarray, purpose: str) -> np.ndarray:
        """A uint32 for each whole-numbered point, which changes where the scene asks for a new seed."""
        height, width = self.scene.labels.shape
        x, y = points.real.astype(np.int64), points.imag.astype(np.int64)
        x = x % width if self.noise.period else x
        if self.scene.seeds is not None:
            y = y + (self.scene.seeds[y.clip(0, height - 1), x.clip(0, width - 1)].astype(np.int64) << 22)
        return self.noise.fork(purpose).bits(x, y)

    def sites(self, window: Bounds, across: float, down: float, purpose: str) -> tuple[np.ndarray, np.ndarray]:
        """Scattered points in the window, and their keys."""
        x, y, _ = self.noise.fork(purpose).sites(window, across, down)
        points = (x + 1j * y)[(x >= window.left) & (x < window.right) & (y >= window.top) & (y < window.bottom)]
        return points, self.keys_at(points, purpose)

    def run(self, plane: np.ndarray, points: np.ndarray, step: complex, count: int) -> np.ndarray:
        """How far, up to `count` steps, the plane keeps the value that it has at each point."""
        values = self.at(plane, points[:, None] + step * np.arange(count + 1))
        return np.logical_and.accumulate(values[:, 1:] == values[:, :1], 1).sum(1) * abs(step)

    def patches(self, points: np.ndarray, purpose: str, across: int, down: int) -> np.ndarray:
        """Values from 0 to 1 that neighbouring points share, so that like things come in groups."""
        return self.noise.fork(purpose).smooth_at(points.real, points.imag, across, down)

    def perspective(self, points: np.ndarray) -> np.ndarray:
        """How large small things are at these points. Higher up the picture is further away."""
        return (0.25 + 0.9 * points.imag / self.scene.extent.height).clip(0.6, 1.1)

    def _roughened(self, bodies: np.ndarray, style: Style) -> np.ndarray:
        """A smooth sketched edge gets shoulders and notches."""
        half, noise, crag = self.area.coarser(2), self.noise.coarser(2), style.crag
        shifts = []
        # Sideways shifts that change quickly with height cut ledges into a flank and leave the skyline's height alone.
        for axis, waves in enumerate(
            (((40, 15, 19), (6, 6, 1.5 + 2 * crag)), ((24, 30, 11 + 2 * crag), (6, 6, 1 + 1.2 * crag)))
        ):
            broad, fine = (
                noise.fork("edge", axis, wave[1]).smooth(half, *wave[:2]) - np.float32(0.5) for wave in waves
            )
            if axis:  # folded at zero, the wave gives round shoulders with sharp notches between
                broad = np.sqrt(np.abs(broad) * 2) - np.float32(0.6)
            broad, fine = broad * np.float32(waves[0][2] * style.nib), fine * np.float32(waves[1][2])
            shifts.append(np.rint(cv2.resize(broad + fine, self.area.extent)).astype(np.int16))
        shifts[0] += np.arange(bodies.shape[1], dtype=np.int16)
        shifts[1] += np.arange(bodies.shape[0], dtype=np.int16)[:, None]
        return cv2.remap(bodies, cv2.merge(shifts), None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    def _with_spits(self, bodies: np.ndarray) -> np.ndarray:
        """Low banks run out into the water in level tongues, with inlets between them."""
        kinds = bodies.astype(np.uint8) & np.uint8(15)
        water = (kinds == _RANKS[C.WATER]).view(np.uint8)
        left, top, width, height = cv2.boundingRect(water)
        if not width:
            return bodies
        shores = Bounds(left - _SPIT, top, left + width + _SPIT, top + height).shifted(*self.area[:2])
        shores = shores.clipped(self.area)
        here = shores.within(self.area)
        drift = self.noise.fork("spits").smooth(shores, 170, 7)
        columns = cv2.addWeighted(drift, 2 * _SPIT, drift, 0, -_SPIT, dtype=cv2.CV_16S)
        columns += np.arange(here[1].start, here[1].stop, dtype=np.int16)
        rows = np.broadcast_to(np.arange(here[0].start, here[0].stop, dtype=np.int16)[:, None], columns.shape)
        places = cv2.merge([columns, np.ascontiguousarray(rows)])
        drifted = cv2.remap(bodies, places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        arrived = drifted.astype(np.uint8) & np.uint8(15)
        free = cv2.LUT(kinds[here], _LEVEL) & cv2.LUT(arrived, _LEVEL) & (water[here] | (arrived == _RANKS[C.WATER]))
        # What stands on a bank keeps its footing.
        free &= cv2.LUT(self.labels[here], _OPEN)
        np.copyto(bodies[here], drifted, where=free.view(bool))
        return bodies


def _houses(labels: np.ndarray, tallest_boat: int) -> np.ndarray:
    """The buildings, without those that are low enough to be boats."""
    built = labels == C.BUILDING
    if not built.any():
        return built
    tall = cv2.erode(built.view(np.uint8), np.ones((tallest_boat + 1, 1), np.uint8))
    return built & cv2.dilate(tall, np.ones((49, 81), np.uint8)).view(bool)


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
