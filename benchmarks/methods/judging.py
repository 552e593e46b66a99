"""Confusion measures, kappa, the ROC curve and its area."""

from collections.abc import Iterator

import numpy as np
from sklearn import metrics

from benchmarks.harness import Row, race
from fda_helpers.methods.confusion import class_measures, confusion_matrix, kappa
from fda_helpers.methods.roc import auc, roc_curve


def bench_judging() -> Iterator[Row]:
    yield from _rows(100_000, target=None)
    yield from _rows(1_000_000, target=4)


def _rows(n: int, target: float | None) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    actual = (rng.random(n) < 0.3).astype(int)
    scores = actual + rng.normal(size=n)
    pair = actual, (scores > 0.5).astype(int)
    contests = {
        "Confusion matrix": (
            lambda: confusion_matrix(*pair),
            lambda: metrics.confusion_matrix(*pair),
        ),
        "Precision, recall and F1": (
            lambda: class_measures(*pair).to_numpy(dtype=float).T,
            lambda: metrics.precision_recall_fscore_support(*pair),
        ),
        "Kappa": (lambda: kappa(*pair), lambda: metrics.cohen_kappa_score(*pair)),
        "AUC": (lambda: auc(actual, scores, 1), lambda: metrics.roc_auc_score(actual, scores)),
        "ROC curve": (
            lambda: roc_curve(actual, scores, 1)["tpr"],
            lambda: metrics.roc_curve(actual, scores, drop_intermediate=False)[1],
        ),
    }
    for work, (ours, peer) in contests.items():
        yield race(
            work,
            f"{n:,}",
            ours=ours,
            peer=peer,
            peer_name="scikit-learn",
            agree=np.allclose,
            target=None if work == "ROC curve" else target,
        )
