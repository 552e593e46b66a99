"""Association rules X → Y between disjoint itemsets, with support, confidence and lift."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import require_count, require_number
from fda_helpers.methods.itemsets import (
    BasketIndex,
    Baskets,
    Counts,
    Item,
    Itemset,
    as_baskets,
    levels,
    written,
)

MOST_SPLITS = 2_000_000  # possible rules; were they all kept, they would take over 1 GB


def association_rules(
    baskets: Baskets,
    min_support: float,
    min_confidence: float,
    *,
    max_consequent: int | None = None,
) -> pd.DataFrame:
    """Every rule that reaches both minimums, by falling lift, then confidence, then count.

    Rules that tie on all three are in the order of their names. `max_consequent` limits the
    number of items on the right.

    >>> baskets = [{"a", "b"}, {"a", "b"}, {"a"}, {"c"}]
    >>> association_rules(baskets, 0.5, 0.9)[["support", "confidence"]].to_dict("index")
    {'b → a': {'support': 0.5, 'confidence': 1.0}}
    """
    require_number(min_confidence, "min_confidence (a fraction, such as 0.05 for 5%)", high=1)
    if max_consequent is not None:
        require_count(max_consequent, "max_consequent")
    index = BasketIndex(baskets, min_support)
    counts = {s: n for level in levels(index) for s, n in level.frequent.items()}
    rules = [
        (left, right, counts[itemset])
        for itemset, left, right in splits(counts, max_consequent)
        if counts[itemset] / counts[left] >= min_confidence
    ]
    return _ranked(rules, counts, index.size)


def judge_rule(baskets: Baskets, antecedent: Any, consequent: Any) -> pd.Series:
    """The count, support, confidence and lift of one rule. Each side is an item or several.

    >>> judge_rule([{"a", "b"}, {"a"}, {"c"}, {"c"}], "a", "b").to_dict()
    {'count': 1.0, 'support': 0.25, 'confidence': 0.5, 'lift': 2.0}
    """
    held = as_baskets(baskets)
    left, right = _side(antecedent), _side(consequent)
    if not left or not right or left & right:
        raise ValueError("Each side of a rule needs an item, and no item may be on both.")
    both, *apart = (sum(map(side.issubset, held)) for side in (left | right, left, right))
    for side, count in zip((left, right), apart, strict=True):
        if count == 0:
            raise ValueError(
                f"No basket holds {sorted(map(str, side))}, so the rule cannot be measured: "
                "check the spelling."
            )
    return pd.Series(measures(both, apart[0], apart[1], len(held)), dtype=float)


def measures(both: Any, left: Any, right: Any, baskets: int) -> dict[str, Any]:
    """From how many baskets hold both sides of a rule, its left side and its right side."""
    return {
        "count": both,
        "support": both / baskets,
        "confidence": both / left,
        "lift": both * baskets / (left * right),
    }


def splits(
    itemsets: Counts, max_consequent: int | None
) -> Iterator[tuple[Itemset, Itemset, Itemset]]:
    """Each itemset, with each way to divide it into a left side and a right side."""

    def right_sizes(itemset: Itemset) -> range:
        return range(1, len(itemset))[:max_consequent]

    if sum(comb(len(s), size) for s in itemsets for size in right_sizes(s)) > MOST_SPLITS:
        raise ValueError(
            f"The frequent itemsets give over {MOST_SPLITS:,} possible rules, which could "
            "exhaust the memory: raise min_support, or set max_consequent=1."
        )
    for itemset in itemsets:
        for size in right_sizes(itemset):
            # In dictionary order, the complements of the subsets run backwards.
            lefts = reversed(list(combinations(itemset, len(itemset) - size)))
            for left, right in zip(lefts, combinations(itemset, size), strict=True):
                yield itemset, left, right


def _ranked(
    rules: list[tuple[Itemset, Itemset, int]], counts: Counts, baskets: int
) -> pd.DataFrame:
    triples = [(both, counts[left], counts[right]) for left, right, both in rules]
    both, left, right = np.array(triples, dtype=np.int64).reshape(-1, 3).T
    names = [f"{written(left)} → {written(right)}" for left, right, _ in rules]
    table = pd.DataFrame(measures(both, left, right, baskets), pd.Index(names, name="rule"))
    table["antecedent"] = [rule[0] for rule in rules]
    table["consequent"] = [rule[1] for rule in rules]
    order = ["lift", "confidence", "count", "rule"]
    return table.sort_values(order, ascending=[False, False, False, True])


def _side(items: Item | Iterable[Item]) -> set[Item]:
    return set(items) if pd.api.types.is_list_like(items) else {items}
