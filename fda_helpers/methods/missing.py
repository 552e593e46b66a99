"""Infer a missing value from the rest of its record."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from fda_helpers.methods.distances import pairwise
from fda_helpers.methods.inputs import Floats, Integers, Table, as_frame, as_matrix

DISTANCES_AT_ONCE = 1_000_000


def fill_from_nearest(table: Table, column: Hashable, using: Sequence[Hashable]) -> pd.Series:
    """The column, with each gap filled from the nearest record that has a value there.

    Nearness is Euclidean distance over the `using` columns. The earlier record wins a tie.

    >>> table = pd.DataFrame({"hour": [1, 2, 8, 9], "temp": [30, None, None, 40]})
    >>> fill_from_nearest(table, "temp", using=["hour"]).tolist()
    [30.0, 30.0, 40.0, 40.0]
    """
    values, points = _values_and_points(table, column, using)
    gap = values.isna().to_numpy()
    nearest = nearest_positions(points[gap], points[~gap])
    filled = values.copy()
    filled[gap] = values[~gap].iloc[nearest].array
    return filled


def nearest_positions(points: Floats, others: Floats) -> Integers:
    """Where among `others` each point's nearest is, found in blocks to spare memory."""
    blocks = np.array_split(points, 1 + len(points) * len(others) // DISTANCES_AT_ONCE)
    return np.concatenate([pairwise(block, others).argmin(axis=1) for block in blocks])


def _values_and_points(
    table: Table, column: Hashable, using: Sequence[Hashable]
) -> tuple[pd.Series, Floats]:
    frame = as_frame(table, "table")
    names = [using] if isinstance(using, str) else list(using)
    if absent := [name for name in [column, *names] if name not in frame.columns]:
        raise ValueError(f"table has no column {absent[0]!r}: it has {list(frame.columns)}.")
    if not names or column in names:
        raise ValueError(f"using must name at least one column, and not {column!r} itself.")
    if frame[column].isna().all():
        raise ValueError(f"Column {column!r} has no values to copy from: drop the column.")
    return frame[column], as_matrix(frame[names], "table")[0]
