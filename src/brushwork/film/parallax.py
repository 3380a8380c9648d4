"""A pan along a scroll, with near things passing faster than far ones."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import cv2
import numpy as np
from PIL import Image

from brushwork.files import refuse_to_replace
from brushwork.film.timing import DEFAULT_FPS, frames_and_rate
from brushwork.film.writer import check_film, writing_film
from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import Source, on_white
from brushwork.painters.ink.inscription.piece import lay
from brushwork.painters.ink.inscription.placing import check_inscription, ink_of_picture, pieces, uninscribed
from brushwork.painters.ink.layers import Layers, render_layers
from brushwork.painters.ink.painter import InkSettings, amended, canvas_for, given
from brushwork.painters.ink.paper import paper_named
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import Opened
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.tiles import Progress, silently

DEFAULT_FRAME = Extent(1280, 720)
_SPEEDS = (1, 2, 3)
"""Far, middle and near. Whole numbers, so that all come round together in a loop."""
_SECONDS_PER_FRAME_WIDTH = 10
_SHORTEST_SCROLL = 1.3
"""In frame widths. A narrower source gets a narrower frame or, if the frame is given, is cropped."""


def pan(
    source: Source | None,
    out: str | Path,
    *,
    seconds: float | None = None,
    fps: float = DEFAULT_FPS,
    reverse: bool = False,
    take_as: str | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[InkSettings],
) -> None:
    """Paints `source`, or a composed scroll if it is None, and films it from left to right.

    `settings` are those of `paint_ink`, but `size` is the frame's, and with `loop` the end runs on into the start.
    """
    out, opened = Path(out), Opened(source, take_as)
    refuse_to_replace(out, source, settings.get("reference"), settings.get("seal"))
    size, loop = settings.get("size"), settings.get("loop")
    loop = opened.request.loop if loop is None else loop
    if source is None:
        frame = resolve_size(size, DEFAULT_FRAME)
        usual = _SECONDS_PER_FRAME_WIDTH * _travel(1 if loop else 2, loop)
        count, rate = frames_and_rate(usual if seconds is None else seconds, fps, out)
        travel = float(count / rate) / _SECONDS_PER_FRAME_WIDTH
        widths = max(1, travel / _SPEEDS[-1]) if loop else 1 + travel
    else:
        natural = opened.extent()
        shape, shortest = natural.width / natural.height, 1 if loop else _SHORTEST_SCROLL
        uncropped = min(DEFAULT_FRAME.width, 2 * math.ceil(shape * DEFAULT_FRAME.height / shortest / 2))
        frame = resolve_size(size, DEFAULT_FRAME._replace(width=uncropped))
        widths = max(shape * frame.height / frame.width, shortest)
        usual = _SECONDS_PER_FRAME_WIDTH * _travel(widths, loop)
        count, rate = frames_and_rate(usual if seconds is None else seconds, fps, out)
    check_film(out, frame)
    scroll = Extent(math.ceil(widths * frame.width), frame.height)
    settings.update({"size": scroll, "loop": loop})
    request = amended(opened.request, given(**settings))
    check_inscription(request)
    layers = render_layers(canvas_for(opened, uninscribed(request), load_model("ink", model)), progress)
    _inscribe(layers, request, frame, reverse)
    with writing_film(out, frame, rate) as film:
        for index, pixels in enumerate(pan_frames(layers, frame.width, count, loop, reverse, progress)):
            film.add_frame(pixels, index)


def _inscribe(layers: Layers, request: InkRequest, frame: Extent, reverse: bool) -> None:
    """Writes in the first frame's empty paper, on the far layer, so that the writing stays longest in sight."""
    placed = pieces(request, lambda: ink_of_picture(next(pan_frames(layers, frame.width, 2, request.loop, reverse))))
    phase = 0.5 if reverse else -0.5
    left = 0 if request.loop else _lefts(phase, layers.far.width - frame.width)[0]
    lay(placed, layers.far, paper_named(request.paper), frame.bounds.shifted(round(left), 0))


def _lefts(phase: float, travel: int) -> list[float]:
    """Where the frame's left edge lies on each layer. The phase runs from -0.5 to 0.5."""
    return [(0.5 + phase * speed / _SPEEDS[-1]) * travel for speed in _SPEEDS]


def _travel(widths: float, loop: bool) -> float:
    """How far the near layer moves over a scroll of this length. Both are in frame widths."""
    return widths * _SPEEDS[-1] if loop else widths - 1


def pan_frames(
    layers: Layers, width: int, count: int, loop: bool, reverse: bool = False, progress: Progress = silently
) -> Iterator[np.ndarray]:
    """RGB frames. Halfway through, or at the start of a loop, the layers lie as they do in the flat picture."""
    length, extra = layers.paper.width, width + 1 if loop else 1
    backdrop = _extended(np.asarray(on_white(Image.alpha_composite(layers.paper, layers.far))), extra)
    sliding = [_Cel(layer, extra) for layer in (layers.middle, layers.near)]
    for index in progress(range(count), "frames"):
        phase = (index / count if loop else index / (count - 1) - 0.5) * (-1 if reverse else 1)
        if loop:
            far, *nearer = (phase * speed % 1 * length for speed in _SPEEDS)
        else:
            far, *nearer = _lefts(phase, length - width)
        frame = _view(backdrop, far, width)
        for cel, left in zip(sliding, nearer, strict=True):
            cel.lay_on(frame, left)
        yield frame


class _Cel:
    """A layer, premultiplied and without its empty rows, so that laying it on a frame is one product and one sum."""

    def __init__(self, layer: Image.Image, extra: int) -> None:
        _, top, _, bottom = layer.getbbox() or (0, 0, 0, 1)
        self._rows = slice(top, bottom)
        pixels = _extended(np.asarray(layer.convert("RGBa"))[self._rows], extra)
        self._colour = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
        self._clear = cv2.cvtColor(255 - pixels[..., 3], cv2.COLOR_GRAY2RGB)

    def lay_on(self, frame: np.ndarray, left: float) -> None:
        band, width = frame[self._rows], frame.shape[1]
        cv2.add(
            cv2.multiply(band, _view(self._clear, left, width), scale=1 / 255), _view(self._colour, left, width), band
        )


def _extended(pixels: np.ndarray, extra: int) -> np.ndarray:
    return np.pad(pixels, ((0, 0), (0, extra), (0, 0)), "wrap")


def _view(pixels: np.ndarray, left: float, width: int) -> np.ndarray:
    """Between whole pixels too, or a slow layer would move in jerks."""
    whole, part = int(left), left % 1
    return cv2.addWeighted(
        pixels[:, whole : whole + width], 1 - part, pixels[:, whole + 1 : whole + 1 + width], part, 0
    )
