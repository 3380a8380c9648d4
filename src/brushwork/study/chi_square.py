"""Pearson's chi-square tests, without a continuity correction."""

import math

import msgspec
import numpy as np
from numpy.typing import ArrayLike


class ChiSquare(msgspec.Struct, frozen=True):
    statistic: float
    degrees_of_freedom: int
    p: float
    smallest_expected: float
    """Below about 5, p is only a rough guide."""


def goodness_of_fit(counts: ArrayLike) -> ChiSquare | None:
    """Against equal preference for every system. None without any votes."""
    observed = np.asarray(counts, float)
    return _test(observed, np.full_like(observed, observed.mean()), len(observed) - 1) if observed.any() else None


def independence(table: ArrayLike) -> ChiSquare | None:
    """Of rows and columns, leaving out empty ones. None unless two of each remain."""
    observed = np.asarray(table, float)
    observed = observed[observed.any(1)][:, observed.any(0)]
    if min(observed.shape) < 2:
        return None
    expected = np.outer(observed.sum(1), observed.sum(0)) / observed.sum()
    return _test(observed, expected, (observed.shape[0] - 1) * (observed.shape[1] - 1))


def _test(observed: np.ndarray, expected: np.ndarray, freedom: int) -> ChiSquare:
    statistic = float(((observed - expected) ** 2 / expected).sum())
    return ChiSquare(statistic, freedom, tail_probability(statistic, freedom), float(expected.min()))


def tail_probability(statistic: float, freedom: int) -> float:
    """The finite series for whole degrees of freedom, which spares the base install SciPy."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = (index + freedom % 2 / 2 for index in range(freedom // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))
