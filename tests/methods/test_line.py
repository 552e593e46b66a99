"""Lines, polynomials and the measures of their errors."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics

from fda_helpers.data import load
from fda_helpers.methods.line import Line, Polynomial, line_working
from fda_helpers.methods.prediction_error import (
    accuracy,
    error_measures,
    mape,
    me,
    r_squared,
    rmse,
    sse,
)

CARS = load("auto_mpg")
small = st.integers(-9, 9)
pairs = st.lists(st.tuples(small, small), min_size=2, max_size=15).map(np.transpose)


def test_published_line_of_mpg_on_horsepower():
    line = Line().fit(CARS[["horsepower"]], CARS["mpg"])
    assert (line.intercept_, line.slope_) == pytest.approx((39.935861, -0.157845), abs=1e-6)
    assert repr(line) == "Line: y = 39.94 - 0.1578 x"
    assert_allclose(line.predict(CARS), line.predict(CARS["horsepower"].tolist()))


@pytest.mark.parametrize("number", "1234")
def test_anscombes_sets_share_a_line(number):
    sets = load("anscombe")
    line = Line().fit(sets[f"x{number}"], sets[f"y{number}"])
    assert (round(line.intercept_, 2), round(line.slope_, 3)) == (3.0, 0.5)


@given(pairs, st.sampled_from([0, 10**8]))
def test_line_agrees_with_scipy_and_with_its_own_working(pair, offset):
    x, y = pair
    assume(np.ptp(x))
    line, peer = Line().fit(x + offset, y), stats.linregress(x, y)
    fitted = line.predict(x + offset)
    assert_allclose(fitted, peer.intercept + peer.slope * x, atol=1e-5)
    moments = line_working(x, y).mean()
    rss = len(x) * (moments["dy*dy"] - moments["dx*dy"] ** 2 / moments["dx*dx"])
    assert sse(y, fitted) == pytest.approx(rss, abs=1e-4)


@pytest.mark.parametrize("degree", [0, 1, 2, 5])
def test_polynomial_agrees_with_plain_powers(degree):
    x, y = CARS["horsepower"], CARS["mpg"]
    expected = np.polyval(np.polyfit(x, y, degree), x)
    assert_allclose(Polynomial(degree).fit(x + 1e6, y).predict(x + 1e6), expected)


def test_a_model_fitted_on_a_list_predicts_for_a_named_column():
    line = Line().fit([1, 2], [3, 5])
    assert line.predict(pd.DataFrame({"weight": [3]})).tolist() == [7]


@given(pairs)
def test_measures_agree_with_scikit_learn(pair):
    actual, predicted = pair
    assume(actual.all() and np.ptp(actual))
    expected = {
        "ME": predicted.mean() - actual.mean(),
        "MAE": metrics.mean_absolute_error(actual, predicted),
        "MAPE": 100 * metrics.mean_absolute_percentage_error(actual, predicted),
        "SSE": len(actual) * metrics.mean_squared_error(actual, predicted),
        "RMSE": metrics.root_mean_squared_error(actual, predicted),
    }
    assert error_measures(actual, predicted).to_dict() == pytest.approx(expected)
    score = metrics.r2_score(actual, predicted)
    assert r_squared(actual + 10**8, predicted + 10**8) == pytest.approx(score, abs=1e-6)
    assert accuracy(actual, predicted) == metrics.accuracy_score(actual, predicted)


def test_accuracy_pairs_by_position_across_different_categories():
    actual = pd.Series(["a", "b"], index=[5, 9], dtype="category")
    assert accuracy(actual, pd.Categorical(["a", "c"])) == 0.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Line().fit([0.1] * 3, [1, 2, 3]), "does not vary"),
        (lambda: Line().fit(CARS[["weight", "year"]], CARS["mpg"]), "one predictor"),
        (lambda: Line().fit([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: Line().predict([1]), "call .fit"),
        (lambda: Line().fit(CARS[["year"]], CARS["mpg"]).predict(CARS[["mpg"]]), "year"),
        (lambda: Polynomial(2).fit([1, 1, 2], [1, 2, 3]), "3 different values"),
        (lambda: Polynomial(1.5).fit([1, 2], [1, 2]), "degree must be a whole"),
        (lambda: mape([0, 1], [1, 1]), "undefined"),
        (lambda: r_squared([2, 2], [1, 3]), "all equal"),
        (lambda: me([1, 2], [1]), "lengths differ"),
        (lambda: rmse([1, 2], [1, np.nan]), "predicted has 1 missing"),
        (lambda: accuracy(["1", "0"], [1, 0]), "the same way"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
