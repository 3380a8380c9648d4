"""Every setting of an oil painting."""

import msgspec

from brushwork.runtime.blends import Blend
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

    def __post_init__(self) -> None:
        settle_numbers(self, strength=(0, 1), stroke_size=(0.25, 4))
