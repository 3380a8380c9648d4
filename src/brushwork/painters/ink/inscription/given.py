"""From the seal and the font as a caller gives them to fields of a request. Only here does either name a file."""

import os
from pathlib import Path
from typing import Any

import msgspec

from brushwork.errors import BrushworkError
from brushwork.images.read import PICTURE_SUFFIXES, Source
from brushwork.painters.ink.inscription.fonts import SUFFIXES, read_font, subset_of
from brushwork.painters.ink.inscription.seal import stencil_of
from brushwork.painters.ink.request import InkRequest


def names_picture(seal: str) -> bool:
    return seal.lower().endswith((*PICTURE_SUFFIXES, ".svg"))


def seal_file(seal: object) -> Path | None:
    """The file that a seal is read from, if any."""
    is_path = isinstance(seal, os.PathLike) or (isinstance(seal, str) and names_picture(seal))
    return Path(seal) if is_path else None  # type: ignore[arg-type]


def seal_fields(seal: Source | None) -> dict[str, Any]:
    if seal is None:
        return {}
    if isinstance(seal, str) and not names_picture(seal):
        return {"seal": seal, "seal_picture": b""}
    return {"seal": "", "seal_picture": stencil_of(seal)}


def font_fields(font: str | os.PathLike | None) -> dict[str, Any]:
    """Until `with_subset` has cut it down, the subset is the whole file."""
    if font is None:
        return {}
    if not isinstance(font, str | os.PathLike):
        raise BrushworkError(f"a font is a path or an installed font's name, not {type(font).__name__}")
    if isinstance(font, str) and not (font.lower().endswith(SUFFIXES) or os.sep in font or os.path.isfile(font)):  # noqa: PTH113
        return {"font": font, "font_subset": b""}
    face = read_font(Path(font))
    return {"font": face.name, "font_subset": face.source}


def with_subset(request: InkRequest) -> InkRequest:
    subset = subset_of(request.font_subset, request.inscription + request.seal)
    return msgspec.structs.replace(request, font_subset=subset)
