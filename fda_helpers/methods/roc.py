"""Judge a classifier's scores at every threshold: the ROC curve and the area under it."""

from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Floats,
    Values,
    as_numbers,
    as_series,
    require_option,
    require_same_length,
)


def roc_curve(actual: Values, scores: Values, positive: Any) -> pd.DataFrame:
    """The outcomes of calling positive every score at or above each threshold in turn.

    >>> roc_curve(["y", "n", "y"], [0.9, 0.5, 0.2], positive="y")
       threshold  tp  fn  fp  tn  tpr  fpr
    0        inf   0   2   0   1  0.0  0.0
    1        0.9   1   1   0   1  0.5  0.0
    2        0.5   1   1   1   0  0.5  1.0
    3        0.2   2   0   1   0  1.0  1.0
    """
    positives, negatives = _sorted_scores(actual, scores, positive)
    thresholds = np.append(np.inf, np.union1d(positives, negatives)[::-1])
    fn = np.searchsorted(positives, thresholds)  # how many lie below each threshold
    tn = np.searchsorted(negatives, thresholds)
    tp, fp = len(positives) - fn, len(negatives) - tn
    table = pd.DataFrame({"threshold": thresholds, "tp": tp, "fn": fn, "fp": fp, "tn": tn})
    return table.assign(tpr=tp / len(positives), fpr=fp / len(negatives))


def auc(actual: Values, scores: Values, positive: Any) -> float:
    """The share of (positive, negative) pairs in the right order. A tie counts as half.

    >>> auc(["y", "n", "y", "n"], [0.9, 0.5, 0.5, 0.1], positive="y")
    0.875
    """
    positives, negatives = _sorted_scores(actual, scores, positive)
    won = np.searchsorted(negatives, positives, side="left").sum()
    won_or_tied = np.searchsorted(negatives, positives, side="right").sum()
    return float((won + won_or_tied) / 2 / (len(positives) * len(negatives)))


def _sorted_scores(actual: Values, scores: Values, positive: Any) -> tuple[Floats, Floats]:
    """The positive records' scores, and the other records', each from low to high."""
    labels, numbers = as_series(actual, "actual"), as_numbers(scores, "scores")
    require_same_length(actual=labels, scores=as_series(scores, "scores"))
    is_positive = (labels == positive).to_numpy(dtype=bool)
    if not is_positive.any():
        require_option(positive, "positive", labels.drop_duplicates().head(20).tolist())
    if is_positive.all():
        raise ValueError("actual has only positive records: a ROC curve needs negatives too.")
    return np.sort(numbers.compress(is_positive)), np.sort(numbers.compress(~is_positive))
