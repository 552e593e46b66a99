"""Cleaning, scaling, sampling and principal components."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import decomposition, impute, preprocessing, utils

from benchmarks.harness import Row, race
from fda_helpers.data import load
from fda_helpers.methods.merging import audit_merge
from fda_helpers.methods.missing import fill_from_nearest
from fda_helpers.methods.outliers import deviation_limits, outside
from fda_helpers.methods.pca import PCA
from fda_helpers.methods.sampling import stratified_sample
from fda_helpers.methods.scaling import MinMax, ZScore


def correlated_table(n: int, width: int = 20) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    values = rng.normal(size=(n, width)) @ rng.normal(size=(width, width))
    return pd.DataFrame(values).add_prefix("x")


def bench_transformation() -> Iterator[Row]:
    yield from _transformation(5_000, pca_target=None)
    yield from _transformation(50_000, pca_target=1)


def bench_cleaning() -> Iterator[Row]:
    for n in 500, 5_000:
        yield from _cleaning(n)
    flights, planes = load("flights_feb"), load("planes")
    yield race(
        "Merge audit",
        f"{len(flights):,} flights",
        ours=lambda: audit_merge(flights, planes, "tailnum")["rows after inner merge"],
        peer=lambda: len(flights.merge(planes, on="tailnum")),
        peer_name="pandas merge",
        agree=np.array_equal,
        target=None,
    )


def _transformation(n: int, pca_target: float | None) -> Iterator[Row]:
    table = correlated_table(n)
    groups = table["x0"] > 5
    against = partial(race, size=f"{n:,} × 20", peer_name="scikit-learn", target=None)
    yield against(
        "PCA",
        ours=lambda: PCA(5).fit_transform(table),
        peer=lambda: decomposition.PCA(5).fit_transform(table),
        agree=np.allclose,
        target=pca_target,
    )
    yield against(
        "Min-max scaling",
        ours=lambda: MinMax().fit_transform(table),
        peer=lambda: preprocessing.MinMaxScaler().fit_transform(table),
        agree=np.allclose,
    )
    yield against(
        "Z-scores",
        ours=lambda: ZScore().fit_transform(table),
        peer=lambda: preprocessing.StandardScaler().fit_transform(table),
        agree=lambda ours, peer: np.allclose(ours, peer * np.sqrt(1 - 1 / n)),
    )
    yield against(
        "Stratified sample",
        ours=lambda: stratified_sample(table, n // 10, groups),
        peer=lambda: utils.resample(
            table, replace=False, n_samples=n // 10, stratify=groups, random_state=0
        ),
        agree=lambda ours, peer: groups[ours.index].sum() == groups[peer.index].sum(),
    )


def _cleaning(n: int) -> Iterator[Row]:
    table = correlated_table(n, width=4)
    values = table["x1"]
    table.loc[::10, "x0"] = np.nan
    yield race(
        "Fill from the nearest record",
        f"{n:,} × 4",
        ours=lambda: fill_from_nearest(table, "x0", using=["x1", "x2", "x3"]),
        peer=lambda: impute.KNNImputer(n_neighbors=1).fit_transform(table)[:, 0],
        peer_name="scikit-learn",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Outliers by deviations",
        f"{n:,}",
        ours=lambda: outside(values, deviation_limits(values)),
        peer=lambda: np.abs(stats.zscore(values, ddof=1)) > 3,
        peer_name="SciPy",
        agree=np.array_equal,
        target=None,
    )
