"""How long and how large a film is."""

from fractions import Fraction
from pathlib import Path

from brushwork.film.formats import film_format
from brushwork.settings import number_between

DEFAULT_FPS = 30
DEFAULT_LONG_SIDE = 1280


def frames_and_rate(seconds: float, fps: float, out: Path) -> tuple[int, Fraction]:
    seconds, fps = number_between(0.1, 3600, "seconds", seconds), number_between(1, 120, "fps", fps)
    if shortest := film_format(out).shortest_frame:
        fps = min(fps, float(1 / shortest))
    return max(2, round(seconds * fps)), Fraction(fps).limit_denominator(1001)
