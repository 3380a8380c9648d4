"""Ink as a medium: it adds up, bleeds, gathers at a wet rim and runs dry on the paper's tooth."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.marks.ink_marks import Ink, Sheet, lay
from brushwork.painters.marks.marks import Marks, Wash
from brushwork.runtime.noise import Noise


class _Drying(NamedTuple):
    coat: int = 11
    """The tone of one coat, in levels of 255."""
    creep: float = 5.0
    """How far the fibres move its edge, in working pixels."""
    tide: float = 0.9
    """How much darker that edge dries."""
    patches: tuple[int, int] = (70, 44)
    """The size of the places where coats dried apart, and of those where they ran together."""
    grain: float = 0.7


_DRYING = _Drying()
_LEVELS = np.arange(256) / _DRYING.coat
_IN_COATS = (_DRYING.coat * np.where(_LEVELS < 0.5, _LEVELS, np.floor(_LEVELS + 0.5))).clip(0, 255).astype(np.uint8)
INK = Ink()
_HAIRS_A_PIXEL = 1 / 260
"""Loose fibres in the paper, for each working pixel."""


class Surface:
    """One window of paper, on a grid with `scale` pixels to a working pixel. What is laid comes back as density."""

    def __init__(self, window: Bounds, scale: float, noise: Noise, ink: Ink = INK) -> None:
        """The paper loops if the noise has a period."""
        self.window, self.scale, self._noise, self._ink = window, float(scale), noise, ink
        self.tooth, self.fibres = (self._paper(plane) for plane in _swatch(round(scale * ink.size, 1)))

    def marks(
        self, batches: Iterable[Marks], ranks: np.ndarray | None = None, clear: np.ndarray | None = None
    ) -> np.ndarray:
        """`ranks` and `clear` hide marks that have ranks and grounds, as `Sheet` says."""
        shape = self.tooth.shape
        sheet = Sheet(
            np.zeros(shape, np.float32),
            self.tooth,
            self.fibres,
            np.zeros(shape, np.int32) if ranks is None else np.ascontiguousarray(ranks, np.int32),
            np.full(shape, 255, np.uint8) if clear is None else np.ascontiguousarray(clear),
        )
        for marks in batches:
            lay(
                replace(marks, ranks=None, grounds=None) if ranks is None else marks,
                sheet,
                self.window,
                self.scale,
                self._ink,
            )
        return sheet.laid

    def dried(self, wash: np.ndarray) -> np.ndarray:
        """An even uint8 wash as it dries: in coats, each with a tide line, and settled into the fibres."""
        fineness, (height, width) = self.scale * self._ink.size, wash.shape
        creep = _DRYING.creep * fineness
        across = self._paper(_swatch(round(fineness, 1))[1].T) * np.float32(creep)
        places = [
            cv2.add(shift, 0, dtype=cv2.CV_16S) + start.astype(np.int16)
            for shift, start in ((across, np.arange(width)), (self.fibres * creep, np.arange(height)[:, None]))
        ]
        crept = cv2.remap(wash, cv2.merge(places), None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        coats, side = cv2.blur(cv2.LUT(crept, _IN_COATS), (3, 3)), 2 * round(2 * fineness) + 1
        coats = cv2.addWeighted(coats, 1, cv2.subtract(coats, cv2.blur(coats, (side, side))), _DRYING.tide, 0)
        noise = replace(self._noise, period=self._noise.period and round(self._noise.period * self.scale))
        apart = noise.fork("coats").smooth(self.window, *np.multiply(_DRYING.patches, fineness))
        apart = (apart * np.float32(1.8) - np.float32(0.3)).clip(0, 0.9)
        tone = cv2.subtract(coats, wash, dtype=cv2.CV_32F) * apart + wash
        return cv2.convertScaleAbs(
            tone
            * (
                1
                + np.float32(_DRYING.grain * min(fineness / 1.6, 1.6 / fineness))
                * (self.tooth + np.float32(0.3) * self.fibres)
            )
        )

    def _paper(self, swatch: np.ndarray) -> np.ndarray:
        """The window of a swatch that repeats, from a place that the seed picks."""
        (left, top, right, bottom), start = self.window, self._noise.fork("paper").seed % len(swatch) ** 2
        columns = np.arange(left, right)
        if self._noise.period:
            columns %= round(self._noise.period * self.scale)
        rows = swatch[(np.arange(top, bottom) + start // len(swatch)) % len(swatch)]
        return rows.take((columns + start) % len(swatch), 1)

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
        return laid * (1 + np.float32(self._ink.grain) * (self.tooth + self.fibres))

    def plane(self, plane: np.ndarray, box: tuple[float, ...], part: Bounds | None = None) -> np.ndarray:
        """A plane that covers a box of the working grid, on the window or a part of it. Its edges repeat."""
        part = part or self.window
        across, down = plane.shape[1] / (box[2] - box[0]), plane.shape[0] / (box[3] - box[1])
        x, y = ((part[axis] + 0.5) / self.scale - box[axis] for axis in (0, 1))
        matrix = np.array([[across / self.scale, 0, x * across - 0.5], [0, down / self.scale, y * down - 0.5]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(plane, matrix, part.extent, flags=flags, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(maxsize=4)
def _swatch(scale: float) -> tuple[np.ndarray, np.ndarray]:
    """The tooth that a dry brush catches on, and the fibres that wet ink creeps along, as far as a scale shows them."""
    side, scale = 512 if scale < 2 else 1024, max(scale, 0.1)
    margin = min(round(4 * scale) + 4, side)
    white = np.pad(Noise(0).white(Bounds(0, 0, side, side)), margin, "wrap")

    def grain(*octaves: tuple[float, float]) -> np.ndarray:
        total = np.zeros((side, side), np.float32)
        for size, weight in octaves:
            sigma = np.hypot(size * scale, 0.3)
            plane = cv2.GaussianBlur(white, (0, 0), sigma)[margin:-margin, margin:-margin]
            total += plane * np.float32(0.28 * weight * size * scale / sigma / plane[:128].std())
        return total

    return grain((0.13, 0.5), (0.45, 0.38)), grain((0.16, 0.2), (0.45, 0.25), (1.3, 0.5)) + loose_fibres(side, scale)


def loose_fibres(side: int, scale: float) -> np.ndarray:
    """A square of paper's stray fibres, about zero. They draw ink along them."""
    count = round(_HAIRS_A_PIXEL * (side / max(scale, 1)) ** 2)
    x, y, angle, bend, length = Noise(1).uniform(np.arange(count)[:, None], np.arange(5)[:, None, None])
    steps = scale * (0.6 + 2 * length) * np.exp(1j * (7 * angle + (bend - 0.5) * np.arange(5)))
    paths, plane = side * (x + 1j * y) + np.cumsum(steps, 1), np.zeros((side, side), np.uint8)
    cv2.polylines(plane, (16 * np.stack([paths.real, paths.imag], -1)).astype(np.int32), False, 255, 1, cv2.LINE_AA, 4)
    return (plane - np.float32(plane.mean())) * np.float32(0.1 * min(scale - 0.5, 3) / 255)
