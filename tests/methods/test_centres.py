from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from fda_helpers.data import load
from fda_helpers.methods.centres import (
    kcentre,
    kmeans,
    kmeans_steps,
    kmedians,
    kmedians_steps,
    nearest,
    plus_plus_start,
)

# Small whole numbers, so that ties, repeats and constant columns are common.
grids = arrays(float, st.tuples(st.integers(3, 9), st.integers(1, 3)), elements=st.integers(0, 4))


@pytest.fixture(scope="module")
def penguins():
    table = load("penguins").iloc[:, 2:6].dropna()
    return (table - table.mean()) / table.std()


@pytest.mark.parametrize("k", [1, 2, 3, 7])
def test_rounds_agree_with_scikit_learn(penguins, k):
    start = penguins.sample(k, random_state=k)
    *_, ours = kmeans_steps(penguins, start)
    theirs = KMeans(k, init=start.to_numpy(), n_init=1, tol=0).fit(penguins)
    assert ours.labels.tolist() == theirs.labels_.tolist()
    assert ours.positions == pytest.approx(theirs.cluster_centers_)
    assert ours.squared_cost == pytest.approx(theirs.inertia_)


@pytest.mark.parametrize("start", ["k-means++", "random"])
def test_restarts_find_scikit_learns_best(penguins, start):
    found = kmeans(penguins, 3, start=start, restarts=20)
    best = KMeans(3, n_init=20, random_state=0).fit(penguins).inertia_
    assert found.squared_cost == pytest.approx(best)
    assert pd.unique(found.labels).tolist() == [0, 1, 2]
    assert found.centres.to_numpy() == pytest.approx(penguins.groupby(found.labels).mean())
    assert list(found.centres) == list(penguins)


@given(grids, st.sampled_from([0, 1e4, 1e9]))
def test_ties_go_to_the_first_centre_at_any_offset(points, offset):
    expected = cdist(points, points[:3], "sqeuclidean").argmin(axis=1)
    assert nearest(points + offset, points[:3] + offset).tolist() == expected.tolist()


def test_nearest_over_many_blocks_with_a_wild_centre():
    points = np.random.default_rng(0).normal(size=(3000, 3))
    for centres in points[:50], np.vstack([points[:50], [1e12] * 3]):
        assert np.array_equal(nearest(points, centres), cdist(points, centres).argmin(axis=1))


@given(grids, st.sampled_from([0, 0.1, 1e6]))
def test_no_round_raises_the_cost(points, offset):
    points = points + offset
    for steps, cost in (kmeans_steps, "squared_cost"), (kmedians_steps, "manhattan_cost"):
        costs = [getattr(step, cost) for step in steps(points, points[:3])]
        assert len(costs) < 20
        assert (np.diff(costs) <= 1e-6).all()


def test_kmedians_ends_at_medians_of_the_nearest_records(penguins):
    found = kmedians(penguins, 3)
    assert found.positions == pytest.approx(penguins.groupby(found.labels).median().to_numpy())
    distances = cdist(penguins, found.positions, "cityblock")
    assert found.labels.tolist() == distances.argmin(axis=1).tolist()
    assert found.manhattan_cost == pytest.approx(distances.min(axis=1).sum())


@given(grids, st.integers(1, 3))
def test_farthest_first_is_within_twice_the_best(points, k):
    k = min(k, len(np.unique(points, axis=0)))
    best = min(cdist(points, c).min(axis=1).max() for c in combinations(points, k))
    assert best - 1e-9 <= kcentre(points, k).radius <= 2 * best + 1e-9


def test_plus_plus_draws_in_proportion_to_squared_distance():
    points, random = np.array([[0.0], [1.0], [3.0]]), np.random.default_rng(0)
    starts = np.array([plus_plus_start(points, 2, random).ravel() for _ in range(1500)])
    assert (starts[starts[:, 0] == 0, 1] == 3).mean() == pytest.approx(0.9, abs=0.04)


def test_an_empty_cluster_keeps_its_centre():
    *_, last = kmeans_steps([1, 2, 3], [2, 99])
    assert last.positions.tolist() == [[2], [99]]
    assert last.sizes.tolist() == [3, 0]


def test_centres_are_matched_by_column_name():
    table = pd.DataFrame({"x": [0, 1], "y": [9, 5]})
    assert next(kmeans_steps(table, table[["y", "x"]])).squared_cost == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kmeans([1, 2], 3), "k must be a whole number from 1 to 2"),
        (lambda: kmeans([1, 1, 2], 3), "only 2 different"),
        (lambda: kcentre([1, 1, 1], 2), "only 1 different"),
        (lambda: kcentre([1, 2], 2, first=2), "first must be"),
        (lambda: kmeans([1, 2], 2, start="best"), "start must be one of"),
        (lambda: kmeans([1, 2], 2, restarts=0), "restarts"),
        (lambda: kmeans([1, 2], 2, seed=-1), "seed must be"),
        (lambda: kmedians(load("penguins").iloc[:, 2:4], 2), "bill_length_mm.*missing"),
        (lambda: kmeans(load("zoo"), 2), "animal.*numeric"),
        (lambda: kmeans_steps([[1, 2], [3, 4]], [1, 2]), "Each centre needs 2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
