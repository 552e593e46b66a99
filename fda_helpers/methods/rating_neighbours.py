"""Predict a rating from the ratings of similar users, or of similar items.

The two are one method. With users in the matrix's rows it compares users; with the matrix
turned on its side it compares items. So the code speaks of rows and columns.
"""

from collections.abc import Hashable
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    require_count,
    require_fitted,
    require_number,
    require_option,
)
from fda_helpers.methods.ratings import UNKNOWN, Recommender, fit_biases, look_up, shrunken_means

T = TypeVar("T")
Neighbours = tuple[Integers, Integers, Floats]
"""For each neighbour: which prediction it serves, its row, and its deviation."""


def adjustments(similarity: Floats, rated: csr_array, k: int) -> Floats:
    """For each prediction, the mean of its neighbours' deviations, weighted by similarity."""
    prediction, neighbour, deviation = nearest_raters(similarity, rated, k)
    weight = similarity[neighbour]
    pull = np.bincount(prediction, weight * deviation, minlength=rated.shape[0])
    total = np.bincount(prediction, weight, minlength=rated.shape[0])
    return pull / np.where(total > 0, total, 1)  # with no neighbours, adjust nothing


def nearest_raters(similarity: Floats, rated: csr_array, k: int) -> Neighbours:
    """In each row of `rated`, the k entries of highest positive similarity, best first."""
    prediction = np.repeat(np.arange(rated.shape[0]), np.diff(rated.indptr))
    alike = np.flatnonzero(similarity[rated.indices] > 0)
    # Similarities are at most 1, so this one sort groups by prediction and ranks within it.
    key = 2.0 * prediction[alike] - similarity[rated.indices[alike]]
    ranked = alike[np.argsort(key, kind="stable")]
    counts = np.bincount(prediction[ranked])
    place = np.arange(len(ranked)) - np.repeat(counts.cumsum() - counts, counts)
    nearest = ranked[place < k]
    return prediction[nearest], rated.indices[nearest], rated.data[nearest]


def correlations(mine: Floats, theirs: csr_array) -> tuple[Floats, Integers]:
    """One row's Pearson correlation with every row, and the number of ratings behind each.

    `theirs` holds everybody's values in just the columns where this row has `mine`. A
    correlation is 0 where it is undefined: on one shared rating, or ratings that never vary.
    """
    other, rows = theirs.indices.astype(np.intp), theirs.shape[1]
    x, y = np.repeat(mine, np.diff(theirs.indptr)), theirs.data
    n = np.bincount(other, minlength=rows)
    sx, sy, sxx, syy, sxy = (np.bincount(other, v, rows) for v in (x, y, x * x, y * y, x * y))
    spread_x, spread_y = n * sxx - sx**2, n * syy - sy**2
    varies = np.flatnonzero((spread_x > 1e-9 * sxx * n) & (spread_y > 1e-9 * syy * n))
    r = np.zeros(rows)
    r[varies] = (n * sxy - sx * sy)[varies] / np.sqrt((spread_x * spread_y)[varies])
    return r, n


