import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from fda_helpers.data import load
from fda_helpers.methods.correlation import covariance, deviation_table, pearson, ranks, spearman

pairs = st.lists(st.tuples(st.integers(0, 6), st.integers(-4, 4)), min_size=2, max_size=20)


@pytest.mark.parametrize("number", "1234")
def test_anscombes_published_correlation(number):
    quartet = load("anscombe")
    r = pearson(quartet[f"x{number}"], quartet[f"y{number}"])
    assert r == pytest.approx(0.816, abs=0.001)


@given(pairs)
def test_agrees_with_numpy_and_scipy_on_heavily_tied_data(records):
    x, y = np.array(records).T
    assert covariance(x, y) == pytest.approx(np.cov(x, y, bias=True)[0, 1])
    assert covariance(x, y, sample=True) == pytest.approx(np.cov(x, y)[0, 1])
    assert deviation_table(x, y)["product"].mean() == pytest.approx(covariance(x, y))
    np.testing.assert_array_equal(ranks(x), stats.rankdata(x))
    assume(np.ptp(x) and np.ptp(y))
    assert pearson(x, y) == pytest.approx(stats.pearsonr(x, y).statistic)
    assert spearman(x, y) == pytest.approx(stats.spearmanr(x, y).statistic)


def test_a_large_offset_costs_no_accuracy():
    cars = load("auto_mpg")
    expected = cars["weight"].corr(cars["horsepower"])
    assert pearson(cars["weight"] + 1e12, cars["horsepower"] - 1e12) == pytest.approx(expected)


def test_ordered_categories_rank_by_their_order_and_not_their_spelling():
    adult = load("adult")
    expected = stats.spearmanr(adult["education-num"], adult["age"]).statistic
    assert spearman(adult["education"], adult["age"]) == pytest.approx(expected)


@pytest.mark.parametrize("coefficient", [pearson, spearman])
def test_two_columns_pair_by_label_and_a_list_by_position(coefficient):
    cars = load("auto_mpg")
    expected = pytest.approx(coefficient(cars["weight"], cars["mpg"]))
    shuffled = cars.sample(frac=1, random_state=0)
    assert coefficient(cars["weight"], shuffled["mpg"]) == expected
    assert coefficient(shuffled["weight"], shuffled["mpg"].tolist()) == expected


def test_working_keeps_the_records_labels():
    x = pd.Series([3, 1], index=["a", "b"])
    assert ranks(x).to_dict() == {"a": 2, "b": 1}
    assert list(deviation_table(x, [1, 2]).index) == ["a", "b"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pearson([0.1, 0.1, 0.1], [1, 2, 3]), "x has the same value"),
        (lambda: spearman([1, 2, 3], [5, 5, 5]), "y has the same value"),
        (lambda: covariance([1], [2], sample=True), "at least two"),
        (lambda: covariance([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: spearman([1, 2], [1, None]), "y has 1 missing"),
        (lambda: spearman(pd.Categorical(["a", "b"]), [1, 2]), "x must be numeric"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
