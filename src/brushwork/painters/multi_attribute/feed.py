"""What the Multi-Attribute generator is fed. Training and painting both come through here."""

from typing import Annotated

import msgspec
import numpy as np

from brushwork.geometry import Bounds
from brushwork.runtime.noise import Noise

_GRAIN_PIXELS = (2.5, 6.0)


class Feed(msgspec.Struct, frozen=True):
    """A model keeps these beside its attributes. The defaults are the paper's."""

    short_side: Annotated[int, msgspec.Meta(ge=32, le=512)] = 256
    """Of the photo as the network sees it, in pixels."""
    grain: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    """Noise added to the photo. Without it, the network has nothing to make irregular strokes from in a clear sky."""


def network_input(photo: np.ndarray, window: Bounds, feed: Feed, noise: Noise) -> np.ndarray:
    """From uint8 RGB that covers a window of the canvas to (3, height, width) in about [0, 1]."""
    grain = sum(2 * noise.fork("grain", side).smooth(window, side) - 1 for side in _GRAIN_PIXELS)
    return np.ascontiguousarray(photo.transpose(2, 0, 1)) * np.float32(1 / 255) + np.float32(feed.grain) * grain
