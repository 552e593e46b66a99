import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import calinski_harabasz_score, silhouette_samples
from sklearn.metrics.cluster import contingency_matrix

from fda_helpers.data import load
from fda_helpers.methods.cluster_quality import (
    against_classes,
    purity,
    silhouettes,
    sums_of_squares,
)

grids = arrays(float, (7, 2), elements=st.integers(0, 3))
labellings = arrays(int, 7, elements=st.integers(0, 3))
offsets = st.sampled_from([0, 1e9])


def test_measures_agree_with_scikit_learn():
    quakes = load("quakes")
    points, labels = quakes[["long", "lat"]], quakes["depth"] // 250
    ours = silhouettes(points, labels)["silhouette"].to_numpy()
    assert ours == pytest.approx(silhouette_samples(points, labels), abs=1e-6)
    wss, bss, _ = sums_of_squares(points, labels)
    assert bss / wss * (1000 - 3) / 2 == pytest.approx(calinski_harabasz_score(points, labels))
    strong = quakes["mag"] > 5
    assert np.array_equal(against_classes(strong, labels), contingency_matrix(strong, labels))


@given(grids, labellings, offsets)
def test_within_and_between_make_the_total(points, labels, offset):
    total = len(points) * points.var(axis=0).sum()
    assert sums_of_squares(points + offset, labels)["TSS"] == pytest.approx(total, abs=1e-5)


@given(grids, labellings.filter(lambda labels: len(set(labels)) > 1), offsets)
def test_silhouettes_with_repeats_and_lone_records(points, labels, offset):
    ours = silhouettes(points + offset, labels)["silhouette"].to_numpy()
    assert ours == pytest.approx(silhouette_samples(points, labels))


def test_labels_in_another_order_are_matched_by_index():
    zoo = load("zoo")
    backwards = zoo["type"].iloc[::-1]
    assert purity(zoo["type"], backwards) == 1
    assert sums_of_squares(zoo[["milk"]], backwards)["WSS"] == pytest.approx(0)


def test_noise_counts_against_purity():
    assert purity(list("aabb"), [0, 0, -1, -1]) == 0.5
    assert purity(list("ab"), [-1, -1]) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: silhouettes([1, 2], [0, 0]), "at least two"),
        (lambda: silhouettes([1, 2, 3], [0, 1, -1]), "noise is not a cluster"),
        (lambda: sums_of_squares([1, 2, 3], [0, 1]), "lengths differ"),
        (lambda: purity(["a"], [0, 1]), "lengths differ"),
        (lambda: silhouettes(np.arange(60_000), np.arange(60_000) % 2), "random sample"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
