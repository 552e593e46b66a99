"""Clustering and its measures, against scikit-learn and SciPy."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import DBSCAN, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import calinski_harabasz_score, silhouette_samples

from benchmarks.harness import Row, race
from fda_helpers.methods.centres import kcentre, kmeans, kmeans_steps, kmedians_steps
from fda_helpers.methods.cluster_quality import silhouettes, sums_of_squares
from fda_helpers.methods.density import dbscan
from fda_helpers.methods.hierarchy import LINKAGES, agglomerate
from fda_helpers.methods.inputs import Floats, Integers

K = 8


def blobs(n: int, width: int, spread: float) -> tuple[Floats, Integers]:
    return make_blobs(n, width, centers=K, cluster_std=spread, random_state=0)


def bench_centres() -> Iterator[Row]:
    yield from centre_rows(10_000, target=None)
    yield from centre_rows(100_000, target=0.5)


def centre_rows(n: int, target: float | None) -> Iterator[Row]:
    points, _ = blobs(n, 10, spread=4)
    start, size = points[:K], f"{n:,} × 10"
    yield race(
        "k-means, from the same start",
        size,
        ours=lambda: deque(kmeans_steps(points, start), maxlen=1).pop().labels,
        peer=lambda: KMeans(K, init=start, n_init=1, tol=0).fit(points).labels_,
        peer_name="scikit-learn",
        agree=np.array_equal,
        target=target,
    )
    yield race(
        "k-means, best of 3 k-means++ starts",
        size,
        ours=lambda: kmeans(points, K, restarts=3).squared_cost,
        peer=lambda: KMeans(K, n_init=3, tol=0, random_state=0).fit(points).inertia_,
        peer_name="scikit-learn",
        agree=lambda ours, theirs: ours <= 1.01 * theirs,
        target=None,
    )
    yield race(
        "k-medians",
        size,
        ours=lambda: deque(kmedians_steps(points, start), maxlen=1).pop().positions,
        peer=lambda: plain_kmedians(points, start),
        peer_name="a plain SciPy loop",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Farthest-first k-centre",
        size,
        ours=lambda: kcentre(points, K).labels,
        peer=lambda: plain_kcentre(points),
        peer_name="a plain SciPy loop",
        agree=np.array_equal,
        target=None,
    )


def plain_kmedians(points: Floats, centres: Floats) -> Floats:
    while True:
        labels = cdist(points, centres, "cityblock").argmin(axis=1)
        moved = np.array([np.median(points[labels == j], axis=0) for j in range(K)])
        if np.array_equal(moved, centres):
            return centres
        centres = moved


def plain_kcentre(points: Floats) -> Integers:
    chosen = [0]
    while len(chosen) < K:
        chosen.append(cdist(points[chosen], points).min(axis=0).argmax())
    return cdist(points, points[chosen]).argmin(axis=1)


def bench_hierarchy() -> Iterator[Row]:
    for n, target in [(500, None), (5_000, 1)]:
        matrix = squareform(pdist(blobs(n, 10, spread=4)[0]))
        yield from (hierarchy_row(matrix, name, target) for name in LINKAGES)


def hierarchy_row(matrix: Floats, name: str, target: float | None) -> Row:
    return race(
        f"Hierarchical, {name} link, from a square matrix",
        f"{len(matrix):,}",
        ours=lambda: agglomerate(matrix, name),
        peer=lambda: linkage(squareform(matrix), name),
        peer_name="SciPy",
        agree=np.allclose,
        target=target,
    )


def bench_density() -> Iterator[Row]:
    yield density_row(5_000, eps=0.3, target=None)
    yield density_row(50_000, eps=0.1, target=2)


def density_row(n: int, eps: float, target: float | None) -> Row:
    points, _ = blobs(n, 2, spread=1)
    return race(
        "DBSCAN",
        f"{n:,} × 2",
        ours=lambda: dbscan(points, eps, 10).labels,
        peer=lambda: DBSCAN(eps, min_samples=10).fit(points).labels_,
        peer_name="scikit-learn",
        agree=np.array_equal,
        target=target,
    )


def bench_quality() -> Iterator[Row]:
    yield from quality_rows(500)
    yield from quality_rows(5_000)


def quality_rows(n: int) -> Iterator[Row]:
    points, labels = blobs(n, 10, spread=4)
    yield race(
        "Silhouettes",
        f"{n:,} × 10",
        ours=lambda: silhouettes(points, labels)["silhouette"],
        peer=lambda: silhouette_samples(points, labels),
        peer_name="scikit-learn",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "WSS and BSS",
        f"{n:,} × 10",
        ours=lambda: sums_of_squares(points, labels),
        peer=lambda: calinski_harabasz_score(points, labels),
        peer_name="scikit-learn",
        agree=lambda s, ratio: np.isclose(s["BSS"] / s["WSS"] * (n - K) / (K - 1), ratio),
        target=None,
    )
