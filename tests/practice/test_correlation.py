import numpy as np
import pytest
from scipy import stats

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(200)]


def test_covariance_agrees_with_numpy():
    for question in questions("covariance"):
        x, y, sample = question.given.values()
        assert question.answer == pytest.approx(np.cov(x, y, bias=not sample)[0, 1])


@pytest.mark.parametrize(
    ("name", "peer"),
    [("Pearson correlation", stats.pearsonr), ("Spearman correlation", stats.spearmanr)],
)
def test_coefficients_agree_with_scipy(name, peer):
    for question in questions(name):
        assert question.answer == pytest.approx(peer(*question.given.values()).statistic)


def test_chi_squared_agrees_with_scipy_and_expects_five_in_every_cell():
    for question in questions("chi-squared"):
        observed = question.given["observed"]
        peer = stats.chi2_contingency(observed, correction=False)
        assert question.answer == pytest.approx(
            [peer.statistic, stats.contingency.association(observed)]
        )
        assert peer.expected_freq.min() >= 5
