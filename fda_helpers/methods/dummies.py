"""Write categories as columns of zeros and ones, so that an equation can use them."""

from collections.abc import Hashable
from typing import Self

import pandas as pd

from fda_helpers.methods.inputs import Table, as_codes, as_frame, as_series, require_fitted


def categoric_columns(table: pd.DataFrame) -> list[Hashable]:
    """The columns that hold categories or text. True and False count as 1 and 0."""
    types = {c: dtype for c, dtype in table.infer_objects().dtypes.items() if dtype.kind == "O"}
    for column, dtype in types.items():
        if not isinstance(dtype, pd.CategoricalDtype):
            _refuse_numbers_with_stray_text(table[column])
    return list(types)


class DummyCoder:
    """A 0/1 column for every level of a category but the first, which is the baseline.

    >>> table = pd.DataFrame({"age": [30, 40, 50], "pet": ["cat", "dog", "fish"]})
    >>> DummyCoder().fit(table).transform(table)
       age  pet=dog  pet=fish
    0   30        0         0
    1   40        1         0
    2   50        0         1
    """

    def fit(self, X: Table) -> Self:
        table = as_frame(X, "X")
        self.columns_ = list(table.columns)
        self.levels_ = {
            column: list(as_codes(table[column], f"Column {column!r} of X")[1])
            for column in categoric_columns(table)
        }
        return self

    def transform(self, X: Table) -> pd.DataFrame:
        require_fitted(self, "levels_")
        table = as_frame(X, "X", self.columns_)
        if not self.levels_:
            return table
        coded = [self._code(column, table[column]) for column in self.columns_]
        return pd.concat(coded, axis="columns")

    def _code(self, column: Hashable, values: pd.Series) -> pd.Series | pd.DataFrame:
        if column not in self.levels_:
            return values
        levels = self.levels_[column]
        codes = pd.Index(levels).get_indexer(as_series(values, f"Column {column!r} of X"))
        if (codes < 0).any():
            raise ValueError(
                f"Column {column!r} of X has the level {values[codes < 0].iloc[0]!r}, which "
                "no training record had: merge rare levels into one before splitting."
            )
        return pd.DataFrame(
            codes[:, None] == range(1, len(levels)),
            index=values.index,
            columns=[f"{column}={level}" for level in levels[1:]],
            dtype=int,
        )


def _refuse_numbers_with_stray_text(values: pd.Series) -> None:
    """One typo would otherwise turn a column of amounts into a level for every amount."""
    distinct = pd.Series(values.dropna().unique())
    words = distinct[pd.to_numeric(distinct, errors="coerce").isna()]
    if 0 < len(words) < len(distinct) / 2:
        raise ValueError(
            f"Column {values.name!r} holds mostly numbers, but also text such as "
            f"{words.iloc[0]!r}: convert it with pd.to_numeric or, if they are all labels, "
            "with .astype('category')."
        )
