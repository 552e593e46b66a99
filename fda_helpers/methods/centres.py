"""Clustering around centres: k-means, k-medians and farthest-first k-centre.

Clusters are numbered from 0. A record as near to two centres joins the lower-numbered one,
and a centre that attracts no record stays where it is.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist

from fda_helpers.methods.inputs import (
    Columns,
    Floats,
    Integers,
    Table,
    as_matrix,
    require_count,
    require_option,
)

MOST_ROUNDS = 10_000  # far more than real data need; only rounding could make the loop cycle
BLOCK = 65_536  # distances at a time: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Some centres, and the number of the centre that each record belongs to."""

    points: Floats
    columns: Columns
    positions: Floats
    labels: Integers

    @property
    def centres(self) -> pd.DataFrame:
        return pd.DataFrame(self.positions, columns=self.columns).rename_axis("cluster")

    @property
    def sizes(self) -> Integers:
        return np.bincount(self.labels, minlength=len(self.positions))

    @cached_property
    def squared_cost(self) -> float:
        """The k-means objective: the total squared distance from records to their centres."""
        return float(np.square(self._offsets()).sum())

    @cached_property
    def manhattan_cost(self) -> float:
        """The k-medians objective: the total Manhattan distance from records to centres."""
        return float(np.abs(self._offsets()).sum())

    @cached_property
    def radius(self) -> float:
        """The k-centre objective: the largest distance from a record to its centre."""
        return float(np.linalg.norm(self._offsets(), axis=1).max())

    def _offsets(self) -> Floats:
        return self.points - self.positions[self.labels]

    def _summary(self) -> pd.DataFrame:
        return self.centres.round(2).assign(records=self.sizes)

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary().to_html(max_rows=60, max_cols=20)


Steps = Iterator[Clustering]
Assign = Callable[[Floats, Floats], Integers]
Update = Callable[[Floats, Integers, Floats], Floats]


def kmeans(
    table: Table, k: int, *, start: str = "k-means++", restarts: int = 10, seed: int = 0
) -> Clustering:
    """The best of several runs of k-means, each from its own "random" or "k-means++" start.

    Clusters are numbered in the order in which their first records appear.

    >>> kmeans([1, 2, 3, 10, 12], k=2).positions.ravel().tolist()
    [2.0, 11.0]
    """
    runs = _runs(kmeans_steps, table, k, start, restarts, seed)
    return _renumbered(min(runs, key=lambda run: run.squared_cost))


def kmedians(
    table: Table, k: int, *, start: str = "k-means++", restarts: int = 10, seed: int = 0
) -> Clustering:
    """Like `kmeans`, with Manhattan distance, and each attribute's median as the centre.

    >>> kmedians([1, 2, 6, 20, 22], k=2).positions.ravel().tolist()
    [2.0, 21.0]
    """
    runs = _runs(kmedians_steps, table, k, start, restarts, seed)
    return _renumbered(min(runs, key=lambda run: run.manhattan_cost))


def kmeans_steps(table: Table, centres: Table) -> Steps:
    """Each round of k-means from the given centres: the centres, and who is nearest to them.

    >>> [step.labels.tolist() for step in kmeans_steps([1, 2, 3, 10], centres=[1, 2])]
    [[0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 1]]
    """
    return alternate(*_checked(table, centres), assign=nearest, update=cluster_means)


def kmedians_steps(table: Table, centres: Table) -> Steps:
    """Each round of k-medians from the given centres."""
    return alternate(*_checked(table, centres), assign=nearest_manhattan, update=cluster_medians)


def alternate(
    points: Floats, columns: Columns, centres: Floats, assign: Assign, update: Update
) -> Steps:
    """Assign records to centres and update the centres, until the centres stop moving."""
    for _ in range(MOST_ROUNDS):
        labels = assign(points, centres)
        yield Clustering(points, columns, centres, labels)
        moved = update(points, labels, centres)
        if np.array_equal(moved, centres):
            return
        centres = moved


def kcentre(table: Table, k: int, *, first: int = 0) -> Clustering:
    """Farthest-first clustering, whose radius is at most twice the smallest possible.

    `first` is the position of the record that becomes the first centre.

    >>> kcentre([1, 2, 6, 20, 22], k=3).positions.ravel().tolist()
    [1.0, 22.0, 6.0]
    """
    points, columns = as_matrix(table, "table")
    require_count(k, "k", high=len(points))
    require_count(first, "first", low=0, high=len(points) - 1)
    centres = grow_centres(points, k, first, choose_next=np.argmax)
    return Clustering(points, columns, centres, nearest(points, centres))


