"""The ink painter, from a source and settings to a picture."""

from pathlib import Path
from typing import Any, TypedDict

import msgspec
from PIL import Image

from brushwork.geometry import Extent, Size, asked_dpi, check_size, resolve_size
from brushwork.images.source import Source
from brushwork.images.write import with_dpi
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.fitting import fitted_style
from brushwork.painters.ink.inscription.given import font_fields, seal_fields, with_subset
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.scans import read_scan
from brushwork.painters.ink.source import Opened
from brushwork.painters.ink.systems import check_style, ink_canvas
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import GUIDED, Model, load_model, shipped_models
from brushwork.runtime.tiles import Progress, silently


class InkSettings(TypedDict, total=False):
    """The settings of `paint_ink`, for the calls that pass them on."""

    seed: int | None
    size: Size | None
    dpi: float | None
    style: Blend | None
    reference: Source | None
    paper: str | None
    enhance: float | None
    detail: float | None
    loop: bool | None
    fidelity: float | None
    focus: tuple[float, float] | str | None
    distance: str | None
    water: float | None
    woodland: float | None
    inscription: str | None
    seal: Source | None
    font: str | Path | None
    inscription_at: tuple[float, float] | str | None
    seal_at: tuple[float, float] | str | None
    inscription_size: float | None


def paint_ink(
    source: Source | None = None,
    *,
    seed: int | None = None,
    size: Size | None = None,
    dpi: float | None = None,
    style: Blend | None = None,
    reference: Source | None = None,
    paper: str | None = None,
    enhance: float | None = None,
    detail: float | None = None,
    loop: bool | None = None,
    fidelity: float | None = None,
    focus: tuple[float, float] | str | None = None,
    distance: str | None = None,
    water: float | None = None,
    woodland: float | None = None,
    inscription: str | None = None,
    seal: Source | None = None,
    font: str | Path | None = None,
    inscription_at: tuple[float, float] | str | None = None,
    seal_at: tuple[float, float] | str | None = None,
    inscription_size: float | None = None,
    take_as: str | None = None,
    model: str | Path | Model | None = None,
) -> Image.Image:
    """Paints a map, a photo or a studio document in ink, or composes a landscape if there is no source.

    A setting left as None is the document's, or else the default of `InkRequest`. `reference` is a painting to take
    the style from, and `take_as` is "map" or "photo". `model` is a folder, or "tolgan" for the paper's system.
    `seal` is text or a picture, and `font` a file or an installed font's name.
    Returns RGB, or RGBA on transparent paper. Raises BrushworkError for bad input.
    """
    opened = Opened(source, take_as)
    settings = given(
        seed=seed,
        size=size,
        dpi=dpi,
        style=style,
        reference=reference,
        paper=paper,
        enhance=enhance,
        detail=detail,
        loop=loop,
        fidelity=fidelity,
        focus=focus,
        distance=distance,
        water=water,
        woodland=woodland,
        inscription=inscription,
        seal=seal,
        font=font,
        inscription_at=inscription_at,
        seal_at=seal_at,
        inscription_size=inscription_size,
    )
    painter = load_model("ink", model or named_model(opened))
    check_style(InkRequest(**settings), painter)
    return painted(canvas_for(opened, amended(opened.request, settings), painter), source)


def named_model(opened: Opened) -> Path | None:
    """The folder of the shipped model that a document names, if there is one."""
    name = opened.painter
    return next((each.folder for each in shipped_models("ink") if each.folder.name == name), None) if name else None


def given(
    reference: Source | None = None, seal: Source | None = None, font: str | Path | None = None, **settings: Any
) -> dict[str, Any]:
    """The settings that are not None, as fields of a request."""
    check_size(settings.get("size"), settings.get("dpi"))
    measured = None if reference is None else fitted_style([read_scan(reference).ink])
    settings |= {"reference": measured} | seal_fields(seal) | font_fields(font)
    return {name: value for name, value in settings.items() if value is not None}


def amended(request: InkRequest, settings: dict[str, Any]) -> InkRequest:
    # A newly chosen style would be hidden by a reference left over from before.
    cleared: dict[str, Any] = {"reference": None} if "style" in settings else {}
    if "size" in settings and isinstance(request.size, tuple):  # one number keeps the shape chosen before
        dpi = asked_dpi(settings["size"], settings.get("dpi", request.dpi))
        settings = settings | {"size": resolve_size(settings["size"], Extent(*request.size), dpi), "dpi": dpi}
    request = InkRequest(**msgspec.structs.asdict(request) | cleared | settings)
    return with_subset(request) if settings.get("font_subset") else request


def canvas_for(opened: Opened, request: InkRequest, model: Model) -> Canvas:
    if model.description.system != GUIDED:
        request = msgspec.structs.replace(request, fidelity=0.0)
    scene, output = opened.sized_scene(request)
    sized = msgspec.structs.replace(request, size=tuple(output), dpi=asked_dpi(request.size, request.dpi))
    return ink_canvas(scene, sized, model, opened.kind)


def painted(canvas: Canvas, source: Source | None, progress: Progress = silently) -> Image.Image:
    return with_canvas_dpi(canvas.paint(progress), canvas, source)


def with_canvas_dpi(picture: Image.Image, canvas: Canvas, source: Source | None) -> Image.Image:
    """`source` is what the canvas was made from. A document has no resolution but that of its request."""
    return with_dpi(picture, canvas.request.dpi, None if canvas.source == "document" else source)
