"""Every setting of an oil painting."""

import msgspec

from brushwork.geometry import MAX_DPI, Extent
from brushwork.runtime.blends import Blend
from brushwork.runtime.tiles import working_extent
from brushwork.settings import settle_numbers


class OilRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    attributes: dict[str, Blend] = {}
    """A name or a blend for any of the model's attributes. Those left out take typical values."""
    strength: float = 1.0
    """From 0, the photo, to 1, all paint."""
    stroke_size: float = 1.0
    keep_colours: bool = False
    seed: int = 0
    size: int | str | tuple[int, int] | None = None
    dpi: float | None = None
    """None is 300 for a print size, and otherwise leaves the input's."""

    def __post_init__(self) -> None:
        settle_numbers(self, optional=("dpi",), dpi=(1, MAX_DPI), strength=(0, 1), stroke_size=(0.25, 4))


def named_attributes(
    artist: Blend | None, period: Blend | None, genre: Blend | None, others: dict[str, Blend] | None
) -> dict[str, Blend]:
    """The attributes of a request, from the three that have arguments of their own and any others."""
    named = {"artist": artist, "period": period, "genre": genre}
    return {name: blend for name, blend in named.items() if blend is not None} | (others or {})


def oil_working_extent(output: Extent, request: OilRequest) -> Extent:
    """The grid that strokes are planned on. Larger strokes are the same strokes on a smaller grid."""
    return working_extent(output, 1 / request.stroke_size)
