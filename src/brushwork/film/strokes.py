"""Films of a picture being painted, mark by mark, that end on the still."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Unpack

import cv2
import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.files import refuse_to_replace
from brushwork.film.oil_settings import OilSettings, oil_request
from brushwork.film.timing import DEFAULT_FPS, DEFAULT_LONG_SIDE, frames_and_rate
from brushwork.film.writer import writing_film
from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import Source, on_white, read_picture
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.painter import InkSettings, amended, canvas_for, given
from brushwork.painters.ink.source import Opened
from brushwork.painters.marks.passes import Pass
from brushwork.painters.oil.painter import oil_passes
from brushwork.painters.oil.request import named_attributes
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import GUIDED, Model, load_model
from brushwork.runtime.tiles import Progress, silently

DEFAULT_SECONDS = 10.0
_HELD = 0.12
"""The share of the film that shows the finished picture."""
_SEEN = 6
"""A change of fewer 8-bit levels takes no time."""
_PACE = 0.35
"""A pass lasts as this power of how much it changes, so that a few small accents are not over in a frame."""


def ink_strokes(
    source: Source | None,
    out: str | Path,
    *,
    seconds: float = DEFAULT_SECONDS,
    fps: float = DEFAULT_FPS,
    take_as: str | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[InkSettings],
) -> None:
    """What `paint_ink` paints with these `settings`, from blank paper on."""
    refuse_to_replace(Path(out), source, settings.get("reference"), settings.get("seal"))
    opened, chosen = Opened(source, take_as), {"size": DEFAULT_LONG_SIDE} | given(**settings)
    canvas = canvas_for(opened, amended(opened.request, chosen), _with_marks(load_model("ink", model)))
    assert isinstance(canvas, InkCanvas)
    _film(Path(out), canvas.output, canvas.passes, seconds, fps, progress)


def oil_strokes(
    photo: Source,
    out: str | Path,
    artist: Blend | None = None,
    period: Blend | None = None,
    genre: Blend | None = None,
    *,
    attributes: dict[str, Blend] | None = None,
    seconds: float = DEFAULT_SECONDS,
    fps: float = DEFAULT_FPS,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[OilSettings],
) -> None:
    """What `paint_oil` paints with these `settings`, from the primed canvas on."""
    refuse_to_replace(Path(out), photo, settings.get("reference"))
    painter, picture = _with_marks(load_model("oil", model)), on_white(read_picture(photo))
    request = oil_request(named_attributes(artist, period, genre, attributes), settings, painter)
    extent = resolve_size(request.size or DEFAULT_LONG_SIDE, Extent(*picture.size))
    sized = msgspec.structs.replace(request, size=tuple(extent))
    _film(Path(out), extent, lambda: oil_passes(picture, sized, painter), seconds, fps, progress)


def stroke_frames(passes: list[Pass], count: int) -> Iterator[np.ndarray]:
    """`count` frames of uint8 RGB, from the first pass's picture to the last's. The brush covers ground evenly."""
    pictures = [np.asarray(on_white(each.picture)) for each in passes]
    changes = [cv2.absdiff(before, after).max(2) > _SEEN for before, after in pairwise(pictures)]
    ends = np.cumsum([0, *(np.count_nonzero(changed) ** _PACE for changed in changes)])
    times = np.minimum(np.linspace(0, 1 / (1 - _HELD), count), 1) * ends[-1]
    for number, (start, end) in enumerate(pairwise(ends)):
        shares = (times[(times >= start) & (times < end)] - start) / (end - start)
        if len(shares):
            moments = passes[number + 1].moments()
            for now in np.quantile(moments[changes[number]], shares):
                yield cv2.copyTo(pictures[number + 1], (moments < now).view(np.uint8), pictures[number].copy())
    yield from [pictures[-1]] * np.count_nonzero(times >= ends[-1])


def _film(
    out: Path, extent: Extent, passes: Callable[[], Iterable[Pass]], seconds: float, fps: float, progress: Progress
) -> None:
    count, rate = frames_and_rate(seconds, fps, out)
    with writing_film(out, extent, rate) as film:
        frames = stroke_frames(list(passes()), count)
        for index in progress(range(count), "frames"):
            film.add_frame(next(frames), index)


def _with_marks(model: Model) -> Model:
    if model.description.system != GUIDED:
        raise BrushworkError("a paper's model paints all at once, so it has no strokes to film: leave out --model")
    return model
