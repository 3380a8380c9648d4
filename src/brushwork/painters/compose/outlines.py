"""Silhouettes. Each is a closed polygon, float (points, 2), standing on the origin with y pointing down."""

import random
from typing import NamedTuple

import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

Range = float | tuple[float, float]
"""A number, or two between which the seed picks."""
Corners = list[tuple[float, float]]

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

    def roll(self, setting: Range) -> float:
        return self.uniform(*setting) if isinstance(setting, tuple) else setting

    def chance(self, share: float) -> bool:
        return self.random() < share

    def side(self) -> int:
        return 1 if self.chance(0.5) else -1

    def trace(self, corners: Corners, roughness: float) -> np.ndarray:
        """A closed line through the corners, rounded, and shaken by about `roughness` pixels."""
        path = np.array([complex(x, y) for x, y in (*corners, corners[0])])
        travelled = np.concatenate(([0], np.abs(path[1:] - path[:-1]).cumsum()))
        line = np.interp(np.arange(-2 * _SPACING, travelled[-1] + 3 * _SPACING, _SPACING), travelled, path)
        points = np.convolve(line, _ROUNDING, "valid").view(float).reshape(-1, 2)
        start = int(self.random() * _TREMOR_LENGTH)
        return points + roughness * self._tremor.take(np.arange(start, start + len(points)), 0, mode="wrap")


class _Peak(NamedTuple):
    slimmest: float = 0.8
    """Width over height. Any narrower, and it reads as a post."""
    summit: Range = (0.3, 0.7)
    """As a share of the width."""
    lean: Range = (-0.1, 0.1)
    run: Range = (0.5, 1.5)
    """Of each step down a flank, against the others; likewise `drop`."""
    drop: Range = (0.35, 1.65)
    first_drop: float = 0.45
    """A small first step blunts the summit, and a long last one lets the foot flare."""
    last_run: float = 1.4
    squareness: Range = (0.45, 1.1)
    sag: Range = (0.03, 0.07)
    """How far the foot bulges forward, as a share of the width."""


class _Figure(NamedTuple):
    """A silhouette that is one polygon, jittered."""

    corners: tuple[tuple[float, float], ...]
    """In shares of the width and height."""
    across: Range
    """A factor for each corner's x; `down` is for its y."""
    down: Range
    lean: Range
    roughness: float
    """In pixels."""


def _mirrored(*half: tuple[float, float]) -> tuple[tuple[float, float], ...]:
    return (*half, *((-x, y) for x, y in half[::-1]))


_PEAK = _Peak()
BOULDER = _Figure(
    ((-0.5, 0), (-0.46, -0.5), (-0.24, -0.92), (0.12, -1), (0.36, -0.66), (0.52, 0), (0.1, 0.14)),
    across=(0.82, 1.18), down=(0.78, 1.1), lean=(-0.35, 0.35), roughness=2.5,
)  # fmt: skip
CROWN = _Figure(
    _mirrored((0.17, 0), (0.2, -0.2), (0.5, -0.36), (0.4, -0.52), (0.5, -0.66), (0.3, -0.84), (0.14, -0.97)),
    across=(0.75, 1.2), down=(0.95, 1.05), lean=(-0.2, 0.2), roughness=3.5,
)  # fmt: skip
THICKET = _Figure(
    _mirrored((0.2, 0.1), (0.5, 0), (0.46, -0.62), (0.25, -0.89), (0.05, -1)),
    across=1, down=(0.65, 1.15), lean=0, roughness=2,
)  # fmt: skip

# These keep their shape: multiply by a width and a height.
HOUSE = np.array(_mirrored((0.42, 0), (0.42, -0.5), (0.5, -0.55), (0.3, -1)))
PAVILION = np.array(_mirrored((0.36, 0), (0.36, -0.52), (0.5, -0.56), (0.06, -1)))
HULL = np.array(_mirrored((0.36, 0), (0.5, -0.6), (0.2, -1)))
ARCH = np.array(_mirrored((0.3, 0), (0.5, 0), (0.5, -0.4), (0.3, -0.8), (0.1, -1)))
OVAL = np.array([(np.sin(turn) / 2, np.cos(turn) / 2 - 0.5) for turn in np.linspace(0, 2 * np.pi, 48, endpoint=False)])
FLOCK = np.array([(-0.5, 0), (-0.1, -0.1), (0.5, -0.6), (0.4, -1), (-0.2, -0.7)])

