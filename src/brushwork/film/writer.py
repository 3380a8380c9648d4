"""Frames and sound to an MP4, WebM, GIF or WebP file, a frame at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from av.filter import Graph
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image

from brushwork.errors import BrushworkError
from brushwork.files import check_writable, replacing
from brushwork.film.clip import FOR_EVER
from brushwork.film.formats import FilmFormat, film_format
from brushwork.film.sound import SoundTrack
from brushwork.geometry import Extent
from brushwork.images.light import BT709
from brushwork.images.read import on_white
from brushwork.runtime.session import thread_count

_LONGEST_SIDE = 8192
_MILLISECOND = Fraction(1, 1000)
_WEBP_DURATION = slice(20, 23)
"""Where it lies in a frame's chunk."""


def check_film(path: Path, extent: Extent) -> None:
    """Raises now, before any painting, if such a film could not be written there."""
    film_format(path)
    if max(extent) > _LONGEST_SIDE:
        raise BrushworkError(f"cannot write {path}: a {extent} film is over the limit of {_LONGEST_SIDE} px a side")
    check_writable(path)


@contextmanager
def writing_film(
    path: Path,
    extent: Extent,
    rate: Fraction,
    tick: Fraction | None = None,
    sounds: Sequence[Any] = (),
    plays: int = FOR_EVER,
) -> Iterator[FilmWriter]:
    """The file appears whole, or not at all. Times count in `tick`s, by default frames. `sounds` are PyAV streams."""
    check_film(path, extent)
    form = film_format(path)
    options = dict(form.container_options)
    if form.is_animation:  # a GIF counts its repeats, with -1 for none
        options["loop"] = str((plays - 1 or -1) if plays and form.codec == "gif" else plays)
    with replacing(path) as scratch:
        try:
            container = av.open(str(scratch.absolute()), "w", container_options=options)
            try:
                writer = FilmWriter(container, form, extent, rate, tick or 1 / rate, sounds)
                yield writer
                writer.flush()
            except BaseException:
                with suppress(av.FFmpegError):  # the first error is the one to report
                    container.close()
                raise
            container.close()
            if form.codec == "libwebp_anim":
                _set_webp_length(scratch, writer.length)
        except av.FFmpegError as error:
            raise BrushworkError(f"cannot write {path}: {error.strerror}") from error


