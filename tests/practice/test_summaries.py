import statistics

import numpy as np
import pytest

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(200)]


def test_centres_agree_with_the_standard_library():
    for question in questions("mean, median and mode"):
        values = question.given["values"].tolist()
        expected = [
            statistics.mean(values),
            statistics.median(values),
            *statistics.multimode(values),
        ]
        assert question.answer == pytest.approx(expected)


def test_variance_agrees_with_numpy():
    for question in questions("variance"):
        assert question.answer == pytest.approx(
            np.var(question.given["values"], ddof=question.given["sample"])
        )


def test_quantile_agrees_with_numpy():
    for question in questions("quantile"):
        assert question.answer == pytest.approx(
            np.quantile(question.given["values"], question.given["q"])
        )
