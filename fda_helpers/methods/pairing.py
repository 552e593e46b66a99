"""Match up two lists of values that describe the same things."""

import pandas as pd

from fda_helpers.methods.inputs import Values


def in_order_of(first: Values, second: Values) -> Values:
    """`second`, reordered to match `first` if both are Series with the same labels.

    Anything else is paired by position, and comes back as it is.

    >>> in_order_of(pd.Series({"a": 1, "b": 2}), pd.Series({"b": 20, "a": 10})).tolist()
    [10, 20]
    """
    if not (isinstance(first, pd.Series) and isinstance(second, pd.Series)):
        return second
    labels, others = first.index, second.index
    if labels.equals(others) or len(labels) != len(others):
        return second
    same_labels = labels.is_unique and labels.isin(others).all()
    return second.reindex(labels) if same_labels else second
