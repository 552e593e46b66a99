"""The confusion matrix, and the measures of a classifier that are read from it."""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Table,
    Values,
    as_codes,
    as_matrix,
    as_series,
    require_count,
    require_option,
    require_same_length,
)

MOST_CLASSES = 2_000


def confusion_matrix(actual: Values, predicted: Values) -> pd.DataFrame:
    """How many records of each actual class (rows) got each prediction (columns).

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    predicted  cat  dog
    actual
    cat          1    1
    dog          0    1
    """
    actual, predicted = as_series(actual, "actual"), as_series(predicted, "predicted")
    require_same_length(actual=actual, predicted=predicted)
    rows, row_classes = as_codes(actual, "actual")
    columns, column_classes = as_codes(predicted, "predicted")
    classes = _all_classes(row_classes, column_classes)
    size = len(classes)
    place = {label: at for at, label in enumerate(classes)}  # True finds 1 here
    cells = rows * size + np.array([place[label] for label in column_classes])[columns]
    return pd.DataFrame(
        np.bincount(cells, minlength=size * size).reshape(size, size),
        index=classes.rename("actual"),
        columns=classes.rename("predicted"),
    )


@dataclass(frozen=True)
class Outcomes:
    """The four counts when one class is called positive and all the others negative.

    >>> Outcomes(tp=3, fn=1, fp=2, tn=4).measure("precision")
    0.6
    """

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            require_count(count, name, low=0)

    def fractions(self) -> dict[str, tuple[int, int]]:
        """Every measure is one count out of another."""
        tp, fn, fp, tn = astuple(self)
        return {
            "accuracy": (tp + tn, tp + fn + fp + tn),
            "error rate": (fp + fn, tp + fn + fp + tn),
            "recall": (tp, tp + fn),
            "specificity": (tn, tn + fp),
            "false positive rate": (fp, tn + fp),
            "precision": (tp, tp + fp),
            "negative predictive value": (tn, tn + fn),
            "F1": (2 * tp, 2 * tp + fp + fn),
        }

    def measure(self, name: str) -> float:
        require_option(name, "name", self.fractions())
        count, total = self.fractions()[name]
        if total == 0:
            raise ValueError(f"The {name} of {self} is 0 out of 0, which is undefined.")
        return count / total

    def measures(self) -> pd.DataFrame:
        """All the measures with their working. The value of 0 out of 0 is shown as <NA>."""
        table = pd.DataFrame(self.fractions(), index=["count", "out of"]).T
        return table.assign(value=(table["count"] / table["out of"]).astype("Float64"))


def outcomes(actual: Values, predicted: Values, positive: Any) -> Outcomes:
    """
    >>> outcomes(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    Outcomes(tp=1, fn=1, fp=0, tn=1)
    """
    return against_the_rest(confusion_matrix(actual, predicted), positive)


def against_the_rest(matrix: pd.DataFrame, positive: Any) -> Outcomes:
    """Fold a confusion matrix of any size into four counts."""
    require_option(positive, "positive", matrix.index.tolist())
    counts, at = matrix.to_numpy(), matrix.index.tolist().index(positive)
    tp, row, column = int(counts[at, at]), int(counts[at].sum()), int(counts[:, at].sum())
    return Outcomes(tp, row - tp, column - tp, int(counts.sum()) - row - column + tp)


def class_measures(actual: Values, predicted: Values) -> pd.DataFrame:
    """Precision, recall and F1, with each class in turn as the positive one."""
    matrix = confusion_matrix(actual, predicted)
    values = {c: against_the_rest(matrix, c).measures()["value"] for c in matrix.index}
    table = pd.DataFrame(values).T[["precision", "recall", "F1"]]
    return table.assign(records=matrix.sum(axis="columns"))


def agreement(matrix: Table) -> tuple[float, float]:
    """A confusion matrix's accuracy, and the accuracy that chance gives with its totals.

    >>> agreement([[4, 1], [1, 4]])
    (0.8, 0.5)
    """
    counts = as_matrix(matrix, "matrix")[0]
    n = counts.sum()
    if len(counts) != counts.shape[1] or counts.min() < 0 or n == 0:
        raise ValueError("matrix must hold counts, with a row and a column for each class.")
    by_chance = counts.sum(axis=1) @ counts.sum(axis=0) / n
    return float(counts.trace() / n), float(by_chance / n)


def kappa(actual: Values, predicted: Values) -> float:
    """Cohen's kappa: how much of the way from chance to perfection the accuracy has come.

    >>> kappa(list("aabb"), list("aaba"))
    0.5
    """
    observed, expected = agreement(confusion_matrix(actual, predicted))
    if expected == 1:
        raise ValueError("Kappa is undefined when actual and predicted hold just one class.")
    return (observed - expected) / (1 - expected)


def _all_classes(actual: Values, predicted: Values) -> pd.Index:
    """The actual classes in their own order, then any that were only predicted."""
    known = set(actual)
    extra = [label for label in predicted if label not in known]
    if len(known) + len(extra) > MOST_CLASSES:
        raise ValueError(
            f"There are over {MOST_CLASSES} different values: give classes, not scores."
        )
    for label in extra:
        if isinstance(label, str) != isinstance(actual[0], str) or (
            isinstance(label, float) and not label.is_integer()
        ):
            raise ValueError(
                f"predicted holds {label}, but actual holds classes such as {actual[0]}: "
                "give both the same labels. Turn scores into classes with a threshold."
            )
    return pd.Index([*actual, *extra])
