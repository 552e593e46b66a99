"""Views turn an answer into plain data that holds its meaning and nothing else.

Plain data is None, a bool, int, float or str, or a list or dict of plain data. Comparing it
runs none of the student's code, so an object that claims to equal everything fails.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.checks.diagnoses import Kind, Say, wrong_kind
from fda_helpers.checks.result import Fault, Verdict

Plain = Any
View = Callable[[Any], Plain]
MOST_VALUES = 1_000_000


def plain(value: Any) -> Plain:
    """Numbers alike whatever their type; a list, tuple, array or Series as its values.

    >>> plain((np.int64(1), pd.Series([2.5], index=["a"])))
    [1, [2.5]]
    """
    if value is ...:
        raise not_attempted()
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, str | date | timedelta | pd.Interval):
        return "".join(str(value))  # joining sheds any subclass
    if isinstance(value, Mapping):
        return {_label(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(map(plain, value), key=sort_key)
    if isinstance(value, np.ndarray | pd.DataFrame):
        return plain(np.asarray(value).tolist())
    if isinstance(value, Iterable):
        items = list(islice(value, MOST_VALUES + 1))
        if len(items) > MOST_VALUES:
            raise wrong_form(Say.TOO_MANY)
        return [plain(item) for item in items]
    if callable(value):
        raise wrong_form(Say.NOT_CALLED)
    raise wrong_form(Say.NOT_DATA, f"It is a `{type(value).__name__}` object.")


def labelled(value: Any) -> Plain:
    """A dict or Series by its labels, in any order; a DataFrame by row label, then column."""
    if isinstance(value, pd.DataFrame):
        pairs = list(value.iterrows())
    elif isinstance(value, pd.Series | Mapping):
        pairs = list(value.items())
    else:
        raise _not_a(value, Kind.LABELLED)
    result = {
        _label(key): labelled(item) if isinstance(item, pd.Series) else plain(item)
        for key, item in pairs
    }
    if len(result) < len(pairs):
        raise wrong_form(Say.REPEATED_LABEL)
    return result


def table(value: Any) -> Plain:
    """A DataFrame by its named columns, in any order. Its rows keep their order, unlabelled."""
    if not isinstance(value, pd.DataFrame | Mapping):
        raise _not_a(value, Kind.TABLE)
    return labelled(pd.Series([plain(value[c]) for c in value], list(value), dtype=object))


def any_order(value: Any) -> Plain:
    """A collection whose order means nothing. Repeats still count."""
    return sorted(_as_list(value), key=sort_key)


def grouping(value: Any) -> Plain:
    """A cluster label for each record, whatever the clusters are called.

    >>> grouping([7, 7, 3, 7]) == grouping(["b", "b", "a", "b"])
    True
    """
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(_label(item), len(numbers)) for item in _as_list(value)]


def up_to_sign(value: Any) -> Plain:
    """A direction, or a row for each of several, whichever way along it the vector points."""
    items = _as_list(value)
    if items and isinstance(items[0], list):
        return [up_to_sign(row) for row in items]
    if not all(isinstance(item, int | float) for item in items):
        raise wrong_form(Say.NOT_NUMBERS)
    # The first sizeable entry sets the sign: the largest is often tied, and a tiny one is noise.
    largest = max(map(abs, items), default=0)
    leading = next((item for item in items if abs(item) > largest / np.pi), 1)
    return items if leading > 0 else [-item for item in items]


def view_for(expected: Any) -> View:
    """The view that an expected value's own type calls for."""
    if isinstance(expected, pd.DataFrame):
        return table
    if isinstance(expected, Mapping):
        return labelled
    return any_order if isinstance(expected, Set) else plain


def sort_key(value: Plain) -> tuple[int, Any]:
    """Orders any mixture of plain data."""
    if isinstance(value, int | float) and value == value:
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, dict):
        return 2, sorted(map(sort_key, value.items()))
    if isinstance(value, list | tuple):
        return 3, [sort_key(item) for item in value]
    return 4, 0


def kind(value: Plain) -> Kind:
    """What sort of thing plain data is, in a student's words."""
    if isinstance(value, dict):
        return Kind.LABELLED
    if isinstance(value, list):
        return Kind.LIST
    if isinstance(value, str):
        return Kind.TEXT
    return Kind.NOTHING if value is None else Kind.NUMBER


def not_attempted() -> Fault:
    return Fault(Verdict.NOT_ATTEMPTED, Say.BLANK)


def wrong_form(diagnosis: str, case: str = "") -> Fault:
    return Fault(Verdict.WRONG_FORM, diagnosis, case)


def _not_a(value: Any, wanted: Kind) -> Fault:
    return wrong_form(wrong_kind(wanted, kind(plain(value))))


def _as_list(value: Any) -> list[Plain]:
    items = plain(value)
    if not isinstance(items, list):
        raise _not_a(value, Kind.LIST)
    return items


def _label(key: Any) -> Hashable:
    label = plain(key)
    if isinstance(label, list):
        return tuple(map(_label, label))
    return None if label != label else label
