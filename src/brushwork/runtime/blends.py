"""Names and blends of names, as people type them."""

import math
import re
from collections.abc import Iterable, Mapping

from brushwork.errors import BrushworkError
from brushwork.names import find_name

Blend = str | Mapping[str, float]
"""A name, "a=0.7,b=0.3", or a mapping from names to weights."""


def resolve_blend(blend: Blend, choices: Iterable[str], what: str) -> dict[str, float]:
    """Weights that add up to one, under the model's own spelling of each name."""
    known = list(choices)
    if isinstance(blend, str) and "=" not in blend and (choice := find_name(blend, known)) is not None:
        return {choice: 1.0}
    if not isinstance(blend, str | Mapping):
        raise BrushworkError(f"{what} must be a name or a mapping of names to weights, not {blend!r}")
    weights: dict[str, float] = {}
    for name, weight in _terms(blend) if isinstance(blend, str) else blend.items():
        choice = find_name(str(name), known)
        if choice is None:
            raise BrushworkError(f"unknown {what} {name!r}; choose from {', '.join(known)}")
        weights[choice] = weights.get(choice, 0.0) + _weight(weight, f"{what} {choice}")
    total = sum(weights.values())
    if not 0 < total < math.inf:
        raise BrushworkError(f"the {what} blend needs at least one weight above zero")
    # Leaving an exact blend alone lets a recorded request resolve to itself.
    total = 1.0 if math.isclose(total, 1) else total
    return {name: weight / total for name, weight in weights.items() if weight > 0}


def _terms(text: str) -> list[tuple[str, str]]:
    text = re.sub(r"(=\s*\d+),(?=\d+\s*(?:[,;]|$))", r"\1.", text)  # a decimal comma, as in monet=0,7
    terms = (term.partition("=") for term in re.split("[,;]", text) if term.strip())
    return [(name.strip(), weight if equals else "1") for name, equals, weight in terms]


def _weight(value: object, owner: str) -> float:
    text = str(value).strip()
    try:
        weight = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise BrushworkError(f"the weight of {owner} must be a number from 0 up, not {value!r}")
    return weight
