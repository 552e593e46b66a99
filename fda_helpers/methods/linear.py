"""Linear regression on many predictors: least squares, ridge and lasso."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
import pandas as pd

from fda_helpers.methods.equation import Predictors, evaluate
from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_frame,
    as_numbers,
    as_series,
    require_fitted,
    require_number,
    require_same_length,
)

MOST_SWEEPS = 10_000


def least_squares(Z: Predictors, y: Floats, penalty: float = 0) -> Floats:
    """The b that minimises RSS + penalty × Σb², for z-scores Z and a y with mean 0.

    >>> least_squares(Predictors([-1, 0, 1]), np.array([-3, 0, 3]), penalty=1)
    array([2.])
    """
    products = Z.products + penalty * np.eye(len(Z.names))
    if np.linalg.cond(products) > 1e6:  # rounding would cost too many digits
        return _least_squares_carefully(Z.z_scores(), y, penalty)
    return np.linalg.solve(products, Z.products_with(y))


def shrink(value: float, amount: float) -> float:
    """Move a value towards 0 by a fixed amount, and stop there.

    >>> shrink(5, 2), shrink(-5, 2), shrink(1, 2)
    (3, -3, 0)
    """
    return value - max(-amount, min(value, amount))


def lasso_steps(Z: Predictors, y: Floats, penalty: float) -> Iterator[Floats]:
    """Minimise RSS + penalty × Σ|b|: refit each coefficient in turn, until none moves."""
    products, pulls = Z.products, Z.products_with(y)
    b = np.zeros(len(pulls))
    for _ in range(MOST_SWEEPS):
        before = b.copy()
        for j in np.flatnonzero(products.diagonal()):
            b[j] = 0
            b[j] = shrink(pulls[j] - products[j] @ b, penalty / 2) / products[j, j]
        yield b.copy()
        if np.abs(b - before).max() <= 1e-11 * np.abs(b).max():
            return
        b = _leap(b, products, pulls, penalty)
    raise ValueError("The lasso did not settle: use a larger penalty or fewer columns.")


class LinearRegression:
    """Least squares. Categoric columns are dummy-coded.

    Learns `intercept_`, `coefficients_` (for one unit of each column) and `standardised_`
    (for one standard deviation).

    >>> model = LinearRegression().fit([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, 4, 6])
    >>> model.coefficients_.round(6).to_dict(), model.predict([[2, 2]]).round(6)
    ({'x0': 2.0, 'x1': 3.0}, array([11.]))
    """

    penalty: float = 0

    def fit(self, X: Table, y: Values) -> Self:
        table, y = as_frame(X, "X"), as_series(y, "y")
        require_same_length(X=table, y=y)
        Z, outcome = Predictors(table), as_numbers(y, "y")
        if self.penalty == 0:
            Z.require_independent()
        slopes = self._slopes(Z, outcome - outcome.mean())
        self.coder_ = Z.coder
        self.standardised_ = pd.Series(slopes, index=Z.names, name="standardised")
        self.intercept_, self.coefficients_ = Z.in_own_units(outcome.mean(), slopes)
        return self

    def predict(self, X: Table) -> Floats:
        require_fitted(self, "coefficients_")
        return evaluate(self.intercept_, self.coefficients_, self.coder_.transform(X))

    def __repr__(self) -> str:
        setting = f"penalty={self.penalty:g}" if self.penalty else ""
        return f"{type(self).__name__}({setting})"

    def _slopes(self, Z: Predictors, y: Floats) -> Floats:
        return least_squares(Z, y, self.penalty)


class Penalised(LinearRegression):
    def __init__(self, penalty: float) -> None:
        require_number(penalty, "penalty")
        self.penalty = penalty


class Ridge(Penalised):
    """Minimises RSS + penalty × Σb², where the b are the standardised coefficients."""


class Lasso(Penalised):
    """Minimises RSS + penalty × Σ|b|, where the b are the standardised coefficients."""

    def _slopes(self, Z: Predictors, y: Floats) -> Floats:
        if self.penalty == 0:
            return least_squares(Z, y)
        return deque(lasso_steps(Z, y, self.penalty), maxlen=1).pop()


def coefficient_path(
    kind: type[Penalised], X: Table, y: Values, penalties: Iterable[float]
) -> pd.DataFrame:
    """The standardised coefficients of `Ridge` or `Lasso`, with a row for each penalty."""
    path = {penalty: kind(penalty).fit(X, y).standardised_ for penalty in penalties}
    return pd.DataFrame(path).T.rename_axis("penalty")


def _least_squares_carefully(Z: Floats, y: Floats, penalty: float) -> Floats:
    """Work on Z itself, with the penalty as extra records that ask each b to be 0."""
    width = Z.shape[1]
    extended = np.vstack([Z, np.sqrt(penalty) * np.eye(width)])
    return np.linalg.lstsq(extended, np.append(y, np.zeros(width)))[0]


def _leap(b: Floats, products: Floats, pulls: Floats, penalty: float) -> Floats:
    """Move all the non-zero coefficients at once, as far as helps with no change of sign.

    One at a time, the coefficients of correlated columns creep for thousands of sweeps.
    """
    b = b.copy()
    while (used := np.flatnonzero(b)).size:
        slope = pulls[used] - products[used] @ b - penalty / 2 * np.sign(b[used])
        curvature = products[np.ix_(used, used)]
        # The nudge keeps dependent columns solvable; the next sweep corrects for it.
        nudge = 1e-10 * curvature[0, 0] * np.eye(used.size)
        step = np.linalg.solve(curvature + nudge, slope)
        overshoot = -step / b[used]  # above 1 where the full step would pass through 0
        if overshoot.max() <= 1:
            b[used] += step
            break
        b[used] += step / overshoot.max()
        b[used[overshoot.argmax()]] = 0
    return b
