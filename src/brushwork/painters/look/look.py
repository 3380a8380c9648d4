"""One study of a photo, which says what is where and nothing of how to paint it."""

from collections.abc import Mapping
from functools import cached_property, reduce

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.look.contours import Contours, trace_contours
from brushwork.painters.look.faces import Face, find_faces
from brushwork.painters.look.flow import grain, slopes
from brushwork.painters.look.masks import scraps_of, subject_chance, with_closer_look
from brushwork.painters.look.parts import part_chances
from brushwork.painters.look.planes import blurred, guided, mixed, raised, ramp
from brushwork.painters.look.skin import skin_chance
from brushwork.painters.look.sun import Sun, find_sun
from brushwork.painters.segment import segment_scene
from brushwork.painters.segment.regions import snapped
from brushwork.painters.segment.segmenter import levelled
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.tiles import working_extent

_SPECK = 0.02
"""Of the subject's area. Snapping to the photo's edges leaves smaller pieces in the background."""
_EMPTY = 0.7
"""A photo that is all this surely background gets no second look."""
_CLOSER_ZOOM = 1.8


class Look:
    """Each question is answered once, when first asked. Planes are float32 from 0 to 1, and cover `extent`."""

    def __init__(self, photo: np.ndarray, extent: Extent, model: Model | None = None) -> None:
        """`photo` is uint8 RGB with the proportions of `extent`. Faces gain from one that is finer."""
        self.photo, self.extent, self.model = photo, extent, load_model("subject", model)
        self.pixels = resized(photo, extent)
        self._enlarged: dict[str, np.ndarray] = {}

    @cached_property
    def lab(self) -> list[np.ndarray]:
        return lab_planes(levelled(self.pixels))

    @property
    def light(self) -> np.ndarray:
        return self.lab[0]

    @cached_property
    def chances(self) -> dict[str, np.ndarray]:
        """The subject model's coarse planes. It errs less on a photo and its mirror image together."""
        if self._closer:
            return with_closer_look(self._first, self._closer, self.light)
        if self._first["background"].min() > _EMPTY:
            return self._first
        return {name: (plane + self._first[name]) / 2 for name, plane in self._mirrored(self.studied, 1).items()}

    def chance(self, name: str) -> np.ndarray:
        """One of `chances`, at full size. It is kept, and so must not be changed."""
        if name not in self._enlarged:
            self._enlarged[name] = cv2.resize(self.chances[name], self.extent)
        return self._enlarged[name]

    @cached_property
    def subject(self) -> np.ndarray:
        """The people, animals or things that the photo is of. A landscape has none."""
        mask = self._mask(subject_chance(self.chances))
        return mask * (1 - scraps_of(mask > 0.3, _SPECK * mask.sum())) if mask.any() else mask

    @cached_property
    def skin(self) -> np.ndarray:
        mostly_animal = self.chances["person"].sum() < self.chances["animal"].sum() / 3
        # A muzzle seen close can pass for skin.
        if not self.subject.any() or (mostly_animal and not any(each.human for each in self.faces)):
            return np.zeros_like(self.subject)
        chance = skin_chance(self.chances, self.studied)
        return self._edged(cv2.resize(ramp(chance, 0.3, 0.7), self.extent)) * self.subject

    @cached_property
    def faces(self) -> list[Face]:
        return find_faces(self.photo, self.extent, self.chances["face"], self._closer.get("face"), self.model)

    @cached_property
    def outdoors(self) -> float:
        """How far what lies round the subject is scenery, and so how far `regions` can be believed."""
        around = self.chances["background"]
        return float(ramp((self.chances["scenery"] * around).sum() / (around.sum() + 1), 0.25, 0.55))

    @cached_property
    def regions(self) -> Scene:
        """Sky, water and kinds of land, with their depth."""
        return segment_scene(self.studied, self.extent)

    def region(self, *components: Component) -> np.ndarray:
        return self.by_region(dict.fromkeys(components, 1.0), 0)

    def by_region(self, values: Mapping[Component, float], otherwise: float) -> np.ndarray:
        table = np.full(256, otherwise, np.float32)
        table[list(values)] = list(values.values())
        return cv2.LUT(self.regions.labels, table)

    @cached_property
    def land(self) -> np.ndarray:
        """Whatever is not sky or water, with the photo's own edges."""
        rough = blurred(1 - self.region(Component.SKY, Component.WATER), 1.5)
        sharp = ramp(guided(rough, self.light - self.lab[2], 5, 0.02), 0.3, 0.7)
        # Where the photo shows no edge, as in mist, the land has none.
        edged = ramp(cv2.dilate(self._edginess, np.ones((25, 25), np.uint8)), 0.008, 0.02)
        return mixed(ramp(blurred(rough, 12), 0.1, 0.9), sharp, edged)

    @cached_property
    def sun(self) -> Sun | None:
        """Or the moon."""
        return find_sun(self.pixels, self.region(Component.SKY) * (self.subject < 0.5)) if self.outdoors else None

    @cached_property
    def flow(self) -> np.ndarray:
        """The `grain` of the forms."""
        return grain(slopes(blurred(self.light, 0.8)), 2.0)

    @cached_property
    def contours(self) -> Contours:
        lifted = raised(self.light, 0.75)  # the eye sees further into shadows than a photo shows
        # A mask's edge only strengthens one that the photo has, or a wrong mask would be drawn.
        evidence = ramp(self._edginess * (1 - 0.7 * np.minimum(3 * self.chance("other"), 1)), 0.004, 0.02)
        masks = self.subject, self.land * (1 - self.subject) * np.float32(self.outdoors) if self.outdoors else None
        steps = [slopes(blurred(mask, 1.5)) * (0.28 * evidence) for mask in masks if mask is not None and mask.any()]
        return trace_contours(lifted, *(slopes(blurred(hue, 1.5)) for hue in self.lab[1:]), *steps)

    @cached_property
    def studied(self) -> np.ndarray:
        """The photo as the networks are shown it."""
        return levelled(resized(self.photo, working_extent(self.extent, detail=0.5)))

    @cached_property
    def _first(self) -> dict[str, np.ndarray]:
        return part_chances(self.studied, self.model)

    @cached_property
    def _closer(self) -> dict[str, np.ndarray]:
        """Empty if the photo has no creature in it."""
        creature = self._first["person"] + self._first["animal"]
        return self._mirrored(levelled(self.pixels), _CLOSER_ZOOM) if creature.max() > 0.5 else {}

    def _mirrored(self, pixels: np.ndarray, zoom: float) -> dict[str, np.ndarray]:
        return {name: cv2.flip(plane, 1) for name, plane in part_chances(cv2.flip(pixels, 1), self.model, zoom).items()}

    @cached_property
    def _edginess(self) -> np.ndarray:
        return blurred(reduce(np.add, (np.abs(slopes(plane)) for plane in self.lab)), 1.5)

    def _mask(self, chance: np.ndarray) -> np.ndarray:
        if chance.max() < 0.6:
            return np.zeros(self.extent[::-1], np.float32)
        rough = cv2.resize(snapped(np.dstack([1 - chance, chance]), self.studied).astype(np.float32), self.extent)
        return self._edged(blurred(rough, 1.5))

    def _edged(self, rough: np.ndarray) -> np.ndarray:
        return ramp(guided(rough, self.light, 4, 0.04), 0.3, 0.7)


def resized(pixels: np.ndarray, extent: Extent) -> np.ndarray:
    return cv2.resize(
        pixels, extent, interpolation=cv2.INTER_AREA if extent.width < pixels.shape[1] else cv2.INTER_CUBIC
    )


def lab_planes(pixels: np.ndarray) -> list[np.ndarray]:
    """Lightness from 0 to 1, then red against green and yellow against blue, about zero."""
    light, *hues = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab))
    return [light * np.float32(1 / 255), *((hue - np.float32(128)) * np.float32(1 / 200) for hue in hues)]
