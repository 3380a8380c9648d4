"""The scene: everything that ink paints from."""

from dataclasses import dataclass, fields, replace

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.maps.photo import photo_cropped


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

    @property
    def extent(self) -> Extent:
        return Extent(self.labels.shape[1], self.labels.shape[0])

    @property
    def planes(self) -> dict[str, np.ndarray]:
        return {name: plane for name in PLANES if (plane := getattr(self, name)) is not None}

    def fitted(self, extent: Extent, shape: Extent | None = None) -> "Scene":
        """Cropped to the proportions of `shape` (by default those of `extent`), then resampled to `extent`."""
        box = self.extent.fill_box(shape or extent)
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
            photo=self.photo and photo_cropped(self.photo, (box[3] - box[1]) / self.extent.height),
        )

    def shrunk(self, zoom: float) -> "Scene":
        """Up to two times smaller, and without its empty planes. It is quick enough for every move of a pen."""
        extent = self.extent.scaled(1 / zoom)
        used = {name: plane for name, plane in self.planes.items() if name == "labels" or cv2.hasNonZero(plane)}
        lines = cv2.resize(used.pop("lines"), extent) if "lines" in used else None
        return replace(Scene(**used, photo=None).fitted(extent, self.extent), lines=lines)


PLANES = tuple(field.name for field in fields(Scene) if field.name != "photo")
