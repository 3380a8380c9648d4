"""From a photo and a request to an oil painting of any size."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.geometry import Bounds, Extent, Focus, Size, asked_dpi, check_size, resolve_size
from brushwork.images.read import Source, fit, read_picture
from brushwork.images.write import with_dpi
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.marks.passes import Pass
from brushwork.painters.multi_attribute.painter import paint_whole
from brushwork.painters.oil.attributes import Choice, Vocabulary
from brushwork.painters.oil.guided import laid, paint_strokes, planned
from brushwork.painters.oil.job import OilJob
from brushwork.painters.oil.mask import check_shape, read_mask
from brushwork.painters.oil.reference import check_takes_reference, study_reference
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import GUIDED, Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.record import stamp
from brushwork.runtime.refiner import Finish, refine
from brushwork.runtime.tiles import Progress, silently


def paint_oil(
    photo: Source,
    artist: Blend | None = None,
    period: Blend | None = None,
    genre: Blend | None = None,
    *,
    attributes: dict[str, Blend] | None = None,
    reference: Source | None = None,
    reference_share: float | None = None,
    strength: float = 1.0,
    stroke_size: float = 1.0,
    keep_colours: bool = False,
    keep_colors: bool = False,
    mask: Source | None = None,
    seed: int = 0,
    size: Size | None = None,
    dpi: float | None = None,
    focus: Focus | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
) -> Image.Image:
    """Paints a photo in oils. Returns RGB, or RGBA if the photo has transparency.

    `artist`, `period` and `genre` each take a name or a blend such as {"monet": 0.7, "van-gogh": 0.3}; any
    other attribute of your own model goes in `attributes`. Paint goes where `mask` is white, opaque or 1.
    `reference` is a painting to take palette and hand from; with an artist too, `reference_share` says how far.
    `focus` is what a crop keeps, as shares of width and height; by default the subject.
    `keep_colors` is another spelling of `keep_colours`. Raises BrushworkError for bad input.
    """
    check_size(size, dpi)
    painter = load_model("oil", model)
    request = OilRequest(
        attributes=named_attributes(artist, period, genre, attributes),
        reference=None if reference is None else study_reference(reference, painter),
        reference_share=reference_share,
        strength=strength,
        stroke_size=stroke_size,
        keep_colours=keep_colours or keep_colors,
        seed=seed,
        size=size,
        dpi=dpi,
        focus=focus,
    )
    stencil = None if mask is None else read_mask(mask)
    return render_oil(read_picture(photo), request, painter, mask=stencil, progress=progress)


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
    job, finish = oil_job(photo, request, model, mask, origin, progress)
    picture = (paint_strokes if model.description.system == GUIDED else paint_whole)(job)
    refined = refine(picture, job.output, Noise(request.seed), progress, finish)
    return with_dpi(stamp(refined, job.request, model), job.request.dpi, photo)


def oil_passes(photo: Image.Image, request: OilRequest, model: Model) -> Iterator[Pass]:
    """What `render_oil` paints with a guided model, from the primed canvas on."""
    job, finish = oil_job(photo, request, model, None, (0, 0), silently)
    plan, area, scale, _ = planned(job)
    zoom = scale * job.output.height / area.extent.height
    for unfinished, marks in plan.coat_by_coat():
        picture = refine(laid(unfinished, area, scale), job.output, Noise(request.seed), finish=finish)
        yield Pass(picture, marks, zoom, complex(*area[:2]) / scale)


def oil_job(
    photo: Image.Image,
    request: OilRequest,
    model: Model,
    mask: Image.Image | None,
    origin: tuple[int, int],
    progress: Progress,
) -> tuple[OilJob, Finish]:
    choice, share = chosen(request, model)
    output = resolve_size(request.size, Extent(*photo.size), request.dpi)
    if mask is not None:
        check_shape(mask, Extent(*photo.size))
    focus = request.focus or focus_on_subject(photo, output)
    settled = msgspec.structs.replace(
        request,
        attributes=choice,
        reference_share=share,
        keep_colours=bool(request.keep_colours),
        size=tuple(output),
        dpi=asked_dpi(request.size, request.dpi),
    )
    kept = cropped(photo, output, focus)
    finish = _finisher(kept, mask and cropped(mask, output, focus), request.strength, output)
    return OilJob(kept, choice, settled, model, output, origin, progress), finish


def chosen(request: OilRequest, model: Model) -> tuple[Choice, float | None]:
    """The weights of every attribute, and the reference's share if there is one."""
    vocabulary, reference, share = model.vocabulary(Vocabulary), request.reference, request.reference_share
    if reference is None:
        return vocabulary.choose(request.attributes), None
    check_takes_reference(model)
    named = vocabulary.leader in map(vocabulary.attribute_named, request.attributes)
    alike = {} if named else {vocabulary.leader: vocabulary.known(reference.likeness) or None}
    return vocabulary.choose(alike | request.attributes), (0.5 if named else 1.0) if share is None else share


def _finisher(photo: Image.Image, mask: Image.Image | None, strength: float, output: Extent) -> Finish:
    """Lets the photo through where the paint is thin or masked, and gives back its transparency."""
    if mask is None and strength == 1 and photo.mode == "RGB":
        return lambda block, bounds: block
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
