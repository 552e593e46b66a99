import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from fda_helpers.practice import practice


def test_votes_agree_with_scikit_learn():
    for seed in range(100):
        question = practice("k-NN vote", seed).question
        table, query, metric, weighted = question.given.values()
        weights = "distance" if weighted else "uniform"
        peer = KNeighborsClassifier(3, metric=metric, weights=weights)
        peer.fit(table[["x", "y"]].to_numpy(), table["colour"] == "red")
        assert question.answer == pytest.approx(peer.predict_proba(query)[0, 1])


def test_the_nearest_after_scaling_agrees_with_scikit_learn():
    for seed in range(60):
        question = practice("nearest after scaling", seed).question
        table, query = question.given.values()
        peer = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1, metric="manhattan"))
        assert question.answer == peer.fit(table.to_numpy(), table.index).predict(query)[0]
