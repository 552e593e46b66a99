import statistics

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fda_helpers import load
from fda_helpers.methods import summaries
from fda_helpers.methods.inputs import as_matrix, require_same_length

SHUFFLED = pd.Series([1, 2, 3], index=[7, 2, 5])


def agree_with_peers(values, q):
    assert summaries.mean(values) == pytest.approx(statistics.fmean(values))
    assert summaries.median(values) == statistics.median(values)
    assert summaries.modes(values) == sorted(statistics.multimode(values))
    assert summaries.variance(values) == pytest.approx(statistics.pvariance(values))
    assert summaries.quantile(values, q) == pytest.approx(np.quantile(values, q), abs=1e-6)
    if len(set(values)) > 1:
        assert summaries.variance(values, sample=True) == pytest.approx(statistics.variance(values))
        assert summaries.skewness(values) == pytest.approx(stats.skew(values), abs=1e-5)


def test_real_data():
    agree_with_peers(load("penguins")["body_mass_g"].dropna().tolist(), 0.37)


@given(st.lists(st.integers(-5, 5), min_size=1), st.sampled_from([0, 10**9]), st.floats(0, 1))
def test_ties_constants_tiny_inputs_and_large_offsets(values, offset, q):
    agree_with_peers([value + offset for value in values], q)


def test_a_dict_of_single_values_is_one_record():
    assert as_matrix({"b": 2, "a": 1}, "X", ["a", "b"])[0].tolist() == [[1, 2]]


def test_an_ordered_distribution_keeps_its_order():
    shares = summaries.distribution(load("adult")["education"])
    assert (shares.index[0], shares.index[-1]) == ("Preschool", "Doctorate")
    assert shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: summaries.mean([]), "is empty"),
        (lambda: summaries.mean([1, None]), "1 missing value"),
        (lambda: summaries.mean([1, "x"]), "must be numeric, but holds values such as 'x'"),
        (lambda: summaries.mean([1, np.inf]), "infinite"),
        (lambda: summaries.mean(load("penguins")), "one list, array or column"),
        (lambda: summaries.variance([1], sample=True), "at least two"),
        (lambda: summaries.quantile([1], 25), "use 0.25"),
        (lambda: summaries.quantile([1], [0.25, 0.75]), "a fraction"),
        (lambda: summaries.skewness([0.1] * 3), "all the same"),
        (lambda: as_matrix(load("auto_mpg"), "X"), "Column 'origin' of X must be numeric"),
        (lambda: as_matrix(pd.DataFrame({"a": [1]}), "X", ["a", "b"]), "lacks the column"),
        (lambda: require_same_length(a=SHUFFLED, b=SHUFFLED[::-1]), "different orders"),
        (lambda: as_matrix([1, 2], "X", ["a", "b"]), "table with one row"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
