"""k-nearest neighbours: fit, then predict."""

import tracemalloc
from collections.abc import Iterator

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from threadpoolctl import threadpool_limits

from benchmarks.harness import Row, cpu_seconds, duration, race
from fda_helpers.data import load
from fda_helpers.methods.dummies import categoric_columns
from fda_helpers.methods.neighbours import NeighbourClassifier, NeighbourRegressor
from fda_helpers.methods.scaling import ZScore


def bench_neighbours() -> Iterator[Row]:
    for n, target in [(2_000, None), (20_000, 1.3)]:
        for width in (4, 64):
            yield _row(n, width, classes=True, target=target)
        yield _row(n, 10, classes=False, target=target)


def bench_neighbours_on_adult() -> Iterator[Row]:
    adult = load("adult")
    X = adult.drop(columns="income")
    X = X.astype(dict.fromkeys(categoric_columns(X), str)).fillna("unknown")
    model = NeighbourClassifier(15, scale=ZScore())
    tracemalloc.start()
    with threadpool_limits(1):
        seconds = cpu_seconds(lambda: model.fit(X, adult["income"]).predict(X))
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(
        "k-NN, all of adult against itself",
        f"{len(X):,} × 14, 8 categoric",
        duration(seconds),
        "",
        f"{megabytes:.0f} MB allocated",
        "10 s, 1 GB",
        seconds < 10 and megabytes < 1000,
    )


def _row(n: int, width: int, classes: bool, target: float | None) -> Row:
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(n, width)), rng.normal(size=(n // 4, width))
    y = X[:, 0] + rng.normal(size=n)
    if classes:
        y = (y > 0).astype(int)
    ours = NeighbourClassifier(5) if classes else NeighbourRegressor(5, weighted=True)
    peer = KNeighborsClassifier(5) if classes else KNeighborsRegressor(5, weights="distance")
    return race(
        "k-NN, classes" if classes else "k-NN, numbers, weighted",
        f"{n:,} × {width}, {len(new):,} queries",
        ours=lambda: ours.fit(X, y).predict(new),
        peer=lambda: peer.fit(X, y).predict(new),
        peer_name="scikit-learn",
        agree=np.allclose,
        target=target,
    )
