"""Whether two numeric attributes rise and fall together."""

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Values, as_numbers, as_series, require_same_length
from fda_helpers.methods.pairing import in_order_of


def deviation_table(x: Values, y: Values) -> pd.DataFrame:
    """The working behind a covariance: each record's two deviations, and their product.

    >>> deviation_table([1, 2, 3], [2, 2, 8])["product"].tolist()
    [2.0, 0.0, 4.0]
    """
    xs, ys = _paired(x, y)
    dx, dy = xs - xs.mean(), ys - ys.mean()
    product = dx * dy + 0.0  # adding zero turns -0.0 into 0.0
    return pd.DataFrame(
        {"x": xs, "y": ys, "x - mean": dx, "y - mean": dy, "product": product},
        index=x.index if isinstance(x, pd.Series) else None,
    )


def covariance(x: Values, y: Values, *, sample: bool = False) -> float:
    """The mean product of deviations. With sample=True, divide by n - 1 in place of n.

    >>> covariance([1, 2, 3], [2, 2, 8])  # (2 + 0 + 4) / 3
    2.0
    """
    x, y = _paired(x, y)
    products = (x - x.mean()) * (y - y.mean())
    return float(products.sum() / (len(x) - 1 if sample else len(x)))


def pearson(x: Values, y: Values) -> float:
    """The product-moment correlation coefficient: covariance with the units divided out.

    >>> pearson([1, 2, 3], [1, 3, 2])
    0.5
    """
    x, y = _varying(x, y)
    r = covariance(x, y) / np.sqrt(x.var() * y.var())
    return float(np.clip(r, -1, 1))  # rounding can stray just past 1


def spearman(x: Values, y: Values) -> float:
    """The product-moment correlation of the ranks.

    >>> spearman([1, 2, 3], [1, 10, 1000])
    1.0
    """
    return pearson(ranks(x, "x").to_numpy(), ranks(in_order_of(x, y), "y").to_numpy())


def ranks(values: Values, name: str = "values") -> pd.Series:
    """Each value's place from the smallest, 1. Tied values share the mean of their places.

    >>> ranks([30, 10, 20, 20]).tolist()
    [4.0, 1.0, 2.5, 2.5]
    """
    series = as_series(values, name)
    _, group, ties = np.unique(_ordered(series, name), return_inverse=True, return_counts=True)
    last_place = np.cumsum(ties)
    first_place = last_place - ties + 1
    return pd.Series(((first_place + last_place) / 2)[group], series.index, name=series.name)


def _ordered(series: pd.Series, name: str) -> Floats:
    """Numbers as they are, and an ordered category as its position in the order."""
    is_ordered = isinstance(series.dtype, pd.CategoricalDtype) and series.cat.ordered
    return as_numbers(series.cat.codes if is_ordered else series, name)


def _paired(x: Values, y: Values) -> tuple[Floats, Floats]:
    xs, ys = as_numbers(x, "x"), as_numbers(in_order_of(x, y), "y")
    require_same_length(x=xs, y=ys)
    if len(xs) < 2:
        raise ValueError("x and y need at least two records: one alone cannot vary.")
    return xs, ys


def _varying(x: Values, y: Values) -> tuple[Floats, Floats]:
    xs, ys = _paired(x, y)
    for name, values in (("x", xs), ("y", ys)):
        if values.min() == values.max():
            raise ValueError(
                f"{name} has the same value in every record, so it has no correlation with "
                "anything: leave it out."
            )
    return xs, ys
