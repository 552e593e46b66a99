"""Agglomerative hierarchical clustering, from a matrix of distances.

A merged cluster takes the row and column of its earlier member. Of several equally close
pairs, the first met in reading the matrix row by row is merged.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import is_valid_linkage
from scipy.linalg import issymmetric

from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    as_matrix,
    require_count,
    require_number,
    require_option,
)

MOST_RECORDS = 10_000  # their matrix takes 800 MB
MOST_TABLES = 50  # records whose every matrix is kept for display


def single(to_a: Floats, to_b: Floats, share_of_b: float) -> Floats:
    return np.minimum(to_a, to_b)


def complete(to_a: Floats, to_b: Floats, share_of_b: float) -> Floats:
    return np.maximum(to_a, to_b)


def average(to_a: Floats, to_b: Floats, share_of_b: float) -> Floats:
    return to_a + share_of_b * (to_b - to_a)


Link = Callable[[Floats, Floats, float], Floats]
LINKAGES: dict[str, Link] = {"single": single, "complete": complete, "average": average}


class Merge(NamedTuple):
    """The cluster in row `b` joins the one in row `a`, making one of `size` records."""

    a: int
    b: int
    height: float
    size: int


class MergeTable(NamedTuple):
    """The distances between the clusters just before `first` and `second` are merged."""

    distances: pd.DataFrame
    first: str
    second: str
    height: float


def agglomerate(distances: Table, linkage: str) -> Floats:
    """The whole hierarchy, in the form that SciPy's `dendrogram` draws.

    Each row is a merge: two clusters, their distance and their joint size. The n records are
    clusters 0 to n − 1, and row i makes cluster n + i.

    >>> agglomerate([[0, 1, 5], [1, 0, 3], [5, 3, 0]], "average").tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 4.0, 3.0]]
    """
    matrix = _checked(distances, linkage, MOST_RECORDS)
    in_row, tree = list(range(len(matrix))), []
    for number, (a, b, height, size) in enumerate(merges(matrix, linkage), len(matrix)):
        tree.append([*sorted([in_row[a], in_row[b]]), height, size])
        in_row[a] = number
    return np.array(tree)


def merges(matrix: Floats, linkage: str) -> Iterator[Merge]:
    """Merge the two closest clusters, again and again, rewriting the matrix as it goes."""
    link, sizes = LINKAGES[linkage], [1] * len(matrix)
    clusters = OpenClusters(matrix)
    for _ in range(len(matrix) - 1):
        a, b = clusters.closest_pair()
        size = sizes[a] + sizes[b]
        yield Merge(a, b, float(matrix[a, b]), size)
        clusters.replace(a, b, link(matrix[a], matrix[b], sizes[b] / size))
        sizes[a] = size


class OpenClusters:
    """The rows of a distance matrix that still stand for clusters.

    None of the linkages brings a merged cluster nearer than the nearer of its parts was. So
    a row's last known minimum, right of the diagonal, is a floor, and only the row with the
    lowest floor needs a fresh look.
    """

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self.closed = np.zeros(len(matrix))  # infinite, once a row has been merged away
        self.floors = np.zeros(len(matrix))

    def closest_pair(self) -> tuple[int, int]:
        while True:
            a = int(self.floors.argmin())
            later = self.matrix[a, a + 1 :] + self.closed[a + 1 :]
            least = later.min(initial=np.inf)
            if least <= self.floors[a]:
                return a, a + 1 + int(later.argmin())
            self.floors[a] = least

    def replace(self, a: int, b: int, distances: Floats) -> None:
        self.closed[b] = self.floors[b] = np.inf
        distances[a] = 0
        # Writing down a column is slow, so write only what changes and is still needed.
        rows = np.flatnonzero((distances != self.matrix[a]) & (self.closed == 0))
        self.matrix[:, a][rows] = distances[rows]
        self.matrix[a] = distances


def merge_tables(distances: Table, linkage: str) -> list[MergeTable]:
    """The labelled matrix before each merge, as it would be written out by hand.

    >>> last = merge_tables([[0, 1, 5], [1, 0, 3], [5, 3, 0]], "single")[-1]
    >>> last.first, last.second, last.height
    ('0+1', '2', 3.0)
    """
    matrix = _checked(distances, linkage, MOST_TABLES)
    names = dict(enumerate(map(str, pd.DataFrame(distances).index)))
    tables = []
    for a, b, height, _ in merges(matrix, linkage):
        rows, labels = list(names), list(names.values())
        table = pd.DataFrame(matrix[np.ix_(rows, rows)], labels, labels)
        tables.append(MergeTable(table, names[a], names[b], height))
        names[a] += "+" + names.pop(b)
    return tables


def cut(tree: Floats, *, k: int | None = None, height: float | None = None) -> Integers:
    """Each record's cluster once k are left, or after all merges at or below a height.

    Clusters are numbered from 0, in the order in which their first records appear.

    >>> cut([[0, 1, 1, 2], [2, 3, 4, 3]], k=2).tolist()
    [0, 0, 1]
    """
    tree = np.asarray(tree, dtype=float)
    if not is_valid_linkage(tree):
        raise ValueError("tree must be a hierarchy, such as agglomerate returns.")
    n = len(tree) + 1
    if (k is None) == (height is None):
        raise ValueError("Say where to cut with either k= or height=, but not both.")
    if height is not None:
        require_number(height, "height")
        k = n - int((tree[:, 2] <= height).sum())
    assert k is not None
    require_count(k, "k", high=n)
    top = np.arange(2 * n - 1)
    for row in reversed(range(n - k)):
        top[tree[row, :2].astype(int)] = top[n + row]
    return pd.factorize(top[:n])[0]


def _checked(distances: Table, linkage: str, limit: int) -> Floats:
    """A copy of the matrix that is safe to rewrite."""
    require_option(linkage, "linkage", LINKAGES)
    if np.ndim(distances) == 2 and len(distances) > limit:
        raise ValueError(
            f"{len(distances):,} records are too many here (the limit is {limit:,}), as the "
            "matrix grows with the square of their number: take a sample, or use kmeans."
        )
    matrix, _ = as_matrix(distances, "distances")
    if not 2 <= len(matrix) == matrix.shape[1] or matrix.diagonal().any():
        raise ValueError(
            "distances must be a square matrix for two or more records, with zeros on its "
            "diagonal. Turn a table of records into one with distance_matrix."
        )
    if matrix.min() < 0 or not issymmetric(matrix):
        raise ValueError(
            "distances must never be negative, and must be the same from A to B as from B to "
            "A. If only rounding is at fault, use (distances + distances.T) / 2."
        )
    # A symmetric matrix is its own transpose, so copy whichever is laid out row by row.
    return (matrix.T if matrix.flags.f_contiguous else matrix).copy()
