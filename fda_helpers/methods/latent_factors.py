"""Learn hidden features of users and items from the observed ratings alone."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    require_count,
    require_fitted,
    require_number,
)
from fda_helpers.methods.ratings import BIAS_PENALTY, Ratings, Recommender, look_up

Profiles = Floats
"""A row for each user, or for each item: its bias, and then its factors."""

MOST_NUMBERS = 60_000_000
"""The most numbers that fitting may hold in its tables, at 8 bytes each."""


def alternating_steps(
    deviations: csr_array, items: Profiles, penalties: Floats
) -> Iterator[tuple[Profiles, Profiles]]:
    """Alternating least squares: fix the items and fit the users, then the other way round."""
    by_item = deviations.T.tocsr()
    while True:
        users = best_profiles(deviations, items, penalties)
        items = best_profiles(by_item, users, penalties)
        yield users, items


def best_profiles(deviations: csr_array, fixed: Profiles, penalties: Floats) -> Profiles:
    """One ridge regression for each row of the matrix, on that row's known ratings only.

    One user put an item with no bias and a factor of 2 at 3 above the mean:

    >>> best_profiles(csr_array([[3.0]]), np.array([[0.0, 2.0]]), np.array([1.0, 1.0]))
    array([[0.5, 1. ]])
    """
    X, size = _predictors(fixed), len(penalties)
    rated = _with_values(deviations, np.ones(deviations.nnz))
    # One sparse product sums XᵀX for every row at once, and another sums Xᵀy.
    xtx = rated @ np.einsum("ij,ik->ijk", X, X).reshape(len(X), -1)
    xty = deviations @ X - rated @ (X * fixed[:, :1])
    xtx[:, :: size + 1] += penalties  # the diagonal
    return np.linalg.solve(xtx.reshape(-1, size, size), xty[..., None])[..., 0]


def gradient_steps(
    deviations: csr_array, users: Profiles, items: Profiles, penalties: Floats, rate: float
) -> Iterator[tuple[Profiles, Profiles]]:
    """Gradient descent: move every profile a little way down the slope of the loss."""
    rows, columns = deviations.tocoo().coords
    while True:
        residuals = deviations.data - match(users[rows], items[columns])
        missed = _with_values(deviations, residuals)
        users, items = (
            users + rate * (missed @ _predictors(items) - penalties * users),
            items + rate * (missed.T @ _predictors(users) - penalties * items),
        )
        yield users, items


def match(users: Profiles, items: Profiles) -> Floats:
    """For each pair of profiles, both biases plus the dot product of their factors.

    >>> match(np.array([[0.5, 1.0, 2.0]]), np.array([[-1.0, 3.0, -1.0]]))
    array([0.5])
    """
    return users[:, 0] + items[:, 0] + np.einsum("ij,ij->i", users[:, 1:], items[:, 1:])


class LatentFactors(Recommender):
    """The mean, plus two biases, plus the dot product of the user's and the item's factors.

    Fitting lowers the sum of squared errors, plus `penalty` times the sum of squared factors,
    plus `bias_penalty` times the sum of squared biases. It alternates least squares, unless
    given a `learning_rate` for gradient descent.

    >>> pairs = [["Ann", "Jaws"], ["Ann", "Up"], ["Bo", "Jaws"], ["Bo", "Up"]]
    >>> LatentFactors(1, penalty=1, rounds=50).fit(pairs, [5, 1, 1, 5]).predict(pairs).round(2)
    array([4.5, 1.5, 1.5, 4.5])
    """

    def __init__(
        self,
        factors: int = 5,
        penalty: float = 15,
        *,
        bias_penalty: float = BIAS_PENALTY,
        rounds: int = 8,
        learning_rate: float | None = None,
        seed: int = 0,
    ) -> None:
        require_count(factors, "factors", low=0)
        require_count(rounds, "rounds")
        require_count(seed, "seed", low=0)
        # With no penalty, a user with fewer ratings than factors has no single best profile.
        require_number(penalty, "penalty", above=True)
        require_number(bias_penalty, "bias_penalty", above=True)
        if learning_rate is not None:
            require_number(learning_rate, "learning_rate", above=True)
        self.factors, self.penalty, self.bias_penalty = factors, penalty, bias_penalty
        self.rounds, self.learning_rate, self.seed = rounds, learning_rate, seed

    def steps(self, X: Table, y: Values) -> Iterator[Self]:
        """Fit a round at a time, yielding this same model, a little better each time."""
        self._remember(X, y)
        return self._rounds()

    def loss(self) -> float:
        """What fitting lowers: squared errors on the training ratings, plus the penalties."""
        require_fitted(self, "users_")
        known = self.ratings_
        errors = self._score(known.rows, known.columns) - known.values
        squares = (self.users_**2).sum() + (self.items_**2).sum()
        return float(errors @ errors + self._penalties() @ squares)

    def _learn(self) -> None:
        deque(self._rounds(), maxlen=0)

    def _rounds(self) -> Iterator[Self]:
        known = self.ratings_
        require_room(known, self.factors, gradient=self.learning_rate is not None)
        deviations = known.matrix(known.values - self.mean_)
        rng = np.random.default_rng(self.seed)
        items, users = (self._start(len(labels), rng) for labels in (known.items, known.users))
        if self.learning_rate is None:
            steps = alternating_steps(deviations, items, self._penalties())
        else:
            rate = self.learning_rate
            steps = gradient_steps(deviations, users, items, self._penalties(), rate)
            self._keep(users, items)
            loss = self.loss()
        for users, items in islice(steps, self.rounds):
            self._keep(users, items)
            if self.learning_rate is not None:
                loss = self._require_progress(loss)
            yield self

    def _keep(self, users: Profiles, items: Profiles) -> None:
        names = pd.Index(["bias", *(f"factor {j + 1}" for j in range(self.factors))])
        self.users_ = pd.DataFrame(users, self.ratings_.users, names)
        self.items_ = pd.DataFrame(items, self.ratings_.items, names)

    def _start(self, count: int, rng: np.random.Generator) -> Profiles:
        # Factors that all began at 0 would stay there, and equal ones would stay equal.
        return np.column_stack([np.zeros(count), rng.normal(0, 0.1, (count, self.factors))])

    def _penalties(self) -> Floats:
        return np.array([self.bias_penalty] + [self.penalty] * self.factors, dtype=float)

    def _require_progress(self, last_loss: float) -> float:
        loss = self.loss()
        if not loss <= last_loss * 1.001 + 1e-12:
            raise ValueError(
                f"The loss is rising, so learning_rate={self.learning_rate} oversteps: "
                "try one a third of the size."
            )
        return loss

    def _score(self, rows: Integers, columns: Integers) -> Floats:
        blocks = 1 + len(rows) * self.factors // 2_000_000  # to bound the memory used
        matches = [
            match(look_up(self.users_, some_rows), look_up(self.items_, some_columns))
            for some_rows, some_columns in zip(
                np.array_split(rows, blocks), np.array_split(columns, blocks), strict=True
            )
        ]
        return self.mean_ + np.concatenate(matches)


def _predictors(profiles: Profiles) -> Floats:
    """What multiplies the other side's profile: 1 for its bias, and these factors."""
    return np.column_stack([np.ones(len(profiles)), profiles[:, 1:]])


def _with_values(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def require_room(known: Ratings, factors: int, *, gradient: bool = False) -> None:
    profiles, size = len(known.users) + len(known.items), int(factors) + 1
    numbers = 2 * (len(known.values) + profiles) * size if gradient else profiles * size**2
    if numbers > MOST_NUMBERS:
        raise ValueError(
            f"{factors} factors for {profiles:,} users and items would need about "
            f"{numbers * 8 / 1e9:.1f} GB of memory. Use fewer factors, or leave out the users "
            "and items that have very few ratings."
        )
