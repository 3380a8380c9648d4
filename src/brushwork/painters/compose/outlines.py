"""Silhouettes. Each is a closed polygon, float (points, 2), standing on the origin with y pointing down."""

import random

import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

_SPACING = 3.0
_TREMOR_LENGTH = 2048
_OCTAVES = ((13, 2.6), (6, 1.8), (2.5, 0.8))
_ROUNDING = np.array([1, 2, 3, 2, 1]) / 9


class Hand(random.Random):
    """The source of every choice, and of the tremor that keeps a line from looking ruled."""

    def __init__(self, seed: int) -> None:
        noise = Noise(seed).fork("compose")
        super().__init__(noise.seed)
        strip = Bounds(0, 0, _TREMOR_LENGTH, 2)
        octaves = [weight * (noise.fork(str(pitch)).smooth(strip, pitch, 1) - 0.5) for pitch, weight in _OCTAVES]
        self._tremor = np.sum(octaves, 0).T

    def side(self) -> int:
        return 1 if self.random() < 0.5 else -1

    def trace(self, corners: list[tuple[float, float]], roughness: float) -> np.ndarray:
        """A line through the corners, rounded, and shaken by about `roughness` pixels."""
        path = np.array([complex(x, y) for x, y in corners])
        travelled = np.concatenate(([0], np.abs(path[1:] - path[:-1]).cumsum()))
        line = np.interp(np.arange(-2 * _SPACING, travelled[-1] + 3 * _SPACING, _SPACING), travelled, path)
        points = np.convolve(line, _ROUNDING, "valid").view(float).reshape(-1, 2)
        start = int(self.random() * _TREMOR_LENGTH)
        return points + roughness * self._tremor.take(np.arange(start, start + len(points)), 0, mode="wrap")


def peak(hand: Hand, width: float, height: float, crag: float) -> np.ndarray:
    """A mountain. `crag` runs from 0, a soft hill, to 1, a blunt tower with shoulders and sheer drops."""
    width = max(width, 0.8 * height)  # any narrower, and it reads as a post
    share, lean = hand.uniform(0.3, 0.7), hand.uniform(-0.1, 0.1) * crag
    left = _flank(hand, -width * share, height, crag)
    right = _flank(hand, width * (1 - share), height, crag)
    sag = min(0.07 * width, 0.16 * height)
    foot = [(width * (0.72 - share), sag * hand.uniform(0.4, 1)), (width * (0.3 - share), sag * hand.uniform(0.4, 1))]
    corners = [*left[::-1], (0.0, -height), *right, *foot, left[-1]]
    roughness = min(1.2 + 3.6 * crag, 0.04 * height)
    return hand.trace([(x - lean * y, y) for x, y in corners], roughness)


def _flank(hand: Hand, reach: float, height: float, crag: float) -> list[tuple[float, float]]:
    """From the summit down to the foot, in steps: out along a shoulder, then over its edge."""
    steps = 3 + int(hand.random() * 2 + 1.6 * crag)
    runs = [hand.uniform(0.5, 1.5) for _ in range(steps)]
    drops = [hand.uniform(0.35, 1.65) for _ in range(steps)]
    # A small first step blunts the summit, and a long last one lets the foot flare.
    runs[0] = 0.6 + 0.4 * runs[0] * crag
    drops[0] *= 0.45
    runs[-1] *= 1.4
    across, down = reach / sum(runs), height / sum(drops)
    x, y, corners = 0.0, -height, []
    for index, (run, drop) in enumerate(zip(runs, drops, strict=True)):
        dx, dy, square = run * across, drop * down, crag * hand.uniform(0.45, 1.1)
        if index == steps - 1:
            corners += [(x + dx * 0.2, y + dy * 0.2), (x + dx * 0.5, y + dy * 0.72)]
        else:
            rise = 0.26 - 0.44 * square if index else 0.2 - 0.12 * square
            corners += [
                (x + dx * 0.42, y + dy * rise),
                (x + dx * (0.72 + 0.12 * square), y + dy * (0.6 - 0.32 * square)),
            ]
        x, y = x + dx, y + dy
        corners.append((x, y))
    return corners


def boulder(hand: Hand, width: float, height: float) -> np.ndarray:
    """A leaning rock with a few facets."""
    facets = ((-0.5, 0), (-0.46, -0.5), (-0.24, -0.92), (0.12, -1), (0.36, -0.66), (0.52, 0), (0.1, 0.14))
    lean = hand.uniform(-0.35, 0.35)
    jittered = [(x + hand.uniform(-0.07, 0.07), y * hand.uniform(0.78, 1.1)) for x, y in facets]
    corners = [(x * width - lean * y * height, y * height) for x, y in jittered]
    return hand.trace([*corners, corners[0]], min(2.5, 0.05 * height))


def spit(hand: Hand, width: float, depth: float, tongues: int) -> np.ndarray:
    """Flat land, or mist, seen from the side: thin tongues that zigzag out both ways, from y = 0 down to `depth`."""
    corners = [(0.0, 0.0)]
    step = depth / tongues
    for side, order in ((1, range(tongues)), (-1, range(tongues - 1, -1, -1))):
        for index in order:
            tip, middle = hand.uniform(0.26, 0.56) * width * side, (index + 0.5) * step
            bay = tip * hand.uniform(0.4, 0.7)
            corners += [
                (tip * 0.82, middle - side * step * 0.34),
                (tip, middle + step * 0.1),
                (tip * 0.86, middle + side * step * 0.34),
                (bay, middle + side * step * 0.5),
            ]
    return hand.trace([*corners, corners[0]], min(1.6, 0.07 * step))


def crown(hand: Hand, width: float, height: float) -> np.ndarray:
    """Tall trees: narrow where the trunks stand, and spreading in uneven tiers above."""
    tiers = ((0.17, 0), (0.2, 0.2), (0.5, 0.36), (0.4, 0.52), (0.5, 0.66), (0.3, 0.84), (0.14, 0.97))
    lean = hand.uniform(-0.2, 0.2)
    corners = [
        (side * x * width * hand.uniform(0.75, 1.2) + lean * y * height, -y * height * hand.uniform(0.95, 1.05))
        for side in (1, -1)
        for x, y in tiers[::side]
    ]
    return hand.trace([*corners, corners[0]], 3.5)


def thicket(hand: Hand, width: float, height: float) -> np.ndarray:
    """A row of distant trees, lower at its ends."""
    tops = [(width * x, -height * hand.uniform(0.65, 1.15) * (1 - 1.8 * x * x)) for x in (-0.46, -0.25, 0, 0.25, 0.46)]
    return hand.trace([(-width / 2, 0), *tops, (width / 2, 0), (0, height * 0.12), (-width / 2, 0)], 2)


def house(width: float, height: float) -> np.ndarray:
    """Walls under a hipped roof."""
    half = np.array([(0.42, 0), (0.42, -0.5), (0.5, -0.55), (0.3, -1)])
    return np.concatenate((half, half[::-1] * (-1, 1))) * (width, height)
