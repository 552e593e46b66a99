import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import DBSCAN

from fda_helpers.data import load
from fda_helpers.methods.density import core_distances, dbscan

grids = arrays(
    float,
    st.tuples(st.integers(1, 25), st.integers(1, 2)),
    elements=st.integers(0, 7),
    fill=st.nothing(),
)


def assert_agrees(points, eps, min_points, offset=0):
    ours = dbscan(points + offset, eps, min_points)
    theirs = DBSCAN(eps, min_samples=min_points).fit(points)
    assert ours.labels.tolist() == theirs.labels_.tolist()
    assert np.flatnonzero(ours.roles == "core").tolist() == theirs.core_sample_indices_.tolist()


@pytest.mark.parametrize("eps", [0.2001, 0.5001, 1.5001])
def test_quakes_agree_with_scikit_learn(eps):
    points = load("quakes")[["long", "lat"]]
    assert_agrees(points, eps, 8)
    assert np.array_equal(core_distances(points, 8) <= eps, dbscan(points, eps, 8).core)


@given(grids, st.sampled_from([1, 1.5, 2]), st.integers(1, 5), st.sampled_from([0, 1e9]))
def test_ties_and_repeats_agree_with_scikit_learn(points, eps, min_points, offset):
    assert_agrees(points, eps, min_points, offset)


def test_a_shared_border_joins_the_lower_cluster_and_is_no_bridge():
    found = dbscan([7, 8, 9, 6, 4, 2, 1, 0, -1], eps=2, min_points=4)
    assert found.labels.tolist() == [0, 0, 0, 0, 0, 1, 1, 1, 1]
    assert found.roles[4] == "border"


def test_a_distance_of_exactly_eps_survives_rounding():
    assert dbscan([0.1, 0.4], eps=0.3, min_points=2).labels.tolist() == [0, 0]


def test_too_many_neighbours_are_refused():
    with pytest.raises(ValueError, match="smaller eps"):
        dbscan(np.random.default_rng(0).random((50_000, 2)), eps=5, min_points=4)


@pytest.mark.parametrize("eps", [0, -1, np.nan, np.inf, "1", None])
def test_bad_eps(eps):
    with pytest.raises(ValueError, match="eps must be"):
        dbscan([1, 2], eps, 2)
