"""A landscape as far, middle and near pictures that can slide over one another."""

from functools import reduce
from pathlib import Path
from typing import NamedTuple, Unpack

import msgspec
import numpy as np
from PIL import Image

from brushwork.images.source import Source
from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.inscription.piece import lay
from brushwork.painters.ink.inscription.placing import uninscribed
from brushwork.painters.ink.painter import InkSettings, amended, canvas_for, given, with_canvas_dpi
from brushwork.painters.ink.paper import on_paper
from brushwork.painters.ink.photo.canvas import PhotoCanvas
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.split import split_scene
from brushwork.painters.ink.systems import ink_canvas
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.tiles import Progress, silently, tiles

_HAZE = 0.0, 0.3, 0.0
"""The share of the far, the middle and the near layer's ink that distance takes. Far mountains are pale already."""


class Layers(NamedTuple):
    """RGBA pictures of one size, from the back. `paper` holds any wash of the sky, and is opaque unless transparent."""

    paper: Image.Image
    far: Image.Image
    middle: Image.Image
    near: Image.Image

    def pictures(self) -> dict[str, Image.Image]:
        """Each layer, and then all of them stacked, by name."""
        return self._asdict() | {"flat": self.flat()}

    def flat(self) -> Image.Image:
        """The layers, stacked: RGB, or RGBA on transparent paper."""
        stack = reduce(Image.alpha_composite, self)
        return stack.convert("RGB") if self.paper.getchannel("A").getextrema() == (255, 255) else stack


def paint_layers(
    source: Source | None = None,
    *,
    take_as: str | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[InkSettings],
) -> Layers:
    """Takes the sources and settings of `paint_ink`. Each layer is whole behind those in front of it."""
    opened = Opened(source, take_as)
    request = amended(opened.request, given(**settings))
    canvas = canvas_for(opened, request, load_model("ink", model))
    return Layers(*(with_canvas_dpi(layer, canvas, source) for layer in render_layers(canvas, progress)))


def render_layers(whole: Canvas, progress: Progress = silently) -> Layers:
    """The inscription and the seal go on the near layer, where nothing can hide them."""
    inscription, request = whole.inscription(), msgspec.structs.replace(uninscribed(whole.request), size=whole.output)
    paper = _overcast_paper(whole, request) if whole.overcast else _blank_paper(whole)
    layers = Layers(paper, *(_layer(canvas, haze, progress) for canvas, haze in _planes(whole, request)))
    lay(inscription, layers.near, whole.paper)
    return layers


def _planes(whole: Canvas, request: InkRequest) -> list[tuple[Canvas, float]]:
    """Each with its haze. A photo has its own."""
    if isinstance(whole, PhotoCanvas):
        return [(canvas, 0) for canvas in whole.planes()]
    scenes = split_scene(whole.scene, request.loop)
    return [(ink_canvas(scene, request, whole.model), haze) for scene, haze in zip(scenes, _HAZE, strict=True)]


def _blank_paper(canvas: Canvas) -> Image.Image:
    paper = Image.new("RGBA", canvas.output)
    for tile in tiles(canvas.output.bounds):
        white = np.full((tile.extent.height, tile.extent.width, 3), 255, np.uint8)
        period = canvas.output.width if canvas.request.loop else None
        paper.paste(Image.fromarray(on_paper(white, canvas.paper, tile, period)), tile)
    return paper


def _overcast_paper(canvas: Canvas, request: InkRequest) -> Image.Image:
    sky = Scene(np.full_like(canvas.scene.labels, Component.SKY))
    paper = ink_canvas(sky, request, canvas.model).paint().convert("RGBA")
    paper.info = {}
    return paper


def _layer(canvas: Canvas, haze: float, progress: Progress) -> Image.Image:
    cut_out = canvas.paint(progress, cut_out=True, haze=haze)
    # One layer's record would claim that `ink --again` paints it.
    cut_out.info = {}
    return cut_out
