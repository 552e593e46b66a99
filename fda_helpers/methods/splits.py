"""Scoring every way to split a group of records: the inner loop of growing a tree.

Each attribute is sorted once. Running totals along that order then give the class counts
(or the sums) on both sides of every threshold, without counting any record twice.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fda_helpers.methods.impurity import (
    Impurity,
    entropy_of_shares,
    gini_of_shares,
    variance_of_moments,
)
from fda_helpers.methods.inputs import Floats, Integers

CRITERIA: dict[str, Impurity] = {
    "entropy": entropy_of_shares,
    "gain_ratio": entropy_of_shares,
    "gini": gini_of_shares,
    "ssd": variance_of_moments,
}
TIE = 1e-10  # scores this close, relative to the parent's impurity, differ only by rounding
BLOCK = 50_000  # tallies scored at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Split:
    attribute: int
    threshold: float | None
    """None for a categoric attribute, which has a branch for each value."""
    gain: float

    def branch_of(self, values: Floats) -> Integers:
        """Each value's branch: its category's code, or 0 up to the threshold and 1 above."""
        branches = values if self.threshold is None else values > self.threshold
        return branches.astype(np.intp)


@dataclass(frozen=True)
class Training:
    """All the training records, as numbers."""

    values: Floats
    """A row for each attribute. Categories are coded 0, 1, …"""
    is_numeric: NDArray[np.bool_]
    outcome: NDArray[Any]
    """Numbers if the criterion is ssd, and otherwise class codes."""
    class_count: int
    criterion: str

    def group(self, rows: Integers) -> "Group":
        return Group(self, rows[np.argsort(self.values[:, rows], axis=1)])


class Group:
    """The records at one node. Row a of `order` lists them from low to high attribute a."""

    def __init__(self, training: Training, order: Integers) -> None:
        self.training = training
        self.order = order
        self.size = order.shape[1]
        self.outcome = training.outcome[order[0]]
        self.is_regression = training.criterion == "ssd"
        self.measure = CRITERIA[training.criterion]
        # SSD is a total over records, whereas entropy and Gini are averages.
        self.unit = self.size if self.is_regression else 1

    def is_pure(self) -> bool:
        return bool((self.outcome == self.outcome[0]).all())

    @cached_property
    def impurity(self) -> float:
        means = self._tallies(self.order[0]).sum(axis=1) / self.size
        return self.unit * abs(float(self.measure(means)))

    def best_split(self) -> Split | None:
        """The best attribute's split, the earliest on a tie; None if no attribute varies."""
        gains, cuts = self.best_gains()
        scores = gains
        if self.training.criterion == "gain_ratio":
            scores = gains / self.split_entropies(cuts)
        best = int(self._first_best(scores))
        if gains[best] == -np.inf:
            return None
        return Split(best, self.threshold(best, cuts[best]), max(0.0, float(gains[best])))

    def best_gains(self) -> tuple[Floats, Integers]:
        """Each attribute's best gain (-inf if it is constant), and where that cut falls."""
        gains = np.empty(len(self.order))
        cuts = np.zeros(len(self.order), dtype=np.intp)
        for block in self._blocks(self.training.is_numeric):
            at_each_cut = self.threshold_gains(block)
            cuts[block] = self._first_best(at_each_cut)
            gains[block] = at_each_cut.max(axis=1)
        for block in self._blocks(~self.training.is_numeric):
            gains[block] = self._category_gains(block)
        return gains, cuts

    def threshold_gains(self, attributes: Integers) -> Floats:
        """The gain from cutting after each record in turn; -inf between equal values."""
        running = self._tallies(self.order[attributes]).cumsum(axis=-1)
        below = running[..., :-1]
        above = running[..., -1:] - below
        sizes = np.arange(1.0, self.size)
        after = sizes * self.measure(below / sizes)
        sizes = self.size - sizes
        after += sizes * self.measure(above / sizes)
        gains = self.impurity - after * (self.unit / self.size)
        gains[~self._changes(attributes)] = -np.inf
        return gains

    def threshold(self, attribute: int, cut: int) -> float | None:
        """Midway between the values on either side of a cut."""
        if not self.training.is_numeric[attribute]:
            return None
        low, high = self.training.values[attribute, self.order[attribute, cut : cut + 2]]
        # Rounding, as on paper, puts the middle of 0.1 and 0.7 at 0.4 and not just under it.
        middle = float(f"{low / 2 + high / 2:.15g}")
        return middle if low <= middle < high else float(low)

    def split_entropies(self, cuts: Integers) -> Floats:
        """The entropy of each attribute's branch sizes; 1 if it has only one branch."""
        below = (cuts + 1) / self.size
        entropies = entropy_of_shares(np.array([below, 1 - below]))
        categoric = np.flatnonzero(~self.training.is_numeric)
        if len(categoric):
            starts, sizes = self._runs(categoric)
            terms = entropy_of_shares(sizes[np.newaxis] / self.size)
            entropies[categoric] = np.bincount(starts // self.size, weights=terms)
        return np.where(entropies > 0, entropies, 1)

    def divide(self, split: Split) -> dict[int, "Group"]:
        """The group in each branch, still sorted by every attribute."""
        branches = split.branch_of(self.training.values[split.attribute].take(self.order))
        if split.threshold is not None:
            above = branches.ravel() == 1
            parts = {0: self.order.compress(~above), 1: self.order.compress(above)}
        else:
            by_branch = np.argsort(branches, axis=1, kind="stable")
            order = np.take_along_axis(self.order, by_branch, axis=1)
            codes, sizes = np.unique(branches[0], return_counts=True)
            pieces = np.split(order, sizes.cumsum()[:-1], axis=1)
            parts = dict(zip(codes.tolist(), pieces, strict=True))
        return {
            branch: Group(self.training, part.reshape(len(self.order), -1))
            for branch, part in parts.items()
        }

    def _category_gains(self, attributes: Integers) -> Floats:
        starts, sizes = self._runs(attributes)
        tallies = self._tallies(self.order[attributes].ravel())
        totals = np.add.reduceat(tallies, starts, axis=1)
        owners = starts // self.size
        after = np.bincount(owners, weights=sizes * self.measure(totals / sizes))
        gains = self.impurity - after * (self.unit / self.size)
        return np.where(np.bincount(owners) > 1, gains, -np.inf)

    def _tallies(self, rows: Integers) -> NDArray[Any]:
        """What each record adds to a total: 1 for its class, or its deviation and square."""
        outcome = self.training.outcome.take(rows)
        if self.is_regression:
            deviations = outcome - self.outcome.mean()
            return np.array([deviations, deviations**2])
        return np.equal.outer(np.arange(self.training.class_count), outcome).astype(np.intp)

    def _changes(self, attributes: Integers) -> NDArray[np.bool_]:
        """Whether each sorted value differs from the next."""
        values = self.training.values
        ordered = values.take(self.order[attributes] + values.shape[1] * attributes[:, None])
        return ordered[:, 1:] != ordered[:, :-1]

    def _runs(self, attributes: Integers) -> tuple[Integers, Integers]:
        """Where each run of equal values starts, with the rows end to end, and its length."""
        is_first = np.ones((len(attributes), self.size), dtype=bool)
        is_first[:, 1:] = self._changes(attributes)
        starts = np.flatnonzero(is_first)
        return starts, np.append(starts[1:], is_first.size) - starts

    def _blocks(self, wanted: NDArray[np.bool_]) -> list[Integers]:
        attributes = wanted.nonzero()[0]
        step = 1 + BLOCK // (self.size * max(2, self.training.class_count))
        return [attributes[i : i + step] for i in range(0, len(attributes), step)]

    def _first_best(self, scores: Floats) -> Any:
        best = scores.max(axis=-1, keepdims=True)
        return (scores >= best - TIE * self.impurity).argmax(axis=-1)
