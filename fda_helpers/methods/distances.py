"""How far apart two records are, and tables of the distances between many."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_frame,
    as_matrix,
    as_numbers,
    as_series,
    require_option,
    require_same_length,
)
from fda_helpers.methods.pairing import in_order_of

EARTH_RADIUS_KM = 6371.0
MOST_DISTANCES = 200_000_000  # 1.6 GB

# Our name for each distance, and SciPy's. SciPy's "hamming" is a fraction, not a count.
METRICS = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "max_coordinate": "chebyshev",
    "hamming": "hamming",
    "matching": "hamming",
    "jaccard": "jaccard",
    "cosine": "cosine",
}


def euclidean(a: Values, b: Values) -> float:
    """The length of the straight line from a to b.

    >>> euclidean([1, 1], [4, 5])
    5.0
    """
    return float(np.sqrt(np.sum(gaps(a, b) ** 2)))


def manhattan(a: Values, b: Values) -> float:
    """The length of a walk from a to b that changes one attribute at a time.

    >>> manhattan([1, 1], [4, 5])
    7.0
    """
    return float(np.sum(gaps(a, b)))


def max_coordinate(a: Values, b: Values) -> float:
    """The largest gap in any one attribute.

    >>> max_coordinate([1, 1], [4, 5])
    4.0
    """
    return float(np.max(gaps(a, b)))


def minkowski(a: Values, b: Values, p: float) -> float:
    """The p-th root of the sum of the gaps' p-th powers.

    >>> round(minkowski([1, 1], [4, 5], p=3), 3)  # the cube root of 27 + 64
    4.498
    """
    if not (isinstance(p, Real) and float(p) >= 1):
        raise ValueError(f"p must be a number of at least 1, not {p!r}.")
    unit = max_coordinate(a, b)  # measured in this unit, no gap's power can overflow
    return unit * float(np.sum((gaps(a, b) / unit) ** p) ** (1 / p)) if unit else 0.0


def gaps(a: Values, b: Values) -> Floats:
    """How much two numeric records differ in each attribute, ignoring the sign."""
    u, v = _vectors(a, b)
    return np.abs(u - v)


def hamming(a: Values, b: Values) -> int:
    """The number of attributes (or letters) in which two records (or words) differ.

    >>> hamming("cold", "cord")
    1
    """
    return int(np.sum(mismatches(a, b)))


def matching(a: Values, b: Values) -> float:
    """The fraction of attributes in which two records differ.

    >>> matching([1, 1, 0, 0], [1, 0, 0, 0])
    0.25
    """
    return float(np.mean(mismatches(a, b)))


def mismatches(a: Values, b: Values) -> NDArray[np.bool_]:
    """Whether two records differ, attribute by attribute."""
    first, second = _records(*(list(r) if isinstance(r, str) else r for r in (a, b)))
    return first.to_numpy(dtype=object) != second.to_numpy(dtype=object)


def jaccard(a: Values, b: Values) -> float:
    """Of the traits that either record has, the fraction that only one of them has.

    >>> jaccard([1, 1, 0, 0], [1, 0, 0, 0])
    0.5
    """
    has_a, has_b = map(_as_traits, _vectors(a, b))
    either = np.sum(has_a | has_b)
    only_one = np.sum(has_a != has_b)
    return float(only_one / either) if either else 0.0


def cosine_similarity(a: Values, b: Values) -> float:
    """The cosine of the angle between two vectors: 1 if they point the same way.

    >>> cosine_similarity([3, 4], [4, 3])  # 24 / (5 × 5)
    0.96
    """
    u, v = map(_with_direction, _vectors(a, b))
    lengths = np.sqrt((u @ u) * (v @ v))
    return float(np.clip(u @ v / lengths, -1, 1))  # rounding can stray just past 1


def taxonomy_distance(a: Sequence[Any], b: Sequence[Any]) -> int:
    """The steps from one category up to the nearest shared group and down to the other.

    Each category is given as its path, from the broadest group to the category itself.

    >>> taxonomy_distance(["food", "fruit", "pear"], ["food", "dairy", "milk"])
    4
    """
    path_a, path_b = as_series(a, "a"), as_series(b, "b")
    shared = 0
    for group_a, group_b in zip(path_a, path_b, strict=False):
        if group_a != group_b:
            break
        shared += 1
    return (len(path_a) - shared) + (len(path_b) - shared)


def great_circle(a: Values, b: Values) -> float:
    """Kilometres over the Earth's surface between two (latitude, longitude) pairs.

    >>> round(great_circle([0, 0], [90, 0]))  # from the equator to the North Pole
    10008
    """
    places = np.array(_vectors(a, b))
    if places.shape != (2, 2) or np.abs(places[:, 0]).max() > 90:
        raise ValueError("Give each place as latitude (-90 to 90), then longitude.")
    latitudes = np.radians(places[:, 0])
    north, east = np.sin(np.radians(places[1] - places[0]) / 2) ** 2
    haversine = north + np.cos(latitudes).prod() * east
    return float(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(min(haversine, 1))))


def distance_matrix(
    table: Table, metric: str = "euclidean", *, to: Table | None = None
) -> pd.DataFrame:
    """The distance from each record to every other, or to each record of the table `to`.

    Rows and columns are labelled by the tables' indexes.

    >>> distance_matrix([[1, 1], [4, 5]], "manhattan")
         0    1
    0  0.0  7.0
    1  7.0  0.0
    """
    require_option(metric, "metric", METRICS)
    rows = as_frame(table, "table")
    columns = rows if to is None else as_frame(to, "to", list(rows.columns))
    if metric in ("hamming", "matching"):
        points, others = _category_codes(rows, columns)
    else:
        points, others = as_matrix(rows, "table")[0], as_matrix(columns, "to")[0]
    distances = pairwise(points, others, metric)
    if to is None:
        np.fill_diagonal(distances, 0)  # rounding leaves a trace in cosine distances
    return pd.DataFrame(distances, index=rows.index, columns=columns.index, copy=False)


def pairwise(points: Floats, others: Floats, metric: str = "euclidean") -> Floats:
    """The distance from each row of one array of numbers to each row of another."""
    require_option(metric, "metric", METRICS)
    if len(points) * len(others) > MOST_DISTANCES:
        raise ValueError(
            f"{len(points):,} × {len(others):,} distances are more than the limit of "
            f"{MOST_DISTANCES:,}: use a sample of the records."
        )
    if metric == "jaccard":
        return cdist(_as_traits(points), _as_traits(others), "jaccard")
    if metric == "cosine":
        return cdist(_with_direction(points), _with_direction(others), "cosine")
    distances = cdist(points, others, METRICS[metric])
    return np.rint(distances * points.shape[1]) if metric == "hamming" else distances


def _records(a: Values, b: Values) -> tuple[pd.Series, pd.Series]:
    """Two records, lined up by attribute name if both name the same attributes."""
    first, second = as_series(a, "a"), as_series(in_order_of(a, b), "b")
    require_same_length(a=first, b=second)
    return first, second


def _vectors(a: Values, b: Values) -> tuple[Floats, Floats]:
    first, second = _records(a, b)
    return as_numbers(first, "a"), as_numbers(second, "b")


def _as_traits(values: Floats) -> NDArray[np.bool_]:
    if len(odd := values[(values != 0) & (values != 1)]):
        raise ValueError(
            f"Jaccard distance needs values of 0 and 1 (or False and True), not {odd[0]:g}: "
            "drop that attribute, or make it binary with a test such as `> 0`."
        )
    return values == 1


def _with_direction(vectors: Floats) -> Floats:
    if not vectors.any(axis=-1).all():
        raise ValueError("A record of all zeros has no direction, and so no cosine: leave it out.")
    return vectors


def _category_codes(rows: pd.DataFrame, columns: pd.DataFrame) -> tuple[Floats, Floats]:
    """Both tables with each distinct value of an attribute replaced by one number."""
    both = rows if columns is rows else pd.concat([rows, columns])
    codes = np.column_stack(
        [pd.factorize(as_series(both[c], f"Column {c!r}"))[0] for c in both.columns]
    ).astype(float)
    return codes[: len(rows)], codes[-len(columns) :]
