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
OWN = "own"
"""The name of the painter that was given as a folder."""
_TITLES = {"ink": "Brushwork", "oil": "Brushwork", "tolgan": "TOLGAN", "multi-attribute": "Multi-Attribute"}


class Painter(NamedTuple):
    name: str
    """What a sketch or the easel stores."""
    title: str
    model: Model
    option: list[str]
    """The words that choose it on the command line."""


def offered_painters(given: Iterable[Path]) -> dict[str, list[Painter]]:
    """By kind. The first is the default: the one given, as a folder or a shipped name, or else the command line's."""
    shipped = {
        model.folder.name: _shipped_painter(model) for model in shipped_models() if model.description.kind in KINDS
    }
    defaults: dict[str, Painter] = {}
    for folder in given:
        named = None if folder.is_dir() else shipped.get(str(folder).lower())
        painter = named or _own_painter(Model(folder.absolute()))
        kind = painter.model.description.kind
        if kind not in KINDS:
            raise BrushworkError(f"model {folder} is for {kind}; the studio takes {' and '.join(KINDS)} models")
        if kind in defaults:
            earlier = defaults[kind].model.folder
            raise BrushworkError(f"{earlier} and {folder} are both {kind} models: give one of each kind")
        defaults[kind] = painter
    painters = {kind: [defaults.get(kind, shipped[kind])] for kind in KINDS}
    for painter in shipped.values():
        if painter not in (offered := painters[painter.model.description.kind]):
            offered.append(painter)
    return painters


def _own_painter(model: Model) -> Painter:
    return Painter(OWN, model.folder.name, model, ["--model", str(model.folder)])


def _shipped_painter(model: Model) -> Painter:
    kind, name = model.description.kind, model.folder.name
    option = [] if name == kind else ["--model", name]
    return Painter(name, _TITLES.get(name, name), load_model(kind, model.folder), option)


def with_known_style(request: InkRequest, model: Model) -> InkRequest:
    """The style as weights for the page to show. One that belongs to another model gives way to the default."""
    styles = ink_styles(model)
    if not styles:
        return replace(request, style=None, reference=None)
    if request.style is not None:
        with suppress(BrushworkError):
            return replace(request, style=resolve_blend(request.style, styles, "style"))
    return replace(request, style=None)
