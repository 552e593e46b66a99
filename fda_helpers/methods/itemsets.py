"""Frequent itemsets, found level by level with Apriori.

An itemset is a sorted tuple of items. It is frequent if its support, the fraction of baskets
that hold all of it, is at least the minimum.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, groupby
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fda_helpers.methods.inputs import Integers, require_number

Item = Any
Itemset = tuple[Item, ...]
Baskets = Iterable[Collection[Item]]
"""Each basket is a set or list of items. An item repeated in a basket counts once."""
Counts = dict[Itemset, int]

MOST_CANDIDATES = 1_000_000  # over all levels; these take about 250 MB
_TOO_MANY = (
    f"Apriori would need over {MOST_CANDIDATES:,} candidates, which could exhaust the memory: "
    "raise min_support, or leave out items that are in nearly every basket."
)


@dataclass(frozen=True, repr=False)
class Level:
    """What Apriori did with the itemsets of one size."""

    size: int
    pruned: list[Itemset]
    """Candidates that were never counted, because a subset was not frequent."""
    counted: Counts
    frequent: Counts

    def table(self) -> pd.DataFrame:
        counts = dict.fromkeys(self.pruned, "") | {s: str(n) for s, n in self.counted.items()}
        rows = {written(s): (counts[s], self.fate(s)) for s in sorted(counts)}
        return pd.DataFrame(rows.values(), pd.Index(rows), ["count", "fate"])

    def fate(self, candidate: Itemset) -> str:
        if candidate in self.frequent:
            return "frequent"
        return "too rare" if candidate in self.counted else "pruned"

    def __repr__(self) -> str:
        return (
            f"Level {self.size}: {len(self.pruned):,} pruned, {len(self.counted):,} counted, "
            f"{len(self.frequent):,} frequent"
        )


def apriori(baskets: Baskets, min_support: float) -> list[Level]:
    """Each level of the search for frequent itemsets.

    >>> apriori([{"a", "b"}, {"a", "b"}, {"a", "c"}], min_support=0.5)[1].frequent
    {('a', 'b'): 2}
    """
    return list(levels(BasketIndex(baskets, min_support)))


def levels(baskets: "BasketIndex") -> Iterator[Level]:
    """Count the candidates, keep the frequent, and build the next candidates from those."""
    size, room = 1, MOST_CANDIDATES
    candidates: list[Itemset] = [(item,) for item in baskets.items]
    pruned: list[Itemset] = []
    while candidates or pruned:
        counted = baskets.count(candidates)
        frequent = {s: n for s, n in counted.items() if baskets.is_frequent(n)}
        yield Level(size, pruned, counted, frequent)
        joined = join(frequent, room)
        candidates, pruned = prune(joined, frequent)
        size, room = size + 1, room - len(joined)


def join(frequent: Counts, room: int) -> list[Itemset]:
    """Unite each pair of frequent itemsets that differ only in their last item."""
    families = list(_families(frequent))
    if sum(comb(len(endings), 2) for _, endings in families) > room:
        raise ValueError(_TOO_MANY)
    return [stem + pair for stem, endings in families for pair in combinations(endings, 2)]


def prune(joined: list[Itemset], frequent: Counts) -> tuple[list[Itemset], list[Itemset]]:
    """Set aside each candidate that has a subset, one item smaller, that is not frequent."""
    kept: list[Itemset] = []
    pruned: list[Itemset] = []
    for candidate in joined:
        subsets = combinations(candidate, len(candidate) - 1)
        if all(subset in frequent for subset in subsets):
            kept.append(candidate)
        else:
            pruned.append(candidate)
    return kept, pruned


def written(itemset: Itemset) -> str:
    return ", ".join(map(str, itemset))


class BasketIndex:
    """Baskets arranged for counting: for each frequent item, one bit for each basket."""

    def __init__(self, baskets: Baskets, min_support: float) -> None:
        require_number(min_support, "min_support (a fraction, such as 0.05 for 5%)", high=1)
        if min_support == 0:
            raise ValueError("min_support must be above 0, or every itemset is frequent.")
        listed = as_baskets(baskets)
        self.size, self.min_support = len(listed), min_support
        self.items, codes = _coded(listed)
        owners = np.repeat(np.arange(self.size), list(map(len, listed)))
        purchases = np.sort(codes * self.size + owners)
        distinct = purchases[np.diff(purchases, prepend=-1) > 0]
        self._item, self._basket = np.divmod(distinct, self.size)
        self._totals = np.bincount(self._item)

    def is_frequent(self, count: Any) -> Any:
        # Dividing keeps 7 baskets in 100 at exactly 0.07. Multiplying would not.
        return count / self.size >= self.min_support

    def count(self, candidates: list[Itemset]) -> Counts:
        """How many baskets hold each of these sorted itemsets, which are all of one size."""
        if candidates and len(candidates[0]) == 1:
            totals = dict(zip(self.items, self._totals.tolist(), strict=True))
            return {single: totals[single[0]] for single in candidates}
        counts = []
        for stem, endings in _families(candidates):
            holds = self._bits_of(endings)
            holds &= np.bitwise_and.reduce(self._bits_of(stem))
            counts += np.bitwise_count(holds).sum(axis=1, dtype=np.uint32).tolist()
        return dict(zip(candidates, counts, strict=True))

    def _bits_of(self, items: Iterable[Item]) -> NDArray[np.uint64]:
        rows, bits = self._packed
        return bits[[rows[item] for item in items]]

    @cached_property
    def _packed(self) -> tuple[dict[Item, int], NDArray[np.uint64]]:
        """Each item's row, and the rows of bits. Rare items share row 0, which is not read."""
        frequent = self.is_frequent(self._totals)
        rows = np.cumsum(frequent) * frequent
        bits = np.zeros((rows.max() + 1, self.size // 64 + 1), dtype=np.uint64)
        word, place = np.divmod(self._basket.astype(np.uint64), 64)
        np.bitwise_or.at(bits, (rows[self._item], word), np.uint64(1) << place)
        self._refuse_a_long_itemset(bits[1:])
        return dict(zip(self.items, rows.tolist(), strict=True)), bits

    def _refuse_a_long_itemset(self, bits: NDArray[np.uint64]) -> None:
        """All subsets of a frequent itemset are frequent, so a long one dooms the search."""
        holds, length = ~np.zeros_like(bits[0]), 0
        for row in np.argsort(np.bitwise_count(bits).sum(axis=1))[::-1]:
            if self.is_frequent(np.bitwise_count(holds & bits[row]).sum()):
                holds, length = holds & bits[row], length + 1
        if 2**length > MOST_CANDIDATES:
            raise ValueError(_TOO_MANY)


def as_baskets(baskets: Baskets) -> list[Collection[Item]]:
    advice = (
        "baskets must be a list of sets or lists of items. From a table with a row for each "
        "purchase, use table.groupby('basket')['item'].agg(set)."
    )
    tabular = isinstance(baskets, Mapping) or getattr(baskets, "ndim", 1) != 1
    if tabular or not pd.api.types.is_list_like(baskets):
        raise ValueError(advice)
    listed = list(baskets)
    if not listed:
        raise ValueError("baskets is empty: it needs at least one basket.")
    for kind in set(map(type, listed)):
        if issubclass(kind, str | bytes | Mapping) or not issubclass(kind, Collection):
            raise ValueError(advice)
    return listed


def _coded(baskets: list[Collection[Item]]) -> tuple[list[Item], Integers]:
    """The sorted items, and the position among them of each purchase in turn."""
    advice = "Items must be all text or all numbers, with none missing: clean them first."
    purchases = np.fromiter(chain.from_iterable(baskets), dtype=object)
    try:
        codes, items = pd.factorize(purchases)
        order = np.argsort(items)
    except TypeError:
        raise ValueError(advice) from None
    if (codes < 0).any():
        raise ValueError(advice)
    return items[order].tolist(), np.argsort(order)[codes]


def _families(itemsets: Iterable[Itemset]) -> Iterator[tuple[Itemset, list[Item]]]:
    """Sorted itemsets, grouped as a shared stem and the last items that follow it."""
    for stem, family in groupby(itemsets, key=lambda itemset: itemset[:-1]):
        yield stem, [itemset[-1] for itemset in family]
