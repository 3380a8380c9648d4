"""From the regions of a photo to a painter's composition.

A photo has expanses; a painting has groups, with paper between them. The skyline and the shores are never moved.
"""

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.planes import PLANE_DEPTH, Plane
from brushwork.maps.scene import Scene
from brushwork.runtime.noise import Noise

_SECTION = 280
"""Each length of the picture this wide may get one group of trees."""
_FLATS = (C.GROUND, C.GRASS)
_NEAREST = (Plane.NEAR + 1) * PLANE_DEPTH - 3


def arranged(scene: Scene) -> Scene:
    assert scene.depth is not None
    layout = _Layout(scene.labels.copy(), scene.depth.copy(), Noise(0).smooth(scene.extent.bounds, 70, 110))
    layout.open_woods()
    layout.line_far_edges()
    layout.mark_horizon()
    layout.anchor_open_water()
    layout.plant_foreground()
    return Scene(layout.labels, layout.depth)


class _Layout:
    def __init__(self, labels: np.ndarray, depth: np.ndarray, patches: np.ndarray) -> None:
        self.labels, self.depth, self.patches = labels, depth, patches
        self.height, self.width = labels.shape

    def open_woods(self) -> None:
        """A wall of forest becomes a slope, fringed with far trees, with a few groves of close ones before it."""
        close, woods = self._of(C.CLOSE_TREE), self._of(C.CLOSE_TREE, C.FAR_TREE)
        deep = woods & _grown(_shrunk(woods, 151, 61), 211, 121)
        if not deep.any():
            return
        # Trees that tower over the rest of the wood are the subject, and stay.
        towering = close & _grown(_shrunk(close & ~_grown(_shrunk(woods, 171, 9), 171, 21), 21, 61), 41, 201)
        crest = ~_shrunk(woods, 5, 49, upward=True) | (cv2.erode(self.depth, _box(1, 25), anchor=(0, 24)) < self.depth)
        self.labels[deep & ~towering] = C.CLOSE_MOUNTAIN
        self.labels[deep & ~towering & crest & (self.patches > 0.35)] = C.FAR_TREE
        for left, right in self._sections():
            tall = (close & deep)[:, left:right].sum(0)
            if tall.max() > 70:
                x = left + int(np.argmax(tall * (0.5 + self.patches[0, left:right])))
                foot = int(np.flatnonzero(close[:, x] & deep[:, x])[-1])
                self._stamp(C.CLOSE_TREE, x, foot, 55 + tall.max() // 8, min(tall.max(), 300), close)

    def line_far_edges(self) -> None:
        """Distant trees gather at the feet of mountains."""
        mountain = self._of(C.CLOSE_MOUNTAIN)
        feet = _grown(self._of(*_FLATS, C.WATER), 1, 49) & _shrunk(mountain, 1, 45, upward=True)
        self.labels[feet & (self.patches > 0.58)] = C.FAR_TREE

    def mark_horizon(self) -> None:
        """Sea and sky are both paper, so low far shores are what parts them."""
        water, sky = self._of(C.WATER), self._of(C.SKY)
        meeting = water[1:] & sky[:-1]
        columns = np.flatnonzero(meeting.any(0))
        if len(columns) > 40:
            level, line = np.median(meeting.argmax(0)[columns]), Extent(self.width, 1).bounds
            rise = 30 * (Noise(1).smooth(line, 110) + 0.35 * Noise(2).smooth(line, 27) - 0.5) * meeting.any(0)
            rows = np.arange(self.height)[:, None] - level
            shores = (rows > 5 - rise) & (rows < 7) & (rise > 0) & (water | sky)
            self.labels[shores], self.depth[shores] = C.FAR_MOUNTAIN, 1

    def anchor_open_water(self) -> None:
        """With nothing near, the paper would be blank: a bank enters at one corner, as in a Song album leaf."""
        if self._of(C.WATER)[-130:].mean() > 0.93:
            for reach, rise in ((270, 90), (170, 170)):
                bank = self._stamp(C.GROUND, 20, self.height + rise // 2, reach, rise, self._of(C.WATER, C.GROUND))
                self.depth[bank] = _NEAREST - 1 - reach // 100

    def plant_foreground(self) -> None:
        """Bare land at the front gets the rocks and trees that give a painting its scale."""
        land = self._of(*_FLATS, C.CLOSE_MOUNTAIN, C.ROCK)
        # A tree may rise above the skyline, but not stand before a house.
        room = (np.logical_and.accumulate(~self._of(C.SKY)[::-1], 0).sum(0) + 110) * ~self._of(C.BUILDING).any(0)
        footing = _shrunk(land[-60:], 61, 1).mean(0) > 0.9
        planted = np.flatnonzero(self._of(C.CLOSE_TREE)[-self.height // 2 :].sum(0) > 110)
        # The side with less mountain on it is tried first.
        bulk = self._of(C.CLOSE_MOUNTAIN, C.ROCK).sum(0)
        for left, right in sorted(self._sections(), key=lambda span: bulk[span[0] : span[1]].mean()):
            columns = np.arange(left, right)
            # Off to the side, so as not to hide what the photo was taken for.
            merit = (
                footing[left:right]
                * np.minimum(room[left:right], 260)
                * (1 - np.abs(np.abs(columns / self.width - 0.5) - 0.33))
            )
            x = int(columns[np.argmax(merit)])
            if merit.max() < 150 or (np.abs(planted - x) < 2.5 * _SECTION).any():
                continue
            tall, inward = int(min(0.8 * room[x], 300)), 1 if x < self.width / 2 else -1
            self._stamp(C.CLOSE_TREE, x, self.height - 34, tall // 3, tall - 20, ~self._of(C.BUILDING))
            for step, (offset, size) in enumerate(((-52, 56), (56, 74), (118, 38))):
                rock = self._stamp(
                    C.ROCK, x + inward * offset, self.height + size // 2, 4 * size // 5, 7 * size // 5, land
                )
                self.depth[rock] = _NEAREST + step
            planted = np.append(planted, x)

    def _stamp(self, component: C, x: int, foot: int, half_width: int, height: int, allowed: np.ndarray) -> np.ndarray:
        """Lays down a rough oval that stands at (x, foot), where allowed, and returns its mask."""
        oval = np.zeros_like(self.labels)
        corners = np.exp(1j * (x + np.linspace(0, 2 * np.pi, 9, endpoint=False))) * (
            1 + 0.15 * np.sin(x + 2.4 * np.arange(9))
        )
        outline = np.column_stack([x + half_width * corners.real, foot + height / 2 * (corners.imag - 1)])
        cv2.fillPoly(oval, [outline.astype(np.int32)], 1)
        mask = oval.view(bool) & allowed
        self.labels[mask] = component
        return mask

    def _sections(self) -> list[tuple[int, int]]:
        count = max(1, round(self.width / _SECTION))
        return [(self.width * index // count, self.width * (index + 1) // count) for index in range(count)]

    def _of(self, *components: C) -> np.ndarray:
        return cv2.LUT(self.labels, np.isin(np.arange(256), components).view(np.uint8)).view(bool)


def _box(width: int, height: int) -> np.ndarray:
    return np.ones((height, width), np.uint8)


def _grown(mask: np.ndarray, width: int, height: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), _box(width, height)).view(bool)


def _shrunk(mask: np.ndarray, width: int, height: int, upward: bool = False) -> np.ndarray:
    """The pixels whose box, centred or reaching only upward, lies wholly in the mask."""
    anchor = (width // 2, height - 1 if upward else height // 2)
    return cv2.erode(mask.view(np.uint8), _box(width, height), anchor=anchor).view(bool)
