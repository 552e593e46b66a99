from fractions import Fraction
from itertools import combinations

import efficient_apriori
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fda_helpers.data import load
from fda_helpers.methods.itemsets import apriori
from fda_helpers.methods.rules import association_rules, judge_rule

ITEMS = "abcde"
ITEMSETS = [s for size in range(1, 6) for s in combinations(ITEMS, size)]
shops = st.lists(st.lists(st.sampled_from(ITEMS), max_size=7), min_size=1, max_size=10)
tenths = st.integers(1, 10).map(lambda n: Fraction(n, 10))


@pytest.fixture(scope="module")
def groceries():
    return load("groceries").groupby("basket")["item"].agg(set)


def test_groceries_give_the_rules_published_for_arules(groceries):
    rules = association_rules(groceries, 0.001, 0.5, max_consequent=1)
    assert len(rules) == 5668
    assert rules.index[0] == "Instant food products, soda → hamburger meat"
    assert rules["lift"].iloc[0] == pytest.approx(18.99565, abs=1e-5)
    alone = judge_rule(groceries, {"soda", "Instant food products"}, "hamburger meat")
    assert alone.to_dict() == rules.iloc[0][alone.index].to_dict()


def test_groceries_agree_with_efficient_apriori(groceries):
    _, theirs = efficient_apriori.apriori(list(map(tuple, groceries)), 0.005, 0.1)
    ours = association_rules(groceries, 0.005, 0.1).itertuples()
    expected = {(rule.lhs, rule.rhs): rule.lift for rule in theirs}
    assert {(r.antecedent, r.consequent): r.lift for r in ours} == pytest.approx(expected)


@given(shops, tenths, tenths)
def test_rules_are_those_of_an_exact_exhaustive_search(baskets, support, confidence):
    count = {s: sum(set(s) <= set(basket) for basket in baskets) for s in ITEMSETS}
    frequent = {s: n for s, n in count.items() if n >= support * len(baskets)}
    levels = apriori(baskets, float(support))
    assert {s: n for level in levels for s, n in level.frequent.items()} == frequent
    for level in levels[1:]:
        for candidate in [*level.counted, *level.pruned]:
            possible = all(s in frequent for s in combinations(candidate, level.size - 1))
            assert possible == (level.fate(candidate) != "pruned")
    expected = {
        (left, tuple(item for item in whole if item not in left))
        for whole, n in frequent.items()
        for left in frequent
        if set(left) < set(whole) and n >= confidence * count[left]
    }
    rules = association_rules(baskets, float(support), float(confidence))
    assert sorted(zip(rules["antecedent"], rules["consequent"], strict=True)) == sorted(expected)


def test_a_support_exactly_on_the_threshold_counts():
    assert apriori([{1}] * 7 + [{2}] * 93, 0.07)[0].frequent == {(1,): 7, (2,): 93}


def test_searches_that_would_exhaust_memory_are_refused():
    with pytest.raises(ValueError, match="raise min_support"):
        apriori([range(5000)], 0.5)
    with pytest.raises(ValueError, match="raise min_support"):
        apriori([range(40)] * 3, 0.5)
    with pytest.raises(ValueError, match="max_consequent=1"):
        association_rules([range(15)], 0.5, 0.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: apriori(load("groceries"), 0.1), "groupby"),
        (lambda: apriori(["milk", "tea"], 0.1), "list of sets"),
        (lambda: apriori([[["milk"]]], 0.1), "all text or all numbers"),
        (lambda: apriori([{"a", 1}], 0.1), "all text or all numbers"),
        (lambda: apriori(np.eye(3, dtype=bool), 0.1), "list of sets"),
        (lambda: apriori([], 0.1), "empty"),
        (lambda: apriori([{"a", np.nan}], 0.1), "none missing"),
        (lambda: apriori([{1.0, np.nan}], 0.1), "none missing"),
        (lambda: apriori([{"a"}], 0), "above 0"),
        (lambda: apriori([{"a"}], 5), "a fraction, such as"),
        (lambda: association_rules([{"a"}], 0.5, 50), "min_confidence"),
        (lambda: judge_rule([{"a", "b"}], "a", {"a", "b"}), "on both"),
        (lambda: judge_rule([{"a", "b"}], "a", "B"), "spelling"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
