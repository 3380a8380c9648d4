"""Ink as a medium: it adds up, bleeds, gathers at a wet rim and runs dry on the paper's tooth."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.marks import Marks, Wash, density
from brushwork.painters.marks.raster import Touches, touches
from brushwork.runtime.noise import Noise


class _Ink(NamedTuple):
    """Lengths are in working pixels."""

    ragged: float = 0.75
    """How far the paper's fibres move the edge of a mark."""
    bleed: float = 2.6
    """How far the wettest mark spreads."""
    hair: float = 1.15
    """The width of a streak that the bristles leave."""
    streak: float = 26.0
    """And its length."""
    lopsided: float = 0.42
    """How much darker one side of a stroke is, where the tip of the brush ran."""
    rim: float = 0.3
    """How much darker the edge of a moist mark dries."""
    fading: float = 0.45
    """The share of its load that a stroke has lost by its tail."""
    grain: float = 0.14
    """How unevenly a wash settles in the fibres."""


INK = _Ink()
_TABLE, _CELL = 1024, 8
_SWATCH, _TEXELS = 512, 5
"""The side of a swatch of paper, and how many of its pixels make a working pixel."""


class Surface:
    """One window of paper, on a grid with `scale` pixels to a working pixel. What is laid comes back as density."""

    def __init__(self, window: Bounds, scale: float, noise: Noise, grain: float = 1.0) -> None:
        """`grain` shrinks the paper's fibres and the brush's hairs. The paper loops if the noise has a period."""
        self.window, self.scale, self._noise, self._grain = window, scale, noise, grain

        # The swatch repeats. Laid askew and from a place that the seed picks, it is not seen to.
        step = _TEXELS / (scale * grain) * np.exp(0.4j)
        if noise.period:
            swatches = noise.period * scale / _SWATCH
            step = (np.round(step * swatches) or 1) / swatches
        start = step * complex(window.left + 0.5, window.top + 0.5) + noise.fork("paper").seed % _SWATCH
        matrix = np.array([[step.real, -step.imag, start.real % _SWATCH], [step.imag, step.real, start.imag % _SWATCH]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        self.tooth, self.fibres = (
            cv2.warpAffine(plane, matrix, window.extent, flags=flags, borderMode=cv2.BORDER_WRAP)
            for plane in _swatch(round(scale * grain, 1))
        )

    def marks(
        self, batches: Iterable[Marks], hidden: np.ndarray | None = None, grounds: np.ndarray | None = None
    ) -> np.ndarray:
        """A mark shows where its rank is no less than `hidden`, a plane of ranks.

        With `grounds`, a rising list of ranks, it also shows only where `hidden` has reached the last before its own.
        """
        laid = np.zeros(self.tooth.size, np.float32)
        for marks in batches:
            spread = INK.bleed * marks.wetness**2 * np.minimum(marks.widths.max(1) / 7, 2 * self._grain)
            margins = 0.6 / self.scale + 0.5 * INK.ragged * self._grain + spread
            for touched in touches(marks, margins, self.window, self.scale):
                if hidden is not None and marks.ranks is not None:
                    nearest = hidden.take(touched.pixels)
                    shown = nearest <= marks.ranks.take(touched.marks)
                    if grounds is not None:
                        shown &= nearest >= grounds[np.searchsorted(grounds, marks.ranks) - 1].take(touched.marks)
                    kept = np.flatnonzero(shown)
                    touched = Touches(*(each.take(kept) for each in touched))
                np.add.at(laid, touched.pixels, self._inked(marks, touched, spread))
        return laid.reshape(self.tooth.shape)

    def dried(self, wash: np.ndarray) -> np.ndarray:
        """An even uint8 wash as it dries: in coats, each with a tide line, and settled into the fibres."""
        return wash

    def washes(self, washes: Iterable[Wash]) -> np.ndarray:
        laid = np.zeros_like(self.tooth)
        for wash in washes:
            left, top, right, bottom = (round(edge * self.scale) for edge in wash.box)
            part = Bounds(left, top, right, bottom).grown(round(self.scale)).clipped(self.window)
            if part.empty:
                continue
            here, wet = part.within(self.window), self.plane(wash.wetness, wash.box, part)
            fineness = wash.wetness.shape[1] / (wash.box[2] - wash.box[0])
            gain = 1 / (fineness / (2.6 * self.scale) * (1 - wet) + wet * np.float32(0.8))
            ragged = self.fibres[here] * np.float32(0.3 / max(fineness, 1) ** 2) - np.float32(0.5)
            if wash.dryness:
                ragged += self.tooth[here] * np.float32(wash.dryness * min(0.45 * self.scale, 1.2))
            for shape, depth in zip(wash.shapes, wash.depths, strict=True):
                inside = self.plane(shape, wash.box, part)
                cover = ((inside + ragged) * gain + np.float32(0.5)).clip(0, 1) * np.minimum(inside * 8, 1)
                laid[here] += cover * self.plane(depth, wash.box, part)
        return laid * (1 + np.float32(INK.grain) * (self.tooth + self.fibres))

    def plane(self, plane: np.ndarray, box: tuple[float, ...], part: Bounds | None = None) -> np.ndarray:
        """A plane that covers a box of the working grid, on the window or a part of it. Its edges repeat."""
        part = part or self.window
        across, down = plane.shape[1] / (box[2] - box[0]), plane.shape[0] / (box[3] - box[1])
        x, y = ((part[axis] + 0.5) / self.scale - box[axis] for axis in (0, 1))
        matrix = np.array([[across / self.scale, 0, x * across - 0.5], [0, down / self.scale, y * down - 0.5]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(plane, matrix, part.extent, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def _inked(self, marks: Marks, touched: Touches, spread: np.ndarray) -> np.ndarray:
        pixels, which, along, across, radius, length = touched

        def own(values: np.ndarray) -> np.ndarray:
            return values.astype(np.float32).take(which)

        grain, spread = self._grain, own(spread)
        on_spine = np.minimum(np.maximum(along, 0), length)
        spent, side = on_spine / length, (across / (radius + np.float32(0.3 * grain))).clip(-1, 1)
        # Bristles spread as the brush is pressed, so streaks follow the outline of the stroke.
        hairs = side * own(marks.widths.max(1) * (0.5 * _CELL / INK.hair / grain)) + own(marks.keys % _TABLE + _TABLE)
        run = along * np.float32(_CELL / INK.streak / grain) + own((marks.keys >> 10) % _TABLE + _TABLE)
        bristles = _bristles().take(
            (hairs.astype(np.int32) & _TABLE - 1) * _TABLE + (run.astype(np.int32) & _TABLE - 1)
        )
        inside = radius - np.sqrt(across * across + np.square(along - on_spine))
        inside += self.fibres.take(pixels) * (np.minimum(radius * np.float32(0.8), INK.ragged * grain) + spread)
        cover = (inside / (np.float32(1 / self.scale) + spread) + np.float32(0.5)).clip(0, 1)
        cover *= np.minimum(radius * np.float32(2.2 * self.scale), 1)
        lean, dryness = side * own((marks.keys >> 20) % 64 / 31.5 - 1), own(marks.dryness)
        thirst = dryness * (np.float32(0.3) + np.float32(0.85) * spent + np.float32(0.3) * (side * side - lean))
        left = np.float32(0.92) - thirst + bristles * np.float32(0.8) + self.tooth.take(pixels) * np.float32(0.6)
        cover *= (left * np.float32(3 + 0.5 * min(self.scale * grain, 4))).clip(0, 1)
        tone = 1 + np.float32(INK.lopsided) * lean + np.float32(INK.fading) * (np.float32(0.4) - spent)
        tone += bristles * (np.float32(0.15) + np.float32(0.7) * dryness)
        tone += own(INK.rim * 4 * marks.wetness * (1 - marks.wetness)) * (1 - inside * np.float32(0.7 / grain)).clip(
            0, 1
        )
        return cover * np.maximum(tone, 0) * own(density(marks.loads))


@lru_cache(maxsize=4)
def _swatch(scale: float) -> tuple[np.ndarray, np.ndarray]:
    """The tooth that a dry brush catches on, and the fibres that wet ink creeps along, as far as a scale shows them."""
    margin = 32
    white = np.pad(Noise(0).white(Bounds(0, 0, _SWATCH, _SWATCH)), margin, "wrap")

    def grain(*octaves: tuple[float, float]) -> np.ndarray:
        sizes = [(size * _TEXELS, weight) for size, weight in octaves]
        planes = [
            weight * size * cv2.GaussianBlur(white, (0, 0), np.hypot(size, 0.3 * _TEXELS / scale))
            for size, weight in sizes
        ]
        return np.array(planes, np.float32).sum(0)[margin:-margin, margin:-margin].copy()

    return grain((0.13, 0.5), (0.45, 0.38)), grain((0.16, 0.2), (0.45, 0.25), (1.3, 0.5))


@cache
def _bristles() -> np.ndarray:
    """A table of noise about zero, flattened: single hairs, and the tufts that they part into."""
    square = Bounds(0, 0, _TABLE // 2, _TABLE // 2)
    noise = Noise(0, square.right)
    hairs = noise.fork("hairs").smooth(square, _CELL / 2) + noise.fork("tufts").smooth(square, _CELL, 1.8 * _CELL)
    return cv2.resize(0.75 * (hairs - 1), (_TABLE, _TABLE)).ravel()
