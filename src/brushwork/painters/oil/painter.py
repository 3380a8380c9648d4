"""From a photo and a request to an oil painting of any size."""

from collections.abc import Callable
from pathlib import Path

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent, Size, asked_dpi, check_size, resolve_size
from brushwork.images.read import Source, fit, on_white, read_picture
from brushwork.images.write import with_dpi
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.canvas import Underpainting, magnify
from brushwork.painters.oil.glaze import glaze, network_input
from brushwork.painters.oil.mask import check_shape, read_mask
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.painters.oil.strokes import plan_strokes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.record import stamp
from brushwork.runtime.refiner import refine
from brushwork.runtime.session import workers
from brushwork.runtime.tiles import Progress, each_tile, silently, tiles, window_of, working_extent

# Strokes are drawn at the output's size up to these limits, and the refiner enlarges from there.
_DRAWN_PIXELS = 26_000_000
_DRAWN_ZOOM = 8
_SOFT_ZOOM = 1.6


def paint_oil(
    photo: Source,
    artist: Blend | None = None,
    period: Blend | None = None,
    genre: Blend | None = None,
    *,
    attributes: dict[str, Blend] | None = None,
    strength: float = 1.0,
    stroke_size: float = 1.0,
    keep_colours: bool = False,
    keep_colors: bool = False,
    mask: Source | None = None,
    seed: int = 0,
    size: Size | None = None,
    dpi: float | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
) -> Image.Image:
    """Paints a photo in oils. Returns RGB, or RGBA if the photo has transparency.

    `artist`, `period` and `genre` each take a name or a blend such as {"monet": 0.7, "van-gogh": 0.3}; any
    other attribute of your own model goes in `attributes`. Paint goes where `mask` is white, opaque or 1.
    `keep_colors` is another spelling of `keep_colours`. Raises BrushworkError for bad input.
    """
    check_size(size, dpi)
    request = OilRequest(
        attributes=named_attributes(artist, period, genre, attributes),
        strength=strength,
        stroke_size=stroke_size,
        keep_colours=keep_colours or keep_colors,
        seed=seed,
        size=size,
        dpi=dpi,
    )
    stencil = None if mask is None else read_mask(mask)
    return render_oil(read_picture(photo), request, load_model("oil", model), mask=stencil, progress=progress)


