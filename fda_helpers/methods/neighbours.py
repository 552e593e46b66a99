"""k-nearest neighbours: predict a class or a number from the most similar training records."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fda_helpers.methods.dummies import categoric_columns
from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    as_codes,
    as_frame,
    as_matrix,
    as_numbers,
    as_series,
    require_count,
    require_fitted,
    require_option,
    require_same_length,
)
from fda_helpers.methods.nearest_search import Records, search
from fda_helpers.methods.scaling import Scale

POWERS = {"euclidean": 2, "manhattan": 1}


def shares_of_say(distances: Floats, weighted: bool) -> Floats:
    """Each neighbour's share of the say: equal, or in proportion to 1 / distance.

    When weighted, any neighbours at distance 0 share the whole say between them.

    >>> shares_of_say(np.array([[1.0, 3.0], [0.0, 3.0]]), weighted=True)
    array([[0.75, 0.25],
           [1.  , 0.  ]])
    """
    weights = np.ones_like(distances)
    if weighted:
        np.divide(distances[:, :1], distances, out=weights, where=distances > 0)
    return weights / weights.sum(axis=1, keepdims=True)


class Neighbours:
    """What the classifier and the regressor share: remembering records, and finding them.

    `metric` is "euclidean" or "manhattan". A `scale`, such as `ZScore()`, is fitted to the
    training records' numeric columns. In a categoric column, two records differ by 0 if
    their levels match and by 1 if not. Of two equally near records, the earlier is nearer.
    """

    def __init__(
        self,
        k: int = 5,
        *,
        weighted: bool = False,
        metric: str = "euclidean",
        scale: Scale | None = None,
    ) -> None:
        require_count(k, "k")
        require_option(metric, "metric", POWERS)
        if not isinstance(scale, Scale | None):
            raise ValueError(f"scale must be ZScore(), MinMax() or None, not {scale!r}.")
        self.k, self.weighted, self.metric, self.scale = k, weighted, metric, scale

    def fit(self, X: Table, y: Values) -> Self:
        table, outcomes = as_frame(X, "X"), as_series(y, "y")
        require_same_length(X=table, y=outcomes)
        require_count(self.k, "k", high=len(table))
        self.columns_ = list(table.columns)
        self.levels_ = {c: pd.Index(table[c].unique()) for c in categoric_columns(table)}
        self.numeric_ = [c for c in self.columns_ if c not in self.levels_]
        self.scale_ = None
        if self.scale and self.numeric_:
            self.scale_ = deepcopy(self.scale).fit(table[self.numeric_])
        self.records_ = self._as_records(table)
        self.outcomes_ = outcomes.set_axis(table.index)
        return self

    def nearest(self, X: Table) -> tuple[Floats, Integers]:
        """For each record, its k neighbours' distances and positions, the nearest first."""
        require_fitted(self, "outcomes_")
        queries = self._as_records(as_frame(X, "X", self.columns_))
        return search(self.records_, queries, self.k, POWERS[self.metric])

    def explain(self, record: Table) -> pd.DataFrame:
        """The neighbours of one record (a table with one row), and the say that each has."""
        distances, positions = self.nearest(record)
        if len(distances) > 1:
            raise ValueError("explain takes one record, such as table.iloc[[0]].")
        outcomes = self.outcomes_.iloc[positions[0]]
        say = shares_of_say(distances, self.weighted)[0]
        return pd.DataFrame({"distance": distances[0], "outcome": outcomes, "say": say})

    def __repr__(self) -> str:
        defaults = vars(Neighbours())
        changed = [n for n in defaults if n == "k" or vars(self)[n] != defaults[n]]
        settings = ", ".join(f"{name}={vars(self)[name]!r}" for name in changed)
        return f"{type(self).__name__}({settings})"

    def _as_records(self, table: pd.DataFrame) -> Records:
        numbers = np.empty((len(table), 0))
        if self.numeric_:
            numeric = table[self.numeric_]
            scaled = self.scale_.transform(numeric) if self.scale_ else numeric
            numbers = np.array(as_matrix(scaled, "X")[0], order="C")
        codes = np.empty((len(table), len(self.levels_)), dtype=np.intp)
        for j, (column, levels) in enumerate(self.levels_.items()):
            codes[:, j] = levels.get_indexer(as_series(table[column], f"Column {column!r} of X"))
        return Records(numbers, codes)


class NeighbourClassifier(Neighbours):
    """The neighbours vote. A tied vote goes to the tied class with the nearest neighbour.

    >>> model = NeighbourClassifier(k=3).fit([1, 2, 4, 9], ["a", "b", "b", "a"])
    >>> model.predict([0]).tolist()
    ['b']
    """

    def fit(self, X: Table, y: Values) -> Self:
        self.codes_, self.classes_ = as_codes(y, "y")
        return super().fit(X, y)

    def predict(self, X: Table) -> NDArray[Any]:
        voters, votes = self._vote(X)
        support = np.take_along_axis(votes, voters, axis=1)  # for each neighbour's class
        leading = support >= support.max(axis=1, keepdims=True) - 1e-12
        nearest_leader = leading.argmax(axis=1)
        return self.classes_[voters[np.arange(len(voters)), nearest_leader]]

    def probabilities(self, X: Table) -> pd.DataFrame:
        """Each class's share of the vote."""
        votes = self._vote(X)[1]
        return pd.DataFrame(votes, index=as_frame(X, "X").index, columns=self.classes_)

    def _vote(self, X: Table) -> tuple[Integers, Floats]:
        distances, positions = self.nearest(X)
        voters = self.codes_[positions]
        votes = np.zeros((len(voters), len(self.classes_)))
        rows = np.arange(len(voters))[:, None]
        say = shares_of_say(distances, self.weighted)
        # Plain votes are added as whole numbers, so that 3 of 15 is not just short of 0.2.
        np.add.at(votes, (rows, voters), say / say[:, :1])
        return voters, votes / votes.sum(axis=1, keepdims=True)


class NeighbourRegressor(Neighbours):
    """The mean of the neighbours' outcomes. The outcome is never scaled.

    >>> NeighbourRegressor(k=2, weighted=True).fit([1, 5, 9], [10, 30, 99]).predict([2])
    array([15.])
    """

    def fit(self, X: Table, y: Values) -> Self:
        return super().fit(X, as_numbers(y, "y"))

    def predict(self, X: Table) -> Floats:
        distances, positions = self.nearest(X)
        outcomes = self.outcomes_.to_numpy()[positions]
        return (shares_of_say(distances, self.weighted) * outcomes).sum(axis=1)