class Neighbourhood(Recommender):
    """Start from a centre, and adjust it by how far the k nearest neighbours were from theirs.

    `between` is "users" or "items". The `centre` is that user's (or item's) "mean", or the
    "baseline" prediction. Similarity is the correlation of deviations from the centre, on n
    shared ratings, times n / (n + shrinkage). Ties go to the label that sorts first.

    >>> pairs = [["Ann", "A"], ["Ann", "B"], ["Bo", "A"], ["Bo", "B"], ["Bo", "C"]]
    >>> model = Neighbourhood().fit(pairs, [2, 4, 1, 4, 4])
    >>> model.predict([["Ann", "C"]])  # Ann's mean is 3, and Bo put C 1 above his mean
    array([4.])
    """

    def __init__(
        self, k: int = 40, between: str = "users", centre: str = "mean", shrinkage: float = 0
    ) -> None:
        require_count(k, "k")
        require_option(between, "between", ["users", "items"])
        require_option(centre, "centre", ["mean", "baseline"])
        require_number(shrinkage, "shrinkage")
        self.k, self.between, self.centre, self.shrinkage = k, between, centre, shrinkage

    def similar_to(self, label: Hashable) -> pd.DataFrame:
        """Every other user (or item), most similar first, and how many ratings they share."""
        require_fitted(self, "ratings_")
        labels, _ = self._oriented(self.ratings_.users, self.ratings_.items)
        similarity, shared = self._similarities(_position(label, labels))
        table = pd.DataFrame({"similarity": similarity, "shared": shared}, labels).drop(label)
        return table.sort_values("similarity", ascending=False, kind="stable")

    def explain(self, user: Hashable, item: Hashable) -> pd.DataFrame:
        """The neighbours behind one prediction, most similar first."""
        require_fitted(self, "ratings_")
        known = self.ratings_
        row, column = self._oriented(_position(user, known.users), _position(item, known.items))
        similarity, shared = self._similarities(row)
        _, rows, deviation = nearest_raters(similarity, self._by_column[[column]], self.k)
        centre = self._centres(rows, np.full(len(rows), column))
        return pd.DataFrame(
            {
                "shared": shared[rows],
                "similarity": similarity[rows],
                "rating": (centre + deviation).round(10),
                "centre": centre,
                "deviation": deviation,
            },
            index=self._oriented(known.users, known.items)[0][rows],
        )

    def _learn(self) -> None:
        known = self.ratings_
        rows, columns = self._oriented(known.rows, known.columns)
        if self.centre == "baseline":
            biases = fit_biases(known)
            self._row_bias, self._column_bias = self._oriented(*biases)
        else:
            self._row_bias = shrunken_means(known.values - self.mean_, rows, penalty=0)
            self._column_bias = np.zeros(columns.max() + 1)
        deviations = known.matrix(known.values - self._centres(rows, columns))
        self._by_row, self._by_column = self._oriented(deviations, deviations.T.tocsr())

    def _score(self, rows: Integers, columns: Integers) -> Floats:
        rows, columns = self._oriented(rows, columns)
        scores = self._centres(rows, columns)
        known = np.flatnonzero((rows != UNKNOWN) & (columns != UNKNOWN))
        # One row's similarities at a time: all of them at once might not fit in memory.
        for row, members in pd.Series(known).groupby(rows[known]).indices.items():
            wanted, repeats = np.unique(columns[known[members]], return_inverse=True)
            similarity, _ = self._similarities(row)
            moves = adjustments(similarity, self._by_column[wanted], self.k)
            scores[known[members]] += moves[repeats]
        return scores

    def _similarities(self, row: int) -> tuple[Floats, Integers]:
        mine = slice(*self._by_row.indptr[row : row + 2])
        theirs = self._by_column[self._by_row.indices[mine]]
        r, shared = correlations(self._by_row.data[mine], theirs)
        r[row] = 0  # nobody is their own neighbour
        trust = shared / np.maximum(shared + self.shrinkage, 1)
        return (r * trust).round(9), shared  # so that rounding error breaks no tie

    def _centres(self, rows: Integers, columns: Integers) -> Floats:
        return self.mean_ + look_up(self._row_bias, rows) + look_up(self._column_bias, columns)

    def _oriented(self, of_users: T, of_items: T) -> tuple[T, T]:
        """The one that belongs to the rows, then the one that belongs to the columns."""
        return (of_users, of_items) if self.between == "users" else (of_items, of_users)


def _position(label: Hashable, labels: pd.Index) -> int:
    if label not in labels:
        raise ValueError(
            f"{label!r} is not in the training ratings, so there are no neighbours to show. "
            f"Give a label such as {labels.tolist()[0]!r}."
        )
    return int(labels.get_loc(label))
