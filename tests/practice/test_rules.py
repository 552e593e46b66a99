from itertools import combinations

import efficient_apriori
import pytest

from fda_helpers.practice import practice


def test_measures_agree_with_efficient_apriori():
    for seed in range(200):
        question = practice("confidence and lift", seed).question
        baskets, left, right = question.given.values()
        _, rules = efficient_apriori.apriori(baskets, 0.05, 0)
        (rule,) = (r for r in rules if (set(r.lhs), r.rhs) == (set(left), (right,)))
        assert question.answer == pytest.approx([rule.support, rule.confidence, rule.lift])


def test_the_triples_counted_are_those_whose_pairs_are_all_frequent():
    for seed in range(200):
        problem = practice("Apriori level", seed)
        itemsets, _ = efficient_apriori.apriori(problem.question.given["baskets"], 3 / 8, 1)
        expected = [
            s for s in combinations("ABCDE", 3) if set(combinations(s, 2)) <= itemsets[2].keys()
        ]
        assert problem.question.answer == ["".join(triple) for triple in expected]
        assert problem.judge([set(triple) for triple in expected]).passed
