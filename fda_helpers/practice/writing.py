"""Write numbers and tables as they would appear on paper."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import pandas as pd


def text(value: Any, decimals: int = 3) -> str:
    """A number with no needless zeros, or anything else as it is.

    >>> text(2.50), text(-1 / 3), text(-0.0001), text("yes")
    ('2.5', '−0.333', '0', 'yes')
    """
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    return f"{round(float(value), decimals) + 0.0:.12g}".replace("-", "−")


def listed(values: Iterable[Any], separator: str = ", ", decimals: int = 3) -> str:
    return separator.join(text(value, decimals) for value in values)


def tabled(frame: pd.DataFrame, *, index: bool = True, decimals: int = 3) -> str:
    """A Markdown table, with the blank lines that it needs around it."""
    rows = [[frame.index.name or "", *frame.columns], *frame.itertuples()]
    cells = [
        [text(v, decimals).replace("|", r"\|") for v in row[0 if index else 1 :]] for row in rows
    ]
    cells.insert(1, ["--:"] * len(cells[0]))
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in cells) + "\n\n"