def grow_centres(
    points: Floats, k: int, first: int, choose_next: Callable[[Floats], int | np.intp]
) -> Floats:
    """Pick k records in turn, each by the squared distances to the nearest pick so far."""
    chosen = [first]
    gaps = np.full(len(points), np.inf)
    while len(chosen) < k:
        gaps = np.minimum(gaps, cdist(points[chosen[-1:]], points, "sqeuclidean")[0])
        if not gaps.any():
            raise ValueError(
                f"k is {k}, but the table has only {len(chosen)} different record(s): "
                "ask for fewer clusters."
            )
        chosen.append(int(choose_next(gaps)))
    return points[chosen]


def plus_plus_start(points: Floats, k: int, random: np.random.Generator) -> Floats:
    """k-means++: a record's chance of being next is in proportion to its squared distance."""
    first = int(random.integers(len(points)))
    return grow_centres(
        points, k, first, lambda gaps: random.choice(len(gaps), p=gaps / gaps.sum())
    )


def random_start(points: Floats, k: int, random: np.random.Generator) -> Floats:
    """k different records, all equally likely."""
    first = int(random.integers(len(points)))
    return grow_centres(points, k, first, lambda gaps: random.choice(np.flatnonzero(gaps)))


STARTS = {"k-means++": plus_plus_start, "random": random_start}


def nearest(points: Floats, centres: Floats) -> Integers:
    """The number of each record's nearest centre, by Euclidean distance.

    The nearest centre c has the greatest c·x − c·c/2, which a matrix product gives quickly.
    It also rounds more than a distance does, so close calls are measured directly.
    """
    half_squares = np.square(centres).sum(axis=1, keepdims=True) / 2
    doubt = 1e-9 * half_squares.max()
    number_and_one = np.array([range(len(centres)), [1] * len(centres)], dtype=np.float32)

    def label(block: Floats) -> Integers:
        scores = centres @ block.T
        scores -= half_squares
        in_running = scores >= scores.max(axis=0) - doubt
        labels, rivals = number_and_one @ in_running.astype(np.float32)
        if (close := np.flatnonzero(rivals > 1)).size:
            labels[close] = cdist(block[close], centres, "sqeuclidean").argmin(axis=1)
        return labels.astype(np.intp)

    return np.concatenate([label(block) for block in _blocks(points, len(centres))])


def nearest_manhattan(points: Floats, centres: Floats) -> Integers:
    """The number of each record's nearest centre, by Manhattan (city-block) distance."""
    blocks = _blocks(points, len(centres))
    return np.concatenate([cdist(b, centres, "cityblock").argmin(axis=1) for b in blocks])


def cluster_means(points: Floats, labels: Integers, if_empty: Floats) -> Floats:
    n, k = len(points), len(if_empty)
    membership = csc_array((np.ones(n), labels, np.arange(n + 1)), shape=(k, n))
    sizes = np.bincount(labels, minlength=k)[:, np.newaxis]
    return np.divide(membership @ points, sizes, out=if_empty.copy(), where=sizes > 0)


def cluster_medians(points: Floats, labels: Integers, if_empty: Floats) -> Floats:
    medians = if_empty.copy()
    for cluster in np.flatnonzero(np.bincount(labels)):
        medians[cluster] = np.median(points[labels == cluster], axis=0)
    return medians


def _blocks(points: Floats, k: int) -> Iterator[Floats]:
    rows = max(1, BLOCK // k)
    return (points[start : start + rows] for start in range(0, len(points), rows))


def _checked(table: Table, centres: Table) -> tuple[Floats, Columns, Floats]:
    points, columns = as_matrix(table, "table")
    by_name = isinstance(table, pd.DataFrame) and isinstance(centres, pd.DataFrame)
    if by_name and set(columns) <= set(centres.columns):
        centres = centres[columns]
    elif by_name:
        raise ValueError(f"centres must have the table's columns, {columns}.")
    positions, _ = as_matrix(centres, "centres")
    if positions.shape[1] != len(columns):
        raise ValueError(
            f"Each centre needs {len(columns)} value(s), one for each column of the table, "
            f"but has {positions.shape[1]}. Give one centre in each row."
        )
    require_count(len(positions), "The number of centres", high=len(points))
    return np.ascontiguousarray(points), columns, positions


def _runs(
    steps: Callable[[Table, Table], Steps],
    table: Table,
    k: int,
    start: str,
    restarts: int,
    seed: int,
) -> Steps:
    points, columns = as_matrix(table, "table")
    require_count(k, "k", high=len(points))
    require_count(restarts, "restarts")
    require_count(seed, "seed", low=0)
    require_option(start, "start", STARTS)
    points = np.ascontiguousarray(points)
    random = np.random.default_rng(seed)
    for _ in range(restarts):
        last = deque(steps(points, STARTS[start](points, k, random)), maxlen=1).pop()
        yield Clustering(points, columns, last.positions, last.labels)


def _renumbered(found: Clustering) -> Clustering:
    order = pd.unique(np.append(found.labels, range(len(found.positions))))
    labels = np.argsort(order)[found.labels]
    return Clustering(found.points, found.columns, found.positions[order], labels)
