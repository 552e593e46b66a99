"""What linear and logistic regression share: b0 + b1·x1 + b2·x2 + … for each record."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular

from fda_helpers.methods.dummies import DummyCoder
from fda_helpers.methods.inputs import Floats, Table, as_matrix

MOST_COLUMNS = 2_000
DEPENDENT = 1e-9
"""A column is dependent if those before it account for all but this share of its spread."""


class Predictors:
    """A training table, dummy-coded, as its z-scores Z. On that scale rounding does least
    harm, and a penalty treats every column alike. A constant column's z-scores are 0."""

    def __init__(self, X: Table) -> None:
        self.coder = DummyCoder().fit(X)
        _require_few_levels(self.coder)
        matrix, self.names = as_matrix(self.coder.transform(X), "X")
        n = len(matrix)
        self.means = np.ones(n) @ matrix / n
        self.centred = matrix - self.means
        # A linear model needs only ZᵀZ and Zᵀy, so scale those and never build Z itself.
        products = self.centred.T @ self.centred
        self.deviations = np.sqrt(products.diagonal() / max(n - 1, 1))
        for j in np.flatnonzero(self.deviations <= 1e-9 * np.abs(self.means)):
            if (matrix[:, j] == matrix[0, j]).all():
                self.deviations[j] = np.inf
        self.products = products / np.outer(self.deviations, self.deviations)

    def __len__(self) -> int:
        return len(self.centred)

    def z_scores(self) -> Floats:
        return self.centred / self.deviations

    def products_with(self, y: Floats) -> Floats:
        return y @ self.centred / self.deviations

    def in_own_units(self, intercept: float, slopes: Floats) -> tuple[float, pd.Series]:
        """Turn an equation in z-scores into the same equation in the columns themselves."""
        slopes = slopes / self.deviations
        coefficients = pd.Series(slopes, index=self.names, name="coefficient")
        return float(intercept - self.means @ slopes), coefficients

    def require_independent(self) -> None:
        """Refuse the first column that is a constant plus multiples of those before it."""
        n, names = len(self), self.names
        if n <= len(names):
            raise ValueError(
                f"{n} record(s) cannot settle an intercept and {len(names)} coefficient(s): "
                "use fewer columns, more records or a penalty."
            )
        if np.linalg.eigvalsh(self.products)[0] > 1e-8 * n:
            return  # nowhere near dependent, so spare the slower test
        # On the diagonal of R is how much of each column the earlier ones cannot account for.
        Z = self.z_scores()
        r = np.asarray(np.linalg.qr(Z - Z.mean(axis=0), mode="r"))
        for j in np.flatnonzero(np.abs(r.diagonal()) <= DEPENDENT * np.sqrt(n)):
            if self.deviations[j] == np.inf:
                raise ValueError(
                    f"Column {names[j]!r} has the same value in every record, so it only "
                    "repeats the intercept: leave it out."
                )
            multiples = solve_triangular(r[:j, :j], r[:j, j])
            sources = listed(names[i] for i in np.flatnonzero(np.abs(multiples) > 1e-6))
            raise ValueError(
                f"Column {names[j]!r} can be worked out from {sources}, so no one set of "
                "coefficients is best: leave one of these columns out, or use a penalty."
            )


def evaluate(intercept: Any, coefficients: Any, coded: pd.DataFrame) -> Floats:
    return np.asarray(intercept) + as_matrix(coded, "X")[0] @ coefficients.to_numpy()


def listed(names: Iterable[Any], word: str = "and", most: int = 6) -> str:
    """
    >>> listed("abc"), listed("abcd", most=2)
    ("'a', 'b' and 'c'", "'a', 'b' and 2 more")
    """
    words = [repr(str(name)) for name in names]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f" {word} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _require_few_levels(coder: DummyCoder) -> None:
    counts = {column: len(levels) for column, levels in coder.levels_.items()}
    for column, count in counts.items():
        if count > MOST_COLUMNS:
            raise ValueError(
                f"Column {column!r} of X has {count} different values, and the limit for "
                f"dummy coding is {MOST_COLUMNS}: convert it to numbers, merge its levels or "
                "leave it out."
            )
    if len(counts) == len(coder.columns_) and max(counts.values()) == 1:
        raise ValueError(
            f"{listed(counts)} has the same level in every record: X needs a column that varies."
        )
