"""Find out what merging two tables would do, before doing it."""

import pandas as pd

from fda_helpers.methods.inputs import Table, as_frame


def audit_merge(left: Table, right: Table, on: str | list[str]) -> pd.Series:
    """Count the left table's records by how many partners each has on the right.

    As in pandas' own merge, a missing key is the partner of any other missing key.

    >>> orders = pd.DataFrame({"id": [1, 2, 3]})
    >>> people = pd.DataFrame({"id": [1, 2, 2]})
    >>> audit_merge(orders, people, on="id")
    no partner                1
    one partner               1
    several partners          1
    rows after inner merge    3
    rows after left merge     4
    dtype: int64
    """
    left_keys, right_keys = _keys(left, "left", on), _keys(right, "right", on)
    counts = right_keys.value_counts(dropna=False, sort=False).reset_index(name="_partners")
    partners = left_keys.merge(counts, on=on, how="left")["_partners"].fillna(0)
    audit = {
        "no partner": (partners == 0).sum(),
        "one partner": (partners == 1).sum(),
        "several partners": (partners > 1).sum(),
        "rows after inner merge": partners.sum(),
        "rows after left merge": partners.clip(lower=1).sum(),
    }
    return pd.Series(audit, dtype="int64")


def _keys(table: Table, name: str, on: str | list[str]) -> pd.DataFrame:
    frame = as_frame(table, name)
    keys = [on] if isinstance(on, str) else list(on)
    if absent := [key for key in keys if key not in frame.columns]:
        raise ValueError(
            f"The {name} table has no column {absent[0]!r}: a key needs the same name in "
            "both tables, so rename one."
        )
    return frame[keys]
