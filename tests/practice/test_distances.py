import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.spatial import distance
from sklearn.feature_extraction.text import CountVectorizer

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(200)]


def test_minkowski_distances_agree_with_scipy():
    for question in questions("Minkowski distances"):
        a, b = question.given.values()
        assert question.answer == pytest.approx(
            [distance.minkowski(a, b, p) for p in (1, 2, 3, np.inf)]
        )


def test_binary_distances_agree_with_scipy():
    for question in questions("binary distances"):
        a, b = question.given.values()
        assert question.answer == pytest.approx(
            [peer(a, b) for peer in (distance.cityblock, distance.hamming, distance.jaccard)]
        )


def test_taxonomy_distance_counts_the_nodes_on_just_one_path():
    for question in questions("taxonomy distance"):
        start, others = question.given.values()
        assert question.answer == [len(set(start) ^ set(other)) for other in others]


def test_cosine_agrees_with_scikit_learn_and_scipy():
    for question in questions("cosine similarity"):
        counts = CountVectorizer().fit_transform(question.given["texts"]).toarray()
        assert question.answer == pytest.approx(1 - distance.cosine(*counts))


def test_the_last_row_agrees_with_rapidfuzz():
    for question in questions("edit distance"):
        source, target = question.given.values()
        assert question.answer == [
            Levenshtein.distance(source, target[:j]) for j in range(len(target) + 1)
        ]
