from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform

from fda_helpers.data import load
from fda_helpers.methods.hierarchy import agglomerate, cut, merge_tables

DEFINITIONS = {"single": np.min, "complete": np.max, "average": np.mean}
grids = arrays(
    float, st.tuples(st.integers(2, 9), st.just(2)), elements=st.integers(0, 3), fill=st.nothing()
)


@pytest.mark.parametrize("linkage", DEFINITIONS)
def test_cities_agree_with_scipy(linkage):
    distances = pdist(load("cities")[["longitude", "latitude"]].sample(300, random_state=0))
    matrix = squareform(distances)
    ours, theirs = agglomerate(matrix, linkage), hierarchy.linkage(distances, linkage)
    assert ours == pytest.approx(theirs)
    assert np.array_equal(matrix, squareform(distances)), "the input was changed"
    for k in 1, 2, 9:
        expected = pd.factorize(hierarchy.fcluster(theirs, k, "maxclust"))[0]
        assert cut(ours, k=k).tolist() == expected.tolist()
    expected = pd.factorize(hierarchy.fcluster(theirs, ours[250, 2], "distance"))[0]
    assert cut(ours, height=ours[250, 2] + 1e-9).tolist() == expected.tolist()


@pytest.mark.parametrize("linkage", DEFINITIONS)
@given(points=grids)
def test_each_table_follows_the_definition_and_the_tie_rule(points, linkage):
    matrix = cdist(points, points, "cityblock")
    for table, first, second, height in merge_tables(matrix, linkage):
        members = {name: list(map(int, name.split("+"))) for name in table.index}
        pairs = list(combinations(table.index, 2))
        for a, b in pairs:
            expected = DEFINITIONS[linkage](matrix[np.ix_(members[a], members[b])])
            assert table.at[a, b] == table.at[b, a] == pytest.approx(expected)
        assert (first, second) == min(pairs, key=lambda pair: table.at[pair])
        assert height == table.at[first, second]


def test_a_cut_keeps_merges_at_its_height_and_can_split_ties():
    tree = agglomerate(1 - np.eye(4), "single")
    assert cut(tree, height=1).tolist() == [0, 0, 0, 0]
    assert cut(tree, height=0.9).tolist() == [0, 1, 2, 3]
    assert cut(tree, k=3).tolist() == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: agglomerate([[1, 2], [3, 4], [5, 6]], "single"), "distance_matrix"),
        (lambda: agglomerate([[0]], "single"), "two or more"),
        (lambda: agglomerate([[0, 1], [2, 0]], "single"), "same from A to B"),
        (lambda: agglomerate([[0, -1], [-1, 0]], "single"), "negative"),
        (lambda: agglomerate([[0, np.nan], [np.nan, 0]], "single"), "missing"),
        (lambda: agglomerate(1 - np.eye(2), "ward"), "linkage must be one of"),
        (lambda: agglomerate(np.broadcast_to(0.0, (10**5, 10**5)), "single"), "take a sample"),
        (lambda: cut([[0, 1, 1, 2]]), "either k= or height="),
        (lambda: cut([[0, 1, 1, 2]], k=3), "from 1 to 2"),
        (lambda: cut([[0, 1, 1, 2]], height=np.nan), "must be a number"),
        (lambda: cut(1 - np.eye(3), k=2), "must be a hierarchy"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
