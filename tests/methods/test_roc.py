import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from fda_helpers.data import load
from fda_helpers.methods.roc import auc, roc_curve


def assert_agrees(actual, scores, positive):
    flags = np.asarray(actual) == positive
    curve = roc_curve(actual, scores, positive)
    peer = metrics.roc_curve(flags, scores, drop_intermediate=False)
    np.testing.assert_allclose(curve[["fpr", "tpr", "threshold"]].T, peer)
    assert (curve[["tp", "fn", "fp", "tn"]].sum(axis="columns") == len(flags)).all()
    assert auc(actual, scores, positive) == pytest.approx(metrics.roc_auc_score(flags, scores))


def test_agrees_with_scikit_learn_on_real_data():
    patients = load("hypothyroid").dropna(subset="TSH")
    assert_agrees(patients["diagnosis"], patients["TSH"], "hypothyroid")


@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 3)), max_size=12), st.sampled_from([0, -1e12])
)
def test_agrees_with_scikit_learn_on_tied_scores(pairs, offset):
    actual, scores = zip((True, 1), (False, 1), *pairs, strict=True)
    assert_agrees(list(actual), np.array(scores) + offset, True)


@pytest.mark.parametrize(
    ("actual", "scores", "message"),
    [
        (["y", "y"], [1, 2], "needs negatives"),
        (["Y", "N"], [1, 2], r"positive must be one of \['Y', 'N'\]"),
        (["y", "n"], ["y", "n"], "scores must be numeric"),
        (["y", "n"], [1, np.nan], "scores has 1 missing"),
    ],
)
def test_mistakes_are_explained(actual, scores, message):
    with pytest.raises(ValueError, match=message):
        auc(actual, scores, "y")


def test_the_same_records_in_another_order_are_refused():
    birds = load("penguins").dropna()
    with pytest.raises(ValueError, match="different orders"):
        auc(birds["sex"], birds["body_mass_g"].sort_values(), "male")
