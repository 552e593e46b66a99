"""DBSCAN: clusters as connected crowds of records, with noise between them.

A record's neighbourhood is everything at a Euclidean distance of eps or less, itself included.
Clusters are numbered from 0 in the order of their first core records, and a border record
within reach of several joins the lowest-numbered.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    as_matrix,
    require_count,
    require_number,
)

NOISE = -1
ROLES = ("core", "border", "noise")
MOST_PAIRS = 20_000_000  # pairs of neighbours; these take about 1 GB
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class DensityClustering:
    """For each record: how many records its neighbourhood holds, and its cluster."""

    neighbours: Integers
    core: Flags
    labels: Integers

    @property
    def roles(self) -> NDArray[np.str_]:
        return np.select([self.core, self.labels != NOISE], ROLES[:2], default=ROLES[2])

    @property
    def clusters(self) -> int:
        return int(self.labels.max()) + 1

    def __repr__(self) -> str:
        counts = ", ".join(f"{(self.roles == role).sum()} {role}" for role in ROLES)
        return f"{self.clusters} cluster{'s' * (self.clusters != 1)}; records: {counts}"

    def table(self, names: Values = None) -> pd.DataFrame:
        columns = {"neighbours": self.neighbours, "role": self.roles, "cluster": self.labels}
        return pd.DataFrame(columns, index=names)


def dbscan(table: Table, eps: float, min_points: int) -> DensityClustering:
    """Join up the records that have min_points within eps, and attach those that they reach.

    >>> found = dbscan([1, 2, 3, 9], eps=1, min_points=3)
    >>> found.roles.tolist(), found.labels.tolist()
    (['border', 'core', 'border', 'noise'], [0, 0, 0, -1])
    """
    points, _ = as_matrix(table, "table")
    require_count(min_points, "min_points")
    left, right = close_pairs(points, eps)
    neighbours = 1 + np.bincount(np.append(left, right), minlength=len(points))
    core = neighbours >= min_points
    labels = join_cores(left, right, core)
    return DensityClustering(neighbours, core, attach_borders(left, right, core, labels))


def core_distances(table: Table, min_points: int) -> Floats:
    """For each record, the smallest eps that would make it a core record.

    >>> core_distances([1, 2, 3, 9], min_points=3).tolist()
    [2.0, 1.0, 2.0, 7.0]
    """
    points, _ = as_matrix(table, "table")
    require_count(min_points, "min_points", high=len(points))
    return KDTree(points).query(points, k=[min_points])[0].ravel()


def close_pairs(points: Floats, eps: float) -> tuple[Integers, Integers]:
    """The two ends of every pair of records that are eps or less apart."""
    require_number(eps, "eps", above=True)
    tree = KDTree(points, balanced_tree=False)
    # Without this hair, rounding would put 0.1 and 0.4 more than 0.3 apart.
    reach = float(eps) * (1 + 1e-12)
    sample = np.random.default_rng(0).choice(points, size=min(len(points), 200))
    expected = tree.query_ball_point(sample, reach, return_length=True).mean() * tree.n / 2
    if expected > MOST_PAIRS:
        raise ValueError(
            f"With eps = {eps:g}, about {expected / 1e6:,.0f} million pairs of records are "
            f"neighbours, and the limit is {MOST_PAIRS // 10**6} million: use a smaller eps "
            "(core_distances helps to choose it), or a random sample of the records."
        )
    left, right = tree.query_pairs(reach, output_type="ndarray").T
    return left, right


def join_cores(left: Integers, right: Integers, core: Flags) -> Integers:
    """One label for each chain of neighbouring core records, and NOISE for the others."""
    both = core[left] & core[right]
    links = np.ones(both.sum(), dtype=bool), (left[both], right[both])
    _, chains = connected_components(coo_array(links, shape=(len(core),) * 2), directed=False)
    labels = np.full(len(core), NOISE)
    labels[core] = pd.factorize(chains[core])[0]
    return labels


def attach_borders(left: Integers, right: Integers, core: Flags, labels: Integers) -> Integers:
    """Give each other record the lowest label among its core neighbours, if it has any."""
    unreached = len(core)
    lowest = np.where(core, labels, unreached)
    mixed = core[left] != core[right]
    left, right = left[mixed], right[mixed]
    inner, outer = np.where(core[left], (left, right), (right, left))
    np.minimum.at(lowest, outer, labels[inner])
    return np.where(lowest == unreached, NOISE, lowest)
