"""How strokes are laid. Each attribute value of a model adjusts these settings, and blends mix the adjustments."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple, get_type_hints

from brushwork.errors import BrushworkError

Adjustment = Mapping[str, float]
"""What is added to some of the plain brush's settings."""


class Range(NamedTuple):
    low: float
    high: float


Amount = Annotated[float, Range(0, 1)]
Signed = Annotated[float, Range(-1, 1)]


class Brush(NamedTuple):
    """Lengths are in working pixels."""

    width: Annotated[float, Range(3.5, 24)] = 11.0
    """Of the broad strokes."""
    length: Annotated[float, Range(1.2, 8)] = 3.2
    """In widths."""
    finish: Amount = 0.5
    """How readily smaller brushes go over the subject's details."""
    sky: Amount = 0.3
    """How much broader and calmer the strokes of a sky are than those of the land."""
    swirl: Amount = 0.1
    """Eddies where the photo has no forms to follow."""
    hatch: Amount = 0.0
    """Patches of parallel diagonal strokes that ignore the forms."""
    scatter: Amount = 0.2
    """How far each stroke strays from its neighbours' direction."""
    broken_colour: Amount = 0.3
    broken_tone: Amount = 0.3
    accents: Amount = 0.0
    """Single strokes of unmixed pigment, pale and warm or deep and cool, among the others."""
    patches: Amount = 0.1
    """Warm and cool areas, several strokes wide."""
    impasto: Amount = 0.5
    softness: Amount = 0.2
    """At 0 every stroke has a hard edge; at 1 they melt together."""
    dryness: Amount = 0.4
    """How soon a stroke runs out and breaks over the weave."""
    bare: Amount = 0.15
    """How much primed canvas shows between strokes."""
    contour: Amount = 0.1
    flat: Amount = 0.0
    """Gathers shading into fields of one colour."""
    facets: Amount = 0.0
    """Rebuilds the forms from straight-sided planes."""
    melt: Amount = 0.0
    """Lets everything but the subject sag and flow."""
    contrast: Amount = 0.5
    """Brings out faint forms, such as those of clouds."""
    gloom: Amount = 0.0
    """Sinks the background and the corners into a dark ground."""
    palette: Amount = 0.6
    """How far colours are drawn to those measured from the paintings."""
    chroma: Annotated[float, Range(0, 2)] = 1.0
    """1 keeps the photo's saturation."""
    lift: Signed = 0.45
    """Opens up the shadows."""
    sunlight: Signed = 0.2
    """Warm lights and blue shadows."""
    earth: Amount = 0.15
    """Draws every colour toward the ochres and umbers."""


RANGES: dict[str, Range] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Brush, include_extras=True).items()
}


def mix_brush(adjustments: Iterable[tuple[Adjustment, float]]) -> Brush:
    """The plain brush plus each (adjustment, weight), kept within what can be painted."""
    settings = Brush()._asdict()
    for adjustment, weight in adjustments:
        for name, change in adjustment.items():
            if name not in settings:
                raise BrushworkError(f"unknown brush setting {name!r}; choose from {', '.join(settings)}")
            settings[name] += weight * change
    return Brush(**{name: max(RANGES[name].low, min(value, RANGES[name].high)) for name, value in settings.items()})
