"""Find each query's k nearest records quickly. Of two equally near, the earlier is nearer."""

from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from fda_helpers.methods.inputs import Floats, Integers

BLOCK = 1_000_000
"""How many distances are held at once."""
TREE_DIMENSIONS = 8
"""With more attributes than this, a tree rules out too few records to pay its way."""


class Records(NamedTuple):
    numbers: Floats
    levels: Integers
    """A code for the level of each categoric attribute."""

    def take(self, rows: Integers | slice) -> "Records":
        return Records(self.numbers[rows], self.levels[rows])


def search(known: Records, queries: Records, k: int, power: int) -> tuple[Floats, Integers]:
    """The distances and positions of the k nearest known records, a row for each query.

    The distance is Manhattan (power 1) or Euclidean (2). Two levels differ by 1, or by 0.
    """
    count, width = known.numbers.shape
    # A tree needs numbers alone, and pays its way only if it can rule out most records.
    if known.levels.shape[1] or width > TREE_DIMENSIONS or 2 * k > count:
        return _search_everything(known, queries, k, power)
    tree = KDTree(known.numbers, balanced_tree=False, leafsize=32)
    distances, positions = tree.query(queries.numbers, k + 1, p=power)
    # A tree breaks ties as it pleases, so any query that meets one is searched again.
    tied = np.flatnonzero((distances[:, :-1] >= distances[:, 1:] * (1 - 1e-9)).any(axis=1))
    distances, positions = distances[:, :k], positions[:, :k]
    if tied.size:
        distances[tied], positions[tied] = _search_everything(known, queries.take(tied), k, power)
    return distances, positions


def _search_everything(
    known: Records, queries: Records, k: int, power: int
) -> tuple[Floats, Integers]:
    """A block of queries at a time: shortlist by rough distances, then measure exactly."""
    kept = _first_copies(known, k)
    known = known.take(kept)
    rough = _RoughDistances(known, power)
    count, size = len(queries.numbers), max(BLOCK // len(kept), 16)
    distances, positions = np.empty((count, k)), np.empty((count, k), dtype=np.intp)
    for start in range(0, count, size):
        block = slice(start, start + size)
        some = queries.take(block)
        rows, columns = _shortlist(*rough.to(some), k)
        exact = _exact(some, rows, known, columns, power)
        order = np.lexsort((_blur(exact), rows))  # stable, so earlier records win ties
        firsts = np.searchsorted(rows, np.arange(len(some.numbers)))
        best = order[firsts[:, None] + np.arange(k)]
        distances[block], positions[block] = exact[best], kept[columns[best]]
    return distances, positions


class _RoughDistances:
    """Distances to the given power, less a constant for each query, in single precision."""

    def __init__(self, known: Records, power: int) -> None:
        self.numbers, self.power = known.numbers, power
        self.levels = np.ascontiguousarray(known.levels.T, dtype=_code_type(known))
        self.centre = known.numbers.mean(axis=0)
        centred = known.numbers - self.centre
        squares = np.einsum("ij,ij->i", centred, centred)
        self.reach = np.sqrt(squares.max())
        self.precision: Any = np.float32 if 1e-9 < self.reach < 1e9 else np.float64
        # |q − x|² = |q|² − 2 q·x + |x|², and the last two terms are one matrix product.
        self.terms = np.vstack([-2 * centred.T, squares], dtype=self.precision)

    def to(self, queries: Records) -> tuple[Floats, Floats]:
        """The distances, and for each query a bound on what rounding has done to them."""
        centred = queries.numbers - self.centre
        furthest = np.linalg.norm(centred, axis=1) + self.reach
        rough: Any
        if self.power == 2:
            precision = self.precision if furthest.max() < 1e12 else np.float64
            ones = np.ones((len(centred), 1))
            rough = np.hstack([centred, ones], dtype=precision) @ self.terms
        else:
            rough = cdist(queries.numbers, self.numbers, "cityblock")
        if len(self.levels):
            mismatches = np.zeros(rough.shape, dtype=np.min_scalar_type(len(self.levels)))
            for theirs, ours in zip(queries.levels.T, self.levels, strict=True):
                mismatches += (theirs.astype(ours.dtype)[:, None] != ours).view(np.uint8)
            rough += mismatches
        rounding = max(np.finfo(rough.dtype).eps, 1e-10) * (len(self.terms) + 4)
        return rough, rounding * (furthest**self.power + len(self.levels))


def _shortlist(rough: Floats, error: Floats, k: int) -> tuple[Integers, Integers]:
    """The (query, record) pairs that might be among the k nearest."""
    # Deal the records into piles. The k-th least of the piles' minima is beaten or equalled
    # by k records, and is far quicker to find than the k-th least of all.
    count, width = rough.shape
    piles = min(width, max(256, 4 * k))
    minima = rough[:, : width - width % piles].reshape(count, -1, piles).min(axis=1)
    limit = np.partition(minima, k - 1, axis=1)[:, k - 1] + 2 * error
    return np.divmod(np.flatnonzero(rough <= limit.astype(rough.dtype)[:, None]), width)


def _exact(a: Records, rows: Integers, b: Records, columns: Integers, power: int) -> Floats:
    totals = np.empty(len(rows))
    size = BLOCK // (a.numbers.shape[1] + a.levels.shape[1]) + 1
    for start in range(0, len(rows), size):
        part = slice(start, start + size)
        x, y = a.take(rows[part]), b.take(columns[part])
        gaps = np.abs(x.numbers - y.numbers) ** power
        totals[part] = gaps.sum(axis=1) + (x.levels != y.levels).sum(axis=1)
    return totals ** (1 / power)


def _blur(distances: Floats) -> Floats:
    """Keep about ten digits, so that rounding (0.3 − 0.2 against 0.2 − 0.1) breaks no tie."""
    fractions, exponents = np.frexp(distances)
    return np.ldexp(np.round(fractions * 2**32), exponents)


def _first_copies(records: Records, k: int) -> Integers:
    """Positions to search: only the first k of many identical records can be chosen."""
    table = np.ascontiguousarray(np.hstack(records, dtype=float))
    rows = table.view(f"V{table.shape[1] * 8}").ravel()
    order = np.argsort(rows, kind="stable")
    table = table[order]
    return np.sort(np.append(order[:k], order[k:][(table[k:] != table[:-k]).any(axis=1)]))


def _code_type(records: Records) -> np.dtype:
    """The smallest type for these codes and for −1, which marks a level never seen."""
    return np.min_scalar_type(-1 - int(records.levels.max(initial=0)))
