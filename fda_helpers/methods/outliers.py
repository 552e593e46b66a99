"""Find suspicious numbers, and decide what becomes of them. Missing values pass through."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Values, as_numbers, require_option

TREATMENTS = ("delete", "clip", "missing")


class Limits(NamedTuple):
    """The lowest and highest acceptable values. A value exactly on a limit is acceptable."""

    low: float
    high: float

    def __repr__(self) -> str:
        return f"Limits(low={self.low:.6g}, high={self.high:.6g})"


def deviation_limits(values: Values, k: float = 3) -> Limits:
    """The mean, less and plus k sample standard deviations.

    >>> deviation_limits([8, 10, 12], k=2)
    Limits(low=6, high=14)
    """
    known = _known_values(values, k)
    mean = known.mean().clip(known.min(), known.max())  # exact, if all values are equal
    reach = k * known.std(ddof=1)
    return Limits(float(mean - reach), float(mean + reach))


def fence_limits(values: Values, k: float = 1.5) -> Limits:
    """Tukey's fences: k interquartile ranges beyond each quartile.

    >>> fence_limits([1, 2, 3, 4, 100])
    Limits(low=-1, high=7)
    """
    lower, upper = np.quantile(_known_values(values, k), [0.25, 0.75])
    reach = k * (upper - lower)
    return Limits(float(lower - reach), float(upper + reach))


def outside(values: Values, limits: tuple[float, float]) -> pd.Series:
    """Whether each value lies beyond the limits. A missing value does not.

    >>> outside([1, 7, 100], (0, 7)).tolist()
    [False, False, True]
    """
    low, high = limits
    if not low <= high:
        raise ValueError(f"limits must be (low, high), in that order, not {limits}.")
    numbers = _numeric_series(values)
    return (numbers < low) | (numbers > high)


def treat_outliers(values: Values, limits: tuple[float, float], how: str) -> pd.Series:
    """A copy with each outlier deleted, clipped to the nearer limit, or marked as missing.

    >>> treat_outliers([1, 7, 100], (0, 10), "clip").tolist()
    [1.0, 7.0, 10.0]
    """
    require_option(how, "how", TREATMENTS)
    numbers = _numeric_series(values)
    is_outlier = outside(numbers, limits)
    if how == "delete":
        return numbers[~is_outlier]
    if how == "clip":
        return numbers.clip(*limits)
    return numbers.mask(is_outlier)


def _known_values(values: Values, k: float) -> Floats:
    if not 0 < k < np.inf:
        raise ValueError(f"k must be a positive number, not {k!r}.")
    numbers = as_numbers(values, "values", allow_missing=True)
    known = numbers[~np.isnan(numbers)]
    if len(known) < 2:
        raise ValueError("values must hold at least two numbers that are not missing.")
    return known


def _numeric_series(values: Values) -> pd.Series:
    numbers = as_numbers(values, "values", allow_missing=True)
    if isinstance(values, pd.Series):
        return pd.Series(numbers, index=values.index, name=values.name)
    return pd.Series(numbers)
