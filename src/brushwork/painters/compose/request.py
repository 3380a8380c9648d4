"""Every setting of the composer."""

from numbers import Integral, Real

import msgspec

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent, Size, resolve_size

DISTANCES = ("high", "deep", "level")
DEFAULT_EXTENT = Extent(1024, 512)


class ComposeRequest(msgspec.Struct, frozen=True, kw_only=True):
    seed: int = 0
    size: Size | None = DEFAULT_EXTENT
    """Only its shape affects the layout."""
    distance: str | None = None
    """Guo Xi's three: high looks up at a peak, deep into ranges behind ranges, level across water. None: by seed."""
    water: float = 0.5
    woodland: float = 0.5
    emptiness: float = 0.5
    """How much paper is left blank. Like water and woodland, from 0 to 1."""
    loop: bool = False
    """Makes the right edge run on into the left."""

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral):
            raise BrushworkError(f"seed must be a whole number, not {self.seed!r}")
        if self.distance is not None and self.distance not in DISTANCES:
            raise BrushworkError(f"unknown distance {self.distance!r}; choose from {', '.join(DISTANCES)}")
        for name in ("water", "woodland", "emptiness"):
            amount = getattr(self, name)
            if not isinstance(amount, Real) or not 0 <= float(amount) <= 1:
                raise BrushworkError(f"{name} must be a number from 0 to 1, not {amount!r}")

    @property
    def output(self) -> Extent:
        return resolve_size(self.size, DEFAULT_EXTENT)
