"""Principal component analysis: new axes along which the records vary most."""

from typing import Self

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Columns,
    Floats,
    Table,
    as_matrix,
    require_count,
    require_fitted,
)


class PCA:
    """Keep the first `n_components` principal components, or all. Scale the columns first.

    After fitting, `components_` has a unit vector in each row, `variances_` the sample
    variance along each, and `shares_` that variance as a fraction of the total.

    >>> pca = PCA().fit([[-2, -2], [-1, 1], [1, -1], [2, 2]])
    >>> pca.shares_.round(2).tolist()
    [0.8, 0.2]
    >>> pca.components_.loc["PC1"].round(3).tolist()
    [0.707, 0.707]
    """

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: Table) -> Self:
        return self._learn(*as_matrix(X, "X"))

    def _learn(self, records: Floats, columns: Columns) -> Self:
        kept = len(columns) if self.n_components is None else self.n_components
        require_count(kept, "n_components", high=len(columns))
        if not any(np.ptp(column) for column in records.T):
            raise ValueError("X does not vary: PCA needs at least two different records.")
        mean = records.mean(axis=0)
        variances, axes = principal_axes(records - mean)

        names = [f"PC{number}" for number in range(1, kept + 1)]
        self.mean_ = pd.Series(mean, index=columns)
        self.components_ = pd.DataFrame(axes[:kept], index=names, columns=columns)
        self.variances_ = pd.Series(variances[:kept], index=names)
        self.shares_ = self.variances_ / variances.sum()
        return self

    def transform(self, X: Table) -> pd.DataFrame:
        """Each record's scores: its coordinates along the components."""
        require_fitted(self, "mean_")
        records, _ = as_matrix(X, "X", list(self.mean_.index))
        return self._scores(records, _index_of(X))

    def _scores(self, records: Floats, index: pd.Index | None) -> pd.DataFrame:
        axes = self.components_.to_numpy()
        # The same as (records - mean) @ axes.T, without making a centred copy of the table.
        scores = (axes @ records.T).T - axes @ self.mean_.to_numpy()
        return pd.DataFrame(scores, index, self.components_.index, copy=False)

    def fit_transform(self, X: Table) -> pd.DataFrame:
        records, columns = as_matrix(X, "X")
        return self._learn(records, columns)._scores(records, _index_of(X))

    def inverse_transform(self, scores: Table) -> pd.DataFrame:
        """Rebuild records from their scores, as nearly as the kept components allow."""
        require_fitted(self, "mean_")
        coordinates, _ = as_matrix(scores, "scores", list(self.components_.index))
        records = coordinates @ self.components_.to_numpy() + self.mean_.to_numpy()
        return pd.DataFrame(records, _index_of(scores), self.mean_.index, copy=False)

    def __repr__(self) -> str:
        return f"PCA(n_components={self.n_components})"


def principal_axes(centred: Floats) -> tuple[Floats, Floats]:
    """The covariance matrix's eigenvalues, largest first, and its eigenvectors, in rows."""
    covariance = centred.T @ centred / (len(centred) - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)  # smallest first, in columns
    variances = eigenvalues[::-1].clip(min=0)  # rounding can push a zero below zero
    return variances, with_fixed_signs(eigenvectors.T[::-1])


def with_fixed_signs(axes: Floats) -> Floats:
    """An axis may point either way: make its largest entry (the first, if tied) positive."""
    largest = np.abs(axes).round(10).argmax(axis=1, keepdims=True)
    return axes * np.sign(np.take_along_axis(axes, largest, axis=1))


def _index_of(table: Table) -> pd.Index | None:
    return table.index if isinstance(table, pd.DataFrame | pd.Series) else None
