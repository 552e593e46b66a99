"""Scaling and principal components."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import decomposition, preprocessing

from fda_helpers.data import load
from fda_helpers.methods.pca import PCA
from fda_helpers.methods.scaling import MinMax, ZScore

BIRDS = load("penguins").dropna().iloc[:, 2:6]
shapes = st.tuples(st.integers(2, 12), st.integers(1, 4))
tables = arrays(float, shapes, elements=st.integers(-5, 5))
offsets = st.sampled_from([0, 1e9])


def test_new_records_get_the_old_scale():
    old, new = BIRDS.iloc[:200], BIRDS.iloc[200:]
    expected = preprocessing.MinMaxScaler().fit(old).transform(new)
    scaled = MinMax().fit(old).transform(new.iloc[:, ::-1])
    assert_allclose(scaled, expected, atol=1e-12)
    assert scaled.index.equals(new.index) and scaled.columns.equals(old.columns)
    assert_allclose(ZScore().fit(old).transform(new), stats.zmap(new, old, ddof=1))


@given(tables, offsets)
def test_scales_agree_with_scikit_learn_whatever_the_offset(table, offset):
    expected = preprocessing.minmax_scale(table)
    assert_allclose(MinMax().fit_transform(table + offset), expected, atol=1e-9)
    expected = preprocessing.scale(table) * np.sqrt(1 - 1 / len(table))
    assert_allclose(ZScore().fit_transform(table + offset), expected, atol=1e-5)


def test_a_constant_that_floats_cannot_hold_exactly_scales_to_zero():
    assert ZScore().fit_transform([0.1] * 7).tolist() == [0] * 7


def test_a_series_stays_a_series():
    mass = BIRDS["body_mass_g"]
    pd.testing.assert_series_equal(ZScore().fit_transform(mass), (mass - mass.mean()) / mass.std())


@pytest.mark.parametrize("table", [BIRDS, load("digits").drop(columns="target")])
def test_components_agree_with_scikit_learn(table):
    ours, peer = PCA(3).fit(table), decomposition.PCA(3, svd_solver="full").fit(table)
    assert_allclose(ours.components_, peer.components_, atol=1e-8)
    assert_allclose(ours.variances_, peer.explained_variance_)
    assert_allclose(ours.shares_, peer.explained_variance_ratio_)
    scores = ours.transform(table)
    assert_allclose(scores, peer.transform(table), atol=1e-6)
    rebuilt = peer.inverse_transform(scores.to_numpy())
    assert_allclose(ours.inverse_transform(scores), rebuilt, atol=1e-6)


@given(tables, offsets)
def test_all_the_components_are_a_rotation_that_removes_covariance(table, offset):
    assume(np.ptp(table, axis=0).any())
    pca = PCA().fit(table + offset)
    scores = pca.transform(table + offset)
    assert_allclose(scores.cov(), np.diag(pca.variances_), atol=1e-5)
    assert_allclose(pca.inverse_transform(scores) - offset, table, atol=1e-5)
    assert pca.variances_.is_monotonic_decreasing and pca.variances_.min() >= 0
    assert pca.shares_.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ZScore().fit([[1, 2]]), "one record"),
        (lambda: ZScore().transform([1]), "call .fit"),
        (lambda: MinMax().fit(load("penguins").dropna()), "'species'.*numeric"),
        (lambda: MinMax().fit(load("penguins").iloc[:, 2:6]), "'bill_length_mm'.*missing"),
        (lambda: MinMax().fit(BIRDS).transform(BIRDS.iloc[:, :3]), "body_mass_g"),
        (lambda: PCA(5).fit(BIRDS), "n_components.*from 1 to 4"),
        (lambda: PCA().fit([[1, 2], [1, 2]]), "does not vary"),
        (lambda: PCA().transform(BIRDS), "call .fit"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
