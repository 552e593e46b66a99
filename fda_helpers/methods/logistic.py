"""Logistic regression: a linear equation for the log odds, fitted by maximum likelihood."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, log_expit, softmax

from fda_helpers.methods.dummies import DummyCoder
from fda_helpers.methods.equation import Predictors, evaluate, listed
from fda_helpers.methods.inputs import (
    Columns,
    Floats,
    Table,
    Values,
    as_codes,
    as_frame,
    as_series,
    require_fitted,
    require_number,
    require_same_length,
)

MOST_STEPS = 100
MOST_CLASSES = 200
BLOCK = 2048
Flags = NDArray[np.bool_]


def odds(probability: Any) -> Any:
    """How many times as likely an event is to happen as not.

    >>> odds(0.75)
    3.0
    """
    if not np.all((np.asarray(probability) >= 0) & (np.asarray(probability) < 1)):
        raise ValueError("probability must be a fraction, at least 0 and less than 1.")
    return probability / (1 - probability)


def logistic(log_odds: Any) -> Any:
    """The probability that has these log odds: 1 / (1 + e^−log_odds).

    >>> print(logistic(0))
    0.5
    """
    return expit(log_odds)  # that formula, kept from overflowing


def log_likelihood(log_odds: Values, y: Values) -> float:
    """The log of the probability that a model gives to what happened (y is 1 or 0).

    >>> round(log_likelihood([0, 0], [1, 0]), 3)  # ln(½ × ½)
    -1.386
    """
    require_same_length(log_odds=log_odds, y=y)
    if not np.isin(y, [0, 1]).all():
        raise ValueError("y must hold only 1 and 0, or True and False.")
    for_what_happened = np.where(y, log_odds, np.negative(log_odds))
    return float(log_expit(for_what_happened).sum())


def gradient(X: Floats, y: Values, b: Floats) -> Floats:
    """How fast the log-likelihood rises with each coefficient. X starts with a column of 1s.

    >>> gradient(np.array([[1, 2], [1, 4]]), np.array([0, 1]), np.zeros(2))
    array([0., 1.])
    """
    return X.T @ (y - logistic(X @ b))


def ascent_steps(X: Floats, y: Values, rate: float) -> Iterator[Floats]:
    """Gradient ascent: start from 0, and keep taking a small step straight uphill."""
    b = np.zeros(X.shape[1])
    while True:
        yield b
        b = b + rate * gradient(X, y, b)


def newton_steps(X: Floats, y: Values, penalty: float = 0) -> Iterator[Floats]:
    """Newton's method: let the hill's curvature set each step's length and direction.

    The hill is the log-likelihood less penalty × Σb², where the sum omits the intercept.
    """
    b = np.zeros(X.shape[1])
    pull = 2.0 * penalty * (np.arange(len(b)) > 0)
    for _ in range(MOST_STEPS):
        yield b
        p = logistic(X @ b)
        uphill = X.T @ (y - p) - pull * b
        step = np.linalg.lstsq(_curvature(X, p) + np.diag(pull), uphill)[0]
        if np.abs(step).max() < 1e-4:  # what is left is about the square of that
            yield b + step
            return
        b = b + _without_overshooting(step, X, y, b, pull)
    raise ValueError("The coefficients did not settle: use a larger penalty.")


class LogisticRegression:
    """Models the log odds of the second of two classes, or of each class against the rest.

    Categoric columns are dummy-coded. Learns `classes_`, `intercept_` and `coefficients_`
    (a column for each class, given more than two). A penalty works as in ridge regression.

    >>> model = LogisticRegression().fit([0, 0, 1, 1, 1, 1], list("nynyyy"))
    >>> np.exp(model.coefficients_).round(6).to_dict()  # the odds go from 1:1 to 3:1
    {'x0': 3.0}
    """

    def __init__(self, penalty: float = 0) -> None:
        require_number(penalty, "penalty")
        self.penalty = penalty

    def fit(self, X: Table, y: Values) -> Self:
        table, y = as_frame(X, "X"), as_series(y, "y")
        require_same_length(X=table, y=y)
        Z, (codes, classes) = Predictors(table), as_codes(y, "y")
        if len(classes) == 1:
            raise ValueError(f"y has only the class {listed(classes)}: it needs two or more.")
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"y has {len(classes)} different values, and the limit is {MOST_CLASSES} "
                "classes: to predict a number, use LinearRegression."
            )
        if self.penalty == 0:
            Z.require_independent()
        design = np.ones((len(Z), len(Z.names) + 1), order="F")
        np.divide(Z.centred.T, Z.deviations[:, None], out=design.T[1:])
        intercepts, slopes = {}, {}
        for code in range(len(classes) == 2, len(classes)):
            label, is_in = classes[code], codes == code
            steps = newton_steps(design, is_in, self.penalty)
            if self.penalty == 0:
                _require_mixed_levels(table, Z.coder, is_in, label)
                steps = _unless_separated(steps, design, is_in, label, Z.names)
            b = deque(steps, maxlen=1).pop()
            intercepts[label], slopes[label] = Z.in_own_units(b[0], b[1:])
        two = len(classes) == 2
        self.coder_, self.classes_ = Z.coder, classes
        self.intercept_ = intercepts[label] if two else pd.Series(intercepts)
        self.coefficients_ = slopes[label] if two else pd.DataFrame(slopes)
        return self

    def log_odds(self, X: Table) -> Floats:
        require_fitted(self, "coefficients_")
        return evaluate(self.intercept_, self.coefficients_, self.coder_.transform(X))

    def probabilities(self, X: Table) -> pd.DataFrame:
        """A column for each class. With more than two, they are rescaled to add up to 1."""
        scores = self.log_odds(X)
        if scores.ndim == 1:
            shares = logistic(np.column_stack([-scores, scores]))
        else:
            shares = softmax(log_expit(scores), axis=1)
        index = as_frame(X, "X").index
        return pd.DataFrame(shares, index=index, columns=self.classes_)

    def predict(self, X: Table) -> NDArray[Any]:
        """The most probable class. A tie goes to the first."""
        scores = self.log_odds(X)
        best = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[best]

    def __repr__(self) -> str:
        return f"LogisticRegression({f'penalty={self.penalty:g}' if self.penalty else ''})"


def _curvature(X: Floats, p: Floats) -> Floats:
    """Σ p(1 − p) x xᵀ over the records, in blocks that fit the processor's cache."""
    roots, total = np.sqrt(p * (1 - p)), np.zeros((X.shape[1], X.shape[1]))
    for start in range(0, len(X), BLOCK):
        weighted = X[start : start + BLOCK] * roots[start : start + BLOCK, None]
        total += weighted.T @ weighted
    return total


