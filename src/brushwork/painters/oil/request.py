"""Every setting of an oil painting."""

from numbers import Integral, Real

import msgspec

from brushwork.errors import BrushworkError
from brushwork.runtime.blends import Blend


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
        for name, value, low, high in (("strength", self.strength, 0, 1), ("stroke size", self.stroke_size, 0.25, 4)):
            if not isinstance(value, Real) or not low <= value <= high:
                raise BrushworkError(f"{name} must be a number from {low} to {high}, not {value!r}")
        if not isinstance(self.seed, Integral):
            raise BrushworkError(f"the seed must be a whole number, not {self.seed!r}")
