"""Checks that every painter's request makes of its numbers."""

from numbers import Integral, Real

import msgspec

from brushwork.errors import BrushworkError


def settle_numbers(request: msgspec.Struct, optional: tuple[str, ...] = (), **ranges: tuple[float, float]) -> None:
    """Checks the seed and the named fields, of which the `optional` may be None.

    NumPy's numbers are welcome, but become plain: a record is JSON.
    """
    fields = msgspec.structs.asdict(request)
    if not isinstance(fields["seed"], Integral):
        raise BrushworkError(f"seed must be a whole number, not {fields['seed']!r}")
    msgspec.structs.force_setattr(request, "seed", int(fields["seed"]))
    for name, (low, high) in ranges.items():
        if fields[name] is not None or name not in optional:
            msgspec.structs.force_setattr(request, name, number_between(low, high, name, fields[name]))


def number_between(low: float, high: float, name: str, value: object) -> float:
    if not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise BrushworkError(f"{name.replace('_', ' ')} must be a number from {low} to {high}, not {value!r}")
    return float(value)


def shares_of(name: str, place: object) -> tuple[float, float] | None:
    """A place in a picture, given as (x, y) or "X,Y", in shares of its width and height. "auto" is None."""
    if place is None or (isinstance(place, str) and place == "auto"):
        return None
    try:
        x, y = map(float, place.split(",") if isinstance(place, str) else place)  # type: ignore[call-overload]
    except TypeError, ValueError:
        x = y = -1
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise BrushworkError(f"{name.replace('_', ' ')} must be X,Y, each from 0 to 1, not {place!r}")
    return x, y
