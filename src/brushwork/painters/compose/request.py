"""Every setting of the composer."""

import msgspec

from brushwork.errors import BrushworkError
from brushwork.geometry import MAX_DPI, Extent, Size, resolve_size
from brushwork.settings import settle_numbers

DISTANCES = ("high", "deep", "level")
DEFAULT_EXTENT = Extent(1024, 512)


class ComposeRequest(msgspec.Struct, frozen=True, kw_only=True):
    seed: int = 0
    size: Size | None = DEFAULT_EXTENT
    """Only its shape affects the layout."""
    dpi: float | None = None
    distance: str | None = None
    """Guo Xi's three: high looks up at a peak, deep into ranges behind ranges, level across water. None: by seed."""
    water: float = 0.5
    woodland: float = 0.5
    emptiness: float = 0.5
    """How much paper is left blank. Like water and woodland, from 0 to 1."""
    loop: bool = False
    """Makes the right edge run on into the left."""

    def __post_init__(self) -> None:
        settle_numbers(self, optional=("dpi",), dpi=(1, MAX_DPI), water=(0, 1), woodland=(0, 1), emptiness=(0, 1))
        if self.distance is not None and self.distance not in DISTANCES:
            raise BrushworkError(f"unknown distance {self.distance!r}; choose from {', '.join(DISTANCES)}")

    @property
    def output(self) -> Extent:
        return resolve_size(self.size, DEFAULT_EXTENT, self.dpi)
