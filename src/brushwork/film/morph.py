"""Films that pass from one style, seed or set of oil attributes to the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Unpack

import cv2
import msgspec
import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.files import refuse_to_replace
from brushwork.film.oil_settings import OilSettings, oil_request
from brushwork.film.timing import DEFAULT_FPS, DEFAULT_LONG_SIDE, frames_and_rate
from brushwork.film.writer import check_film, writing_film
from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import Source, fit, on_white, read_picture
from brushwork.painters.ink.inscription.placing import pinned
from brushwork.painters.ink.painter import InkSettings, amended, canvas_for, given
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.styles import ink_styles
from brushwork.painters.ink.systems import check_style, ink_canvas
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.painter import render_oil
from brushwork.runtime.blends import Blend, resolve_blend
from brushwork.runtime.model import Model, load_model
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import Progress, silently

_SECONDS_PER_CHANGE = 3
_BLENDS_PER_CHANGE = 5
_SOFTNESS = 0.6

Between = Callable[[int, int, float], Image.Image]
"""Paints the point that lies a share of the way from one stop to another."""


def morph_ink(
    source: Source | None,
    out: str | Path,
    *,
    styles: Sequence[Blend] = (),
    seeds: Sequence[int] = (),
    seconds: float | None = None,
    fps: float = DEFAULT_FPS,
    take_as: str | None = None,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[InkSettings],
) -> None:
    """One landscape through several styles, seeds or both. With no source, the first seed composes it.

    `settings` are those of `paint_ink`, but `loop` returns to the first at the end.
    """
    refuse_to_replace(Path(out), source, settings.get("reference"), settings.get("seal"))
    opened, painter = Opened(source, take_as), load_model("ink", model)
    count = _stop_count(styles=styles, seeds=seeds)
    size, loop = settings.pop("size", None), bool(settings.pop("loop", False))
    chosen = given(**settings) | given(size=size or DEFAULT_LONG_SIDE, seed=seeds[0] if seeds else None)
    first = canvas_for(opened, amended(opened.request, chosen), painter)
    for style in styles:
        check_style(InkRequest(**given(style=style)), painter)
    weights = [resolve_blend(style, ink_styles(painter), "style") for style in styles]
    steady = pinned(first.request, first.inscription(), first.output)

    def between(start: int, end: int, share: float) -> Image.Image:
        style = _mixed(_at(weights, start), _at(weights, end), share) if weights else None
        seed = _at(seeds, start) if seeds else None
        return ink_canvas(first.scene, amended(steady, given(style=style, seed=seed)), painter).paint()

    _film(Path(out), first.output, between, count, len(set(seeds)) < 2, seconds, fps, loop, progress)


def morph_oil(
    photo: Source,
    out: str | Path,
    attributes: Mapping[str, Sequence[Blend]],
    *,
    seeds: Sequence[int] = (),
    seconds: float | None = None,
    fps: float = DEFAULT_FPS,
    loop: bool = False,
    model: str | Path | Model | None = None,
    progress: Progress = silently,
    **settings: Unpack[OilSettings],
) -> None:
    """One photo through several values of attributes, such as {"artist": ["monet", "picasso"]}, or several seeds.

    `loop` returns to the first at the end. `settings` are those of `paint_oil`.
    """
    refuse_to_replace(Path(out), photo, settings.get("reference"))
    painter, picture = load_model("oil", model), on_white(read_picture(photo))
    if any(isinstance(values, str | Mapping) for values in attributes.values()):
        raise BrushworkError('each attribute of a morph takes a list, such as {"artist": ["monet", "picasso"]}')
    count = _stop_count(**attributes, seeds=seeds)
    request = oil_request({}, settings, painter)
    extent = resolve_size(request.size or DEFAULT_LONG_SIDE, Extent(*picture.size))
    check_film(Path(out), extent)
    picture = cropped(picture, extent, request.focus or focus_on_subject(picture, extent))
    picture, vocabulary = fit(picture, extent), oil_attributes(painter)
    choices = [
        vocabulary.choose({name: _at(values, stop) for name, values in attributes.items() if values})
        for stop in range(count)
    ]

    def between(start: int, end: int, share: float) -> Image.Image:
        mixed: dict[str, Blend] = {name: _mixed(one, choices[end][name], share) for name, one in choices[start].items()}
        seed = _at(seeds, start) if seeds else request.seed
        return render_oil(picture, msgspec.structs.replace(request, attributes=mixed, seed=seed, size=None), painter)

    _film(Path(out), extent, between, count, len(set(seeds)) < 2, seconds, fps, loop, progress)


def _film(
    out: Path,
    extent: Extent,
    between: Between,
    stops: int,
    blends: bool,
    seconds: float | None,
    fps: float,
    loop: bool,
    progress: Progress,
) -> None:
    """Dissolves through a few painted blends for each change. Seeds have no blends, and dissolve directly."""
    changes, steps = stops if loop else stops - 1, _BLENDS_PER_CHANGE if blends else 1
    count, rate = frames_and_rate(_SECONDS_PER_CHANGE * changes if seconds is None else seconds, fps, out)

    @lru_cache(maxsize=2)
    def key_frame(number: int) -> np.ndarray:
        start, step = divmod(number, steps)
        return np.asarray(on_white(between(start % stops, (start + 1) % stops, step / steps)))

    with writing_film(out, extent, rate) as film:
        # The new picture soaks through in patches, as ink does: an even fade would show both sets of strokes at once.
        patches = Noise(0).smooth(extent.bounds, max(2, extent.height / 9))
        for index in progress(range(count), "frames"):
            change, share = divmod(changes * index / (count if loop else count - 1), 1)
            number, part = divmod((change + share * share * (3 - 2 * share)) * steps, 1)
            pixels = key_frame(int(number))
            if part:
                new = ((part * (1 + _SOFTNESS) - patches) / _SOFTNESS).clip(0, 1)
                pixels = cv2.blendLinear(pixels, key_frame(int(number) + 1), 1 - new, new)
            film.add_frame(pixels, index)


def _stop_count(**lists: Sequence[object]) -> int:
    lengths = {len(values) for values in lists.values()} - {0, 1}
    if not lengths:
        raise BrushworkError(f"a morph needs two or more values of one of these: {', '.join(lists)}")
    if len(lengths) > 1:
        raise BrushworkError(f"each of {', '.join(lists)} needs one value, or as many as the others have")
    return lengths.pop()


def _at[Value](values: Sequence[Value], stop: int) -> Value:
    """A single value holds for every stop."""
    return values[stop % len(values)]


def _mixed(one: dict[str, float], other: dict[str, float], share: float) -> dict[str, float]:
    return {name: one.get(name, 0) * (1 - share) + other.get(name, 0) * share for name in one | other}
