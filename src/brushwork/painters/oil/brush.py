"""How strokes are laid. Each attribute value of a model adjusts these settings, and blends mix the adjustments."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from brushwork.errors import BrushworkError


class Brush(NamedTuple):
    """Lengths are in working pixels. The other settings are amounts, where 0 is none and 1 is a lot."""

    width: float = 11.0
    """Of the broadest strokes."""
    length: float = 3.2
    """In widths."""
    finish: float = 0.5
    """How readily smaller brushes go over the subject's details."""
    swirl: float = 0.1
    """Eddies where the photo has no forms to follow."""
    hatch: float = 0.0
    """Patches of parallel diagonal strokes that ignore the forms."""
    scatter: float = 0.2
    """How far each stroke strays from its neighbours' direction."""
    broken_colour: float = 0.3
    broken_tone: float = 0.3
    accents: float = 0.0
    """Single strokes of unmixed pigment, pale and warm or deep and cool, among the others."""
    patches: float = 0.1
    """Warm and cool areas, several strokes wide."""
    impasto: float = 0.5
    contour: float = 0.1
    facets: float = 0.0
    contrast: float = 0.5
    """Brings out faint forms, such as those of clouds."""
    chroma: float = 1.0
    """1 keeps the photo's saturation."""
    lift: float = 0.45
    """Opens up the shadows."""
    sunlight: float = 0.2
    """Warm lights and blue shadows."""
    earth: float = 0.15
    """Draws every colour toward the ochres and umbers."""


_LIMITS = {"width": (5.0, 24.0), "length": (1.6, 8.0), "chroma": (0.0, 2.0), "lift": (-1, 1), "sunlight": (-1, 1)}


def mix_brush(adjustments: Iterable[tuple[Mapping[str, float], float]]) -> Brush:
    """The plain brush plus each (adjustment, weight), kept within what can be painted."""
    settings = Brush()._asdict()
    for adjustment, weight in adjustments:
        for name, change in adjustment.items():
            if name not in settings:
                raise BrushworkError(f"unknown brush setting {name!r}; choose from {', '.join(settings)}")
            settings[name] += weight * change
    for name, value in settings.items():
        low, high = _LIMITS.get(name, (0.0, 1.0))
        settings[name] = max(low, min(value, high))
    return Brush(**settings)