def render_oil(
    photo: Image.Image,
    request: OilRequest,
    model: Model,
    *,
    mask: Image.Image | None = None,
    origin: tuple[int, int] = (0, 0),
    progress: Progress = silently,
) -> Image.Image:
    """`photo` is RGB or RGBA, and `mask` comes from `read_mask`.

    `origin` is where the photo's corner lies on the canvas, in pixels of the working grid. Strokes belong to the
    canvas, so moving the origin with a panning camera makes them stay on the scene.
    """
    vocabulary = model.vocabulary(Vocabulary)
    choice = vocabulary.choose(request.attributes)
    output = resolve_size(request.size, Extent(*photo.size), request.dpi)
    working = oil_working_extent(output, request)
    finish = _finisher(photo, mask, request.strength, output)
    noise = Noise(request.seed)

    frame = working.bounds.shifted(*origin)
    window = frame.aligned(max(8, model.description.multiple))
    inside = frame.shifted(-window.left, -window.top)
    seen = window_of(np.asarray(on_white(fit(photo, working, output))), window.shifted(-frame.left, -frame.top))
    attributes = vocabulary.vector(choice)
    plan = None if vocabulary.brushes is None else plan_strokes(seen, window, vocabulary.brush(choice), noise)
    underpainting = _drawn(plan, window.extent.bounds, progress) if plan else seen
    start = network_input(underpainting, seen) if plan else network_input(seen)
    change = glaze(model, start, attributes, progress)
    if request.keep_colours:
        strayed = change + cv2.merge(list(start[:3] - start[-3:])) * 255
        change -= cv2.GaussianBlur(strayed, (0, 0), 4)
    if not plan:  # the network paints the whole picture, so none of the photo's finer detail belongs in it
        underpainting, change = np.zeros_like(seen), change + cv2.merge(list(start)) * 255
    change = cv2.resize(change, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    if plan and output.width > working.width and output.height > working.height:
        picture = _enlarged(plan, underpainting, change, inside, output, progress)
    else:
        picture = cv2.add(underpainting, change, dtype=cv2.CV_8U)[inside.slices]

    settled = msgspec.structs.replace(
        request,
        attributes=choice,
        keep_colours=bool(request.keep_colours),
        size=tuple(output),
        dpi=asked_dpi(request.size, request.dpi),
    )
    return with_dpi(stamp(refine(picture, output, noise, progress, finish), settled, model), settled.dpi, photo)


def oil_working_extent(output: Extent, request: OilRequest) -> Extent:
    """The grid that strokes are planned on. Larger strokes are the same strokes on a smaller grid."""
    return working_extent(output, 1 / request.stroke_size)


def _drawn(plan: Underpainting, area: Bounds, progress: Progress) -> np.ndarray:
    if len(tiles(area)) > 1:
        return _in_tiles(plan.draw, area, progress, "planning")
    with workers() as pool:
        return plan.draw(area, each=pool.map)


def _enlarged(
    plan: Underpainting,
    underpainting: np.ndarray,
    change: np.ndarray,
    inside: Bounds,
    output: Extent,
    progress: Progress,
) -> np.ndarray:
    """Draws the strokes again at the output's size, or as near to it as is affordable."""
    drawn = output.scaled(
        min(1, (_DRAWN_PIXELS / output.pixels) ** 0.5, _DRAWN_ZOOM * inside.extent.width / output.width)
    )
    zoom = max(drawn.width / inside.extent.width, drawn.height / inside.extent.height)
    if zoom > _SOFT_ZOOM:
        # The network's marks would be blurs at this size. The strokes take up its colours, and it keeps a thin glaze.
        plan = plan.recoloured(change)
        redrawn = _drawn(plan, Extent(change.shape[1], change.shape[0]).bounds, progress)
        change = cv2.GaussianBlur(change + underpainting - redrawn, (0, 0), min(0.6 * zoom, 2.4))

    def draw(tile: Bounds) -> np.ndarray:
        return cv2.add(plan.draw(tile, zoom), magnify(change, tile, zoom), dtype=cv2.CV_8U)

    return _in_tiles(
        draw, drawn.bounds.shifted(round(inside.left * zoom), round(inside.top * zoom)), progress, "brushing"
    )


def _in_tiles(draw: Callable[[Bounds], np.ndarray], area: Bounds, progress: Progress, stage: str) -> np.ndarray:
    picture = np.empty((area.extent.height, area.extent.width, 3), np.uint8)

    def fill(tile: Bounds) -> None:
        picture[tile.within(area)] = draw(tile)

    each_tile(fill, tiles(area), progress, stage)
    return picture


def _finisher(
    photo: Image.Image, mask: Image.Image | None, strength: float, output: Extent
) -> Callable[[np.ndarray, Bounds], np.ndarray]:
    """Lets the photo through where the paint is thin or masked, and gives back its transparency."""
    if mask is None and strength == 1 and photo.mode == "RGB":
        return lambda block, bounds: block
    if mask is not None:
        check_shape(mask, Extent(*photo.size))
    beneath = fit(photo, output)
    stencil = None if mask is None else fit(mask, output)

    def finish(block: np.ndarray, bounds: Bounds) -> np.ndarray:
        pixels = np.array(beneath.crop(bounds))
        cover = np.full(block.shape[:2], strength, np.float32)
        if stencil is not None:
            cover *= np.asarray(stencil.crop(bounds)) / np.float32(255)
        pixels[..., :3] = cv2.blendLinear(block, pixels[..., :3], cover, 1 - cover)
        return pixels

    return finish
