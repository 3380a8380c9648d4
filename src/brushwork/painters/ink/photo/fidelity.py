"""Which parts of a scene are painted from its photo, and which from a map."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from brushwork.geometry import Extent
from brushwork.maps.components import Component as C
from brushwork.maps.photo import photo_pixels
from brushwork.maps.scene import Scene
from brushwork.maps.things import Thing
from brushwork.painters.ink.arrangement import arranged
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import disc
from brushwork.runtime.session import together

_KEPT_ABOVE = {
    C.GROUND: 0.7,
    C.GRASS: 0.7,
    C.ROCK: 0.7,
    C.WATER: 0.7,
    C.CLOSE_TREE: 0.5,
    C.FAR_TREE: 0.5,
    C.CLOSE_MOUNTAIN: 0.3,
    C.FAR_MOUNTAIN: 0.3,
    C.SKY: 0.3,
    C.BUILDING: 0.15,
}
"""The fidelity above which each region stays the photo's own. The subject stays above 0."""
_INVENTED_UP_TO = 0.85
"""Up to this fidelity the painter adds trees, rocks and a boat."""
_FINEST_SIDE, _LONGEST_SIDE, _MOST_PIXELS = 1024, 32000, 4_000_000
"""A photo is looked at on no larger a grid than this, whatever the detail or the length of a scroll."""


def photo_scene(photo: bytes, extent: Extent) -> Scene:
    """The regions of a photo, with nothing drawn over it yet."""
    look = look_of(photo, extent)
    regions, _ = together(lambda: look.regions, lambda: (look.skin, look.faces, look.flow))  # those come next
    return replace(regions.fitted(extent, regions.extent), photo_mask=np.full(extent[::-1], 255, np.uint8), photo=photo)


def look_at(scene: Scene) -> Look:
    assert scene.photo is not None
    return look_of(scene.photo, scene.extent)


@lru_cache(maxsize=2)
def look_of(photo: bytes, extent: Extent) -> Look:
    """The studio asks again at every move of the pen, and a film for every layer and style."""
    limits = (1, _FINEST_SIDE / min(extent), _LONGEST_SIDE / max(extent), (_MOST_PIXELS / extent.pixels) ** 0.5)
    return Look(photo_pixels(photo, extent), extent.scaled(min(limits)))


def settled(scene: Scene, fidelity: float) -> Scene:
    """The scene with a blank map wherever its photo is painted, and a reimagined one wherever that is given up."""
    if scene.photo is None or scene.photo_mask is None:
        return replace(scene, photo=None)
    kept, planes = scene.photo_mask > 0, scene.planes
    invented: dict[str, np.ndarray] = {}
    given_up = np.zeros_like(kept)
    if fidelity <= _INVENTED_UP_TO:
        imagined, thresholds = _reimagined(look_at(scene), scene.extent)
        given_up = kept & (thresholds >= np.float32(fidelity))
        invented = {name: plane * given_up for name, plane in imagined.planes.items()}
    for name in ("labels", "depth", "shade"):
        planes[name] = planes.get(name, np.uint8(0)) * ~kept + invented.get(name, np.uint8(0))
    planes["photo_mask"] = scene.photo_mask * ~given_up
    things = scene.things
    if things is not None:
        top = max((at for at, thing in enumerate(things, 1) if thing.overlay == "photo_mask"), default=0)
        things = (*_things_beside(things[:top], scene.extent, scene.photo, fidelity), *things[top:])
    return Scene(**planes, photo=scene.photo if planes["photo_mask"].any() else None, things=things)


@lru_cache(maxsize=2)
def _things_beside(regions: tuple[Thing, ...], extent: Extent, photo: bytes, fidelity: float) -> tuple[Thing, ...]:
    """What is painted from the map of a photo's regions. The things drawn over it are not looked for again."""
    rest = settled(replace(Scene.of(regions, extent, photo), things=None), fidelity)
    return rest.stack if rest.labels.any() else ()


@lru_cache(maxsize=2)
def _reimagined(look: Look, extent: Extent) -> tuple[Scene, np.ndarray]:
    """The classical landscape that the photo suggests, and for each pixel the fidelity up to which that is painted."""
    imagined = arranged(look.regions, look.studied)
    thresholds = look.by_region(_KEPT_ABOVE, 0)
    thresholds[imagined.labels != look.regions.labels] = _INVENTED_UP_TO
    thresholds[cv2.dilate(look.subject, disc(6)) > 0.5] = 0
    return imagined.fitted(extent, look.extent), cv2.resize(thresholds, extent, interpolation=cv2.INTER_NEAREST)
