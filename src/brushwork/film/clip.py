"""What a video and an animation have in common."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from PIL import Image

from brushwork.geometry import Extent

FOR_EVER = 0
"""As a number of plays."""


class Frame(NamedTuple):
    picture: Image.Image
    """Upright sRGB: mode RGB, or RGBA if it has real transparency."""
    time: int
    duration: int


class Clip(Protocol):
    extent: Extent
    """The size on screen, after rotation and pixel aspect."""
    tick: Fraction
    """Times count in these, from the start of the picture or the sound, whichever is first."""
    rate: Fraction
    expected_frames: int
    plays: int
    sounds: Sequence[Any]
    """PyAV streams."""

    def frames(self, on_sound: Callable[[Any], None]) -> Iterator[Frame]:
        """Hands each sound packet to `on_sound` as it passes. Raises if the file is damaged or cut short."""
