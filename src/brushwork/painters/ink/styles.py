"""Styles: the settings that fix a painting's look, whatever its seed."""

from pathlib import Path
from typing import Annotated

import msgspec

from brushwork.errors import BrushworkError
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.blends import resolve_blend
from brushwork.runtime.model import GUIDED, Model, load_model

Amount = Annotated[float, msgspec.Meta(ge=0, le=2)]


class Style(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Every field is a number, so styles blend by averaging."""

    scale: Annotated[float, msgspec.Meta(ge=1, le=2)] = 1.0
    """The size of folds, trees and strokes, to the nearest half."""
    line: Amount = 1.0
    """Darkness of strokes."""
    weight: Amount = 1.0
    """Width of strokes."""
    outline: Amount = 1.0
    """How far contours stand out from the texture. At 0 the painting is boneless."""
    wash: Amount = 1.0
    folds: Annotated[float, msgspec.Meta(ge=0.5, le=1.5)] = 1.0
    """The size of a mountain's folds."""
    steep: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = 1.0
    """From rolling folds to pillars."""
    ledges: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    """Flat tops and square shoulders."""
    fibres: Annotated[float, msgspec.Meta(ge=0, le=4)] = 1.0
    """Long texture strokes that follow the folds (hemp-fibre)."""
    cuts: Amount = 0.0
    """Short slanting strokes from the side of the brush (axe-cut)."""
    dabs: Amount = 0.0
    """Wet level dabs (Mi dots)."""
    rain: Amount = 0.0
    """Short upright touches in their hundreds (raindrop)."""
    curl: Amount = 0.0
    """Twists the fibres like unravelled rope."""
    moss: Amount = 1.0
    """Dots and tiny trees along the ridges."""
    growth: Annotated[float, msgspec.Meta(ge=0.5, le=1.3)] = 1.0
    """The size of moss, far trees, grass and reeds. Small ones make a mountain vast, and large ones bring it close."""
    stones: Amount = 1.0
    """Heaps of small stones on spurs and shores."""
    falls: Amount = 1.0
    """Waterfalls on tall faces."""
    crag: Amount = 0.5
    """From rounded earth to angular rock."""
    mist: Amount = 0.6
    ripples: Amount = 0.5
    """Above 1, they become a net of waves over all the water."""
    overcast: Amount = 0.0
    """A wash over sky and water, which leaves the land white as under snow."""
    pines: Amount = 1.0
    willows: Amount = 1.0
    """With `pines`, how common these trees are. Bamboo goes with the willows."""
    leaves: Amount = 0.8
    """The share of trees in leaf."""
    dryness: Annotated[float, msgspec.Meta(ge=-2, le=2)] = 0.0
    """Of every stroke, from wet to dry."""
    # How much of each primary the two pigments absorb: cool on summits and foliage, warm on feet and trunks.
    cool_red: Amount = 0.0
    cool_green: Amount = 0.0
    cool_blue: Amount = 0.0
    warm_red: Amount = 0.0
    warm_green: Amount = 0.0
    warm_blue: Amount = 0.0

    @property
    def pigments(self) -> tuple[tuple[float, float, float], ...]:
        """Cool, then warm."""
        return (self.cool_red, self.cool_green, self.cool_blue), (self.warm_red, self.warm_green, self.warm_blue)

    @property
    def zoom(self) -> float:
        """Working pixels to each pixel of the plan. Lines are drawn on a grid of halves, so only those will do."""
        return int(2 * self.scale + 0.5) / 2

    @property
    def nib(self) -> float:
        """Small marks, and the spacing of trees, grow less than the forms do."""
        return self.zoom**-0.5


class InkVocabulary(msgspec.Struct, frozen=True):
    styles: Annotated[dict[str, Style], msgspec.Meta(min_length=1)]


def ink_styles(model: str | Path | Model | None = None) -> list[str]:
    """The names of a model's styles. The first is the default. TOLGAN has none."""
    opened = load_model("ink", model)
    return list(opened.vocabulary(InkVocabulary).styles) if opened.description.system == GUIDED else []


def resolve_style(request: InkRequest, styles: dict[str, Style]) -> Style:
    weights = resolve_blend(next(iter(styles)) if request.style is None else request.style, styles, "style")
    blended = {
        field: round(sum(getattr(styles[name], field) * weight for name, weight in weights.items()), 6)
        for field in Style.__struct_fields__
    }
    try:
        return msgspec.convert(blended | (request.reference or {}), Style)
    except msgspec.ValidationError as error:
        raise BrushworkError(f"the reference style is not valid: {error}") from error
