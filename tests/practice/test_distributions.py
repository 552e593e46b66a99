import numpy as np
import pytest
from scipy import stats

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(200)]


def test_binomial_agrees_with_scipy():
    for question in questions("binomial probability"):
        assert question.answer == pytest.approx(stats.binom.pmf(**question.given))


def test_poisson_agrees_with_scipy():
    for question in questions("Poisson probability"):
        given = question.given
        assert question.answer == pytest.approx(
            stats.poisson.pmf(given["k"], given["hourly"] / 60 * given["minutes"])
        )


def test_qq_points_agree_with_numpy():
    for question in questions("Q-Q points"):
        n = len(question.given["x"])
        assert question.answer == pytest.approx(
            np.quantile(question.given["y"], np.arange(0.5, n) / n, method="hazen")
        )
