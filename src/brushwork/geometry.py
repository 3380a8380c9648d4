"""Sizes and rectangles in pixels, and the print sizes that stand for them."""

import re
from numbers import Integral, Real
from typing import NamedTuple

from brushwork.errors import BrushworkError

MAX_PIXELS = 200_000_000
PRINT_DPI = 300
MAX_DPI = 65535

Size = int | str | tuple[int, int]
"""A size as users give it: (width, height), "WxH", one number for the long side, "40x50cm", "8x10in" or "A3"."""

Focus = tuple[float, float]
"""A place, as shares of a picture's width and height."""
CENTRE = (0.5, 0.5)

Dpi = tuple[float, float]
"""Across and down, as in Pillow's `info["dpi"]`."""

_MM_PER_INCH = 25.4
_MM_BY_UNIT = {"mm": 1.0, "cm": 10.0} | dict.fromkeys(("in", "inch", "inches", '"'), _MM_PER_INCH)
_MM_BY_PAPER = {
    "a0": (841, 1189), "a1": (594, 841), "a2": (420, 594), "a3": (297, 420), "a4": (210, 297), "a5": (148, 210),
    "a6": (105, 148), "letter": (215.9, 279.4), "legal": (215.9, 355.6), "tabloid": (279.4, 431.8),
}  # fmt: skip
_LONGEST_PRINT_CM = 150
"""Beside a dpi, bare numbers up to this are more likely centimetres or inches than pixels."""

_NUMBER, _UNIT = r"\d{1,12}(?:\.\d{1,12})?", "|".join(("px", *_MM_BY_UNIT))
_MEASURES = re.compile(rf"(?:({_NUMBER}) ?({_UNIT})? ?[x×] ?)?({_NUMBER}) ?({_UNIT})?")
_PAPER = re.compile(rf"({'|'.join(_MM_BY_PAPER)})(?:[ -](portrait|landscape))?")


