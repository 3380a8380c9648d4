"""The small paintings on the studio's buttons."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from brushwork.geometry import Bounds, Extent
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.systems import ink_canvas
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import WORKING_SHORT_SIDE
from brushwork.studio.wire import picture_bytes

THUMBNAIL = Extent(360, 200)

_Outline = tuple[int, ...]
_PEAK: _Outline = (0, 170, 30, 118, 52, 104, 84, 30, 104, 14, 122, 34, 138, 84, 160, 64, 178, 86, 220, 170)
_RANGE: _Outline = (0, 130, 0, 100, 36, 66, 62, 86, 104, 40, 140, 84, 170, 62, 220, 104, 220, 130)
_LOW_RANGE: _Outline = (0, 170, 0, 150, 50, 128, 96, 148, 160, 122, 220, 150, 220, 170)
_BANK: _Outline = (0, 170, 0, 142, 70, 134, 150, 136, 220, 144, 220, 170)
_MEADOW: _Outline = (0, 170, 0, 84, 60, 60, 130, 66, 220, 96, 220, 170)
_SHORE: _Outline = (0, 66, 0, 28, 70, 32, 130, 48, 60, 54)
_LAKE: _Outline = (0, 170, 0, 40, 220, 40, 220, 170)
_BOULDER: _Outline = (36, 146, 44, 92, 78, 46, 122, 38, 150, 74, 180, 96, 188, 146)
_CROWN: _Outline = (98, 144, 96, 112, 56, 104, 46, 70, 74, 28, 112, 12, 152, 32, 174, 74, 160, 106, 124, 112, 122, 144)
_GROVE: _Outline = (14, 142, 20, 96, 56, 78, 96, 90, 136, 70, 180, 84, 206, 110, 206, 146)
_HALL: _Outline = (56, 140, 56, 88, 34, 88, 72, 44, 148, 44, 186, 88, 164, 88, 164, 140)
_CLOUD: _Outline = (0, 124, 0, 84, 80, 78, 150, 92, 220, 86, 220, 126, 120, 132)

_VIGNETTE = Extent(220, 170)
_VIGNETTES: dict[Component, list[tuple[Component, _Outline]]] = {
    Component.SKY: [(Component.FAR_MOUNTAIN, _LOW_RANGE)],
    Component.CLOSE_MOUNTAIN: [(Component.CLOSE_MOUNTAIN, _PEAK)],
    Component.FAR_MOUNTAIN: [(Component.FAR_MOUNTAIN, _RANGE)],
    Component.GROUND: [(Component.GROUND, _MEADOW)],
    Component.ROCK: [(Component.ROCK, _BOULDER)],
    Component.GRASS: [(Component.GRASS, _MEADOW)],
    Component.WATER: [(Component.WATER, _LAKE), (Component.GROUND, _SHORE)],
    Component.CLOSE_TREE: [(Component.GROUND, _BANK), (Component.CLOSE_TREE, _CROWN)],
    Component.FAR_TREE: [(Component.GROUND, _BANK), (Component.FAR_TREE, _GROVE)],
    Component.BUILDING: [(Component.GROUND, _BANK), (Component.BUILDING, _HALL)],
    Component.MIST: [(Component.CLOSE_MOUNTAIN, _PEAK), (Component.MIST, _CLOUD)],
    Component.EXCLUDED: [],
    Component.WATERFALL: [
        (Component.CLOSE_MOUNTAIN, _PEAK),
        (Component.WATERFALL, (94, 48, 114, 48, 126, 160, 88, 160)),
    ],
    Component.BRIDGE: [(Component.BRIDGE, (20, 126, 60, 76, 110, 62, 160, 76, 200, 126))],
    Component.PAVILION: [
        (Component.GROUND, _BANK),
        (Component.PAVILION, (50, 144, 50, 70, 110, 24, 170, 70, 170, 144)),
    ],
    Component.FIGURE: [(Component.GROUND, _BANK), (Component.FIGURE, (86, 148, 96, 24, 124, 24, 134, 148))],
    Component.BOAT: [(Component.BOAT, (24, 70, 196, 70, 170, 120, 50, 120))],
    Component.PATH: [
        (Component.GROUND, _MEADOW),
        (Component.PATH, (50, 170, 130, 116, 84, 70, 100, 70, 166, 116, 110, 170)),
    ],
    Component.MOON: [(Component.MOON, (70, 60, 110, 36, 150, 60, 150, 106, 110, 130, 70, 106))],
    Component.BIRDS: [(Component.BIRDS, (20, 110, 170, 30, 200, 70, 50, 140))],
}
_STYLE_VIGNETTE = [(Component.FAR_MOUNTAIN, _RANGE), (Component.CLOSE_MOUNTAIN, _PEAK)]


@lru_cache(maxsize=64)
def component_sample(model: Model, component: Component) -> bytes:
    return _paint_vignette(_VIGNETTES[component], InkRequest(), model)


@lru_cache(maxsize=256)
def style_sample(model: Model, style: str) -> bytes:
    return _paint_vignette(_STYLE_VIGNETTE, InkRequest(style=style), model)


@lru_cache(maxsize=16)
def paper_sample(model: Model, paper: str) -> bytes:
    return _paint_vignette([], InkRequest(paper=paper), model, Extent(48, 48))


@lru_cache(maxsize=1)
def stand_in_photo() -> Image.Image:
    """A peak over a field at evening."""
    photo = ImageOps.colorize(Image.linear_gradient("L").resize(_VIGNETTE), "#5b8fd0", "#f8dfa8", whitepoint=150)
    for outline, colour in ((_RANGE, "#9a9cc4"), (_PEAK, "#5d6f86"), (_LOW_RANGE, "#4f7a44"), (_BANK, "#d2ac4e")):
        ImageDraw.Draw(photo).polygon(outline, colour)
    return photo


def busiest(labels: np.ndarray) -> float:
    """How far across a map, from 0 to 1, lies the stretch in which most outlines are drawn."""
    height, width = labels.shape
    edges = np.count_nonzero(labels[1:] != labels[:-1], 0)
    reach = min(height, width // 6) + 1
    # Weighted toward its middle, so that a lone thing is centred and not just inside the frame.
    return (int(np.convolve(edges, np.bartlett(2 * reach + 1))[reach:][:width].argmax()) + 0.5) / width


def ink_thumbnail(canvas: Canvas, position: float) -> bytes:
    """The painting in small: of a handscroll the stretch `position` of the way along, and if upright its busiest."""
    width, height = canvas.extent
    upright = height > width
    shape = THUMBNAIL if upright else Extent(min(width, 2 * height), height)
    box = canvas.extent.fill_box(shape, (position, busiest(canvas.scene.labels.T) if upright else 0.5))
    image = canvas.paint_window(Bounds(*map(round, box)))
    image.thumbnail(THUMBNAIL)
    return picture_bytes(image)


def _paint_vignette(
    shapes: list[tuple[Component, _Outline]], request: InkRequest, model: Model, extent: Extent = _VIGNETTE
) -> bytes:
    """Paints the shapes in the bottom left corner of an empty canvas, so that strokes have their usual size."""
    side = WORKING_SHORT_SIDE
    window = extent.bounds.shifted(0, side - extent.height)
    vignette = Image.new("L", extent)
    for component, outline in shapes:
        ImageDraw.Draw(vignette).polygon(outline, int(component))
    labels = np.pad(np.asarray(vignette), ((window.top, 0), (0, side - window.right)), "edge")
    return picture_bytes(ink_canvas(Scene(labels), request, model).paint_window(window))
