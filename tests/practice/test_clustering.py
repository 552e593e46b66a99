import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.metrics import silhouette_samples
from sklearn.metrics.cluster import contingency_matrix

from fda_helpers.practice import practice


def kmeans_round(points):
    return kmeans2(points.astype(float), points[:2].astype(float), iter=1, minit="matrix")[0]


def within_and_between(values, labels):
    within = sum(values[labels == j].var() * (labels == j).sum() for j in (0, 1))
    return [within, values.var() * len(values) - within]


def farthest_first(values, first):
    centres = [values[first]]

    def gap(value):
        return min(abs(value - centre) for centre in centres)

    for _ in range(2):
        centres.append(max(values, key=gap))
    return [*centres[1:], max(map(gap, values))]


def linkage_distance(one, other, linkage):
    summary = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
    return summary(cdist(one, other, "cityblock"))


def merge_heights(distances, **given):
    return linkage(squareform(distances), given["linkage"])[:, 2]


def roles(values, eps, min_points):
    found = DBSCAN(eps, min_samples=min_points).fit(values[:, None])
    return np.append(values[found.core_sample_indices_], values[found.labels_ == -1])


def purity(actual, labels):
    return contingency_matrix(actual, labels).max(axis=0).sum() / len(labels)


def silhouette(values, labels, record):
    return silhouette_samples(values[:, None], labels)[record]


PEERS = {
    "k-means round": kmeans_round,
    "WSS and BSS": within_and_between,
    "farthest-first": farthest_first,
    "linkage distance": linkage_distance,
    "merge heights": merge_heights,
    "DBSCAN roles": roles,
    "purity": purity,
    "silhouette": silhouette,
}


@pytest.mark.parametrize("name", PEERS)
def test_answers_agree_with_an_independent_calculation(name):
    for seed in range(200):
        question = practice(name, seed).question
        ours = np.concatenate(question.answer) if name == "DBSCAN roles" else question.answer
        assert np.allclose(ours, PEERS[name](**question.given))
