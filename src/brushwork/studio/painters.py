"""The models that the studio offers for each medium, which its page calls painters."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from brushwork.errors import BrushworkError
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import ink_styles
from brushwork.runtime.blends import resolve_blend
from brushwork.runtime.model import Model, load_model, shipped_models

KINDS = ("ink", "oil")
_TITLES = {"ink": "Brushwork", "oil": "Brushwork", "tolgan": "TOLGAN", "multi-attribute": "Multi-Attribute"}


class Painter(NamedTuple):
    name: str
    """What a sketch or the easel stores."""
    title: str
    model: Model
    option: list[str]
    """The words that choose it on the command line."""


def offered_painters(own_folders: Iterable[Path]) -> dict[str, list[Painter]]:
    """By kind. The first is the default: the user's own model, or else the one that the command line would take."""
    painters: dict[str, list[Painter]] = {kind: [] for kind in KINDS}
    for folder in own_folders:
        model = Model(folder.absolute())
        kind = model.description.kind
        if kind not in KINDS:
            raise BrushworkError(f"model {folder} is for {kind}; the studio takes {' and '.join(KINDS)} models")
        if own := painters[kind]:
            raise BrushworkError(f"{own[0].model.folder} and {folder} are both {kind} models: give one of each kind")
        own.append(Painter("own", model.folder.name, model, ["--model", str(model.folder)]))
    for model in sorted(shipped_models(), key=lambda model: model.folder.name not in KINDS):
        kind, name = model.description.kind, model.folder.name
        if kind in KINDS:
            option = [] if name == kind else ["--model", name]
            painters[kind].append(Painter(name, _TITLES.get(name, name), load_model(kind, model.folder), option))
    return painters


def with_known_style(request: InkRequest, model: Model) -> InkRequest:
    """The style as weights for the page to show. One that belongs to another model gives way to the default."""
    styles = ink_styles(model)
    if not styles:
        return replace(request, style=None, reference=None)
    if request.style is not None:
        with suppress(BrushworkError):
            return replace(request, style=resolve_blend(request.style, styles, "style"))
    return replace(request, style=None)
