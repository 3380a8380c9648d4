"""A video clip, painted in oils."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from brushwork.files import refuse_to_replace
from brushwork.film.clip import open_clip
from brushwork.film.steady import SteadyCanvas
from brushwork.film.writer import writing_film
from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import fit
from brushwork.painters.oil.painter import oil_working_extent, render_oil
from brushwork.painters.oil.request import OilRequest, named_attributes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.tiles import Progress, silently

_STROKE_WORKING_PIXELS = 10


def paint_oil_video(
    clip: str | Path,
    out: str | Path,
    artist: Blend | None = None,
    period: Blend | None = None,
    genre: Blend | None = None,
    *,
    attributes: dict[str, Blend] | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Any,
) -> None:
    """Paints a video file into `out`, keeping its sound and timing. `settings` are the other fields of `OilRequest`."""
    chosen = named_attributes(artist, period, genre, attributes)
    render_oil_video(
        Path(clip), Path(out), OilRequest(attributes=chosen, **settings), load_model("oil", model), progress
    )


def render_oil_video(source: Path, out: Path, request: OilRequest, model: Model, progress: Progress = silently) -> None:
    refuse_to_replace(out, source)
    with open_clip(source) as clip:
        extent = resolve_size(request.size, clip.extent)
        canvas = steady_oil_canvas(extent, request, model)
        with writing_film(out, extent, clip.rate, clip.tick, clip.sounds) as film:
            # The header's count is only an estimate, so it drives the progress bar and not the loop.
            steps = iter(progress(range(clip.expected_frames), "frames"))
            for frame in clip.frames(film.add_sound):
                next(steps, None)
                film.add_frame(canvas.next_frame(np.asarray(fit(frame.picture, extent))), frame.time, frame.duration)


def steady_oil_canvas(extent: Extent, request: OilRequest, model: Model) -> SteadyCanvas:
    request = msgspec.structs.replace(request, size=None)
    zoom = extent.width / oil_working_extent(extent, request).width

    def paint(frame: np.ndarray, corner: np.ndarray) -> np.ndarray:
        origin = round(corner[0] / zoom), round(corner[1] / zoom)
        return np.asarray(render_oil(Image.fromarray(frame), request, model, origin=origin))

    return SteadyCanvas(paint, _STROKE_WORKING_PIXELS * zoom)
