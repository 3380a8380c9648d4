"""Every setting of the ink painter."""

from collections.abc import Mapping

import msgspec

from brushwork.geometry import MAX_DPI
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.inscription.text import MAX_INSCRIPTION, MAX_SEAL, checked
from brushwork.runtime.blends import resolve_blend
from brushwork.settings import settle_numbers, shares_of

MIN_INSCRIPTION_SIZE = 0.25
_LONGEST_FONT_NAME = 200


class InkRequest(msgspec.Struct, frozen=True, kw_only=True):
    seed: int = 0
    size: int | str | tuple[int, int] | None = None
    dpi: float | None = None
    """None is 300 for a print size, and otherwise leaves the input's."""
    style: str | dict[str, float] | None = None
    """A name or a blend of names. None is the model's first style."""
    reference: dict[str, float] | None = None
    """What was measured from a reference painting. It overrides those settings of the style."""
    paper: str = "aged"
    enhance: float = 1.0
    """The stroke enhancer's strength, from 0 (off) to 2."""
    detail: float = 1.0
    """Above 1, strokes, trees and folds are smaller and more numerous."""
    loop: bool = False
    fidelity: float = 1.0
    """For a photo: 1 keeps its subject and forms, and 0 reimagines it by way of a map alone."""
    focus: tuple[float, float] | None = None
    """What a crop keeps, as shares of the width and height. None is a photo's subject, or a drawing's middle."""
    distance: str | None = None
    water: float = 0.5
    woodland: float = 0.5
    """These three are the composer's, and count only where there is no input."""
    inscription: str = ""
    seal: str = ""
    """Always text."""
    seal_picture: bytes = b""
    """A small PNG, white where there is paste. It overrides `seal`."""
    font: str = ""
    """A name, never a path. Empty leaves the choice among the system's fonts."""
    font_subset: bytes = b""
    """As much of that font as the text needs, if it was given as a file."""
    inscription_at: tuple[float, float] | None = None
    """Its middle, as shares of the width and height. None finds empty paper."""
    seal_at: tuple[float, float] | None = None
    """The same, but None follows the inscription."""
    inscription_size: float = 1.0
    """Scales both."""

    def __post_init__(self) -> None:
        settle_numbers(self, optional=("dpi",), dpi=(1, MAX_DPI), enhance=(0, 2), detail=(0.25, 4), fidelity=(0, 1))
        settle_numbers(self, water=(0, 1), woodland=(0, 1), inscription_size=(MIN_INSCRIPTION_SIZE, 4))
        self.composition()
        for name, longest in (("inscription", MAX_INSCRIPTION), ("seal", MAX_SEAL), ("font", _LONGEST_FONT_NAME)):
            msgspec.structs.force_setattr(self, name, checked(getattr(self, name), name, longest))
        for name in ("focus", "inscription_at", "seal_at"):
            msgspec.structs.force_setattr(self, name, shares_of(name, getattr(self, name)))
        if isinstance(self.style, Mapping):
            msgspec.structs.force_setattr(self, "style", resolve_blend(self.style, map(str, self.style), "style"))

    def composition(self) -> ComposeRequest:
        """The scene to compose where there is no input."""
        shared = ("seed", "size", "dpi", "loop", "distance", "water", "woodland")
        return ComposeRequest(**{name: getattr(self, name) for name in shared})
