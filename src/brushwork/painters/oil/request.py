"""Every setting of an oil painting."""

import msgspec

from brushwork.geometry import MAX_DPI, Extent
from brushwork.painters.oil.brush import mix_brush
from brushwork.painters.oil.palette import Pigments
from brushwork.runtime.blends import Blend
from brushwork.runtime.tiles import working_extent
from brushwork.settings import number_between, settle_numbers, shares_of


class Reference(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What was measured in one painting. It holds nothing of the picture itself."""

    brush: dict[str, float]
    """What is added to the plain brush."""
    palette: Pigments
    likeness: dict[str, float] = {}
    """The blend of the model's artists that it is most like, which steers the network."""

    def __post_init__(self) -> None:
        mix_brush([(self.brush, 1)])
        for name, number in [*self.brush.items(), *self.likeness.items()]:
            number_between(-100, 100, f"the reference's {name}", number)


class OilRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    attributes: dict[str, Blend] = {}
    """A name or a blend for any of the model's attributes. Those left out take typical values."""
    reference: Reference | None = None
    reference_share: float | None = None
    """How much of the manner is the reference's. None is all of it, or a half if an artist is named too."""
    strength: float = 1.0
    """From 0, the photo, to 1, all paint."""
    stroke_size: float = 1.0
    keep_colours: bool = False
    seed: int = 0
    size: int | str | tuple[int, int] | None = None
    dpi: float | None = None
    """None is 300 for a print size, and otherwise leaves the input's."""
    focus: tuple[float, float] | None = None
    """What a crop keeps, as shares of the photo's width and height. None is the subject."""

    def __post_init__(self) -> None:
        ranges = {"dpi": (1, MAX_DPI), "reference_share": (0, 1), "strength": (0, 1), "stroke_size": (0.25, 4)}
        settle_numbers(self, ("dpi", "reference_share"), **ranges)
        msgspec.structs.force_setattr(self, "focus", shares_of("focus", self.focus))


def named_attributes(
    artist: Blend | None, period: Blend | None, genre: Blend | None, others: dict[str, Blend] | None
) -> dict[str, Blend]:
    """The attributes of a request, from the three that have arguments of their own and any others."""
    named = {"artist": artist, "period": period, "genre": genre}
    return {name: blend for name, blend in named.items() if blend is not None} | (others or {})


def oil_working_extent(output: Extent, request: OilRequest) -> Extent:
    """The grid that strokes are planned on. Larger strokes are the same strokes on a smaller grid."""
    return working_extent(output, 1 / request.stroke_size)
