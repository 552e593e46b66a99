"""Put attributes on a common scale: learn it from some records, then apply it to any."""

from typing import Any, Self

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Table, as_matrix, require_fitted


class Scale:
    """Subtract each column's centre and divide by its spread. A subclass says what they are."""

    def measure(self, columns: Floats) -> tuple[Floats, Floats]:
        raise NotImplementedError("Use MinMax or ZScore, which say how to measure a column.")

    def fit(self, X: Table) -> Self:
        """Learn a centre and a spread for each column. A constant column is only shifted."""
        columns, names = as_matrix(X, "X")
        centre, spread = self.measure(columns)
        # Found by comparing values: rounding can leave a constant column a tiny deviation.
        constant = (columns == columns[0]).all(axis=0)
        self.centre_ = pd.Series(np.where(constant, columns[0], centre), index=names)
        self.spread_ = pd.Series(np.where(constant, 1.0, spread), index=names)
        return self

    def transform(self, X: Table) -> Any:
        """Apply the learnt scale, and learn nothing from these records."""
        require_fitted(self, "centre_")
        columns, names = as_matrix(X, "X", list(self.centre_.index))
        scaled = (columns - self.centre_.to_numpy()) / self.spread_.to_numpy()
        if isinstance(X, pd.DataFrame):
            return pd.DataFrame(scaled, index=X.index, columns=names, copy=False)
        if isinstance(X, pd.Series):
            return pd.Series(scaled[:, 0], index=X.index, name=X.name)
        return scaled.reshape(np.shape(X))

    def fit_transform(self, X: Table) -> Any:
        return self.fit(X).transform(X)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class MinMax(Scale):
    """Send the smallest value seen in fitting to 0 and the largest to 1.

    >>> MinMax().fit([10, 20, 50]).transform([20, 60])
    array([0.25, 1.25])
    """

    def measure(self, columns: Floats) -> tuple[Floats, Floats]:
        smallest, largest = columns.min(axis=0), columns.max(axis=0)
        return smallest, largest - smallest


class ZScore(Scale):
    """Count sample standard deviations (divisor n - 1) from the mean.

    >>> ZScore().fit([2, 4, 6]).transform([2, 7])
    array([-1. ,  1.5])
    """

    def measure(self, columns: Floats) -> tuple[Floats, Floats]:
        if len(columns) < 2:
            raise ValueError("X has one record, and a standard deviation needs at least two.")
        return columns.mean(axis=0), columns.std(axis=0, ddof=1)