def _without_overshooting(step: Floats, X: Floats, y: Values, b: Floats, pull: Any) -> Floats:
    """Halve a step while it ends on a downward slope.

    Two kinds are sure to gain height: a step from 0, where the hill is at its most curved,
    and one that moves no record's log odds by more than 1.
    """
    reach = np.abs(X @ step).max() if b.any() else 0
    while reach > 1 and (gradient(X, y, b + step) - pull * (b + step)) @ step < 0:
        step, reach = step / 2, reach / 2
    return step


def _require_mixed_levels(table: pd.DataFrame, coder: DummyCoder, is_in: Flags, label: Any) -> None:
    for column in coder.levels_:
        shares = pd.Series(is_in, index=table.index).groupby(table[column]).mean()
        for share, word in [(0, "No"), (1, "Every")]:
            if len(shares) > 1 and (shares == share).any():
                levels = listed(shares.index[shares == share], word="or")
                raise ValueError(
                    f"{word} record whose {column!r} is {levels} has the class "
                    f"{listed([label])}, so the log odds there are infinite: merge such a "
                    "level with another, leave its records out, or use a penalty."
                )


def _unless_separated(
    steps: Iterator[Floats], X: Floats, is_in: Flags, label: Any, names: Columns
) -> Iterator[Floats]:
    """Pass the steps on, until one helps some records and harms none.

    The same step would then help again and again: the likelihood has no highest point.
    """
    signs = np.where(is_in, 1.0, -1.0)

    def separates(direction: Floats) -> bool:
        if (signs[:BLOCK] * (X[:BLOCK] @ direction)).min() < -0.01:
            return False  # the first few records nearly always show it
        gains = signs * (X @ direction)
        return gains.max() > 0.1 and gains.min() > -1e-9 * gains.max()

    before = next(steps)
    for b in steps:
        for direction in filter(separates, [b - before, b]):
            raise ValueError(
                f"The class {listed([label])} is separated from the rest by "
                f"{listed(_separating_columns(X, is_in, direction, names))}, so the "
                "coefficients would grow without end: use a penalty, or leave a column out."
            )
        yield (before := b)


def _separating_columns(X: Floats, is_in: Flags, direction: Floats, names: Columns) -> Columns:
    """One column that separates the class on its own, or else those that do so together."""
    inside, outside = X[is_in, 1:], X[~is_in, 1:]
    alone = (inside.min(0) >= outside.max(0)) | (inside.max(0) <= outside.min(0))
    if alone.any():
        return [names[alone.argmax()]]
    sizes = np.abs(direction[1:])
    return [names[j] for j in np.argsort(-sizes) if sizes[j] > 1e-6 * sizes.max()]