class FilmWriter:
    def __init__(
        self, container: Any, form: FilmFormat, extent: Extent, rate: Fraction, tick: Fraction, sounds: Sequence[Any]
    ) -> None:
        self._container, self._form = container, form
        self._tick = _MILLISECOND if form.is_animation else tick
        self._scale = tick / self._tick
        self._video = video = container.add_stream(form.codec, rate, form.options)
        context = video.cctx
        video.time_base = context.time_base = self._tick
        context.thread_count, context.pix_fmt = thread_count(), form.pixels
        self._palette = _palette_filter(extent, self._tick) if form.codec == "gif" else None
        if form.is_animation:
            context.width, context.height = extent
        else:  # 4:2:0 colour needs even sides
            context.width, context.height = (side + side % 2 for side in extent)
            context.colorspace = context.color_primaries = context.color_trc = BT709
            context.color_range = ColorRange.MPEG
        self._sounds = {sound.index: SoundTrack(container, form, sound) for sound in sounds if form.sound_codec}
        self._shortest = round(form.shortest_frame / self._tick)
        self._durations: dict[int, int] = {}
        # The newest frame waits here, because those dropped after it add to its duration.
        self._waiting: np.ndarray | None = None
        self._start = self._end = 0
        self.length = 0
        """Of the frames encoded so far: in milliseconds for an animation."""

    def has_room_at(self, time: int) -> bool:
        """False if it is too soon after the last frame for this format."""
        return self._waiting is None or round(time * self._scale) - self._start >= self._shortest

    def hold_until(self, time: int) -> None:
        """Keeps the last frame up, in place of one that there is no room for."""
        self._end = max(self._end, round(time * self._scale))

    def add_frame(self, pixels: np.ndarray, time: int, duration: int = 1) -> None:
        """`pixels` is uint8 RGB or RGBA. A format without transparency shows white there."""
        if self.has_room_at(time):
            start = round(time * self._scale)
            if self._palette and self._waiting is not None:
                self._waiting = _cleared_before(self._waiting, pixels)
            self._release(start)
            self._waiting, self._start, self._end = pixels, start, start + self._shortest
        self.hold_until(time + duration)

    def add_sound(self, packet: Any) -> None:
        if track := self._sounds.get(packet.stream.index):
            track.add(packet)

    def flush(self) -> None:
        self._release(self._end)
        self._encode(None)
        for track in self._sounds.values():
            track.flush()

    def _converted(self, pixels: np.ndarray, time: int) -> Any:
        if not self._form.is_animation:
            missing = self._video.cctx.height - pixels.shape[0], self._video.cctx.width - pixels.shape[1]
            if pixels.shape[2] == 4:
                pixels = np.asarray(on_white(Image.fromarray(pixels)))
            if any(missing):
                pixels = np.pad(pixels, ((0, missing[0]), (0, missing[1]), (0, 0)), "edge")
        frame = av.VideoFrame.from_ndarray(pixels, "rgba" if pixels.shape[2] == 4 else "rgb24")
        frame.pts, frame.time_base = time, self._tick
        if self._palette:
            self._palette.push(frame.reformat(format="bgra"))
            return self._palette.pull()
        if self._form.is_animation:
            return frame.reformat(format=self._form.pixels)
        return frame.reformat(
            format=self._form.pixels, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG, threads=1
        )

    def _release(self, until: int) -> None:
        if self._waiting is not None:
            frame = self._converted(self._waiting, self._start)
            frame.duration = self._durations[frame.pts] = until - frame.pts
            self.length += frame.duration
            self._encode(frame)

    def _encode(self, frame: Any) -> None:
        for packet in self._video.encode(frame):
            # Encoders drop durations, and the last frame has no successor to imply one.
            packet.duration = self._durations.pop(packet.pts, 0)
            self._container.mux(packet)


def _cleared_before(pixels: np.ndarray, following: np.ndarray) -> np.ndarray:
    """The GIF encoder clears a frame away only if it has a hole. One with none would show through the next one's."""
    if not _has_holes(following) or _has_holes(pixels):
        return pixels
    pixels = cv2.cvtColor(pixels[..., :3], cv2.COLOR_RGB2RGBA)
    pixels[0, 0, 3] = 0
    return pixels


def _has_holes(pixels: np.ndarray) -> bool:
    return bool((pixels[..., 3:] < 128).any())


def _set_webp_length(path: Path, milliseconds: int) -> None:
    """The encoder gives the last frame the mean duration of the others. This gives it the time that is left."""
    with path.open("rb+") as file:
        place, durations = len(b"RIFF....WEBP"), {}
        file.seek(place)
        while chunk := file.read(_WEBP_DURATION.stop):
            if chunk.startswith(b"ANMF"):
                durations[place] = int.from_bytes(chunk[_WEBP_DURATION], "little")
            size = int.from_bytes(chunk[4:8], "little")
            place = file.seek(place + 8 + size + size % 2)
        if durations:  # frames that are all alike are stored as one still picture
            file.seek(durations.popitem()[0] + _WEBP_DURATION.start)
            file.write(min(milliseconds - sum(durations.values()), 2**24 - 1).to_bytes(3, "little"))


def _palette_filter(extent: Extent, tick: Fraction) -> Any:
    """A palette for each frame, so that no frame waits in memory; ordered dither, which does not crawl."""
    graph = Graph()
    source = graph.add_buffer(width=extent.width, height=extent.height, format=av.VideoFormat("bgra"), time_base=tick)
    split, choose = graph.add("split"), graph.add("palettegen", "stats_mode=single")
    apply = graph.add("paletteuse", "new=1:dither=bayer:bayer_scale=4")
    for one, following in pairwise((source, split, apply, graph.add("buffersink"))):
        one.link_to(following)
    split.link_to(choose, 1)
    choose.link_to(apply, 0, 1)
    graph.configure()
    return graph
