"""The linear support vector machine, against scikit-learn's LinearSVC."""

import warnings
from collections.abc import Iterator
from typing import Any

from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from benchmarks.harness import Row, race
from fda_helpers.methods.svm import LinearSVM, objective


def bench_linear_svm() -> Iterator[Row]:
    yield _race(5_000, target=None)
    yield _race(50_000, target=1)


def _race(size: int, target: float | None) -> Row:
    X, y = make_classification(size, 20, n_informative=6, random_state=0)

    def peer() -> Any:
        # At its default limit on rounds it warns, though it is already within 1%.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return LinearSVC(loss="hinge", random_state=0).fit(X, y)

    def agree(ours: LinearSVM, theirs: Any) -> bool:
        margins = (2 * y - 1) * theirs.decision_function(X)
        return abs(ours.objective_ / objective(theirs.coef_[0], margins, C=1) - 1) < 0.01

    return race(
        "Linear SVM",
        f"{size:,} × 20",
        ours=lambda: LinearSVM().fit(X, y),
        peer=peer,
        peer_name="LinearSVC",
        agree=agree,
        target=target,
    )
