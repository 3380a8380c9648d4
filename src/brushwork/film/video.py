"""Reading a video file: its frames with their times, and its sound."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import av

from brushwork.errors import BrushworkError
from brushwork.film.clip import FOR_EVER, Frame
from brushwork.film.video_frames import Developer
from brushwork.geometry import MAX_PIXELS

_SHORTFALL_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 10
"""In a stream that may be joined from several recordings, a longer step in time, or one backwards, is a join."""
# FFmpeg's own decoders pass over the alpha of WebM.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}


class Video:
    def __init__(self, path: Path) -> None:
        self._path = path
        # Orientation and the true start are known only from a decoded frame.
        with self._open() as container:
            video = container.streams.best("video")
            if video is None or video.cctx is None:
                raise self._error("it holds no video that can be decoded")
            if video.cctx.width * video.cctx.height > MAX_PIXELS:
                raise self._error(f"its frames are over the limit of {MAX_PIXELS // 10**6} megapixels")
            self._index: int = video.index
            first = next((frame for _, frames in self._decoded(container) for frame in frames), None)
            if first is None:
                raise self._error("it holds no frames")
            self._developer = Developer(first, video.sample_aspect_ratio)
        self._container = container = self._open()
        video = container.streams[self._index]
        self.extent, self.plays = self._developer.extent, FOR_EVER
        self.tick: Fraction = video.time_base
        self.rate: Fraction = video.average_rate or video.guessed_rate or Fraction(30)
        self.sounds: Sequence[Any] = [stream for stream in container.streams.audio if stream.cctx and stream.cctx.rate]
        # Sound from before zero is only its encoder's run-up.
        starts = (max(Fraction(0), (sound.start_time or 0) * sound.time_base) for sound in self.sounds)
        self._start: Fraction = min([(first.pts or 0) * self.tick, *starts])
        self._seconds = (container.duration or 0) / av.time_base
        # Some containers count their duration from zero, and some from the start.
        length = self._seconds - self._start if self._seconds > self._start else self._seconds
        self.expected_frames: int = video.frames or round(length * self.rate)

    def close(self) -> None:
        self._container.close()

    def frames(self, on_sound: Callable[[Any], None]) -> Iterator[Frame]:
        usual, time, end = max(1, round(1 / (self.rate * self.tick))), None, 0.0
        for packet, decoded in self._decoded(self._container, self._start):
            if packet.pts is not None:
                end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base + self._start))
            if packet.stream in self.sounds:
                on_sound(packet)
            for frame in decoded:
                # Raw streams have missing or unordered times, which no encoder accepts.
                time = (frame.pts or 0) if time is None else frame.pts if (frame.pts or 0) > time else time + usual
                with self._reading():
                    picture = self._developer.picture(frame)
                yield Frame(picture, time, frame.duration or usual)
        if end < self._seconds - _SHORTFALL_SECONDS - 1 / self.rate:
            raise self._error(f"it is cut short, at {end:.1f} s of {self._seconds:.1f} s")

    def _decoded(self, container: Any, start: Fraction = Fraction(0)) -> Iterator[tuple[Any, list[Any]]]:
        """Each packet, and the frames that it completes."""
        video = container.streams[self._index]
        decoder = _decoder(video)
        # An AVI has no times of showing, only a slot for each packet. Its frames fill those in the order they come out.
        slots: deque[int] | None = deque() if container.format.name == "avi" else None
        latest: list[Any] = []
        with self._reading():
            for packet in _from_zero(container, start):
                if packet.stream is not video:
                    decoded = []
                elif packet.size or packet.dts is None:
                    decoded = decoder.decode(packet)
                    latest = decoded[-1:] or latest
                else:  # Theora repeats a frame with an empty packet, which a decoder would take for the end
                    decoded = latest
                # The packet before a join is marked corrupt, though it is whole.
                if (packet.is_corrupt and not _joinable(container)) or any(frame.is_corrupt for frame in decoded):
                    raise self._error("it is damaged or cut short")
                if slots is not None and packet.stream is video:
                    slots.extend([] if packet.dts is None else [packet.dts])
                    for frame in decoded:
                        frame.pts = slots.popleft() if slots else None
                    while len(slots) > decoder.reorder_depth:  # a packet that held no frame
                        slots.popleft()
                yield packet, decoded

    def _open(self) -> Any:
        with self._reading():
            return av.open(str(self._path.absolute()), options={"protocol_whitelist": "file"})

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except av.FFmpegError as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged, or not a video"
            raise self._error(str(cause)) from error

    def _error(self, cause: str) -> BrushworkError:
        return BrushworkError(f"cannot read {self._path}: {cause}")


def _decoder(video: Any) -> Any:
    has_alpha = any(key.lower() == "alpha_mode" and value == "1" for key, value in video.metadata.items())
    if not has_alpha or video.cctx.name not in _ALPHA_DECODERS:
        return video.cctx
    decoder = av.CodecContext.create(_ALPHA_DECODERS[video.cctx.name], "r")
    for tag in ("colorspace", "color_primaries", "color_trc", "color_range"):
        setattr(decoder, tag, getattr(video.cctx, tag))
    return decoder


def _joinable(container: Any) -> bool:
    """MPEG's streams may be cut anywhere, and put end to end."""
    return bool(container.format.flags & av.format.Flags.ts_discont.value)


def _from_zero(container: Any, start: Fraction) -> Iterator[Any]:
    """The packets of picture and sound, with times that count from `start` seconds and run on over any join."""
    joinable, starts = _joinable(container), [start]
    last: dict[int, Fraction] = {}
    due: dict[int, Fraction] = {}
    parts: dict[int, int] = {}
    for packet in container.demux(*container.streams.video, *container.streams.audio):
        index = packet.stream.index
        if packet.dts is not None:
            time = packet.dts * packet.time_base
            if joinable and index in last and not 0 <= time - last[index] <= _LONGEST_PAUSE_SECONDS:
                parts[index] = parts.get(index, 0) + 1
                if parts[index] == len(starts):  # the first stream to reach a join places it for all
                    starts.append(starts[-1] + time - due[index])
            last[index], due[index] = time, time + (packet.duration or 0) * packet.time_base
        shift = round(starts[parts.get(index, 0)] / packet.time_base)
        packet.pts, packet.dts = (None if time is None else time - shift for time in (packet.pts, packet.dts))
        yield packet
