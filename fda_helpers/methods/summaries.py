"""Summaries of one attribute: where its values lie, how they spread and which way they lean."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Values, as_numbers, as_series


def distribution(values: Values) -> pd.Series:
    """The fraction of the records that take each value, in the values' own order.

    >>> distribution(["b", "a", "b", "b"]).to_dict()
    {'a': 0.25, 'b': 0.75}
    """
    series = as_series(values, "values")
    return (series.value_counts().sort_index() / len(series)).rename("probability")


def modes(values: Values) -> list[Any]:
    """The commonest value, or all of them if there is a tie.

    >>> modes([1, 3, 3, 2, 1])
    [1, 3]
    """
    shares = distribution(values)
    return shares.index[shares == shares.max()].tolist()


def mean(values: Values) -> float:
    """The total, shared out equally.

    >>> mean([1, 2, 6])
    3.0
    """
    x = as_numbers(values, "values")
    return float(x.sum() / len(x))


def variance(values: Values, *, sample: bool = False) -> float:
    """The mean squared deviation from the mean. A sample variance divides by n − 1, not n.

    >>> variance([1, 3, 5, 7]), variance([1, 3, 5], sample=True)
    (5.0, 4.0)
    """
    x = as_numbers(values, "values")
    if sample and len(x) < 2:
        raise ValueError("A sample variance needs at least two values.")
    squared_deviations = (x - x.mean()) ** 2
    return float(squared_deviations.sum() / (len(x) - 1 if sample else len(x)))


def quantile(values: Values, q: float) -> float:
    """The point a fraction q of the way along the sorted values, between two if need be.

    >>> quantile([40, 10, 30, 20], 0.25)
    17.5
    """
    if not (isinstance(q, Real) and 0 <= q <= 1):
        raise ValueError(f"q must be a fraction from 0 to 1, not {q!r}: for 25%, use 0.25.")
    ordered = np.sort(as_numbers(values, "values"))
    position = q * (len(ordered) - 1)
    below, above = ordered[int(np.floor(position))], ordered[int(np.ceil(position))]
    return float(below + (position % 1) * (above - below))


def median(values: Values) -> float:
    """The middle value, or halfway between the two middle ones.

    >>> median([9, 1, 2, 4])
    3.0
    """
    return quantile(values, 0.5)


def skewness(values: Values) -> float:
    """The mean cubed deviation, over the cube of the (population) standard deviation.

    >>> round(skewness([0, 0, 0, 0, 5]), 6)
    1.5
    """
    x = as_numbers(values, "values")
    if x.min() == x.max():
        raise ValueError("The values are all the same, so they have no skewness.")
    z = (x - x.mean()) / x.std()
    return float((z * z * z).mean())
