"""The server's copy of a page's stack of things, and its planes, changed one edit at a time."""

from collections.abc import Sequence

import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds, Extent
from brushwork.maps.scene import PLANES, Scene
from brushwork.maps.thing_records import ThingRecord, check_limits
from brushwork.maps.things import Thing, depths_of, flatten


class Entry(ThingRecord):
    """A thing that an edit puts in. Its shape follows in the payload, unless it has a `base`."""

    base: int | None = None
    """The place in the old stack of a thing whose shape this one shares, or starts from."""
    patch: Bounds | None = None
    """The part of the shape that differs from the base's. Only this follows, so a long stroke is as quick as a dab."""
    offset: tuple[int, int] = (0, 0)
    """Where the base's shape lies in this one."""


class Splice(msgspec.Struct):
    """The things from `start` up to `end` give way to the entries."""

    start: int
    end: int
    entries: list[Entry]
    bounds: Bounds | None
    """The part of the canvas in which the map changes."""


class LiveScene:
    def __init__(self, things: Sequence[Thing], extent: Extent) -> None:
        self.things, self.extent = tuple(things), extent
        self._depths = depths_of(self.things)
        self._planes = {name: np.zeros(extent[::-1], np.uint8) for name in PLANES}
        flatten(self.things, self._depths, self._planes, extent.bounds)

    def scene(self, photo: bytes | None = None) -> Scene:
        """It shares these planes, and so is true only until the next edit."""
        things = self.things
        used = {"labels", "depth", "seeds", *(thing.overlay for thing in things if thing.overlay)}
        return Scene(**{name: self._planes[name] for name in used}, photo=photo, things=things)

    def edit(self, splice: Splice, payload: bytes) -> list[Bounds]:
        """Returns the parts of the canvas whose painting may change: a thing's look follows its whole shape."""
        old, whole, bounds = self.things, self.extent.bounds, splice.bounds
        if not 0 <= splice.start <= splice.end <= len(old) or (bounds and bounds.clipped(whole) != bounds):
            raise BrushworkError("an edit lies outside the sketch")
        below, above = old[: splice.start], old[splice.end :]
        try:
            check_limits(splice.entries, below + above)
            things = (*below, *_things_of(splice.entries, payload, old), *above)
        except ValueError as error:
            raise BrushworkError(f"the studio cannot take this edit: {error}") from error
        depths = depths_of(things)
        # Land that comes or goes changes the depth of land before it. A shape that grows may change its own.
        was = dict(zip(old, self._depths, strict=True))
        for thing, entry in zip(things[splice.start :], splice.entries, strict=False):
            if entry.base is not None:
                was.setdefault(thing, self._depths[entry.base])
        shifted = (thing for thing, depth in zip(things, depths, strict=True) if was.get(thing, depth) != depth)
        windows = [*filter(None, [bounds]), *(thing.bounds.clipped(whole) for thing in shifted)]
        self.things, self._depths = things, depths
        for window in windows:
            flatten(things, depths, self._planes, window)
        return windows + [thing.bounds.clipped(whole) for thing in set(old) ^ set(things) if not thing.overlay]


def _things_of(entries: list[Entry], payload: bytes, old: Sequence[Thing]) -> list[Thing]:
    things, start = [], 0
    for entry in entries:
        if entry.base is not None and not 0 <= entry.base < len(old):
            raise ValueError("it starts from a thing that is not there")
        base, whole = None if entry.base is None else old[entry.base], entry.size.bounds
        if base and not entry.patch:
            if base.shape.shape[::-1] != entry.size or base.overlay != entry.overlay:
                raise ValueError("it shares a shape of another size or sort")
            thing = entry.thing(base.shape)
            things.append(base if ThingRecord.of(thing) == ThingRecord.of(base) else thing)
            continue
        patch, shape = entry.patch or whole, np.zeros(entry.size[::-1], np.uint8)
        if patch.empty or patch.clipped(whole) != patch:
            raise ValueError("a patch lies outside its shape")
        if base:
            placed = Extent(*base.shape.shape[::-1]).bounds.shifted(*entry.offset)
            if not (kept := placed.clipped(whole)).empty:
                shape[kept.slices] = base.shape[kept.within(placed)]
        shape[patch.slices] = entry.read_pixels(payload, start, patch.extent)
        start += patch.extent.pixels
        things.append(entry.thing(shape))
    return things
