"""Every setting of the ink painter."""

from collections.abc import Mapping
from numbers import Integral, Real

import msgspec

from brushwork.errors import BrushworkError
from brushwork.runtime.blends import resolve_blend


class InkRequest(msgspec.Struct, frozen=True, kw_only=True):
    seed: int = 0
    size: int | str | tuple[int, int] | None = None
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

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral):
            raise BrushworkError(f"seed must be a whole number, not {self.seed!r}")
        for name, low, high in (("enhance", 0, 2), ("detail", 0.25, 4)):
            value = getattr(self, name)
            if not isinstance(value, Real) or not low <= float(value) <= high:
                raise BrushworkError(f"{name} must be a number from {low} to {high}, not {value!r}")
            msgspec.structs.force_setattr(self, name, float(value))
        # NumPy's numbers and other mappings are welcome, but the record is JSON.
        msgspec.structs.force_setattr(self, "seed", int(self.seed))
        if isinstance(self.style, Mapping):
            msgspec.structs.force_setattr(self, "style", resolve_blend(self.style, map(str, self.style), "style"))
