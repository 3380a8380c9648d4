"""The scene: everything that ink paints from."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import CENTRE, Extent, Focus
from brushwork.maps.components import Component
from brushwork.maps.find_things import find_lines, find_things
from brushwork.maps.photo import photo_cropped
from brushwork.maps.things import Thing, depths_of, flatten


@dataclass(frozen=True, eq=False)
class Scene:
    """Planes of one shape, all uint8 (height, width). A plane that is None counts as zeros."""

    labels: np.ndarray
    """Component ids."""
    depth: np.ndarray | None = None
    """Larger is nearer. Where it changes inside one component, the nearer part gets a ridge."""
    lines: np.ndarray | None = None
    """Guide lines, 255 on the line, painted as brush strokes."""
    seeds: np.ndarray | None = None
    """Added to the request's seed, to paint one region again and leave the rest."""
    shade: np.ndarray | None = None
    """A photo's light and shade, as signed bytes: above zero asks for more ink, and below for less."""
    photo_mask: np.ndarray | None = None
    """255 where the photo itself is to be painted, and 0 where something has been drawn in its place."""
    photo: bytes | None = None
    """Not a plane: see `brushwork.maps.photo`."""
    things: tuple[Thing, ...] | None = None
    """From back to front; the planes are their flattening. None for a flat map."""

    @classmethod
    def of(cls, things: Iterable[Thing], extent: Extent, photo: bytes | None = None) -> Scene:
        things = tuple(things)
        names = {"labels", "depth", "seeds", *(thing.overlay for thing in things if thing.overlay)}
        planes = {name: np.empty(extent[::-1], np.uint8) for name in names}
        flatten(things, depths_of(things), planes, extent.bounds)
        return cls(**planes, photo=photo, things=things)

    @cached_property
    def stack(self) -> tuple[Thing, ...]:
        """What there is to paint, from back to front: the things without the overlays, found if the map is flat."""
        if self.things is None:
            return tuple(find_things(self.labels, self.depth, self.seeds))
        return tuple(
            thing for thing in self.things if thing.component and not thing.overlay and cv2.hasNonZero(thing.shape)
        )

    def as_things(self) -> tuple[Thing, ...]:
        """All of the scene but its photo. A flat map's lines, shade and photo mask lie over everything."""
        if self.things is not None:
            return self.things
        lines = [] if self.lines is None else find_lines(self.lines)
        photo = [(name, self.planes.get(name)) for name in ("shade", "photo_mask")]
        used = [(name, plane) for name, plane in photo if plane is not None and plane.any()]
        return (*self.stack, *lines, *(Thing.cut_from(Component.SKY, plane, overlay=name) for name, plane in used))

    @property
    def extent(self) -> Extent:
        return Extent(self.labels.shape[1], self.labels.shape[0])

    @property
    def planes(self) -> dict[str, np.ndarray]:
        return {name: plane for name in PLANES if (plane := getattr(self, name)) is not None}

    def fitted(self, extent: Extent, shape: Extent | None = None, focus: Focus = CENTRE) -> Scene:
        """Cropped to the proportions of `shape` (by default those of `extent`), then resampled to `extent`."""
        box = self.extent.fill_box(shape or extent, focus)
        if extent == self.extent and box == extent.bounds:
            return self
        # Nearest-neighbour sampling would break thin guide lines when it shrinks them.
        filters = {"lines": Image.Resampling.BILINEAR}
        return Scene(
            **{
                name: np.asarray(
                    Image.fromarray(plane).resize(extent, filters.get(name, Image.Resampling.NEAREST), box)
                )
                for name, plane in self.planes.items()
            },
            photo=self.photo and photo_cropped(self.photo, self.extent, box),
            things=self.things and tuple(thing.fitted(box, extent) for thing in self.things),
        )

    def shrunk(self, zoom: float) -> Scene:
        """Up to two times smaller, and without its empty planes. It is quick enough for every move of a pen."""
        extent = self.extent.scaled(1 / zoom)
        used = {name: plane for name, plane in self.planes.items() if name == "labels" or cv2.hasNonZero(plane)}
        lines = cv2.resize(used.pop("lines"), extent) if "lines" in used else None
        return replace(Scene(**used, photo=None, things=self.things).fitted(extent, self.extent), lines=lines)


PLANES = tuple(field.name for field in fields(Scene) if field.name not in ("photo", "things"))
