"""Judging a clustering: by its sums of squares, its silhouettes, or a withheld class."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from fda_helpers.methods.centres import cluster_means
from fda_helpers.methods.density import NOISE
from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    as_codes,
    as_matrix,
    require_same_length,
)
from fda_helpers.methods.pairing import in_order_of

MOST_SILHOUETTES = 50_000  # every pair of records is measured
BLOCK = 500_000  # distances held in memory at a time


def sums_of_squares(table: Table, labels: Values) -> pd.Series:
    """The within-cluster, between-cluster and total sums of squares: WSS + BSS = TSS.

    >>> sums_of_squares([1, 3, 8], [0, 0, 1]).to_dict()
    {'WSS': 2.0, 'BSS': 24.0, 'TSS': 26.0}
    """
    within, between = squares_by_cluster(table, labels)[["WSS", "BSS"]].sum()
    return pd.Series({"WSS": within, "BSS": between, "TSS": within + between})


def squares_by_cluster(table: Table, labels: Values) -> pd.DataFrame:
    """Each cluster's size and its shares of WSS and BSS."""
    points, codes, clusters = _clustered(table, labels)
    points = points - points.mean(axis=0)  # so the overall mean is now at zero
    means = cluster_means(points, codes, np.zeros((len(clusters), points.shape[1])))
    sizes = np.bincount(codes)
    within = np.bincount(codes, weights=np.square(points - means[codes]).sum(axis=1))
    between = sizes * np.square(means).sum(axis=1)
    shares = {"records": sizes, "WSS": within, "BSS": between}
    return pd.DataFrame(shares, index=pd.Index(clusters, name="cluster"))


def silhouettes(table: Table, labels: Values) -> pd.DataFrame:
    """For each record, (b − a) / max(a, b), or 0 if it is alone in its cluster.

    a is its mean Euclidean distance to the rest of its own cluster, and b is the least of its
    mean distances to the other clusters.

    >>> silhouettes([1, 3, 9], [0, 0, 1]).loc[0].to_dict()
    {'a': 2.0, 'b': 8.0, 'silhouette': 0.75}
    """
    points, codes, clusters = _clustered(table, labels)
    if len(clusters) < 2:
        raise ValueError("A silhouette compares clusters, so labels must name at least two.")
    if len(points) > MOST_SILHOUETTES:
        raise ValueError(
            f"Silhouettes measure every pair of records, and {len(points):,} records are too "
            f"many (the limit is {MOST_SILHOUETTES:,}): take a random sample first."
        )
    a, b = _mean_distances(points, codes)
    defined = (np.bincount(codes)[codes] > 1) & (np.maximum(a, b) > 0)
    scores = np.divide(b - a, np.maximum(a, b), out=np.zeros_like(a), where=defined)
    index = table.index if isinstance(table, pd.DataFrame | pd.Series) else None
    return pd.DataFrame({"a": a, "b": b, "silhouette": scores}, index=index)


def against_classes(actual: Values, labels: Values) -> pd.DataFrame:
    """How many records of each withheld class (rows) fell in each cluster (columns).

    >>> against_classes(["cat", "cat", "dog"], [0, 1, 1]).to_numpy().tolist()
    [[1, 1], [0, 1]]
    """
    rows, classes = as_codes(actual, "actual")
    columns, clusters = as_codes(in_order_of(actual, labels), "labels")
    require_same_length(actual=rows, labels=columns)
    counts = np.zeros((len(classes), len(clusters)), dtype=np.int64)
    np.add.at(counts, (rows, columns), 1)
    return pd.DataFrame(counts, pd.Index(classes, name="class"), pd.Index(clusters, name="cluster"))


def purity(actual: Values, labels: Values) -> float:
    """The fraction of all records that are of their cluster's commonest class.

    Noise is in no cluster, so it counts against the purity.

    >>> purity(["cat", "cat", "dog", "dog"], [0, 0, 0, 1])
    0.75
    """
    counts = against_classes(actual, labels)
    return float(counts.loc[:, counts.columns != NOISE].max().sum() / len(labels))


def _mean_distances(points: Floats, codes: Integers) -> tuple[Floats, Floats]:
    """From each record to the rest of its cluster, and to the nearest other cluster."""
    sizes = np.bincount(codes)
    grouped, starts = points[np.argsort(codes)], np.cumsum(sizes) - sizes
    own, other = np.empty((2, len(points)))
    for rows in np.array_split(np.arange(len(points)), 1 + len(points) ** 2 // BLOCK):
        totals = np.add.reduceat(cdist(points[rows], grouped), starts, axis=1)
        home = np.arange(len(rows)), codes[rows]
        own[rows] = totals[home] / np.maximum(sizes[codes[rows]] - 1, 1)
        totals[home] = np.inf
        other[rows] = (totals / sizes).min(axis=1)
    return own, other


def _clustered(table: Table, labels: Values) -> tuple[Floats, Integers, NDArray[Any]]:
    points, _ = as_matrix(table, "table")
    if isinstance(table, pd.DataFrame | pd.Series):
        labels = in_order_of(table.index.to_series(), labels)
    codes, clusters = as_codes(labels, "labels")
    require_same_length(table=points, labels=codes)
    if NOISE in clusters.tolist():
        raise ValueError(
            f"labels marks some records as noise ({NOISE}), and noise is not a cluster: "
            "leave them out with table[labels >= 0] and labels[labels >= 0]."
        )
    return points, codes, clusters
