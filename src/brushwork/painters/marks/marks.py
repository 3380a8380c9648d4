"""What a plan is made of. Points are complex numbers, x + iy, in pixels of the working grid."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Marks:
    """Strokes or dabs with the same number of points. Every array has one row for each."""

    spines: np.ndarray
    """(marks, points), from where the brush lands to where it lifts."""
    widths: np.ndarray
    """(marks, points): the pressure, as the width that it gives."""
    loads: np.ndarray
    """From 0, clear water, to 1, black."""
    dryness: np.ndarray
    """At 0 the load lasts; at 1 it has run out by the tail."""
    wetness: np.ndarray
    """At 0 the edge is sharp; at 1 it bleeds."""
    keys: np.ndarray
    """uint32. Everything random about a mark comes from its key."""
    shows_from: float = 0.0
    """The marks are left out of pictures with fewer than this many pixels to a working pixel."""
    ranks: np.ndarray | None = None
    """Each mark's place from the back, if anything may hide it."""
    grounds: np.ndarray | None = None
    """With ranks: that of the thing which a mark is kept within, or 0 if it is free."""
    stages: np.ndarray | None = None
    """The stage of the work in which each is made, if their order is not that of the rows."""

    def chosen(self, which: np.ndarray) -> Marks:
        return replace(self, **{name: rows[which] for name, rows in self.rows().items()})

    def scaled(self, factor: float) -> Marks:
        return replace(self, spines=factor * self.spines, widths=factor * self.widths)

    def rows(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}


def joined(batches: list[Marks]) -> Marks:
    """One batch from several with the same number of points."""
    rows: dict[str, Any] = {
        name: np.concatenate([getattr(each, name) for each in batches]) for name in batches[0].rows()
    }
    return replace(batches[0], **rows)


@dataclass(frozen=True, eq=False)
class Wash:
    """Coats of even ink, each with its own outline. The planes are float32 (height, width) over one box."""

    box: tuple[float, float, float, float]
    """Left, top, right and bottom."""
    shapes: list[np.ndarray]
    """From 0 to 1, and soft. A coat's edge lies at one half, so it is as sharp at any size."""
    depths: list[np.ndarray]
    """How much each coat darkens, as optical density."""
    wetness: np.ndarray
    """At 0 the edges are sharp; at 1 they are as soft as the shapes."""
    dryness: float = 0.0
    """At 1 the coats are rubbed on with a dry brush: a shape is its pressure, and ink catches on the paper's tooth."""


def density(darkness: np.ndarray) -> np.ndarray:
    """Optical density, in which layers of ink add up."""
    return -np.log1p(-np.clip(darkness, 0, 0.985))
