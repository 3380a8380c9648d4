"""A quick look at a picture, to tell what kind it is."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
from PIL import Image

from brushwork.images.source import Source, opened


@contextmanager
def glanced(source: Source, side: int) -> Iterator[Image.Image]:
    """At most so many pixels each way, picked and not blended, in the mode that the picture is stored in."""
    with opened(source) as stored:
        if stored is not source and stored.format in ("JPEG", "MPO"):
            stored.draft(None, (3 * side, 3 * side))
        yield stored.resize((min(stored.width, side), min(stored.height, side)), Image.Resampling.NEAREST)


def count_pieces(regions: np.ndarray) -> int:
    """How many connected patches a plane of region numbers, counted from 0, falls into."""
    return sum(
        cv2.connectedComponents((regions == label).view(np.uint8), connectivity=4)[0] - 1
        for label in range(int(regions.max()) + 1)
    )
