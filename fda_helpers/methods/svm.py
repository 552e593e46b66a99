"""The linear support vector machine. For kernels, the course uses scikit-learn's SVC."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_codes,
    as_matrix,
    require_fitted,
    require_number,
    require_same_length,
    require_same_order,
)

ROUNDINGS = 10.0 ** -np.arange(8)
ON_THE_EDGE = 1e-5  # a margin this near to 1 counts as 1
MOST_STEPS = 500
MOST_COLUMNS = 500  # a Newton step takes time in proportion to the cube of this


def hinge_loss(margins: Values) -> Floats:
    """How far each margin, y × score, falls short of 1.

    >>> hinge_loss([2, 1, 0.25, -1])
    array([0.  , 0.  , 0.75, 2.  ])
    """
    return np.maximum(0, 1 - np.asarray(margins, dtype=float))


def objective(weights: Floats, margins: Floats, C: float) -> float:
    """What the machine minimises: a price for a narrow street, and one for trespassing."""
    return float(weights @ weights / 2 + C * hinge_loss(margins).sum())


class LinearSVM:
    """The line that minimises `objective`. The later of the two classes is the positive one.

    >>> svm = LinearSVM(C=10).fit([[0], [1], [5]], ["no", "no", "yes"])
    >>> svm
    LinearSVM(C=10): yes if 0.5 × x0 − 1.5 > 0, otherwise no
    >>> round(svm.width_, 3), svm.support_
    (4.0, array([1, 2]))
    """

    def __init__(self, C: float = 1.0) -> None:
        require_number(C, "C (try 1000 for a hard margin)", above=True)
        self.C = C

    def fit(self, X: Table, y: Values) -> Self:
        require_same_order(X=X, y=y)
        points, columns = as_matrix(X, "X")
        codes, classes = as_codes(y, "y")
        require_same_length(X=points, y=codes)
        if len(classes) != 2:
            raise ValueError(
                f"y has {len(classes)} class(es), but a line separates exactly two. Compare "
                "one with the rest, as in y == 'Gentoo', or use scikit-learn's SVC."
            )
        if len(columns) > MOST_COLUMNS:
            raise ValueError(
                f"X has {len(columns):,} columns, and the limit is {MOST_COLUMNS}: select "
                "fewer, or use scikit-learn's LinearSVC."
            )
        signs = 2.0 * codes - 1
        centre = points.mean(axis=0)
        # Row i, times (weights, intercept), is record i's margin.
        signed = signs[:, None] * np.column_stack([points - centre, np.ones(len(points))])
        line = _best_line(signed, self.C)
        self.columns_, self.classes_ = columns, classes
        self.weights_ = line[:-1]
        self.intercept_ = float(line[-1] - centre @ self.weights_)
        self.margins_ = signed @ line
        self.support_ = np.flatnonzero(self.margins_ <= 1 + ON_THE_EDGE)
        self.objective_ = objective(self.weights_, self.margins_, self.C)
        length = float(np.linalg.norm(self.weights_))
        self.width_ = 2 / length if length else np.inf
        return self

    def decision_function(self, X: Table) -> Floats:
        """Each record's score: 0 on the boundary, and ±1 on the edges of the street."""
        require_fitted(self, "weights_")
        return as_matrix(X, "X", self.columns_)[0] @ self.weights_ + self.intercept_

    def predict(self, X: Table) -> NDArray[Any]:
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    def __repr__(self) -> str:
        if not hasattr(self, "weights_"):
            return f"LinearSVM(C={self.C:g}), not fitted yet"
        terms = [f"{w:.3g} × {c}" for w, c in zip(self.weights_, self.columns_, strict=True)]
        score = " + ".join([*terms, f"{self.intercept_:.3g}"]).replace("+ -", "− ")
        negative, positive = self.classes_
        return f"LinearSVM(C={self.C:g}): {positive} if {score} > 0, otherwise {negative}"


def _best_line(signed: Floats, C: float) -> Floats:
    """The line with the lowest objective, as its weights followed by its intercept.

    Newton's method needs a smooth loss, but the hinge has a corner. So round the corner
    off, find the best line, and carry on from there with a sharper corner.
    """
    line = np.zeros(signed.shape[1])
    for rounding in ROUNDINGS:
        line = _newton(signed, C, rounding, line)
    return line


def _newton(signed: Floats, C: float, rounding: float, line: Floats) -> Floats:
    """Minimise the objective, with the hinge a parabola for shortfalls up to `rounding`."""
    penalised = np.append(np.ones(len(line) - 1), 0)  # the intercept is free
    for _ in range(MOST_STEPS):
        shortfalls = 1 - signed @ line
        pulls = np.clip(shortfalls / rounding, 0, 1)
        gradient = penalised * line - C * (pulls @ signed)
        corner = signed[(shortfalls > 0) & (shortfalls <= rounding)]
        # The Hessian is rootᵀ·root. Working with the root keeps twice as many digits.
        root = np.vstack([np.sqrt(C / rounding) * corner, np.diag(penalised)])
        root[-1, -1] = 0 if len(corner) else np.sqrt(C)
        inverse = np.linalg.inv(np.linalg.qr(root, mode="r"))
        direction = -inverse @ (gradient @ inverse)
        if -gradient @ direction <= 1e-13 * objective(line[:-1], 1 - shortfalls, C):
            return line
        along = line[:-1] @ direction[:-1], direction[:-1] @ direction[:-1]
        step = _best_step(shortfalls, signed @ direction, along, C, rounding)
        if np.array_equal(line + step * direction, line):
            return line
        line = line + step * direction
    raise ValueError(
        "The search for the best line did not settle: standardise the columns of X, or lower C."
    )


def _best_step(
    shortfalls: Floats, rates: Floats, along: tuple[float, float], C: float, rounding: float
) -> float:
    """How far to go in one direction: to where the objective stops falling."""

    def slope(step: float) -> float:
        pulls = np.clip((shortfalls - step * rates) / rounding, 0, 1)
        return float(along[0] + step * along[1] - C * (pulls @ rates))

    if slope(0) >= 0:
        return 0.0
    far = 1.0
    while slope(far) < 0:
        far *= 4
    return float(brentq(slope, 0, far, xtol=1e-300, rtol=1e-10, disp=False))
