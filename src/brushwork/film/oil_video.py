"""A video or an animation, painted in oils."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Unpack

import msgspec
import numpy as np
from PIL import Image

from brushwork.files import refuse_to_replace
from brushwork.film.animation import Animation
from brushwork.film.clip import Clip
from brushwork.film.oil_settings import OilSettings, oil_request
from brushwork.film.steady import SteadyCanvas
from brushwork.film.video import Video
from brushwork.film.writer import writing_film
from brushwork.geometry import Bounds, Extent, resolve_size
from brushwork.images.clips import is_animation
from brushwork.images.read import fit, on_white
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.oil.painter import render_oil
from brushwork.painters.oil.request import OilRequest, named_attributes, oil_working_extent
from brushwork.painters.oil.retouch import Retoucher
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import GUIDED, Model, load_model
from brushwork.runtime.tiles import Progress, silently

_NextFrame = Callable[[np.ndarray], np.ndarray]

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
    **settings: Unpack[OilSettings],
) -> None:
    """Paints a video or an animation into `out`, keeping its sound and timing. `settings` are those of `paint_oil`."""
    refuse_to_replace(Path(out), settings.get("reference"))
    painter = load_model("oil", model)
    request = oil_request(named_attributes(artist, period, genre, attributes), settings, painter)
    render_oil_video(Path(clip), Path(out), request, painter, progress)


def render_oil_video(source: Path, out: Path, request: OilRequest, model: Model, progress: Progress = silently) -> None:
    refuse_to_replace(out, source)
    with _open_clip(source) as clip:
        extent = resolve_size(request.size, clip.extent, request.dpi)
        next_frame, focus = _steady_painter(extent, request, model), request.focus
        with writing_film(out, extent, clip.rate, clip.tick, clip.sounds, clip.plays) as film:
            # The header's count is only an estimate, so it drives the progress bar and not the loop.
            steps = iter(progress(range(clip.expected_frames), "frames"))
            for frame in clip.frames(film.add_sound):
                next(steps, None)
                if film.has_room_at(frame.time):
                    focus = focus or focus_on_subject(frame.picture, extent)  # once, or the crop would wander
                    picture = fit(cropped(frame.picture, extent, focus), extent)
                    film.add_frame(_painted(picture, next_frame), frame.time, frame.duration)
                else:
                    film.hold_until(frame.time + frame.duration)


def _open_clip(path: Path) -> AbstractContextManager[Clip]:
    return nullcontext(Animation(path)) if path.is_file() and is_animation(path) else closing(Video(path))


def _painted(picture: Image.Image, next_frame: _NextFrame) -> np.ndarray:
    """The painter sees white behind the picture, so what transparency hides can colour no stroke."""
    painting = next_frame(np.asarray(on_white(picture)))
    if picture.mode != "RGBA":
        return painting
    alpha = np.asarray(picture)[..., 3:]
    # Takes that white out again, or soft edges would pale twice.
    colour = 255 - (255 - painting) * (np.float32(255) / np.maximum(alpha, 1)) * (alpha > 0)
    return np.dstack((colour.clip(0, 255).round().astype(np.uint8), alpha))


def _steady_painter(extent: Extent, request: OilRequest, model: Model) -> _NextFrame:
    request = msgspec.structs.replace(request, size=None)
    zoom = extent.width / oil_working_extent(extent, request).width
    retoucher = Retoucher(request, model) if model.description.system == GUIDED else None

    def paint(frame: np.ndarray, corner: np.ndarray, parts: list[Bounds]) -> np.ndarray:
        photo, origin = Image.fromarray(frame), (round(corner[0] / zoom), round(corner[1] / zoom))
        if retoucher:
            return np.asarray(retoucher.paint(photo, origin, parts))
        return np.asarray(render_oil(photo, request, model, origin=origin))

    canvas = SteadyCanvas(paint, _STROKE_WORKING_PIXELS * zoom)
    return lambda frame: canvas.next_frame(frame, retoucher.overdue() if retoucher else ())
