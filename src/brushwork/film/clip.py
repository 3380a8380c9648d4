"""Reading a video file: upright frames with their times, and its sound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.geometry import MAX_PIXELS, Extent

_SHORTFALL_SECONDS = 0.5


class Frame(NamedTuple):
    picture: Image.Image
    time: int
    duration: int


@contextmanager
def open_clip(path: Path) -> Iterator["Clip"]:
    with _reading(path):
        container = av.open(str(path.absolute()), options={"protocol_whitelist": "file"})
    with container:
        yield Clip(path, container)


class Clip:
    """Times count in `tick`s. `extent` is the size on screen, after rotation and pixel aspect."""

    def __init__(self, path: Path, container: Any) -> None:
        self._path, self._container = path, container
        self._video = video = container.streams.best("video")
        if video is None or video.cctx is None:
            raise BrushworkError(f"cannot read {path}: it holds no video")
        if video.cctx.width * video.cctx.height > MAX_PIXELS:
            raise BrushworkError(
                f"cannot read {path}: its frames are over the limit of {MAX_PIXELS // 10**6} megapixels"
            )
        self.tick: Fraction = video.time_base
        self.rate: Fraction = video.average_rate or video.guessed_rate or Fraction(30)
        self.sounds = [stream for stream in container.streams.audio if stream.cctx]
        self._seconds = (container.duration or 0) / av.time_base
        self.expected_frames: int = video.frames or round(self._seconds * self.rate)
        # Rotation is known only from a decoded frame.
        with _reading(path), av.open(container.name, options=container.options) as again:
            first = next(again.decode(again.streams[video.index]), None)
        if first is None:
            raise BrushworkError(f"cannot read {path}: it holds no frames")
        self._stored = Extent(max(1, round(first.width * (video.sample_aspect_ratio or 1))), first.height)
        self._turns = round(first.rotation / 90)
        self.extent = Extent(*self._stored[:: -1 if self._turns % 2 else 1])

    def frames(self, on_sound: Callable[[Any], None]) -> Iterator[Frame]:
        """Hands each sound packet to `on_sound` as it passes. Raises if the file is damaged or cut short."""
        usual, time, end = max(1, round(1 / (self.rate * self.tick))), None, 0.0
        for packet, decoded in self._packets():
            if packet.pts is not None:
                end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream in self.sounds:
                on_sound(packet)
            for frame in decoded:
                # AVI and raw streams have missing or unordered times, which no encoder accepts.
                time = (frame.pts or 0) if time is None else frame.pts if (frame.pts or 0) > time else time + usual
                pixels = frame.to_ndarray(format="rgb24", width=self._stored.width, height=self._stored.height)
                yield Frame(Image.fromarray(np.rot90(pixels, self._turns)), time, frame.duration or usual)
        if end < self._seconds - _SHORTFALL_SECONDS - 1 / self.rate:
            raise BrushworkError(f"cannot read {self._path}: it is cut short, at {end:.1f} s of {self._seconds:.1f} s")

    def _packets(self) -> Iterator[tuple[Any, list[Any]]]:
        with _reading(self._path):
            for packet in self._container.demux():
                decoded = packet.decode() if packet.stream is self._video else []
                if packet.is_corrupt or any(frame.is_corrupt for frame in decoded):
                    raise BrushworkError(f"cannot read {self._path}: it is damaged or cut short")
                yield packet, decoded


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged, or not a video"
        raise BrushworkError(f"cannot read {path}: {cause}") from error
