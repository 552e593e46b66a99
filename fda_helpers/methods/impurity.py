"""How mixed a group of records is, and how much a split unmixes it."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Table, Values, as_matrix, as_numbers, require_option

# These three take a column of figures for each group, so that a tree can score thousands
# of groups in one call.
Impurity = Callable[[Floats], Floats]


def entropy_of_shares(shares: Floats) -> Floats:
    """The average surprise, in bits. A class with no share adds nothing."""
    surprise = -np.log2(np.where(shares > 0, shares, 1))
    return (shares * surprise).sum(axis=0)


def gini_of_shares(shares: Floats) -> Floats:
    """The chance that two records, drawn with replacement, differ in class."""
    return 1 - (shares**2).sum(axis=0)


def variance_of_moments(moments: Floats) -> Floats:
    """The mean square less the squared mean."""
    mean, mean_square = moments
    return mean_square - mean**2


MEASURES: dict[str, Impurity] = {"entropy": entropy_of_shares, "gini": gini_of_shares}


def entropy(counts: Values) -> float:
    """The entropy, in bits, of a group with these numbers of records in each class.

    >>> entropy([4, 4]), entropy([8, 0]), entropy([2, 1, 1])
    (1.0, 0.0, 1.5)
    """
    return abs(float(entropy_of_shares(_shares(counts))))


def gini(counts: Values) -> float:
    """The Gini impurity of a group with these numbers of records in each class.

    >>> gini([3, 1])
    0.375
    """
    return float(gini_of_shares(_shares(counts)))


def ssd(values: Values) -> float:
    """The sum of squared deviations from the mean.

    >>> ssd([1, 2, 6])
    14.0
    """
    numbers = as_numbers(values, "values")
    return float(((numbers - numbers.mean()) ** 2).sum())


def branch_table(branches: Table, measure: str = "entropy") -> pd.DataFrame:
    """A split's working, from a row of class counts for each branch.

    >>> branch_table([[4, 0], [2, 2]])
       records  weight  entropy  weighted
    0        4     0.5      0.0       0.0
    1        4     0.5      1.0       0.5
    """
    require_option(measure, "measure", MEASURES)
    counts, _ = as_matrix(branches, "branches")
    if counts.shape[1] < 2:
        raise ValueError(
            "branches needs a row for each branch and a column for each class, "
            "such as [[4, 0], [2, 2]]."
        )
    _require_counts(counts, "branches")
    records = counts.sum(axis=1)
    used = records > 0
    weight = records / records.sum()
    impurity = np.zeros(len(counts))
    impurity[used] = np.abs(MEASURES[measure](counts[used].T / records[used]))
    return pd.DataFrame(
        {
            "records": records if (records % 1).any() else records.astype(int),
            "weight": weight,
            measure: impurity,
            "weighted": weight * impurity,
        },
        index=branches.index if isinstance(branches, pd.DataFrame) else None,
    )


def gain(branches: Table, measure: str = "entropy") -> float:
    """The parent's impurity less its branches' weighted impurity.

    >>> round(gain([[4, 0], [2, 2]]), 3)
    0.311
    """
    after = branch_table(branches, measure)["weighted"].sum()
    before = MEASURES[measure](_shares(np.sum(branches, axis=0)))
    return max(0.0, float(before - after))


def _shares(counts: Values) -> Floats:
    numbers = as_numbers(counts, "counts")
    _require_counts(numbers, "counts")
    return numbers / numbers.sum()


def _require_counts(counts: Floats, name: str) -> None:
    if counts.min() < 0 or counts.sum() == 0:
        raise ValueError(f"{name} must hold numbers of records: none negative, and not all zero.")
