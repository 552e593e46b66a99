"""The fewest insertions, deletions and substitutions that turn one string into another."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

MOST_CELLS = 25_000_000  # two texts of 5,000 characters


class Edit(NamedTuple):
    """One step of a route through the table, and the cell at which it arrives."""

    action: str
    old: str
    new: str
    row: int
    column: int


def edit_rows(source: str, target: str) -> Iterator[list[int]]:
    """Row i, entry j: the distance from source's first i letters to target's first j."""
    _require_strings(source, target)
    row = list(range(len(target) + 1))  # from nothing, insert every letter
    yield row
    for i, old in enumerate(source, start=1):
        above, row = row, [i]  # to reach nothing, delete every letter
        for j, new in enumerate(target, start=1):
            delete = above[j] + 1
            insert = row[j - 1] + 1
            keep_or_substitute = above[j - 1] + (old != new)
            row.append(min(delete, insert, keep_or_substitute))
        yield row


def edit_distance(source: str, target: str) -> int:
    """The last entry of the last row. Every edit costs 1, and capitals count as different.

    >>> edit_distance("kitten", "sitting")
    3
    """
    (last_row,) = deque(edit_rows(source, target), maxlen=1)
    return last_row[-1]


def edit_table(source: str, target: str) -> pd.DataFrame:
    """The whole table, with source down the side. A dot stands for no letters yet.

    >>> edit_table("at", "cat")
       ·  c  a  t
    ·  0  1  2  3
    a  1  1  1  2
    t  2  2  2  1
    """
    rows = list(edit_rows(source, target))
    return pd.DataFrame(rows, index=["·", *source], columns=["·", *target])


def edit_route(source: str, target: str) -> list[Edit]:
    """One cheapest route, traced back from the last cell: diagonal first, then up, then left.

    >>> [edit.action for edit in edit_route("at", "cat")]
    ['insert', 'keep', 'keep']
    """
    table = list(edit_rows(source, target))
    route = []
    i, j = len(source), len(target)
    while i or j:
        old, new = source[i - 1 : i], target[j - 1 : j]
        if i and j and table[i][j] == table[i - 1][j - 1] + (old != new):
            route.append(Edit("keep" if old == new else "substitute", old, new, i, j))
            i, j = i - 1, j - 1
        elif i and table[i][j] == table[i - 1][j] + 1:
            route.append(Edit("delete", old, "", i, j))
            i -= 1
        else:
            route.append(Edit("insert", "", new, i, j))
            j -= 1
    return route[::-1]


def _require_strings(source: str, target: str) -> None:
    for name, text in (("source", source), ("target", target)):
        if not isinstance(text, str):
            raise ValueError(f"{name} must be one string, not a {type(text).__name__}.")
    if len(source) * len(target) > MOST_CELLS:
        raise ValueError(
            f"Texts of {len(source):,} and {len(target):,} characters need more than "
            f"{MOST_CELLS:,} cells: compare shorter pieces, or their word counts."
        )
