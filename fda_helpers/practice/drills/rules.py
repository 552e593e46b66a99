"""Lesson 20: the measures of a rule, and a level of Apriori."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.checks.views import Plain, any_order
from fda_helpers.methods.itemsets import apriori
from fda_helpers.methods.rules import judge_rule
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

ITEMS = np.array(list("ABCDE"))


@drill("confidence and lift", lesson=20)
def one_rule(rng: Generator) -> Question | None:
    baskets, n = _baskets(rng, 10), 10
    right, *left = rng.permutation(ITEMS)[: rng.integers(2, 4)].tolist()
    with_left = sum(set(left) <= set(basket) for basket in baskets)
    with_right = sum(right in basket for basket in baskets)
    if not with_left or not with_right:
        return None
    both, support, confidence, lift = judge_rule(baskets, left, right)
    if not both:
        return None
    side = "".join(sorted(left))
    return Question(
        f"{_shop(baskets)} Find `[support, confidence, lift]` for the rule {side} → {right}, with "
        "the support as a fraction.",
        [support, confidence, lift],
        f"{side} is in {with_left} baskets, {right} in {with_right}, and both sides in "
        f"{text(both)}.\n\n"
        f"Support = {text(both)} / {n} = {text(support)}\n\n"
        f"Confidence = {text(both)} / {with_left} = {text(confidence)}\n\n"
        f"Lift = {text(support)} / ({text(with_left / n)} × {text(with_right / n)}) = {text(lift)}",
        [
            (
                [support, both / with_right, lift],
                "Confidence divides by the baskets that hold the left side, not the right.",
            ),
            ([support, confidence, lift / n], "Work out lift from fractions, not counts."),
            ([both, confidence, lift], "That is the support count. Divide by all the baskets."),
            ([support, confidence, 1 / lift], "Lift is what happened over what chance would give."),
        ],
        given={"baskets": baskets, "left": left, "right": right},
    )


@drill("Apriori level", lesson=20)
def third_level(rng: Generator) -> Question | None:
    baskets = _baskets(rng, 8)
    levels = apriori(baskets, 3 / 8)
    if len(levels) < 3 or not levels[2].pruned or not levels[2].counted:
        return None
    _, second, third, *_ = levels
    pairs, counted = _words(second.frequent), _words(third.counted)
    missing = {
        "".join(s): listed(p for p in _words(combinations(s, 2)) if p not in pairs) or "none"
        for s in sorted([*third.counted, *third.pruned])
    }
    steps = pd.DataFrame({"pairs that are not frequent": missing})
    steps["fate"] = ["count it" if triple in counted else "prune it" for triple in missing]
    return Question(
        f"{_shop(baskets)} With a minimum support count of 3, which triples does Apriori count, "
        'after joining and pruning? Give a list of strings such as `"XYZ"`, in any order.',
        counted,
        "The frequent pairs, with their counts, are "
        + listed(f"{''.join(pair)} ({n})" for pair, n in second.frequent.items())
        + ". Joining those that share their first item gives these candidates."
        + tabled(steps.rename_axis("candidate")),
        [
            (list(missing), "Those are all the joined triples. Prune any with a rare pair."),
            (
                _words(third.frequent),
                "Those turn out frequent, but Apriori must count others to find that out.",
            ),
            (_words(third.pruned), "Those are the triples that are pruned, and so not counted."),
        ],
        decimals=None,
        by=_itemsets,
        given={"baskets": baskets},
    )


def _baskets(rng: Generator, count: int) -> list[list[str]]:
    sizes = rng.integers(2, 5, size=count)
    return [sorted(rng.permutation(ITEMS)[:size].tolist()) for size in sizes]


def _shop(baskets: list[list[str]]) -> str:
    return f"Each letter is an item, and the {len(baskets)} baskets are {listed(_words(baskets))}."


def _words(itemsets: Iterable[Iterable[str]]) -> list[str]:
    return ["".join(itemset) for itemset in itemsets]


def _itemsets(answer: Any) -> Plain:
    """Itemsets in any order, each with its letters in any order."""
    return sorted("".join(sorted(filter(str.isalnum, str(s)))) for s in any_order(answer))
