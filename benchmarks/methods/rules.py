"""Apriori and its rules, against mlxtend, efficient-apriori and, if installed, pyfim."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec

import efficient_apriori
import numpy as np
import pandas as pd
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.harness import Row, race
from fda_helpers.data import load
from fda_helpers.methods.rules import association_rules

SUPPORT, CONFIDENCE = 0.005, 0.3
Baskets = list[tuple[str, ...]]


def with_mlxtend(baskets: Baskets) -> int:
    held = pd.DataFrame(TransactionEncoder().fit_transform(baskets))
    itemsets = frequent_patterns.apriori(held, SUPPORT, low_memory=True)
    # It drops rules that lie exactly on the threshold, through rounding.
    return len(frequent_patterns.association_rules(itemsets, min_threshold=CONFIDENCE - 1e-12))


def with_efficient_apriori(baskets: Baskets) -> int:
    return len(efficient_apriori.apriori(baskets, SUPPORT, CONFIDENCE)[1])


def with_pyfim(baskets: Baskets) -> int:
    import fim

    # Mode "o" counts support over both sides. Its rules have one item on the right, and
    # may have none on the left.
    rules = fim.arules(baskets, supp=100 * SUPPORT, conf=100 * CONFIDENCE, mode="o")
    return sum(bool(left) for _, left, *_ in rules)


def bench_rules() -> Iterator[Row]:
    month = load("groceries").groupby("basket")["item"].agg(tuple).tolist()
    resampled = [month[i] for i in np.random.default_rng(0).integers(len(month), size=100_000)]
    for baskets, target in [(month, None), (resampled, 2.5)]:
        yield rules_row(baskets, "mlxtend", with_mlxtend, target)
        yield rules_row(baskets, "efficient-apriori", with_efficient_apriori, target)
        if find_spec("fim"):
            yield rules_row(baskets, "pyfim", with_pyfim, None, max_consequent=1)


def rules_row(
    baskets: Baskets,
    name: str,
    peer: Callable[[Baskets], int],
    target: float | None,
    max_consequent: int | None = None,
) -> Row:
    return race(
        f"Apriori and rules, support {SUPPORT}",
        f"{len(baskets):,} baskets",
        ours=lambda: len(
            association_rules(baskets, SUPPORT, CONFIDENCE, max_consequent=max_consequent)
        ),
        peer=lambda: peer(baskets),
        peer_name=name,
        agree=lambda ours, theirs: ours == theirs,
        target=target,
    )
