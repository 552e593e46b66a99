"""Texts as records: one attribute for each word, holding how often it occurs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from fda_helpers.methods.inputs import Values, as_series

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
MOST_TABLE_CELLS = 100_000_000  # 0.8 GB


def words(text: str) -> list[str]:
    """A text's runs of letters and digits, in lower case. "Don't" is one word.

    >>> words("Don't stop, DON’T!")
    ["don't", 'stop', "don't"]
    """
    if not isinstance(text, str):
        raise ValueError(f"A text must be a string, not {text!r}: convert it or drop it.")
    return WORD.findall(text.lower().replace("’", "'"))


@dataclass(frozen=True, eq=False)
class WordCounts:
    """A row for each text and a column for each word. Only counts above 0 take up room."""

    counts: sparse.csr_array
    vocabulary: list[str]
    index: pd.Index

    def to_frame(self) -> pd.DataFrame:
        """The counts as an ordinary table, zeros and all."""
        if len(self.index) * len(self.vocabulary) > MOST_TABLE_CELLS:
            raise ValueError(f"{self} are too many for a table: use fewer, or use .counts.")
        return pd.DataFrame(self.counts.toarray(), self.index, self.vocabulary)

    def __repr__(self) -> str:
        return f"Counts of {len(self.vocabulary):,} words in {len(self.index):,} texts"


def count_words(texts: Values, vocabulary: Iterable[str] | None = None) -> WordCounts:
    """Count the words of each text: all of them, in sorted order, or just `vocabulary`.

    >>> count_words(["to be or not to be", "be quick"]).to_frame()
       be  not  or  quick  to
    0   2    1   1      0   2
    1   1    0   0      1   0
    """
    # As objects, or NumPy would pad every text in a list to the length of the longest.
    listed = np.array(texts, dtype=object) if isinstance(texts, list) else texts
    series = as_series(listed, "texts")
    split = [words(text) for text in series.tolist()]
    found, distinct = pd.factorize(np.fromiter(chain.from_iterable(split), dtype=object))
    known = sorted(distinct) if vocabulary is None else list(dict.fromkeys(vocabulary))
    column = pd.Index(known, dtype=object).get_indexer(distinct)[found]  # -1 if unknown
    row = np.repeat(np.arange(len(split)), [len(text) for text in split])
    kept = column >= 0
    counts = sparse.csr_array(  # a repeated (row, column) adds up
        (np.ones(kept.sum(), dtype=np.int64), (row[kept], column[kept])),
        shape=(len(split), len(known)),
    )
    return WordCounts(counts, known, series.index)


def similarity_to(query: str, texts: Values) -> pd.Series:
    """The cosine similarity of each text's word counts to the query's; 0 if it has no words.

    >>> similarity_to("red wine", ["red red wine wine", "red hot chilli pepper"]).round(3)
    0    1.000
    1    0.354
    Name: similarity, dtype: float64
    """
    if not words(query):
        raise ValueError(f"The query {query!r} has no words to compare: give it some.")
    asked, counted = count_words([query]), count_words(texts)
    shared = count_words([query], counted.vocabulary).counts.toarray()[0]
    dot_products = counted.counts @ shared
    lengths = np.sqrt(counted.counts.power(2).sum(axis=1) * asked.counts.power(2).sum())
    return pd.Series(dot_products / np.maximum(lengths, 1), counted.index, name="similarity")
