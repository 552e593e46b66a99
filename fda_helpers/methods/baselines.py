"""Models that ignore the predictors. Any model worth having must beat them."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_codes,
    as_numbers,
    require_fitted,
    require_same_length,
)


class MeanModel:
    """Always predict the mean of the training outcomes.

    >>> MeanModel().fit([1, 2, 3], [10, 20, 60]).predict([4, 5])
    array([30., 30.])
    """

    def fit(self, X: Table, y: Values) -> Self:
        outcomes = as_numbers(y, "y")
        require_same_length(X=X, y=outcomes)
        self.mean_ = float(outcomes.mean())
        return self

    def predict(self, X: Table) -> Floats:
        require_fitted(self, "mean_")
        return np.full(len(X), self.mean_)

    def __repr__(self) -> str:
        return "MeanModel()"


class MajorityModel:
    """Always predict the commonest training class: the first in sorted order, if tied.

    >>> MajorityModel().fit([1, 2, 3], ["no", "yes", "yes"]).predict([4]).tolist()
    ['yes']
    """

    def fit(self, X: Table, y: Values) -> Self:
        codes, self.classes_ = as_codes(y, "y")
        require_same_length(X=X, y=codes)
        self.counts_ = np.bincount(codes)
        return self

    def predict(self, X: Table) -> NDArray[Any]:
        require_fitted(self, "counts_")
        return self.classes_[np.full(len(X), self.counts_.argmax())]

    def __repr__(self) -> str:
        return "MajorityModel()"
