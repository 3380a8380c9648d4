"""A clip's sound, carried into a film."""

import io
from typing import Any

import av

from brushwork.film.formats import FilmFormat

_SAMPLE_RATE = 48_000


class SoundTrack:
    """Copied as it is if the container holds it, and encoded again if not."""

    def __init__(self, container: Any, form: FilmFormat, source: Any) -> None:
        self._container = container
        self._copied = source.cctx.codec.canonical_name in form.copied_sound and _holds(container.format.name, source)
        if self._copied:
            self._stream = container.add_stream_from_template(source)
        else:
            layout = "mono" if source.cctx.channels == 1 else "stereo"
            self._stream = container.add_stream(form.sound_codec, _SAMPLE_RATE, layout=layout)
        self._last_time: int | None = None

    def add(self, packet: Any) -> None:
        if packet.dts is not None:
            if self._last_time is not None and packet.dts <= self._last_time:  # joined recordings overlap a little
                return
            self._last_time = packet.dts
        if not self._copied:
            for frame in packet.decode():
                self._container.mux(self._stream.encode(frame))
        elif packet.size:
            packet.stream = self._stream
            self._container.mux(packet)

    def flush(self) -> None:
        if not self._copied:
            self._container.mux(self._stream.encode(None))


def _holds(muxer: str, sound: Any) -> bool:
    """Only the muxer knows its limits, such as MP4's on MP3 below 16 kHz."""
    try:
        with av.open(io.BytesIO(), "w", muxer) as trial:
            trial.add_stream_from_template(sound)
            trial.start_encoding()
    except av.FFmpegError, ValueError:
        return False
    return True
