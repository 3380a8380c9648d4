"""From a photo to a scene."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from brushwork.geometry import Extent, Size, asked_dpi, check_size, resolve_size
from brushwork.images.read import Source, fit, on_white, picture_extent, read_picture
from brushwork.images.write import with_dpi
from brushwork.maps.components import Component, map_image
from brushwork.maps.scene import Scene
from brushwork.painters.segment.distance import FAR_BY_CLOSE, depth_of, with_distance
from brushwork.painters.segment.regions import smoothly_resized, snapped, without_slivers, without_specks
from brushwork.painters.segment.ridges import MAX_RIDGES, ridge_layers
from brushwork.painters.segment.surfaces import surface_chances
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.tiles import working_extent

_LEAST_REGION, _LEAST_LAYER = 60, 200
"""In pixels of the grid that photos are studied on, whose short side is 256."""
_LAYERS = MAX_RIDGES + 1
_SHADOWED = 70
"""Out of 255."""


def segment(
    photo: Source, size: Size | None = None, model: str | Path | Model | None = None, *, dpi: float | None = None
) -> Image.Image:
    """The map of a photo, as a palette picture of the photo's size unless `size` says otherwise."""
    check_size(size, dpi)
    extent = resolve_size(size, picture_extent(photo), dpi)
    labels, _ = _study(studied_pixels(read_picture(photo, at_least=working_extent(extent)), extent), model)
    return with_dpi(map_image(smoothly_resized(labels, extent)), asked_dpi(size, dpi), photo)


def studied_pixels(photo: Image.Image, shape: Extent) -> np.ndarray:
    """An RGB or RGBA photo, cropped to a shape and put on the grid that photos are studied on."""
    return levelled(np.asarray(on_white(fit(photo, working_extent(shape, detail=0.5), shape))))


def segment_scene(pixels: np.ndarray, extent: Extent, model: str | Path | Model | None = None) -> Scene:
    """Labels and depth at `extent`, from `studied_pixels`."""
    labels, layers = _study(pixels, model)
    # Resized as one, so that the two planes agree on every edge.
    labels, layers = np.divmod(smoothly_resized(labels * _LAYERS + layers, extent), _LAYERS)
    return Scene(labels, depth_of(labels, layers))


def _study(pixels: np.ndarray, model: str | Path | Model | None) -> tuple[np.ndarray, np.ndarray]:
    """Labels and ridge layers."""
    chances, ids = surface_chances(pixels, load_model("segment", model))
    solid = ~np.isin(ids, (Component.SKY, Component.WATER))
    labels = ids[without_specks(snapped(chances, pixels), chances, solid, _LEAST_REGION)]
    labels[_valley_haze(labels)] = Component.CLOSE_MOUNTAIN
    labels[_shadowed_land(labels, pixels)] = Component.CLOSE_TREE
    land = np.isin(labels, list(FAR_BY_CLOSE))
    layers = ridge_layers(pixels, labels, land)
    for component in FAR_BY_CLOSE:
        layers = without_slivers(layers, labels == component, _LEAST_LAYER)
    layers *= land
    return with_distance(labels, layers, pixels), layers


def levelled(pixels: np.ndarray) -> np.ndarray:
    """Stretched towards black and white, so that a dim or faded photo is judged like any other."""
    low, high = np.percentile(pixels[::4, ::4], (0.5, 99.5))
    low = min(low, 40)
    return cv2.LUT(pixels, np.interp(np.arange(256), (low, max(high, low + 110)), (0, 255)).astype(np.uint8))


def _shadowed_land(labels: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """What was taken for a night sky, but lies under a far brighter one and runs down to the foot of the picture."""
    sky, grey = labels == Component.SKY, cv2.blur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (3, 3))
    foot = np.s_[-len(sky) // 8 :]
    if sky[foot].mean() < 0.1 or sky.mean() > 0.9:
        return np.zeros_like(sky)
    dark = sky & (grey < _SHADOWED) & (np.maximum.accumulate(grey * sky) > 2 * grey.astype(int) + 20)
    pieces = cv2.connectedComponents(dark.view(np.uint8))[1]
    wide = np.bincount(pieces.ravel()) > 0.02 * sky.size
    return dark & wide[pieces] & np.isin(pieces, pieces[foot])


def _valley_haze(labels: np.ndarray) -> np.ndarray:
    """What was taken for sky, but lies under a mountain and is cut off from the top of the picture."""
    sky = labels == Component.SKY
    count, regions = cv2.connectedComponents(sky.view(np.uint8))
    under = np.logical_or.accumulate(labels == Component.CLOSE_MOUNTAIN)
    hazy = np.bincount(regions[sky & ~under], minlength=count) < 0.1 * np.bincount(regions[sky], minlength=count)
    # With no open sky at all, the "mountain" above is more likely a dark cloud or the roof of a cave.
    return hazy.take(regions) & sky[0].any()
