"""The shape of one attribute: its cumulative distribution, and Q-Q comparisons."""

from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Values, as_numbers


def cdf(values: Values) -> pd.Series:
    """For each distinct value, the fraction of the values that are no larger.

    >>> cdf([3, 1, 3, 7]).to_dict()
    {1.0: 0.25, 3.0: 0.75, 7.0: 1.0}
    """
    distinct, counts = np.unique(as_numbers(values, "values"), return_counts=True)
    fractions = np.cumsum(counts) / np.sum(counts)
    return pd.Series(fractions, pd.Index(distinct, name="value"), name="fraction up to it")


def qq_against(values: Values, model: Any) -> pd.DataFrame:
    """Pair each sorted value (y) with the quantile (x) that a SciPy distribution expects.

    >>> from scipy import stats
    >>> qq_against([9, 2], stats.uniform(0, 10))
                x    y
    fraction
    0.25      2.5  2.0
    0.75      7.5  9.0
    """
    observed = np.sort(as_numbers(values, "values"))
    fractions = positions(len(observed))
    return _points(fractions, x=_model_quantiles(model, fractions), y=observed)


def qq_between(x: Values, y: Values) -> pd.DataFrame:
    """Pair the quantiles of two samples, with a point for each value of the smaller one.

    >>> qq_between([1, 2], [10, 20, 30, 40])
                x     y
    fraction
    0.25      1.0  15.0
    0.75      2.0  35.0
    """
    first, second = np.sort(as_numbers(x, "x")), np.sort(as_numbers(y, "y"))
    fractions = positions(min(len(first), len(second)))
    return _points(
        fractions,
        x=np.interp(fractions, positions(len(first)), first),
        y=np.interp(fractions, positions(len(second)), second),
    )


def positions(n: int) -> Floats:
    """Cut 0 to 1 into n equal slices. The i-th smallest value stands mid-way in slice i.

    >>> positions(5)
    array([0.1, 0.3, 0.5, 0.7, 0.9])
    """
    return (np.arange(1, n + 1) - 0.5) / n


def _model_quantiles(model: Any, fractions: Floats) -> Floats:
    if not hasattr(model, "ppf"):
        raise ValueError(
            "model must be a SciPy distribution, such as stats.norm(0, 1). "
            "To compare two samples, use qq_between."
        )
    with np.errstate(invalid="ignore"):
        quantiles = model.ppf(fractions)
    if np.isnan(quantiles).any():
        raise ValueError("model has impossible parameters: is its spread above zero?")
    return quantiles


def _points(fractions: Floats, x: Floats, y: Floats) -> pd.DataFrame:
    return pd.DataFrame({"x": x, "y": y}, index=pd.Index(fractions, name="fraction"))
