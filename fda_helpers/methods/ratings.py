"""The sparse rating matrix, what every recommender shares, and the baseline to beat."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    as_codes,
    as_frame,
    as_numbers,
    as_series,
    require_count,
    require_fitted,
    require_number,
    require_same_length,
    require_same_order,
)

BIAS_PENALTY = 5
UNKNOWN = -1
"""The position of a user or item that had no rating when the model was fitted."""


@dataclass(frozen=True, eq=False)
class Ratings:
    """Known ratings only: user `rows[j]` gave item `columns[j]` the rating `values[j]`."""

    users: pd.Index
    items: pd.Index
    rows: Integers
    columns: Integers
    values: Floats

    def matrix(self, values: Floats) -> csr_array:
        """A users × items matrix that stores one of `values` where each rating is."""
        shape = len(self.users), len(self.items)
        return csr_array((values, (self.rows, self.columns)), shape=shape)


def as_ratings(X: Table, y: Values) -> Ratings:
    """Check a table of (user, item) pairs and their ratings, and number both from 0."""
    require_same_order(X=X, y=y)
    pairs, values = _as_pairs(X), as_numbers(y, "y")
    require_same_length(X=pairs, y=values)
    rows, users = as_codes(pairs.iloc[:, 0], "The user column of X")
    columns, items = as_codes(pairs.iloc[:, 1], "The item column of X")
    repeats = np.flatnonzero(pd.Index(rows * len(items) + columns).duplicated())
    if len(repeats):
        raise ValueError(
            f"User {users[rows[repeats[0]]]} has rated item {items[columns[repeats[0]]]} more "
            "than once: keep one rating for each pair, such as the latest or their mean."
        )
    return Ratings(pd.Index(users), pd.Index(items), rows, columns, values)


class Recommender(ABC):
    """Predicts ratings. X has two columns, the user and then the item; y is the rating."""

    def fit(self, X: Table, y: Values) -> Self:
        self._remember(X, y)
        self._learn()
        return self

    def predict(self, X: Table) -> Floats:
        """A rating for each pair, clipped to the range of the ratings seen in training."""
        require_fitted(self, "ratings_")
        known, pairs = self.ratings_, _as_pairs(X, self.columns_)
        rows = _positions(pairs.iloc[:, 0], known.users, "The user column of X")
        columns = _positions(pairs.iloc[:, 1], known.items, "The item column of X")
        return self._score(rows, columns).clip(known.values.min(), known.values.max())

    def recommend(self, user: Hashable, n: int = 10, min_ratings: int = 1) -> pd.DataFrame:
        """The n best-scoring items that the user has not rated, and how many have rated each.

        Scores are not clipped, which would tie the best items. Equal scores go in item order.
        """
        require_fitted(self, "ratings_")
        require_count(n, "n")
        require_count(min_ratings, "min_ratings")
        known = self.ratings_
        [row] = _positions([user], known.users, "user")
        counts = np.bincount(known.columns)
        rated = known.columns[known.rows == row]
        columns = np.setdiff1d(np.flatnonzero(counts >= min_ratings), rated)
        scores = self._score(np.full(len(columns), row), columns)
        best = np.argsort(-scores.round(10), kind="stable")[:n]
        return pd.DataFrame(
            {"score": scores[best], "ratings": counts[columns[best]]},
            index=known.items[columns[best]],
        )

    def _remember(self, X: Table, y: Values) -> None:
        self.ratings_ = as_ratings(X, y)
        self.columns_ = list(_as_pairs(X).columns)
        self.ratings_.users.name, self.ratings_.items.name = self.columns_
        self.mean_ = float(self.ratings_.values.mean())

    @abstractmethod
    def _learn(self) -> None:
        """Learn from `self.ratings_`."""

    @abstractmethod
    def _score(self, rows: Integers, columns: Integers) -> Floats:
        """Unclipped predictions at these positions of the matrix, which may be UNKNOWN."""


def fit_biases(
    ratings: Ratings, penalty: float = BIAS_PENALTY, rounds: int = 10
) -> tuple[Floats, Floats]:
    """Each user's and each item's bias: take turns to average what the other leaves over."""
    users, items = ratings.rows, ratings.columns
    deviations = ratings.values - ratings.values.mean()
    user_bias = np.zeros(len(ratings.users))
    for _ in range(rounds):
        item_bias = shrunken_means(deviations - user_bias[users], items, penalty)
        user_bias = shrunken_means(deviations - item_bias[items], users, penalty)
    return user_bias, item_bias


def shrunken_means(values: Floats, groups: Integers, penalty: float) -> Floats:
    """Each group's mean, as if the group also held `penalty` zeros.

    >>> shrunken_means(np.array([1.0, 2.0, 3.0]), np.array([0, 0, 1]), penalty=1)
    array([1. , 1.5])
    """
    return np.bincount(groups, values) / (np.bincount(groups) + penalty)


class Baseline(Recommender):
    """The mean rating, plus a bias for the user and a bias for the item. No tastes at all.

    >>> pairs = [["Ann", "Jaws"], ["Ann", "Up"], ["Bo", "Jaws"], ["Bo", "Up"]]
    >>> model = Baseline(penalty=0).fit(pairs, [5, 4, 3, 2])
    >>> model.predict([["Ann", "Up"], ["a newcomer", "Up"]])
    array([4., 3.])
    """

    def __init__(self, penalty: float = BIAS_PENALTY, rounds: int = 10) -> None:
        require_number(penalty, "penalty")
        require_count(rounds, "rounds")
        self.penalty, self.rounds = penalty, rounds

    def _learn(self) -> None:
        user_bias, item_bias = fit_biases(self.ratings_, self.penalty, self.rounds)
        self.user_bias_ = pd.Series(user_bias, self.ratings_.users, name="bias")
        self.item_bias_ = pd.Series(item_bias, self.ratings_.items, name="bias")

    def _score(self, rows: Integers, columns: Integers) -> Floats:
        return self.mean_ + look_up(self.user_bias_, rows) + look_up(self.item_bias_, columns)


def look_up(learnt: Any, positions: Integers) -> Floats:
    """What was learnt at each position, and zeros for an UNKNOWN user or item."""
    found = np.asarray(learnt).take(positions, axis=0)
    found[positions == UNKNOWN] = 0
    return found


def _as_pairs(X: Table, columns: list[Hashable] | None = None) -> pd.DataFrame:
    pairs = as_frame(X, "X", columns)
    if pairs.shape[1] != 2:
        raise ValueError(
            f"X has {pairs.shape[1]} column(s), but needs two, the user and then the item, "
            "with a row for each rating: for example ratings[['userId', 'movieId']]."
        )
    return pairs


def _positions(labels: Values, known: pd.Index, name: str) -> Integers:
    given = pd.Index(np.asarray(as_series(labels, name))).infer_objects()
    # Otherwise "7" for 7 would quietly be treated as a newcomer.
    if (given.dtype.kind in "iuf") != (known.dtype.kind in "iuf"):
        raise ValueError(
            f"{name} has labels such as {given.tolist()[0]!r}, but the model was fitted on "
            f"labels such as {known.tolist()[0]!r}: use numbers for both, or text for both."
        )
    return known.get_indexer(given)
