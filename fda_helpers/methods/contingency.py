"""Whether two categoric attributes are related, judged from their table of counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from fda_helpers.methods.inputs import Table, as_frame, as_matrix


@dataclass(frozen=True, eq=False)
class ChiSquared:
    """A test of independence, with its working."""

    expected: pd.DataFrame
    contributions: pd.DataFrame
    statistic: float
    degrees_of_freedom: int
    p_value: float
    cramers_v: float

    def __repr__(self) -> str:
        p = f"= {self.p_value:.3g}" if self.p_value >= 1e-300 else "< 1e-300"
        return (
            f"chi-squared = {self.statistic:.2f}, degrees of freedom = "
            f"{self.degrees_of_freedom}, p {p}, Cramér's V = {self.cramers_v:.3f}"
        )


def chi_squared(table: Table) -> ChiSquared:
    """Compare a table of counts with what independent rows and columns would give.

    >>> chi_squared([[15, 5], [5, 15]])  # 10 expected in each cell: 4 × 5² / 10
    chi-squared = 10.00, degrees of freedom = 1, p = 0.00157, Cramér's V = 0.500
    """
    observed = _as_counts(table)
    counts, (rows, columns) = observed.to_numpy(), observed.shape
    n = counts.sum()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / n
    contributions = (counts - expected) ** 2 / expected
    statistic = float(contributions.sum())
    freedom = (rows - 1) * (columns - 1)
    return ChiSquared(
        expected=pd.DataFrame(expected, observed.index, observed.columns),
        contributions=pd.DataFrame(contributions, observed.index, observed.columns),
        statistic=statistic,
        degrees_of_freedom=freedom,
        p_value=float(chdtrc(freedom, statistic)),  # the chi-squared curve's upper tail
        cramers_v=float(np.sqrt(statistic / (n * (min(rows, columns) - 1)))),
    )


def _as_counts(table: Table) -> pd.DataFrame:
    """The table without its empty rows and columns: a category never seen is no evidence."""
    frame = as_frame(table, "table")
    try:
        counts, _ = as_matrix(frame, "table")
    except ValueError as error:
        raise ValueError(
            "table must hold a count in every cell. To count records, pass "
            "pd.crosstab(one_column, another)."
        ) from error
    if (counts < 0).any() or (counts != np.rint(counts)).any():
        raise ValueError(
            "table must hold counts of records, as pd.crosstab gives, not fractions or "
            "negative numbers: the test depends on how many records there are."
        )
    for labels, lines in ((frame.index, counts), (frame.columns, counts.T)):
        named_as_total = str(labels[-1]).lower() in ("all", "total", "totals", "sum")
        if named_as_total and np.array_equal(lines[-1], lines[:-1].sum(axis=0)):
            raise ValueError(f"table includes its totals ({labels[-1]!r}): leave them out.")
    rows, columns = counts.any(axis=1), counts.any(axis=0)
    if min(rows.sum(), columns.sum()) < 2:
        raise ValueError("table needs records in at least two rows and two columns.")
    names = frame.columns if isinstance(table, pd.DataFrame) else np.arange(counts.shape[1])
    return pd.DataFrame(counts[np.ix_(rows, columns)], frame.index[rows], names[columns])
