"""How long a film is."""

from fractions import Fraction
from numbers import Real

from brushwork.errors import BrushworkError

DEFAULT_FPS = 30
_LIMITS = {"seconds": (0.1, 3600), "fps": (1, 120)}


def frames_and_rate(seconds: float, fps: float) -> tuple[int, Fraction]:
    for name, value in (("seconds", seconds), ("fps", fps)):
        low, high = _LIMITS[name]
        if not isinstance(value, Real) or not low <= float(value) <= high:
            raise BrushworkError(f"{name} must be a number from {low} to {high}, not {value!r}")
    return max(2, round(seconds * fps)), Fraction(float(fps)).limit_denominator(1001)
