"""Judge a model on records that it was not fitted to."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Self

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Integers,
    Table,
    Values,
    as_frame,
    as_series,
    require_count,
    require_same_length,
)
from fda_helpers.methods.sampling import sample_positions, shuffle_within, strata_of

Measure = Callable[[Values, Values], float]


def hold_out(
    table: Table, fraction: float = 1 / 3, *, stratify: Values | None = None, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split the records at random into those kept for training and a `fraction` held out.

    `stratify` (a column's name, or labels) gives each class its share of both parts.

    >>> train, test = hold_out(pd.DataFrame({"x": range(9)}))
    >>> len(train), len(test)
    (6, 3)
    """
    frame = as_frame(table, "table")
    if not 0 < fraction < 1 or not 0 < (size := round(fraction * len(frame))) < len(frame):
        raise ValueError(
            f"Holding out {fraction:g} of {len(frame)} record(s) leaves one part empty: "
            "fraction must lie between 0 and 1 and leave records on both sides."
        )
    held = np.zeros(len(frame), dtype=bool)
    held[sample_positions(strata_of(frame, stratify), size, seed)] = True
    return frame[~held], frame[held]


def folds(table: Table, k: int = 5, *, stratify: Values | None = None, seed: int = 0) -> Integers:
    """Each record's fold, from 0 to k - 1: shuffle, then deal the records out like cards.

    With `stratify`, one class is dealt after another, so every fold gets its share of each.

    >>> np.bincount(folds(range(10), k=3))
    array([4, 3, 3])
    """
    frame = as_frame(table, "table")
    require_count(k, "k", low=2, high=len(frame))
    fold = np.empty(len(frame), dtype=np.intp)
    fold[shuffle_within(strata_of(frame, stratify), seed)] = np.arange(len(frame)) % k
    return fold


def cross_validate(
    model: Any,
    X: Table,
    y: Values,
    measure: Measure,
    *,
    k: int = 5,
    stratify: bool = False,
    training: bool = False,
    seed: int = 0,
) -> pd.DataFrame:
    """Score each fold with a fresh copy of the model, fitted to all the other folds.

    With `training`, also score each copy on the records that it was fitted to.

    >>> from fda_helpers.methods.baselines import MeanModel
    >>> from fda_helpers.methods.prediction_error import mae
    >>> scores = cross_validate(MeanModel(), [1, 2, 3], [0, 6, 12], mae, k=3)
    >>> sorted(scores["validation"])
    [0.0, 9.0, 9.0]
    """
    _require_made(model)
    X, y = as_frame(X, "X"), as_series(y, "y")
    require_same_length(X=X, y=y)
    fold = folds(X, k, stratify=y if stratify else None, seed=seed)
    scores = []
    for number in range(k):
        held = fold == number
        fitted = deepcopy(model).fit(X[~held], y[~held])
        score = {"validation": measure(y[held], fitted.predict(X[held]))}
        if training:
            score["training"] = measure(y[~held], fitted.predict(X[~held]))
        scores.append(score)
    return pd.DataFrame(scores).rename_axis("fold")


class Pipeline:
    """Transformations and then a model, fitted as one, so that none sees held-out records.

    >>> from fda_helpers.methods.baselines import MeanModel
    >>> from fda_helpers.methods.scaling import MinMax
    >>> Pipeline(MinMax(), MeanModel()).fit([10, 30], [1, 2]).predict([20])
    array([1.5])
    """

    def __init__(self, *steps: Any) -> None:
        if not steps or not hasattr(steps[-1], "predict"):
            raise ValueError("A Pipeline ends in a model, as in Pipeline(ZScore(), model).")
        _require_made(*steps)
        *self.transformations, self.model = steps

    def fit(self, X: Table, y: Values) -> Self:
        for transformation in self.transformations:
            X = transformation.fit_transform(X)
        self.model.fit(X, y)
        return self

    def transform(self, X: Table) -> Table:
        """The records as the model sees them."""
        for transformation in self.transformations:
            X = transformation.transform(X)
        return X

    def predict(self, X: Table) -> Any:
        return self.model.predict(self.transform(X))

    def __repr__(self) -> str:
        return f"Pipeline({', '.join(map(repr, [*self.transformations, self.model]))})"


def _require_made(*models: Any) -> None:
    for model in models:
        if isinstance(model, type):
            name = model.__name__
            raise ValueError(f"{name} must be made first: write {name}(), with brackets.")
