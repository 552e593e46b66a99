import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from fda_helpers.data import load
from fda_helpers.methods.svm import LinearSVM, objective

PENGUINS = load("penguins").dropna()
SIZES = PENGUINS.iloc[:, 2:6]
Z = (SIZES - SIZES.mean()) / SIZES.std()
coordinate = st.integers(-3, 3)


@pytest.mark.parametrize("C", [0.03, 1, 30])
def test_agrees_with_scikit_learn_on_penguins(C):
    ours = LinearSVM(C).fit(Z, PENGUINS["sex"])
    peer = SVC(kernel="linear", C=C, tol=1e-8).fit(Z, PENGUINS["sex"])
    assert ours.weights_ == pytest.approx(peer.coef_[0], abs=1e-3)
    assert ours.intercept_ == pytest.approx(peer.intercept_[0], abs=1e-3)
    assert list(ours.support_) == sorted(peer.support_)
    assert list(ours.predict(Z)) == list(peer.predict(Z))


@given(
    st.lists(st.tuples(coordinate, coordinate, st.booleans()), min_size=2, max_size=20),
    st.sampled_from([0.001, 0.1, 1, 20]),
    st.sampled_from([0, 1e8]),
)
def test_reaches_the_optimum_despite_ties_and_offsets(rows, C, offset):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    y[:2] = 0, 1
    ours = LinearSVM(C).fit(X + offset, y)
    peer = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    best = objective(peer.coef_[0], (2 * y - 1) * peer.decision_function(X), C)
    margins = (2 * y - 1) * ours.decision_function(X + offset)
    assert objective(ours.weights_, margins, C) == pytest.approx(best, rel=1e-4)


def test_only_the_support_vectors_matter_even_on_raw_units():
    y = PENGUINS["species"] == "Gentoo"
    everyone = LinearSVM(1e6).fit(SIZES, y)
    few = LinearSVM(1e6).fit(SIZES.iloc[everyone.support_], y.iloc[everyone.support_])
    assert len(everyone.support_) <= 5
    assert everyone.margins_.min() == pytest.approx(1)
    assert few.weights_ == pytest.approx(everyone.weights_, rel=1e-4)


def test_constant_columns_give_the_majority():
    svm = LinearSVM().fit([[1], [1], [1]], ["a", "b", "b"])
    assert list(svm.predict([[1], [9]])) == ["b", "b"]


def test_more_attributes_than_records():
    X = np.random.default_rng(0).normal(size=(12, 60))
    y = np.arange(12) % 2
    peer = SVC(kernel="linear", tol=1e-8).fit(X, y)
    assert LinearSVM().fit(X, y).weights_ == pytest.approx(peer.coef_[0], abs=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: LinearSVM().fit(np.eye(2, 501), [0, 1]), "limit is 500"),
        (lambda: LinearSVM(0), "above 0"),
        (lambda: LinearSVM(np.inf), "hard margin"),
        (lambda: LinearSVM().predict([1]), "call .fit"),
        (lambda: LinearSVM().fit([1, 2], ["a", "a"]), "exactly two"),
        (lambda: LinearSVM().fit(Z, PENGUINS["species"]), "exactly two"),
        (lambda: LinearSVM().fit(PENGUINS, PENGUINS["sex"]), "'species' of X must be numeric"),
        (lambda: LinearSVM().fit([1, 2, 3], [0, 1]), "lengths differ"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
