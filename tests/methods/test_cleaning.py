"""Outliers, missing values and merges."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.cbook import boxplot_stats
from scipy import stats
from sklearn.impute import KNNImputer

from fda_helpers.data import load
from fda_helpers.methods import missing
from fda_helpers.methods.merging import audit_merge
from fda_helpers.methods.missing import fill_from_nearest
from fda_helpers.methods.outliers import deviation_limits, fence_limits, outside, treat_outliers

whole_numbers = st.lists(st.integers(-50, 50), min_size=2, max_size=30)


def test_deviation_rule_flags_what_scipy_z_scores_flag():
    heights = pd.to_numeric(load("reported_heights")["height"], errors="coerce")
    z = stats.zscore(heights.to_numpy(), ddof=1, nan_policy="omit")
    assert outside(heights, deviation_limits(heights)).tolist() == list(abs(z) > 3)


@given(whole_numbers, st.sampled_from([0, 10**9]))
def test_fences_flag_what_a_box_plot_draws_as_fliers(values, offset):
    values = np.array(values) + offset
    flagged = values[outside(values, fence_limits(values))]
    assert sorted(flagged) == sorted(boxplot_stats(values)[0]["fliers"])


@pytest.mark.parametrize(("n", "flagged"), [(37, 0), (38, 1)])
def test_six_deviations_need_38_records(n, flagged):
    values = [0] * (n - 1) + [1e6]
    assert outside(values, deviation_limits(values, k=6)).sum() == flagged


@given(st.floats(-1e9, 1e9), st.integers(2, 40))
def test_equal_values_are_never_outliers(value, n):
    for rule in deviation_limits, fence_limits:
        assert not outside([value] * n, rule([value] * n, k=0.5)).any()


def test_treatments_keep_labels_and_gaps_and_leave_the_original_alone():
    values = pd.Series([-5, 0, None, 50], index=list("abcd"), name="x")
    expected = {
        "delete": values[["b", "c"]],
        "clip": pd.Series([0, 0, None, 10], index=list("abcd"), name="x"),
        "missing": pd.Series([None, 0, None, None], index=list("abcd"), name="x"),
    }
    for how, treated in expected.items():
        pd.testing.assert_series_equal(treat_outliers(values, (0, 10), how), treated)
    assert values["d"] == 50


def test_nearest_fill_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr(missing, "DISTANCES_AT_ONCE", 500)
    birds = load("penguins_raw").dropna(subset="Culmen Length (mm)")
    using = ["Culmen Length (mm)", "Culmen Depth (mm)", "Body Mass (g)"]
    column = "Delta 15 N (o/oo)"
    assert birds[column].hasnans
    expected = KNNImputer(n_neighbors=1).fit_transform(birds[[*using, column]])[:, -1]
    filled = fill_from_nearest(birds, column, using)
    assert filled.tolist() == expected.tolist()
    assert filled.index.equals(birds.index)


def test_nearest_fill_copies_categories_and_prefers_the_earlier_record():
    table = pd.DataFrame({"x": [3, 2, 1], "kind": pd.Categorical(["b", None, "a"])})
    table.index = [7, 7, 7]
    assert fill_from_nearest(table, "kind", "x").tolist() == ["b", "b", "a"]
    assert fill_from_nearest(table.dropna(), "kind", "x").tolist() == ["b", "a"]


keys = st.lists(st.sampled_from([1.0, 2.0, 3.0, np.nan]), min_size=1, max_size=8)


@given(keys, keys)
def test_audit_foretells_what_pandas_does(left, right):
    left, right = pd.DataFrame({"count": left}), pd.DataFrame({"count": right})
    audit = audit_merge(left, right, "count")
    assert audit["rows after inner merge"] == len(left.merge(right))
    assert audit["rows after left merge"] == len(left.merge(right, how="left"))
    assert audit.iloc[:3].sum() == len(left)


def test_audit_of_the_flights():
    flights = load("flights_feb")
    assert audit_merge(flights, load("planes"), "tailnum")["no partner"] == 4334
    audit = audit_merge(flights, load("weather_feb"), ["origin", "time_hour"])
    assert audit.tolist() == [29, 24922, 0, 24922, 24951]


GAPPY = pd.DataFrame({"a": [1, None], "b": [None, 2], "c": [np.nan] * 2, "d": [1, 2]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: deviation_limits([1, np.nan]), "at least two"),
        (lambda: fence_limits([1, 2], k=-1), "k must be a positive"),
        (lambda: fence_limits(["5'7", "70"]), "to_numeric"),
        (lambda: outside([1], (9, 0)), "in that order"),
        (lambda: treat_outliers([1], (0, 9), "drop"), "'delete'"),
        (lambda: fill_from_nearest(GAPPY, "a", ["b"]), "'b'.*missing"),
        (lambda: fill_from_nearest(GAPPY, "a", ["a"]), "not 'a' itself"),
        (lambda: fill_from_nearest(GAPPY, "c", ["d"]), "no values to copy"),
        (lambda: fill_from_nearest(GAPPY, "z", ["d"]), "no column 'z'"),
        (lambda: audit_merge(GAPPY, GAPPY[["b"]], "a"), "right table has no column 'a'"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
