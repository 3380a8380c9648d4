"""How long a film is."""

from fractions import Fraction

from brushwork.settings import number_between

DEFAULT_FPS = 30


def frames_and_rate(seconds: float, fps: float) -> tuple[int, Fraction]:
    seconds, fps = number_between(0.1, 3600, "seconds", seconds), number_between(1, 120, "fps", fps)
    return max(2, round(seconds * fps)), Fraction(fps).limit_denominator(1001)
