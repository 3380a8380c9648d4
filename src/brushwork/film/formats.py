"""The formats that films are written in."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from brushwork.errors import BrushworkError


class FilmFormat(NamedTuple):
    codec: str
    pixels: str
    options: dict[str, str]
    sound_codec: str | None = None
    copied_sound: tuple[str, ...] = ()
    container_options: tuple[tuple[str, str], ...] = ()
    shortest_frame: Fraction = Fraction(0)
    """In seconds."""

    @property
    def is_animation(self) -> bool:
        """Those have transparency and a number of plays, and no sound."""
        return self.sound_codec is None


# Left to their defaults, both encoders keep retouching a still picture, which shows as shimmer.
_H264 = FilmFormat(
    "libx264",
    "yuv420p",
    {"preset": "veryfast", "qp": "21", "bf": "0", "x264-params": "ipratio=2"},
    "aac",
    ("aac", "mp3", "ac3", "eac3", "alac"),
    (("movflags", "+faststart"),),
)
_VP9_OPTIONS = {"crf": "20", "b": "0", "deadline": "good", "cpu-used": "5", "lag-in-frames": "0", "row-mt": "1"}
_FORMAT_BY_SUFFIX = {
    ".mp4": _H264,
    ".mov": _H264,
    ".webm": FilmFormat("libvpx-vp9", "yuv420p", _VP9_OPTIONS, "libopus", ("opus", "vorbis")),
    # Browsers show a frame of 10 ms or less for 100 ms, and a GIF counts in hundredths of a second.
    ".gif": FilmFormat("gif", "pal8", {}, shortest_frame=Fraction(20, 1000)),
    ".webp": FilmFormat("libwebp_anim", "bgra", {"quality": "90"}, shortest_frame=Fraction(11, 1000)),
}


def film_format(path: Path) -> FilmFormat:
    if path.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise BrushworkError(f"cannot write {path}: a film's name must end in one of {', '.join(_FORMAT_BY_SUFFIX)}")
    return _FORMAT_BY_SUFFIX[path.suffix.lower()]
