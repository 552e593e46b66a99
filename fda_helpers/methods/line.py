"""Least squares with one predictor: a straight line, or a polynomial curve."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.polynomial import Chebyshev

from fda_helpers.methods.inputs import (
    Columns,
    Floats,
    Table,
    Values,
    as_matrix,
    as_numbers,
    require_count,
    require_fitted,
    require_same_length,
    require_same_order,
)

HIGHEST_DEGREE = 30


class Line:
    """The straight line with the smallest sum of squared residuals.

    >>> line = Line().fit([1, 2, 3], [2, 2, 5])
    >>> line.intercept_, line.slope_
    (0.0, 1.5)
    >>> line.predict([4])
    array([6.])
    """

    def fit(self, X: Table, y: Values) -> Self:
        x, y, self.columns_ = _training_pairs(X, y, degree=1)
        dx, dy = x - x.mean(), y - y.mean()
        covariance, variance = np.mean(dx * dy), np.mean(dx * dx)
        self.slope_ = float(covariance / variance)
        self.intercept_ = float(y.mean() - self.slope_ * x.mean())
        return self

    def predict(self, X: Table) -> Floats:
        require_fitted(self, "slope_")
        return self.intercept_ + self.slope_ * _new_values(X, self.columns_)

    def __repr__(self) -> str:
        if not hasattr(self, "slope_"):
            return "Line()"
        sign = "-" if self.slope_ < 0 else "+"
        return f"Line: y = {self.intercept_:.4g} {sign} {abs(self.slope_):.4g} x"


def line_working(x: Values, y: Values) -> pd.DataFrame:
    """The table that fits a line by hand. Its columns' means are the population moments.

    >>> line_working([1, 3], [2, 8])
         x    y   dx   dy  dx*dx  dx*dy  dy*dy
    0  1.0  2.0 -1.0 -3.0    1.0    3.0    9.0
    1  3.0  8.0  1.0  3.0    1.0    3.0    9.0
    """
    x, y, _ = _training_pairs(x, y, degree=1)
    dx, dy = x - x.mean(), y - y.mean()
    products = {"dx*dx": dx * dx, "dx*dy": dx * dy, "dy*dy": dy * dy}
    return pd.DataFrame({"x": x, "y": y, "dx": dx, "dy": dy, **products}) + 0.0  # no -0.0


class Polynomial:
    """The least-squares curve a + b x + c x² + …, up to the power `degree`.

    >>> Polynomial(2).fit([0, 1, 2], [0, 1, 4]).predict([3]).round(6)
    array([9.])
    """

    def __init__(self, degree: int) -> None:
        self.degree = degree

    def fit(self, X: Table, y: Values) -> Self:
        require_count(self.degree, "degree", low=0, high=HIGHEST_DEGREE)
        x, y, self.columns_ = _training_pairs(X, y, self.degree)
        # The same curves as plain powers give, without their overflow and rounding trouble.
        self.curve_ = Chebyshev.fit(x, y, self.degree)
        return self

    def predict(self, X: Table) -> Floats:
        require_fitted(self, "curve_")
        return self.curve_(_new_values(X, self.columns_))

    def __repr__(self) -> str:
        return f"Polynomial({self.degree})"


def _training_pairs(X: Table, y: Values, degree: int) -> tuple[Floats, Floats, Columns]:
    require_same_order(X=X, y=y)
    matrix, columns = as_matrix(X, "X")
    if len(columns) != 1:
        raise ValueError(
            f"X has {len(columns)} columns, but this model takes one predictor: choose one, "
            "as in table[['weight']]."
        )
    x, y = matrix[:, 0], as_numbers(y, "y")
    require_same_length(X=x, y=y)
    if degree > 0 and (x == x[0]).all():
        raise ValueError("X does not vary, so it has no slope: choose another predictor.")
    if degree > 1 and (different := len(np.unique(x))) <= degree:
        raise ValueError(
            f"A curve of degree {degree} needs {degree + 1} different values of X, and there "
            f"are {different}: lower the degree or use more records."
        )
    return x, y, columns


def _new_values(X: Table, columns: Columns) -> Floats:
    if columns == ["x0"] and np.shape(X)[1:] == (1,):  # fitted with no name to look for
        X = np.asarray(X)
    return as_matrix(X, "X", columns)[0][:, 0]
