import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

from fda_helpers.data import load
from fda_helpers.methods.confusion import (
    Outcomes,
    class_measures,
    confusion_matrix,
    kappa,
    outcomes,
)

labels = st.sampled_from("abcd")


def test_every_measure_agrees_with_scikit_learn_on_real_data():
    patients = load("hypothyroid")
    ill, well = "hypothyroid", "negative"
    pair = patients["diagnosis"], np.where(patients["TSH"] > 10, ill, well)
    expected = {
        "accuracy": metrics.accuracy_score(*pair),
        "error rate": metrics.zero_one_loss(*pair),
        "recall": metrics.recall_score(*pair, pos_label=ill),
        "specificity": metrics.recall_score(*pair, pos_label=well),
        "false positive rate": 1 - metrics.recall_score(*pair, pos_label=well),
        "precision": metrics.precision_score(*pair, pos_label=ill),
        "negative predictive value": metrics.precision_score(*pair, pos_label=well),
        "F1": metrics.f1_score(*pair, pos_label=ill),
    }
    counts = outcomes(*pair, positive=ill)
    assert counts.measures()["value"].to_dict() == pytest.approx(expected)
    assert {name: counts.measure(name) for name in expected} == pytest.approx(expected)


@given(st.lists(st.tuples(labels, labels), min_size=1, max_size=12))
def test_small_tables_with_absent_classes_agree_with_scikit_learn(pairs):
    actual, predicted = map(list, zip(*pairs, strict=True))
    assume(len({*actual, *predicted}) > 1)
    matrix = confusion_matrix(actual, predicted)
    order = list(matrix.index)
    assert (matrix == metrics.confusion_matrix(actual, predicted, labels=order)).all(axis=None)
    assert kappa(actual, predicted) == pytest.approx(metrics.cohen_kappa_score(actual, predicted))
    peer = metrics.precision_recall_fscore_support(
        actual, predicted, labels=order, zero_division=np.nan
    )
    ours = class_measures(actual, predicted).astype(float)
    np.testing.assert_allclose(ours, np.transpose(peer))


def test_ordered_classes_keep_their_order_and_flags_match_zeros_and_ones():
    sizes = pd.Categorical(["small", "big"], categories=["small", "big"], ordered=True)
    assert list(confusion_matrix(sizes, ["big", "big"])) == ["small", "big"]
    assert outcomes([True, False, True], [1, 0, 0], positive=True) == Outcomes(1, 1, 0, 1)
    assert outcomes([1, 0, 1], [True, True, True], positive=1) == Outcomes(2, 0, 1, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Outcomes(0, 3, 0, 9).measure("precision"), "0 out of 0"),
        (lambda: Outcomes(1, 3, 0, 9).measure("TPR"), "must be one of"),
        (lambda: Outcomes(-1, 3, 0, 9), "tp must be a whole number"),
        (lambda: kappa(["a"], ["a"]), "just one class"),
        (lambda: outcomes(["a", "b"], ["a", "b"], "A"), r"one of \['a', 'b'\]"),
        (lambda: confusion_matrix(["a", "b"], [True, False]), "the same labels"),
        (lambda: confusion_matrix([0, 1], [0.2, 0.9]), "with a threshold"),
        (lambda: confusion_matrix([0, 1], [0]), "lengths differ"),
        (lambda: confusion_matrix(range(3000), range(3000)), "classes, not scores"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_same_records_in_another_order_are_refused():
    sex = load("penguins")["sex"].dropna()
    with pytest.raises(ValueError, match="different orders"):
        confusion_matrix(sex, sex.sort_values())
