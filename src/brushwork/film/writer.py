"""Frames and sound to an MP4, WebM or GIF file, a frame at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from av.filter import Graph
from av.video.reformatter import ColorRange, Colorspace

from brushwork.errors import BrushworkError
from brushwork.files import check_writable, replacing
from brushwork.geometry import Extent
from brushwork.runtime.session import thread_count

_LONGEST_SIDE = 8192
_BT709 = 1


class _Format(NamedTuple):
    codec: str
    options: dict[str, str]
    sound_codec: str | None = None
    copied_sound: tuple[str, ...] = ()
    container_options: tuple[tuple[str, str], ...] = ()


# Left to their defaults, both encoders keep retouching a still picture, which shows as shimmer.
_H264 = _Format(
    "libx264",
    {"preset": "veryfast", "qp": "21", "bf": "0", "x264-params": "ipratio=2"},
    "aac",
    ("aac", "mp3", "ac3", "eac3", "alac"),
    (("movflags", "+faststart"),),
)
_VP9_OPTIONS = {"crf": "22", "b": "0", "deadline": "good", "cpu-used": "5", "lag-in-frames": "0", "row-mt": "1"}
_FORMAT_BY_SUFFIX = {
    ".mp4": _H264,
    ".mov": _H264,
    ".webm": _Format("libvpx-vp9", _VP9_OPTIONS, "libopus", ("opus", "vorbis")),
    ".gif": _Format("gif", {}),
}


def check_film(path: Path, extent: Extent) -> None:
    """Raises now, before any painting, if such a film could not be written there."""
    if path.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise BrushworkError(f"cannot write {path}: a film's name must end in one of {', '.join(_FORMAT_BY_SUFFIX)}")
    if max(extent) > _LONGEST_SIDE:
        raise BrushworkError(f"cannot write {path}: a {extent} film is over the limit of {_LONGEST_SIDE} px a side")
    check_writable(path)


@contextmanager
def writing_film(
    path: Path, extent: Extent, rate: Fraction, tick: Fraction | None = None, sounds: Sequence[Any] = ()
) -> Iterator["FilmWriter"]:
    """The file appears whole, or not at all. Times count in `tick`s, by default frames. `sounds` are PyAV streams."""
    check_film(path, extent)
    form = _FORMAT_BY_SUFFIX[path.suffix.lower()]
    with replacing(path) as scratch:
        try:
            container = av.open(str(scratch.absolute()), "w", container_options=dict(form.container_options))
            try:
                writer = FilmWriter(container, form, extent, rate, tick or 1 / rate, sounds)
                yield writer
                writer.flush()
            except BaseException:
                with suppress(av.FFmpegError):  # the first error is the one to report
                    container.close()
                raise
            container.close()
        except av.FFmpegError as error:
            raise BrushworkError(f"cannot write {path}: {error.strerror}") from error


class FilmWriter:
    def __init__(
        self, container: Any, form: _Format, extent: Extent, rate: Fraction, tick: Fraction, sounds: Sequence[Any]
    ) -> None:
        self._container, self._tick = container, tick
        self._video = video = container.add_stream(form.codec, rate, form.options)
        context = video.cctx
        video.time_base = context.time_base = tick
        context.thread_count = thread_count()
        self._palette = _palette_filter(extent, tick) if form.codec == "gif" else None
        if self._palette:
            context.width, context.height, context.pix_fmt = *extent, "pal8"
        else:  # 4:2:0 colour needs even sides
            context.width, context.height, context.pix_fmt = *(side + side % 2 for side in extent), "yuv420p"
            context.colorspace = context.color_primaries = context.color_trc = _BT709
            context.color_range = ColorRange.MPEG
        self._durations: dict[int, int] = {}
        self._sounds, self._encoders = {}, [video]
        for sound in sounds if form.sound_codec else ():
            if sound.cctx.codec.canonical_name in form.copied_sound:
                self._sounds[sound.index] = container.add_stream_from_template(sound)
            else:
                layout = "mono" if sound.cctx.channels == 1 else "stereo"
                self._sounds[sound.index] = container.add_stream(form.sound_codec, 48000, layout=layout)
                self._encoders.append(self._sounds[sound.index])

    def add_frame(self, pixels: np.ndarray, time: int, duration: int = 1) -> None:
        """`pixels` is uint8 RGB."""
        missing = self._video.cctx.height - pixels.shape[0], self._video.cctx.width - pixels.shape[1]
        if any(missing):
            pixels = np.pad(pixels, ((0, missing[0]), (0, missing[1]), (0, 0)), "edge")
        frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
        frame.pts, frame.time_base = time, self._tick
        if self._palette:
            self._palette.push(frame)
            frame = self._palette.pull()
        else:
            frame = frame.reformat(
                format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG, threads=1
            )
        self._durations[time] = duration
        self._encode(self._video, frame)

    def add_sound(self, packet: Any) -> None:
        """Copied as it is if the format allows, encoded again if not, and dropped from a GIF."""
        stream = self._sounds.get(packet.stream.index)
        if stream in self._encoders:
            for frame in packet.decode():
                self._encode(stream, frame)
        elif stream is not None and packet.size:
            packet.stream = stream
            self._container.mux(packet)

    def flush(self) -> None:
        for stream in self._encoders:
            self._encode(stream, None)

    def _encode(self, stream: Any, frame: Any) -> None:
        for packet in stream.encode(frame):
            if stream is self._video:  # encoders drop durations, and the last frame has no successor to imply one
                packet.duration = self._durations.pop(packet.pts, 0)
            self._container.mux(packet)


def _palette_filter(extent: Extent, tick: Fraction) -> Any:
    """A palette for each frame, so that no frame waits in memory; ordered dither, which does not crawl."""
    graph = Graph()
    source = graph.add_buffer(width=extent.width, height=extent.height, format=av.VideoFormat("rgb24"), time_base=tick)
    split, choose = graph.add("split"), graph.add("palettegen", "stats_mode=single")
    apply = graph.add("paletteuse", "new=1:dither=bayer:bayer_scale=4")
    for one, following in pairwise((source, split, apply, graph.add("buffersink"))):
        one.link_to(following)
    split.link_to(choose, 1)
    choose.link_to(apply, 0, 1)
    graph.configure()
    return graph
