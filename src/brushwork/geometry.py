"""Sizes and rectangles, in pixels."""

import re
from numbers import Integral
from typing import NamedTuple

from brushwork.errors import BrushworkError

MAX_PIXELS = 200_000_000

Size = int | str | tuple[int, int]
"""A size as users give it: (width, height), "WxH", or one number for the long side."""


class Extent(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def bounds(self) -> "Bounds":
        return Bounds(0, 0, self.width, self.height)

    def scaled(self, factor: float) -> "Extent":
        return Extent(max(1, round(self.width * factor)), max(1, round(self.height * factor)))

    def fill_box(self, shape: "Extent") -> tuple[float, float, float, float]:
        """The largest centred (left, top, right, bottom) inside this extent with the proportions of `shape`."""
        factor = min(self.width / shape.width, self.height / shape.height)
        left = max(0.0, (self.width - shape.width * factor) / 2)
        top = max(0.0, (self.height - shape.height * factor) / 2)
        return left, top, self.width - left, self.height - top


class Bounds(NamedTuple):
    """A rectangle in Pillow's box order; right and bottom are exclusive. It may lie outside the canvas."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def extent(self) -> Extent:
        return Extent(self.right - self.left, self.bottom - self.top)

    @property
    def empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def grown(self, margin: int) -> "Bounds":
        return Bounds(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def coarser(self, factor: int) -> "Bounds":
        """The same place on a grid with `factor` times fewer pixels each way."""
        return Bounds(self.left // factor, self.top // factor, self.right // factor, self.bottom // factor)

    def finer(self, factor: int) -> "Bounds":
        return Bounds(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)

    def shifted(self, dx: int, dy: int) -> "Bounds":
        return Bounds(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def clipped(self, other: "Bounds") -> "Bounds":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Bounds(left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom)))

    def aligned(self, multiple: int) -> "Bounds":
        """The smallest enclosing rectangle whose edges fall on multiples."""
        left, top = self.left - self.left % multiple, self.top - self.top % multiple
        return Bounds(left, top, self.right + -self.right % multiple, self.bottom + -self.bottom % multiple)

    def within(self, outer: "Bounds") -> tuple[slice, slice]:
        """Where this rectangle lies in an array that covers `outer`."""
        return self.shifted(-outer.left, -outer.top).slices


def resolve_size(size: Size | None, natural: Extent) -> Extent:
    """The output's extent, given what the user asked for and the input's own extent."""
    if size is None:
        return natural
    sides = _sides(size)
    long_side = min(sides[0], MAX_PIXELS + 1)  # keeps an absurd number within float range
    extent = Extent(*sides) if len(sides) == 2 else natural.scaled(long_side / max(natural))
    if extent.pixels > MAX_PIXELS:
        raise BrushworkError(f"size {extent} is over the limit of {MAX_PIXELS // 10**6} megapixels")
    return extent


def _sides(size: Size) -> list[int]:
    sides: list = list(size) if isinstance(size, tuple | list) else [size]
    if isinstance(size, str) and (match := re.fullmatch(r"\s*(\d{1,12})\s*(?:[xX×]\s*(\d{1,12})\s*)?", size)):
        sides = [int(side) for side in match.groups() if side]
    if len(sides) not in (1, 2) or not all(isinstance(side, Integral) and int(side) > 0 for side in sides):
        raise BrushworkError(f"size {size!r} is not WIDTHxHEIGHT or one number for the long side, in whole pixels")
    return [int(side) for side in sides]