class Extent(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def bounds(self) -> Bounds:
        return Bounds(0, 0, self.width, self.height)

    def scaled(self, factor: float) -> Extent:
        return Extent(max(1, round(self.width * factor)), max(1, round(self.height * factor)))

    def fill_box(self, shape: Extent, focus: Focus = CENTRE) -> tuple[float, float, float, float]:
        """The largest (left, top, right, bottom) inside this extent with the proportions of `shape`, around `focus`."""
        factor = min(self.width / shape.width, self.height / shape.height)
        across, down = (max(0.0, side - kept * factor) for side, kept in zip(self, shape, strict=True))
        left = min(max(0.0, across / 2 + (focus[0] - 0.5) * self.width), across)
        top = min(max(0.0, down / 2 + (focus[1] - 0.5) * self.height), down)
        return left, top, self.width - (across - left), self.height - (down - top)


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

    def grown(self, margin: int) -> Bounds:
        return Bounds(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def coarser(self, factor: int) -> Bounds:
        """The same place on a grid with `factor` times fewer pixels each way."""
        return Bounds(self.left // factor, self.top // factor, self.right // factor, self.bottom // factor)

    def finer(self, factor: int) -> Bounds:
        return Bounds(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)

    def shifted(self, dx: int, dy: int) -> Bounds:
        return Bounds(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def clipped(self, other: Bounds) -> Bounds:
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Bounds(left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom)))

    def union(self, other: Bounds) -> Bounds:
        return Bounds(*map(min, self[:2], other[:2], strict=True), *map(max, self[2:], other[2:], strict=True))

    def rescaled(self, old: Extent, new: Extent) -> Bounds:
        """The pixels of the `new` grid that cover this rectangle of the `old`."""
        left, top = self.left * new.width // old.width, self.top * new.height // old.height
        right, bottom = -(-self.right * new.width // old.width), -(-self.bottom * new.height // old.height)
        return Bounds(left, top, right, bottom).clipped(new.bounds)

    def aligned(self, multiple: int) -> Bounds:
        """The smallest enclosing rectangle whose edges fall on multiples."""
        left, top = self.left - self.left % multiple, self.top - self.top % multiple
        return Bounds(left, top, self.right + -self.right % multiple, self.bottom + -self.bottom % multiple)

    def within(self, outer: Bounds) -> tuple[slice, slice]:
        """Where this rectangle lies in an array that covers `outer`."""
        return self.shifted(-outer.left, -outer.top).slices


def resolve_size(size: Size | None, natural: Extent, dpi: float | None = None) -> Extent:
    """The output's extent, given what the user asked for and the input's own extent. `dpi` is for print sizes."""
    if size is None:
        return natural
    measures, unit = _measures(size, natural)
    if unit in _MM_BY_UNIT:
        measures = [max(1, side * _MM_BY_UNIT[unit] / _MM_PER_INCH * (dpi or PRINT_DPI)) for side in measures]
    sides = [round(side) for side in measures]
    long_side = min(sides[0], MAX_PIXELS + 1)  # keeps an absurd number within float range
    extent = Extent(*sides) if len(sides) == 2 else natural.scaled(long_side / max(natural))
    if extent.pixels > MAX_PIXELS:
        advice = ": give a lower dpi" if unit in _MM_BY_UNIT else ""
        raise BrushworkError(f"size {extent} is over the limit of {MAX_PIXELS // 10**6} megapixels{advice}")
    return extent


def asked_dpi(size: Size | None, dpi: float | None) -> float | None:
    """The resolution that the user asked for, by name or by giving a print size."""
    return dpi or (PRINT_DPI if size is not None and _measures(size)[1] in _MM_BY_UNIT else None)


def scaled_dpi(stated: Dpi, natural: Extent, output: Extent) -> Dpi:
    """The resolution at which the output prints its subject as large as the input did."""
    zoom = max(output.width / natural.width, output.height / natural.height)
    across, down = (min(max(1.0, float(value) * zoom), MAX_DPI) for value in stated)
    return across, down


def check_size(size: Size | None, dpi: float | None) -> None:
    """Raises for what a user typed, before any input is read: a malformed size or dpi, or a forgotten unit."""
    if dpi is not None and not (isinstance(dpi, Real) and 1 <= float(dpi) <= MAX_DPI):
        raise BrushworkError(f"dpi must be a number from 1 to {MAX_DPI}, not {dpi!r}")
    if size is None:
        return
    resolve_size(size, Extent(10**12, 1), dpi)  # the sliver lets any long side through
    sides, unit = _measures(size)
    is_paper = tuple(sorted(sides)) in _MM_BY_PAPER.values()
    if dpi and unit is None and (is_paper or max(sides) <= _LONGEST_PRINT_CM):
        text = "x".join(f"{side:g}" for side in sides)
        units = f"{text}mm" if is_paper else f"{text}cm or {text}in"
        raise BrushworkError(f"size {text} at {dpi:g} dpi needs a unit: {units} for a print, {text}px for pixels")


def _measures(size: Size, natural: Extent | None = None) -> tuple[list[float], str | None]:
    """One or two sides, and their unit if any is named. A paper lies as `natural` does, unless it says otherwise."""
    text = " ".join(size.lower().split()) if isinstance(size, str) else ""
    if paper := _PAPER.fullmatch(text):
        wide = paper[2] == "landscape" if paper[2] else bool(natural and natural.width > natural.height)
        return sorted(_MM_BY_PAPER[paper[1]], reverse=wide), "mm"
    sides: list = list(size) if isinstance(size, tuple | list) else [size]
    unit = None
    if (match := _MEASURES.fullmatch(text)) and match[2] in (None, match[4]):
        sides, unit = [float(side) if "." in side else int(side) for side in match.group(1, 3) if side], match[4]
    number = Real if unit in _MM_BY_UNIT else Integral
    if len(sides) not in (1, 2) or not all(isinstance(side, number) and not side <= 0 for side in sides):
        raise BrushworkError(
            f"size {size!r} is not WIDTHxHEIGHT or one number for the long side, in whole pixels, "
            "nor a print size such as 40x50cm, 8x10in or A3"
        )
    return sides, unit
