import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import stats

from fda_helpers.data import load
from fda_helpers.methods.contingency import chi_squared

shapes = array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=5)


@given(arrays(int, shapes, elements=st.integers(1, 500)))
def test_agrees_with_scipy_without_yates_correction(table):
    ours, theirs = chi_squared(table), stats.chi2_contingency(table, correction=False)
    assert ours.statistic == pytest.approx(theirs.statistic)
    assert ours.p_value == pytest.approx(theirs.pvalue)
    assert ours.degrees_of_freedom == theirs.dof
    assert ours.cramers_v == pytest.approx(stats.contingency.association(table))
    np.testing.assert_allclose(ours.expected, theirs.expected_freq)


def test_rs_documented_example_of_party_and_gender():
    result = chi_squared([[762, 327, 468], [484, 239, 477]])
    assert result.statistic == pytest.approx(30.07, abs=0.005)
    assert result.p_value == pytest.approx(2.954e-07, rel=1e-3)


def test_keeps_labels_and_never_shows_a_p_value_of_zero():
    adult = load("adult")
    result = chi_squared(pd.crosstab(adult["education"], adult["income"]))
    assert list(result.contributions.columns) == ["<=50K", ">50K"]
    assert "p < 1e-300" in repr(result)


def test_a_category_with_no_records_changes_nothing():
    padded = chi_squared([[8, 0, 2], [0, 0, 0], [3, 0, 7]])
    assert repr(padded) == repr(chi_squared([[8, 2], [3, 7]]))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[0.5, 0.1], [0.2, 0.2]], "counts of records"),
        ([[5, -1], [2, 2]], "counts of records"),
        ([[5, 1], [0, 0]], "two rows and two columns"),
        ([["a", "x"], ["b", "y"]], "pd.crosstab"),
        ([4, 5, 6], "two rows and two columns"),
        (pd.crosstab(np.array([1, 1, 2]), np.array([1, 2, 2]), margins=True), "its totals"),
    ],
)
def test_bad_input_is_named(table, message):
    with pytest.raises(ValueError, match=message):
        chi_squared(table)
