"""From a photo and a request to an oil painting of any size."""

from collections.abc import Callable
from pathlib import Path

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent, Size, asked_dpi, check_size, resolve_size
from brushwork.images.read import Source, fit, read_picture
from brushwork.images.write import with_dpi
from brushwork.painters.multi_attribute.painter import paint_whole
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.guided import paint_strokes
from brushwork.painters.oil.job import OilJob
from brushwork.painters.oil.mask import check_shape, read_mask
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import GUIDED, Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.record import stamp
from brushwork.runtime.refiner import refine
from brushwork.runtime.tiles import Progress, silently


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
    choice = model.vocabulary(Vocabulary).choose(request.attributes)
    output = resolve_size(request.size, Extent(*photo.size), request.dpi)
    finish = _finisher(photo, mask, request.strength, output)
    paint = paint_strokes if model.description.system == GUIDED else paint_whole
    picture = paint(OilJob(photo, choice, request, model, output, origin, progress))
    settled = msgspec.structs.replace(
        request,
        attributes=choice,
        keep_colours=bool(request.keep_colours),
        size=tuple(output),
        dpi=asked_dpi(request.size, request.dpi),
    )
    return with_dpi(
        stamp(refine(picture, output, Noise(request.seed), progress, finish), settled, model), settled.dpi, photo
    )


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
