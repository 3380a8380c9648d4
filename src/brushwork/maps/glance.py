"""A quick look at a picture, to tell what kind it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from brushwork.images.source import Source, opened


@contextmanager
def glanced(source: Source, side: int) -> Iterator[Image.Image]:
    """At most so many pixels each way, picked and not blended, in the mode that the picture is stored in."""
    with opened(source) as stored:
        if stored is not source and stored.format in ("JPEG", "MPO"):
            stored.draft(None, (3 * side, 3 * side))
        yield stored.resize((min(stored.width, side), min(stored.height, side)), Image.Resampling.NEAREST)
