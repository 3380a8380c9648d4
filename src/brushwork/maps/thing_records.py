"""Things as they are stored and sent: a JSON record each, and their shapes as raw bytes, one after another."""

from collections.abc import Sequence
from typing import Annotated

import cv2
import msgspec
import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component
from brushwork.maps.planes import Plane
from brushwork.maps.things import Overlay, Thing

MAX_THINGS = 5000
MAX_THING_PIXELS = 1 << 28
"""Over all of a stack. A thing counts as its shape or its bounds, whichever is larger."""
FURTHEST = 1 << 24
"""No edge lies further than this many pixels from the canvas's corner."""


class ThingRecord(msgspec.Struct, omit_defaults=True):
    component: Component
    size: Extent
    """Of the shape."""
    bounds: Bounds
    seed: Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)] = 0
    kind: Annotated[str, msgspec.Meta(max_length=40)] | None = None
    flipped: bool = False
    plane: Plane = Plane.MIDDLE
    overlay: Overlay | None = None

    def __post_init__(self) -> None:
        if min(self.size) < 1 or self.bounds.empty or max(map(abs, self.bounds)) > FURTHEST:
            raise ValueError("a thing's size or place is out of range")

    @classmethod
    def of(cls, thing: Thing) -> ThingRecord:
        look = (thing.seed, thing.kind, thing.flipped, thing.plane, thing.overlay)
        return cls(thing.component, Extent(*thing.shape.shape[::-1]), thing.bounds, *look)

    def thing(self, shape: np.ndarray) -> Thing:
        return Thing(self.component, shape, self.bounds, self.seed, self.kind, self.flipped, self.plane, self.overlay)

    def read_pixels(self, content: bytes, start: int, extent: Extent) -> np.ndarray:
        """A rectangle of this thing's shape. Raises ValueError if the bytes run out."""
        pixels = np.frombuffer(content, np.uint8, extent.pixels, start).reshape(extent[::-1])
        return pixels.copy() if self.overlay else cv2.threshold(pixels, 0, 255, cv2.THRESH_BINARY)[1]


def check_limits(records: Sequence[ThingRecord], beside: Sequence[Thing] = ()) -> None:
    """Raises ValueError if these would make too large a stack with the things `beside` them."""
    pixels = sum(max(record.size.pixels, record.bounds.extent.pixels) for record in records)
    pixels += sum(max(thing.shape.size, thing.bounds.extent.pixels) for thing in beside)
    if len(records) + len(beside) > MAX_THINGS or pixels > MAX_THING_PIXELS:
        raise ValueError(f"it holds over {MAX_THINGS} things, or over {MAX_THING_PIXELS // 10**6} megapixels of them")


def shape_bytes(things: Sequence[Thing]) -> bytes:
    return b"".join(thing.shape.tobytes() for thing in things)


def read_things(records: Sequence[ThingRecord], shapes: bytes) -> list[Thing]:
    """Raises ValueError if the bytes are not those of these records."""
    check_limits(records)
    starts = np.cumsum([0, *(record.size.pixels for record in records)]).tolist()
    if starts.pop() != len(shapes):
        raise ValueError("its shapes are not those of its things")
    return [each.thing(each.read_pixels(shapes, at, each.size)) for each, at in zip(records, starts, strict=True)]
