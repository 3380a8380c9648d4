"""An animated GIF, WebP, PNG or AVIF as a clip. Each frame is read as a still picture is."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from PIL import Image, ImageSequence

from brushwork.film.clip import FOR_EVER, Frame
from brushwork.images.colour import to_srgb
from brushwork.images.read import picture_extent
from brushwork.images.source import opened, orientation, turned

# Browsers show a frame of 10 ms or less for 100, and files rely on it.
_HURRIED_MS, _USUAL_MS = 10, 100


class Animation:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.extent, self.tick = picture_extent(path), Fraction(1, 1000)
        self.sounds: Sequence[Any] = ()
        with opened(path) as image:
            self.expected_frames: int = getattr(image, "n_frames", 1)
            self.plays = _plays(image)
        self.rate = 1 / (next(self.frames(lambda packet: None)).duration * self.tick)

    def frames(self, on_sound: Callable[[Any], None]) -> Iterator[Frame]:
        with opened(self._path) as image:
            time, turn = 0, orientation(image)
            poster = bool(image.info.get("default_image"))  # what a PNG shows where it is not animated
            for stored in ImageSequence.Iterator(image):
                if poster and not stored.tell():
                    continue
                picture = turned(to_srgb(stored), turn).copy()
                stated = round(stored.info.get("duration") or 0)
                duration = stated if stated > _HURRIED_MS else _USUAL_MS
                yield Frame(picture, time, duration)
                time += duration


def _plays(image: Image.Image) -> int:
    loop = image.info.get("loop")
    if image.format != "GIF":
        return loop or FOR_EVER
    return 1 if loop is None else loop and loop + 1  # a GIF counts its repeats
