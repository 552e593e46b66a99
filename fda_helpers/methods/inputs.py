"""Turn what students have into the arrays that methods work on, or say what is wrong."""

from collections.abc import Hashable, Mapping, Sequence, Sized
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Values = Any
"""One attribute: a list, array or Series."""
Table = Any
"""Records in rows: a DataFrame, a 2-D array or a list of lists. Values count as one column."""
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Columns = list[Hashable]


def as_series(values: Values, name: str) -> pd.Series:
    """One attribute of any type, with at least one value and none missing."""
    series = _one_attribute(values, name)
    if series.hasnans:
        raise ValueError(
            f"{name} has {series.isna().sum()} missing value(s): drop them with .dropna() "
            "or fill them in first."
        )
    return series


def as_numbers(values: Values, name: str, *, allow_missing: bool = False) -> Floats:
    """One numeric attribute as an array of floats.

    >>> as_numbers([1, 2], "x")
    array([1., 2.])
    """
    series = (_one_attribute if allow_missing else as_series)(values, name).infer_objects()
    if not _is_numeric(series.dtype):
        odd = next((value for value in series if not isinstance(value, Real)), series.iloc[0])
        raise ValueError(
            f"{name} must be numeric, but holds values such as {odd!r}: convert it "
            "with pd.to_numeric, code it as numbers or leave it out."
        )
    numbers = series.to_numpy(dtype=float, na_value=np.nan)
    if np.isinf(numbers).any():
        raise ValueError(f"{name} has infinite values: drop or replace them first.")
    return numbers


def as_frame(table: Table, name: str, columns: Sequence[Hashable] | None = None) -> pd.DataFrame:
    """A table as a DataFrame, whose columns are x0, x1, … if they came with no names.

    Given the `columns` that a model was fitted on, pick those out of a DataFrame by name, or
    take anything else to hold them in that order.
    """
    frame = table if isinstance(table, pd.DataFrame) else _unlabelled_frame(table, name, columns)
    if frame.empty:
        raise ValueError(f"{name} is empty: it needs at least one record and one column.")
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"{name} has two columns called {repeated!r}: rename or drop one.")
    if columns is None or list(frame.columns) == list(columns):
        return frame
    if absent := [column for column in columns if column not in frame.columns]:
        raise ValueError(f"{name} lacks the column(s) {absent}, which were there when fitting.")
    return frame[list(columns)]


def as_matrix(
    table: Table, name: str, columns: Sequence[Hashable] | None = None
) -> tuple[Floats, Columns]:
    """A numeric table as a 2-D array of floats (perhaps read-only), and its columns' names.

    >>> as_matrix([[1, 2], [3, 4]], "X")[1]
    ['x0', 'x1']
    """
    frame = as_frame(table, name, columns)
    if all(map(_is_numeric, set(frame.dtypes))):
        matrix = frame.to_numpy(dtype=float)
        if np.isfinite(matrix).all():
            return matrix, list(frame.columns)
    # Slower, but it names the column at fault.
    checked = [as_numbers(frame[c], f"Column {c!r} of {name}") for c in frame.columns]
    return np.column_stack(checked), list(frame.columns)


def as_codes(values: Values, name: str) -> tuple[Integers, NDArray[Any]]:
    """Labels as codes 0, 1, … and the classes they stand for, sorted (or in category order).

    >>> as_codes(["b", "a", "b"], "y")
    (array([1, 0, 1]), array(['a', 'b'], dtype=object))
    """
    codes, classes = pd.factorize(as_series(values, name), sort=True)
    return codes, np.asarray(classes)


def require_same_length(**arguments: Sized) -> None:
    """Arguments are paired by position, so they must hold the same records in the same order."""
    lengths = {name: len(argument) for name, argument in arguments.items()}
    if len(set(lengths.values())) > 1:
        counts = " but ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"The lengths differ: {counts}. Take them from the same records.")
    require_same_order(**arguments)


def require_same_order(**arguments: Any) -> None:
    """Only labels can show the order, and a plain 0, 1, 2, … index says nothing about it."""
    indexes = [
        argument.index
        for argument in arguments.values()
        if isinstance(argument, pd.Series | pd.DataFrame)
        and not isinstance(argument.index, pd.RangeIndex)
    ]
    for index in indexes[1:]:
        if not index.equals(indexes[0]) and index.isin(indexes[0]).all():
            raise ValueError(
                f"{' and '.join(arguments)} hold the same records in different orders: line "
                "them up first, as in second.loc[first.index]."
            )


def require_count(value: Any, name: str, low: int = 1, high: int | None = None) -> None:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or int(value) < low or (high is not None and int(value) > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")


def require_number(
    value: Any, name: str, low: float = 0, high: float = np.inf, *, above: bool = False
) -> None:
    """A finite number from `low` to `high`, or strictly `above` low."""
    real = isinstance(value, Real) and not isinstance(value, bool) and np.isfinite(float(value))
    if not real or not low <= value <= high or (above and value == low):
        span = f"above {low:g}" if above else f"of at least {low:g}"
        span += f" and at most {high:g}" if high < np.inf else ""
        raise ValueError(f"{name} must be a number {span}, not {value!r}.")


def require_option(value: Any, name: str, options: Any) -> None:
    if value not in list(options):
        raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")


def require_fitted(model: object, attribute: str) -> None:
    if not hasattr(model, attribute):
        raise ValueError(f"This {type(model).__name__} has learnt nothing yet: call .fit first.")


def _is_numeric(dtype: Any) -> bool:
    return dtype.kind in "biuf"


def _one_attribute(values: Values, name: str) -> pd.Series:
    if np.ndim(values) != 1:
        raise ValueError(
            f"{name} must be one list, array or column of values, such as table['age']. "
            "Put a lone value in [square brackets]."
        )
    if len(values) == 0:
        raise ValueError(f"{name} is empty: it needs at least one value.")
    return pd.Series(values, copy=False)


def _unlabelled_frame(table: Table, name: str, columns: Sequence[Hashable] | None) -> pd.DataFrame:
    if not pd.api.types.is_list_like(table) or getattr(table, "ndim", 1) > 2:
        raise ValueError(f"{name} must be a table with one record in each row, such as [[3]].")
    if isinstance(table, Mapping) and not any(map(pd.api.types.is_list_like, table.values())):
        table = [table]  # one record
    frame = pd.DataFrame(table, copy=False)
    width = frame.shape[1]
    if columns is not None and width != len(columns):
        raise ValueError(
            f"{name} has {width} column(s), but {len(columns)} were there when fitting. "
            "Give one record as a table with one row, such as table.iloc[[0]] or [[1, 2]]."
        )
    if not isinstance(frame.columns, pd.RangeIndex):
        return frame
    return frame.set_axis(columns or [f"x{i}" for i in range(width)], axis="columns")
