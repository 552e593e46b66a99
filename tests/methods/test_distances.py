from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance as peer
from sklearn.metrics.pairwise import haversine_distances

from fda_helpers.data import load
from fda_helpers.methods import distances as d

numbers = st.lists(st.integers(-9, 9), min_size=4, max_size=4)
traits = st.lists(st.booleans(), min_size=4, max_size=4)
places = st.tuples(st.integers(-90, 90), st.integers(-180, 180))


@given(numbers, numbers, st.sampled_from([1, 1.5, 2, 7, np.inf]))
def test_numeric_distances_agree_with_scipy(a, b, p):
    assert d.euclidean(a, b) == pytest.approx(peer.euclidean(a, b))
    assert d.manhattan(a, b) == peer.cityblock(a, b)
    assert d.max_coordinate(a, b) == peer.chebyshev(a, b)
    assert d.minkowski(a, b, p) == pytest.approx(peer.minkowski(a, b, p))
    if any(a) and any(b):
        assert d.cosine_similarity(a, b) == pytest.approx(1 - peer.cosine(a, b))


@given(traits, traits)
def test_binary_distances_agree_with_scipy(a, b):
    assert d.matching(a, b) == peer.hamming(a, b)
    assert d.hamming(a, b) == 4 * peer.hamming(a, b)
    assert d.jaccard(a, b) == pytest.approx(peer.jaccard(a, b))


@pytest.mark.parametrize(
    "distance", [d.jaccard, d.hamming, d.taxonomy_distance, partial(d.minkowski, p=3)]
)
@given(traits, traits, traits)
def test_metric_axioms(distance, a, b, c):
    direct = distance(a, b)
    assert (direct == 0) == (a == b)
    assert direct == distance(b, a)
    assert direct <= distance(a, c) + distance(c, b) + 1e-12


@given(places, places)
def test_great_circle_agrees_with_scikit_learn(a, b):
    angle = haversine_distances(np.radians([a, b]))[0, 1]
    assert d.great_circle(a, b) == pytest.approx(6371 * angle, abs=1e-3)


def test_a_large_p_does_not_overflow():
    assert d.minkowski([0, 0], [3000, 4000], p=500) == pytest.approx(4000)


def test_a_group_is_one_step_from_its_member_and_namesakes_stay_apart():
    assert d.taxonomy_distance(["drinks", "beer"], ["drinks", "beer", "canned"]) == 1
    assert d.taxonomy_distance(["UK", "Perth"], ["Australia", "Perth"]) == 4


@pytest.mark.parametrize("metric", d.METRICS)
def test_matrix_holds_the_distance_of_each_pair(metric):
    zoo = load("zoo").set_index("animal").drop(columns=["legs", "type"]).iloc[::20]
    one = getattr(d, metric, lambda a, b: 1 - d.cosine_similarity(a, b))
    matrix = d.distance_matrix(zoo, metric)
    expected = [[one(zoo.loc[a], zoo.loc[b]) for b in zoo.index] for a in zoo.index]
    np.testing.assert_allclose(matrix, expected, atol=1e-12)
    assert not np.diag(matrix).any()
    reordered = zoo.iloc[[2], ::-1]
    pd.testing.assert_frame_equal(d.distance_matrix(zoo, metric, to=reordered), matrix.iloc[:, [2]])


def test_matching_takes_categories():
    table = pd.DataFrame({"colour": ["red", "red", "blue"], "size": ["S", "L", "L"]})
    assert d.distance_matrix(table, "matching")[0].tolist() == [0, 0.5, 1]


def test_records_line_up_by_attribute_name():
    assert d.euclidean(pd.Series({"x": 1, "y": 5}), pd.Series({"y": 5, "x": 1})) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: d.euclidean([1], [1, 2]), "lengths differ"),
        (lambda: d.hamming("cat", "cart"), "lengths differ"),
        (lambda: d.manhattan([1, np.nan], [1, 2]), "a has 1 missing"),
        (lambda: d.minkowski([1], [2], 0.5), "at least 1"),
        (lambda: d.jaccard([4, 1], [0, 1]), "0 and 1"),
        (lambda: d.cosine_similarity([0, 0], [1, 2]), "no direction"),
        (lambda: d.distance_matrix([[0, 0], [1, 2]], "cosine"), "no direction"),
        (lambda: d.great_circle([139.7, 35.7], [0, 0]), "latitude"),
        (lambda: d.distance_matrix(load("zoo")), "'animal'"),
        (lambda: d.distance_matrix([[1]], "cityblock"), "must be one of"),
        (lambda: d.distance_matrix(np.zeros((20_000, 1))), "use a sample"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
