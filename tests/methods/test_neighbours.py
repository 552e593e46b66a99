import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import neighbors

from fda_helpers.data import load
from fda_helpers.methods.neighbours import NeighbourClassifier, NeighbourRegressor
from fda_helpers.methods.scaling import MinMax, ZScore


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("weighted", [False, True])
def test_classes_and_numbers_agree_with_scikit_learn(metric, weighted):
    quakes = load("quakes")
    train, test = quakes[:700], quakes[700:]
    columns = ["lat", "long", "depth"]
    X, new = train[columns], test[columns]
    z, new_z = ((part - X.mean()) / X.std() for part in (X, new))
    ours = {"k": 7, "weighted": weighted, "metric": metric, "scale": ZScore()}
    theirs = {"weights": "distance" if weighted else "uniform", "metric": metric}
    np.testing.assert_allclose(
        NeighbourRegressor(**ours).fit(X, train["mag"]).predict(new),
        neighbors.KNeighborsRegressor(7, **theirs).fit(z, train["mag"]).predict(new_z),
    )
    strong = np.where(train["mag"] > 4.5, "strong", "weak")
    model = NeighbourClassifier(**ours).fit(X, strong)
    peer = neighbors.KNeighborsClassifier(7, **theirs).fit(z, strong)
    np.testing.assert_allclose(model.probabilities(new), peer.predict_proba(new_z))
    assert (model.predict(new) == peer.predict(new_z)).all()


@settings(max_examples=120)
@given(
    seed=st.integers(0, 10**6),
    n=st.sampled_from([1, 2, 9, 700]),
    shape=st.sampled_from([(1, 0), (3, 0), (12, 0), (0, 2), (2, 3)]),
    power=st.sampled_from([1, 2]),
    offset=st.sampled_from([0, 10**9]),
    outlier=st.sampled_from([0, 10**4]),
)
def test_finds_what_a_plain_stable_sort_finds(seed, n, shape, power, offset, outlier):
    rng = np.random.default_rng(seed)
    numbers = rng.integers(0, 4, (n + 6, shape[0]))
    numbers[0] += outlier
    levels = rng.integers(0, 3, (n + 6, shape[1]))
    table = pd.DataFrame(numbers + offset).join(pd.DataFrame(levels).astype(str).add_prefix("c"))
    k = int(rng.integers(1, min(n, 80) + 1))
    model = NeighbourRegressor(k, metric=["manhattan", "euclidean"][power - 1])
    distances, positions = model.fit(table[:n], np.zeros(n)).nearest(table[n:])
    totals = (np.abs(numbers[n:, None] - numbers[:n]) ** power).sum(axis=2)
    totals += (levels[n:, None] != levels[:n]).sum(axis=2)
    assert (positions == np.argsort(totals, kind="stable")[:, :k]).all()
    np.testing.assert_allclose(distances, np.sort(totals)[:, :k] ** (1 / power))


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_many_dimensions_agree_with_scikit_learn_in_any_unit(unit):
    pixels = load("digits").drop(columns="target").to_numpy()
    model = NeighbourRegressor(4).fit(pixels[:1500] * unit, np.zeros(1500))
    peer = neighbors.NearestNeighbors(n_neighbors=4).fit(pixels[:1500])
    np.testing.assert_allclose(
        model.nearest(pixels[1500:] * unit)[0] / unit, peer.kneighbors(pixels[1500:])[0]
    )


def test_all_of_adult_with_its_categories_fits_in_little_memory():
    adult = load("adult")
    X = adult.drop(columns="income").astype(dict.fromkeys(["workclass", "occupation"], str))
    X = X.astype({"native-country": str}).fillna("unknown")
    tracemalloc.start()
    model = NeighbourClassifier(5, scale=MinMax()).fit(X, adult["income"])
    distances = model.nearest(X[:3000])[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    # Two one-hot columns differ for each mismatch, so each is worth the root of a half.
    dummies = pd.get_dummies(X.select_dtypes(exclude="number")) * 0.5**0.5
    coded = dummies.join(MinMax().fit_transform(X.select_dtypes("number")))
    peer = neighbors.NearestNeighbors(n_neighbors=5).fit(coded).kneighbors(coded[:200])[0]
    np.testing.assert_allclose(distances[:200], peer, atol=1e-6)


def test_tie_rules():
    assert NeighbourClassifier(2).fit([1, 4], ["b", "a"]).predict([2, 3]).tolist() == ["b", "a"]
    assert NeighbourClassifier(1).fit([0.1, 0.3], ["b", "a"]).predict([0.2]) == ["b"]
    exact = NeighbourRegressor(3, weighted=True).fit([1, 1, 2], [10, 20, 90])
    assert exact.predict([1]) == [15]


def test_a_plain_share_of_the_vote_meets_its_threshold_exactly():
    model = NeighbourClassifier(10).fit(range(10), ["a"] * 8 + ["b"] * 2)
    assert model.probabilities([0])["a"].item() == 0.8


def test_explain_names_the_neighbours_and_fitting_keeps_its_own_copy():
    X = pd.DataFrame({"x": [0.0, 3, 9]}, index=["p", "q", "r"])
    model = NeighbourClassifier(2, weighted=True).fit(X, ["a", "a", "a"])
    X.loc["p", "x"] = 99
    assert model.explain([[1]])["say"].to_dict() == pytest.approx({"p": 2 / 3, "q": 1 / 3})
    assert repr(model) == "NeighbourClassifier(k=2, weighted=True)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NeighbourClassifier(3).fit([1, 2], [0, 1]), "k must be .* from 1 to 2"),
        (lambda: NeighbourClassifier(metric="cosine"), "metric must be one of"),
        (lambda: NeighbourClassifier(scale="z"), "scale must be"),
        (lambda: NeighbourClassifier(1).fit(["a", None], [0, 1]), "'x0' of X has 1 missing"),
        (lambda: NeighbourRegressor(1).fit([1, 2], ["a", "b"]), "y must be numeric"),
        (lambda: NeighbourRegressor(1).fit([1], [1]).predict(["a"]), "must be numeric"),
        (lambda: NeighbourRegressor(1).fit([1], [1]).explain([1, 2]), "one record"),
        (lambda: NeighbourRegressor().predict([1]), "call .fit first"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
