"""From the regions of a photo to a painter's composition.

A photo has expanses; a painting has groups, with paper between them. The skyline and the shores are never moved.
"""

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import NETWORK_IDS
from brushwork.maps.components import Component as C
from brushwork.maps.planes import PLANE_DEPTH, Plane
from brushwork.maps.scene import Scene
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.shading import shade_of
from brushwork.runtime.noise import Noise

_SECTION = 280
"""Each length of the picture this wide may get one group of trees."""
_FLATS = (C.GROUND, C.GRASS)
# Trees, rocks, and whether there is a house.
_FOREGROUNDS = ((1, 2, False), (2, 0, True), (2, 3, False), (4, 1, False), (0, 3, False), (3, 0, True), (0, 3, False))
_NEAREST = (Plane.NEAR + 1) * PLANE_DEPTH - 3


def arranged(scene: Scene, pixels: np.ndarray) -> Scene:
    """`pixels` are the photo that the scene was made from."""
    assert scene.depth is not None
    layout = _Layout(scene.labels.copy(), scene.depth.copy(), Noise(0).smooth(scene.extent.bounds, 70, 110))
    layout.drop_overhangs()
    layout.bring_peaks_near()
    layout.open_woods()
    layout.line_far_edges()
    layout.mark_horizon()
    seen = layout.labels.copy()
    layout.dot_plains()
    layout.plant_foreground()
    layout.launch_boat()
    return Scene(
        layout.labels, layout.depth, shade=shade_of(pixels, scene.labels, layout.labels) * (layout.labels == seen)
    )


class _Layout:
    def __init__(self, labels: np.ndarray, depth: np.ndarray, patches: np.ndarray) -> None:
        self.labels, self.depth, self.patches = labels, depth, patches
        self.height, self.width = labels.shape
        sample = labels[::4, ::4].ravel()
        # Choices differ from photo to photo, and seldom change when one is saved again at another size or quality.
        self.dice = Dice(Noise(0).fork(*(8 * np.bincount(sample, minlength=NETWORK_IDS) // len(sample)).tolist()).seed)

    def drop_overhangs(self) -> None:
        """Leaves that hang into the frame from above would be painted as small trees in the sky."""
        _, pieces = cv2.connectedComponents((self.labels != C.SKY).view(np.uint8))
        standing = np.unique(pieces[-self.height // 2 :: 8])
        if standing.any() and pieces.max() > 1:
            hanging = self._of(C.CLOSE_TREE, C.FAR_TREE) & ~np.isin(pieces, standing)
            self.labels[hanging], self.depth[hanging] = C.SKY, 0

    def bring_peaks_near(self) -> None:
        """A range that fills the frame is the subject, however hazy, and a flat wash would waste it."""
        far = self._of(C.FAR_MOUNTAIN)
        bulk, near = _shrunk(far, 41, 65), False
        for layer in np.flatnonzero(np.bincount(self.depth[far], minlength=1)):
            piece = far & (self.depth == layer)
            if near := near or (piece & bulk).sum() > 4 * self.width:
                self.labels[piece] = C.CLOSE_MOUNTAIN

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

    def dot_plains(self) -> None:
        """Rows of far trees, one behind another, carry the eye across a bare plain."""
        plain = _shrunk(self._of(*_FLATS), 91, 41)
        plain[-70:] = False
        if plain.sum() > 25 * self.width:
            copses = Noise(int(self.dice.keys())).smooth(Extent(self.width, self.height).bounds, 105, 34)
            self.labels[plain & (copses > 0.72)] = C.FAR_TREE

    def launch_boat(self) -> None:
        """A boat gives open water its scale."""
        open_water = np.argwhere(_shrunk(self._of(C.WATER), 151, 71)[: self.height - 50 : 8, 70:-70:8])
        if len(open_water) > 120:
            y, x = 8 * open_water[int(self.dice.roll(0, len(open_water)))] + (8, 70)
            half = int(18 + 22 * y / self.height)
            self.labels[y - 14 : y, x - half : x + half] = C.BUILDING

    def plant_foreground(self) -> None:
        """A bare foreground gets something near at one side, where it hides least of the place."""
        if self._of(C.CLOSE_TREE)[-self.height // 2 :].sum(0).max() > 110 or self.width < 300:
            return
        interest = self._of(C.CLOSE_MOUNTAIN, C.BUILDING, C.ROCK) + 0.6 * self._of(C.FAR_MOUNTAIN, C.FAR_TREE)
        if interest[-self.height // 2 :].mean() > 0.25:  # the place has something near of its own
            return
        costs = {1: interest[-300:, :200].mean(), -1: interest[-300:, -200:].mean()}
        inward = min(costs, key=lambda side: costs[side] + float(self.dice.roll(0, 0.08)))
        x = int(float(self.dice.roll(45, 125)))
        x = x if inward > 0 else self.width - x
        # Trees stay under whatever the photo was taken for, and rise where there is only sky to hide.
        behind = np.flatnonzero(interest[: self.height - 110, max(x - 70, 0) : x + 70].mean(1) > 0.3)
        room = self.height - (int(np.median(behind)) if len(behind) > 30 else 0)
        tall = int(min(room - 20, float(self.dice.roll(190, 340))))
        anywhere = ~self._of(C.BUILDING)
        if self._of(C.WATER)[-60:, max(x - 60, 0) : x + 60].mean() > 0.3:
            for step, (reach, rise) in enumerate(
                self.dice.roll(np.array([200, 70]), np.array([290, 110]), 2) * [[1, 1], [0.6, 1.7]]
            ):
                bank = self._stamp(C.GROUND, x - inward * 60, self.height + rise / 2, reach, rise, anywhere)
                self.depth[bank] = _NEAREST - 3 + step
        trees, rocks, dwelling = _FOREGROUNDS[int(self.dice.roll(0, len(_FOREGROUNDS)))]
        if trees:
            self._stamp(C.CLOSE_TREE, x, self.height - 30, 10 + 32 * trees, tall - 20, anywhere)
        if dwelling:
            self._stamp(C.GROUND, x + inward * 90, self.height + 60, 150, 130, self._of(C.WATER))
            self._stamp(C.BUILDING, x + inward * (62 + 32 * trees), self.height - 36, 70, 66, anywhere)
        for step in range(rocks):
            size = float(self.dice.roll(44, 96)) * 0.8**step * (1 if trees else min(2.6, tall / 100))
            offset = float(self.dice.roll(20, 60)) + 50 * step if trees else 85 * step - 40
            rock = self._stamp(C.ROCK, x + inward * offset, self.height + size / 3, 0.75 * size, 1.3 * size, anywhere)
            self.depth[rock] = _NEAREST + step

    def _stamp(
        self, component: C, x: float, foot: float, half_width: float, height: float, allowed: np.ndarray
    ) -> np.ndarray:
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