_TONGUE_REACH = (0.26, 0.56)
"""As a share of a spit's width; and below, how much of that is left at the bay behind it."""
_BAY_REACH = (0.4, 0.7)
_TONGUE = ((0.82, -0.34), (1, 0.1), (0.86, 0.34))
"""Corners, as shares of a tongue's reach and depth."""
_ROUGHEST = 0.05
"""As a share of a shape's height."""


def sketched(hand: Hand, figure: _Figure, width: float, height: float) -> np.ndarray:
    lean = hand.roll(figure.lean)
    jittered = [(x * hand.roll(figure.across) * width, y * hand.roll(figure.down) * height) for x, y in figure.corners]
    return hand.trace([(x - lean * y, y) for x, y in jittered], min(figure.roughness, _ROUGHEST * height))


def peak(hand: Hand, width: float, height: float, crag: float) -> np.ndarray:
    """A mountain. `crag` runs from 0, a soft hill, to 1, a blunt tower with shoulders and sheer drops."""
    width = max(width, _PEAK.slimmest * height)
    share, lean = hand.roll(_PEAK.summit), hand.roll(_PEAK.lean) * crag
    left = _flank(hand, -width * share, height, crag)
    right = _flank(hand, width * (1 - share), height, crag)
    foot = [(width * (along - share), min(width, 2 * height) * hand.roll(_PEAK.sag)) for along in (0.72, 0.3)]
    corners = [*left[::-1], (0.0, -height), *right, *foot]
    return hand.trace([(x - lean * y, y) for x, y in corners], min(1.2 + 3.6 * crag, _ROUGHEST * height))


def _flank(hand: Hand, reach: float, height: float, crag: float) -> Corners:
    """From the summit down to the foot, in steps: out along a shoulder, then over its edge."""
    steps = 3 + int(hand.random() * 2 + 1.6 * crag)
    runs = [hand.roll(_PEAK.run) for _ in range(steps)]
    drops = [hand.roll(_PEAK.drop) for _ in range(steps)]
    runs[0] = 0.6 + 0.4 * runs[0] * crag
    drops[0] *= _PEAK.first_drop
    runs[-1] *= _PEAK.last_run
    across, down = reach / sum(runs), height / sum(drops)
    x, y, corners = 0.0, -height, []
    for index, (run, drop) in enumerate(zip(runs, drops, strict=True)):
        dx, dy, square = run * across, drop * down, crag * hand.roll(_PEAK.squareness)
        shoulder = (0.42, 0.26 - 0.44 * square if index else 0.2 - 0.12 * square)
        edge = (0.72 + 0.12 * square, 0.6 - 0.32 * square)
        between = ((0.2, 0.2), (0.5, 0.72)) if index == steps - 1 else (shoulder, edge)
        corners += [(x + dx * out, y + dy * under) for out, under in (*between, (1, 1))]
        x, y = corners[-1]
    return corners


def spit(hand: Hand, width: float, depth: float, tongues: int, core: float = 0) -> np.ndarray:
    """Flat land, or mist, seen from the side: thin tongues that zigzag out both ways, from y = 0 down to `depth`.

    A `core` of that width parts the left tongues from the right.
    """
    corners, step = [], depth / tongues
    for side, order in ((1, range(tongues)), (-1, range(tongues - 1, -1, -1))):
        edge = side * core / 2
        corners.append((edge, 0.0 if side > 0 else depth))
        for index in order:
            tip, middle = hand.roll(_TONGUE_REACH) * width * side, (index + 0.5) * step
            corners += [(edge + tip * out, middle + side * step * down) for out, down in _TONGUE]
            corners.append((edge + tip * hand.roll(_BAY_REACH), middle + side * step / 2))
    return hand.trace(corners, min(1.6, _ROUGHEST * step))


def ribbon(course: np.ndarray, foreshortening: float = 1) -> np.ndarray:
    """A band along rows of x, y and half its width. Lying on the ground, it is thinner where it runs across."""
    middle = course[:, 0] + 1j * course[:, 1] / foreshortening
    heading = np.gradient(middle)
    normal = 1j * heading / np.abs(heading) * course[:, 2]
    edge = np.concatenate((middle + normal, (middle - normal)[::-1]))
    return np.column_stack((edge.real, edge.imag * foreshortening))
