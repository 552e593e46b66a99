"""Growing trees, against scikit-learn."""

import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import make_classification, make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.harness import Row, duration, race
from fda_helpers.data import load
from fda_helpers.methods.trees import DecisionTree


def bench_trees() -> Iterator[Row]:
    for size in (2_000, 20_000):
        classes = make_classification(size, 10, n_informative=6, random_state=0)
        numbers = make_friedman1(size, 10, noise=1, random_state=0)
        for criterion, (X, y), depth, target in [
            ("entropy", classes, 5, 2),
            ("gini", classes, 5, 2),
            ("ssd", numbers, 5, 2),
            ("entropy", classes, None, 1),
            ("gini", classes, None, 1),
        ]:
            yield _race_trees(criterion, X, y, depth, target if size == 20_000 else None)


def bench_tree_on_all_of_adult() -> Iterator[Row]:
    adult = load("adult")
    X = adult.drop(columns="income").apply(
        lambda column: column.astype(object).fillna("unknown") if column.hasnans else column
    )
    start = time.process_time()
    DecisionTree().fit(X, adult["income"]).predict(X)
    seconds = time.process_time() - start
    tracemalloc.start()
    DecisionTree().fit(X, adult["income"]).predict(X)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(
        "Tree, full, with categories",
        "32,561 × 14",
        duration(seconds),
        "",
        f"{megabytes:.0f} MB",
        "10 s, 1 GB",
        seconds < 10 and megabytes < 1000,
    )


def _race_trees(criterion: str, X: Any, y: Any, depth: int | None, target: float | None) -> Row:
    peer = (
        DecisionTreeRegressor(max_depth=depth, random_state=0)
        if criterion == "ssd"
        else DecisionTreeClassifier(criterion=criterion, max_depth=depth, random_state=0)
    )

    def agree(ours: Any, theirs: Any) -> bool:
        # Ties are broken differently, so the trees are alike in size, not the same.
        alike = abs(ours.leaves_ / theirs.get_n_leaves() - 1) < 0.05
        return alike and np.isclose(ours.predict(X), theirs.predict(X)).mean() > 0.995

    return race(
        f"Tree, {criterion}, {f'depth {depth}' if depth else 'full'}",
        f"{len(X):,} × 10",
        ours=lambda: DecisionTree(criterion, max_depth=depth).fit(X, y),
        peer=lambda: peer.fit(X, y),
        peer_name="scikit-learn",
        agree=agree,
        target=target,
    )
