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
