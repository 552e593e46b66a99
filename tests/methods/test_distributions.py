import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fda_helpers.data import load
from fda_helpers.methods.distributions import cdf, qq_against, qq_between

samples = st.lists(st.integers(-20, 20), min_size=1, max_size=25)


@given(samples)
def test_cdf_agrees_with_scipy_whatever_the_ties(values):
    ours, theirs = cdf(values), stats.ecdf(values).cdf
    np.testing.assert_array_equal(ours.index, theirs.quantiles)
    np.testing.assert_allclose(ours, theirs.probabilities)


def test_normal_scores_match_the_printed_table():
    points = qq_against([5, 3, 1, 4, 2], stats.norm())
    np.testing.assert_allclose(points["x"], [-1.2816, -0.5244, 0, 0.5244, 1.2816], atol=1e-4)
    assert points["y"].tolist() == [1, 2, 3, 4, 5]


def test_qq_against_is_close_to_scipys_probability_plot():
    masses = load("penguins")["body_mass_g"].dropna()
    theory, ordered = stats.probplot(masses, fit=False)
    points = qq_against(masses, stats.norm())
    np.testing.assert_array_equal(points["y"], ordered)
    np.testing.assert_allclose(points["x"][5:-5], theory[5:-5], atol=0.02)


@given(samples, samples)
def test_qq_between_takes_hazen_quantiles_and_keeps_the_smaller_sample(x, y):
    points = qq_between(x, y)
    for column, values in (("x", x), ("y", y)):
        expected = np.quantile(values, points.index, method="hazen")
        np.testing.assert_allclose(points[column], expected, atol=1e-9)
    assert points["x" if len(x) <= len(y) else "y"].tolist() == sorted(min(x, y, key=len))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cdf([1, np.nan]), "missing"),
        (lambda: cdf([]), "empty"),
        (lambda: qq_between([1], ["a"]), "y must be numeric"),
        (lambda: qq_against([1, 2], [3, 4]), "use qq_between"),
        (lambda: qq_against([1, 1], stats.norm(1, 0)), "impossible parameters"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
