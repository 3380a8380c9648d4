"""The attributes that a model offers, such as artist, period and genre, and what a choice among them means."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.names import name_key
from brushwork.painters.oil.brush import Adjustment
from brushwork.painters.oil.palette import Pigments
from brushwork.runtime.blends import Blend, resolve_blend
from brushwork.runtime.model import Model, load_model

Choice = dict[str, dict[str, float]]
"""For every attribute of a model, weights that add up to one."""

UNKNOWN = "unknown"
"""The value of an attribute that a painting's table left empty."""


class Vocabulary(msgspec.Struct, frozen=True, kw_only=True):
    attributes: dict[str, list[str]]
    """Each attribute's values. The first attribute leads: the others default to what is typical of its value."""
    typical: dict[str, dict[str, str]]
    """For each value of the leading attribute, the commonest first, its usual values of the others."""
    brushes: dict[str, dict[str, dict[str, float]]] | None = None
    """Adjustments to the brush, by attribute and value. None if the network paints from the bare photo."""
    palettes: dict[str, dict[str, Pigments]] = {}
    """Measured from the paintings, by attribute and value."""
    likeness: dict[str, list[float]] = {}
    """For each value of the leading attribute, a linear score on a painting's `traits`, and last a constant."""

    def __post_init__(self) -> None:
        if not self.attributes or not self.typical:
            raise ValueError("it has no attributes")
        leader, *others = self.attributes.values()
        if set(self.typical) != set(leader) or any(len(usual) != len(others) for usual in self.typical.values()):
            raise ValueError("its typical values do not match its attributes")

    @property
    def leader(self) -> str:
        return next(iter(self.attributes))

    @property
    def offered(self) -> dict[str, list[str]]:
        """The values worth showing. That of paintings which had no period, say, is only ever a default."""
        return {
            name: values if name == self.leader else [value for value in values if value != UNKNOWN] or values
            for name, values in self.attributes.items()
        }

    def known(self, blend: Mapping[str, float]) -> dict[str, float]:
        """The part of a blend of leading values that this model has."""
        return {value: weight for value, weight in blend.items() if value in self.typical and weight > 0}

    def attribute_named(self, name: str) -> str:
        for attribute in self.attributes:
            if name_key(attribute) == name_key(name):
                return attribute
        raise BrushworkError(f"this model has no attribute {name!r}; it has {', '.join(self.attributes)}")

    def choose(self, asked: Mapping[str, Blend | None]) -> Choice:
        """Resolves names as people type them, and fills in the attributes that were left out."""
        given = {self.attribute_named(name): blend for name, blend in asked.items() if blend is not None}
        choice = {name: self._resolved(name, blend) for name, blend in given.items()}
        leader, *others = self.attributes
        if leader not in choice:
            choice[leader] = {max(self.typical, key=lambda value: self._suits(value, choice)): 1.0}
        for attribute in others:
            if attribute not in choice:
                usual = choice[attribute] = {}
                for value, weight in choice[leader].items():
                    name = self.typical[value][attribute]
                    usual[name] = usual.get(name, 0.0) + weight
        return {attribute: choice[attribute] for attribute in self.attributes}

    def vector(self, choice: Choice) -> np.ndarray:
        """The network's input: the attributes' one-hot vectors, or blends of them, end to end."""
        weights = [choice[name].get(value, 0.0) for name, values in self.attributes.items() for value in values]
        return np.array(weights, np.float32)

    def adjustments(self, choice: Choice) -> list[tuple[Adjustment, float]]:
        return [
            ((self.brushes or {}).get(attribute, {}).get(value, {}), weight)
            for attribute, weights in choice.items()
            for value, weight in weights.items()
        ]

    def _resolved(self, name: str, blend: Blend) -> dict[str, float]:
        try:
            return resolve_blend(blend, self.attributes[name], name)
        except BrushworkError as error:
            if name == self.leader and self.brushes is not None and str(error).startswith("unknown"):
                raise BrushworkError(f"{error}; or give any painting with --reference") from None
            raise

    def _suits(self, leading_value: str, choice: Choice) -> float:
        return sum(weights.get(self.typical[leading_value][name], 0.0) for name, weights in choice.items())


def oil_attributes(model: str | Path | Model | None = None) -> Vocabulary:
    """What an oil model offers: `.attributes` lists each attribute's values, and `.typical` each artist's defaults."""
    return load_model("oil", model).vocabulary(Vocabulary)
