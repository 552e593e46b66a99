"""Decision trees, for classes and for numbers."""

from collections import deque
from collections.abc import Hashable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fda_helpers.methods.classes import as_classes
from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    Values,
    as_codes,
    as_frame,
    as_numbers,
    as_series,
    require_count,
    require_fitted,
    require_number,
    require_option,
    require_same_length,
    require_same_order,
)
from fda_helpers.methods.splits import CRITERIA, TIE, Group, Split, Training

MOST_LINES_SHOWN = 60


@dataclass
class Node:
    depth: int
    size: int
    prediction: Any
    """The majority class's code (the first, on a tie), or the mean."""
    error: float
    """What the node gets wrong as a leaf: a number of training records, or their SSD."""
    counts: Integers | None
    split: Split | None = None
    children: dict[int, int] = field(default_factory=dict)
    """The number of the node at the end of each branch."""


def grow(root: Group, max_depth: float, min_split: int, min_gain: float) -> list[Node]:
    """Split each group in its best way until a rule says stop. The root is node 0."""
    nodes = [leaf_for(root, depth=0)]
    waiting = deque([(nodes[0], root)])
    while waiting:
        node, group = waiting.popleft()
        if group.is_pure() or node.depth >= max_depth or group.size < min_split:
            continue
        split = group.best_split()
        if split is None or split.gain < min_gain * (1 - TIE):
            continue
        node.split = split
        for branch, part in group.divide(split).items():
            node.children[branch] = len(nodes)
            nodes.append(leaf_for(part, node.depth + 1))
            waiting.append((nodes[-1], part))
    return nodes


def leaf_for(group: Group, depth: int) -> Node:
    if group.is_regression:
        return Node(depth, group.size, group.outcome.mean(), group.impurity, None)
    counts = np.bincount(group.outcome, minlength=group.training.class_count)
    majority = counts.argmax()
    return Node(depth, group.size, majority, group.size - int(counts[majority]), counts)


def prune(nodes: list[Node], leaf_cost: float) -> list[Node]:
    """The smallest subtree with the lowest total of error + leaf_cost × leaves."""
    cost: dict[int, float] = {}
    worth_keeping = set()
    for number, node in reversed(list(enumerate(nodes))):  # children before parents
        as_leaf = node.error + leaf_cost
        as_split = sum(cost[child] for child in node.children.values())
        if node.children and as_split < as_leaf * (1 - TIE):
            worth_keeping.add(number)
        cost[number] = as_split if number in worth_keeping else as_leaf
    return _keep_splits(nodes, worth_keeping)


class DecisionTree:
    """A tree grown greedily by "entropy", "gain_ratio", "gini" or, for numbers, "ssd".

    A numeric attribute splits in two at a midpoint. Any other, True/False included, has a
    branch for each value, and a record whose value has no branch stops at that node. Ties go
    to the earlier column, then to the lower threshold.

    A node stays a leaf at `max_depth`, with fewer than `min_split` records, or if its best
    split gains less than `min_gain`.

    >>> DecisionTree().fit({"age": [20, 30, 40, 50]}, ["no", "no", "no", "yes"])
    #0 all records (no 3, yes 1)
        #1 age ≤ 45 (no 3, yes 0) → no
        #2 age > 45 (no 0, yes 1) → yes
    """

    def __init__(
        self,
        criterion: str = "entropy",
        *,
        max_depth: int | None = None,
        min_split: int = 2,
        min_gain: float = 0.0,
    ) -> None:
        require_option(criterion, "criterion", CRITERIA)
        if max_depth is not None:
            require_count(max_depth, "max_depth", low=0)
        require_count(min_split, "min_split", low=2)
        require_number(min_gain, "min_gain")
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_split = min_split
        self.min_gain = min_gain

    def fit(self, X: Table, y: Values) -> Self:
        require_same_order(X=X, y=y)
        frame = as_frame(X, "X").infer_objects()
        outcome: NDArray[Any]
        if self.criterion == "ssd":
            outcome, classes = as_numbers(y, "y").copy(), np.array([])
        else:
            outcome, classes = as_classes(y)
        require_same_length(X=frame, y=outcome)
        categories = {
            name: pd.Index(as_codes(column, f"Column {name!r} of X")[1])
            for name, column in frame.items()
            if column.dtype.kind not in "iuf"
        }
        values = _as_values(frame, categories)
        self.columns_, self.categories_, self.classes_ = list(frame), categories, classes
        is_numeric = np.array([name not in categories for name in frame])
        self._training = Training(values, is_numeric, outcome, len(classes), self.criterion)
        root = self._training.group(np.arange(len(frame)))
        max_depth = np.inf if self.max_depth is None else self.max_depth
        self.nodes_ = grow(root, max_depth, self.min_split, self.min_gain)
        return self

    def predict(self, X: Table) -> NDArray[Any]:
        values = self._read(X)
        last_node = np.zeros(values.shape[1], dtype=np.intp)
        for number, rows in self._visits(values):
            last_node[rows] = number
        predictions = np.array([node.prediction for node in self.nodes_])[last_node]
        return predictions if self.criterion == "ssd" else self.classes_[predictions]

    def pruned(self, leaf_cost: float) -> Self:
        """A copy in which every leaf saves more than `leaf_cost` mistakes (or SSD)."""
        require_fitted(self, "nodes_")
        require_number(leaf_cost, "leaf_cost")
        tree = copy(self)
        tree.nodes_ = prune(self.nodes_, leaf_cost)
        return tree

    @property
    def leaves_(self) -> int:
        return sum(node.split is None for node in self.nodes_)

    @property
    def depth_(self) -> int:
        return self.nodes_[-1].depth

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """The best split on each attribute that varies at a node, the winner first."""
        group = self._group_at(node)
        gains, cuts = group.best_gains()
        table = pd.DataFrame(index=pd.Index(self.columns_, name="attribute"))
        table["split"] = [
            "by value" if (at := group.threshold(a, cut)) is None else f"at {at:.10g}"
            for a, cut in enumerate(cuts)
        ]
        table = table.assign(**_gain_columns(group, gains))
        scores = table["gain"].to_numpy()
        if self.criterion == "gain_ratio":
            table["split entropy"] = group.split_entropies(cuts)
            table["gain ratio"] = scores = scores / table["split entropy"].to_numpy()
        ranking = np.argsort(-np.round(scores / (group.impurity or 1), 10), kind="stable")
        return table.iloc[ranking[np.isfinite(gains[ranking])]]

    def thresholds(self, attribute: Hashable, node: int = 0) -> pd.DataFrame:
        """The gain at every candidate threshold of one numeric attribute at a node."""
        group = self._group_at(node)
        numeric = [name for name in self.columns_ if name not in self.categories_]
        require_option(attribute, "attribute", numeric)
        a = self.columns_.index(attribute)
        gains = group.threshold_gains(np.array([a]))[0]
        cuts = np.flatnonzero(np.isfinite(gains))
        index = pd.Index([group.threshold(a, cut) for cut in cuts.tolist()], name="threshold")
        sizes = {"below": cuts + 1, "above": group.size - cuts - 1}
        return pd.DataFrame(sizes | _gain_columns(group, gains[cuts]), index=index)

    def path(self, record: Table) -> pd.DataFrame:
        """The nodes that one record passes through. The last gives its prediction."""
        values = self._read(record)
        if values.shape[1] != 1:
            raise ValueError("path follows one record: give it one row, such as X.iloc[[0]].")
        numbers = [number for number, _ in self._visits(values)]
        conditions = self.conditions()
        steps = [(conditions[n], self.nodes_[n].size, self.prediction_at(n)) for n in numbers]
        return pd.DataFrame(
            steps, pd.Index(numbers, name="node"), ["condition", "records", "prediction"]
        )

    def importances(self) -> pd.Series:
        """Each attribute's share of all the impurity that the splits remove."""
        require_fitted(self, "nodes_")
        removed = np.zeros(len(self.columns_))
        for node in self.nodes_:
            if node.split:
                weight = 1 if self.criterion == "ssd" else node.size
                removed[node.split.attribute] += weight * node.split.gain
        shares = pd.Series(removed / (removed.sum() or 1), self.columns_, name="importance")
        return shares.sort_values(ascending=False, kind="stable")

    def prediction_at(self, node: int) -> Any:
        prediction = self.nodes_[node].prediction
        return prediction if self.criterion == "ssd" else self.classes_[prediction]

    def answers(self, split: Split) -> Any:
        """What each branch of a split is called."""
        if split.threshold is None:
            return self.categories_[self.columns_[split.attribute]]
        return [f"≤ {split.threshold:.10g}", f"> {split.threshold:.10g}"]

    def conditions(self) -> dict[int, str]:
        """The test that a record has just passed on reaching each node."""
        conditions = {0: "all records"}
        for node in self.nodes_:
            if node.split:
                name, answers = (self.columns_[node.split.attribute], self.answers(node.split))
                link = " = " if node.split.threshold is None else " "
                for branch, child in node.children.items():
                    conditions[child] = f"{name}{link}{answers[branch]}"
        return conditions

    def __repr__(self) -> str:
        if not hasattr(self, "nodes_"):
            return f"DecisionTree({self.criterion!r}), not fitted yet"
        conditions, waiting = self.conditions(), [0]
        lines: list[str] = []
        while waiting and len(lines) < MOST_LINES_SHOWN:
            number = waiting.pop()
            node = self.nodes_[number]
            if node.counts is None:
                holds, says = f"n = {node.size}", f"{node.prediction:.6g}"
            else:
                pairs = zip(self.classes_, node.counts, strict=True)
                holds = ", ".join(f"{label} {count}" for label, count in pairs)
                says = self.prediction_at(number)
            line = f"{'    ' * node.depth}#{number} {conditions[number]} ({holds})"
            lines.append(line if node.split else f"{line} → {says}")
            waiting.extend(reversed(node.children.values()))
        if waiting:
            lines.append(f"… and {len(self.nodes_) - len(lines):,} more nodes")
        return "\n".join(lines)

    def _read(self, X: Table) -> Floats:
        require_fitted(self, "nodes_")
        return _as_values(as_frame(X, "X", self.columns_), self.categories_)

    def _visits(self, values: Floats) -> Iterator[tuple[int, Integers]]:
        """Each node that any record reaches, parents first, with the records that do."""
        waiting = [(0, np.arange(values.shape[1]))]
        while waiting:
            number, rows = waiting.pop()
            yield number, rows
            node = self.nodes_[number]
            if node.split:
                branches = node.split.branch_of(values[node.split.attribute, rows])
                order = np.argsort(branches, kind="stable")
                taken, starts = np.unique(branches[order], return_index=True)
                for branch, part in zip(taken, np.split(rows[order], starts[1:]), strict=True):
                    if branch in node.children:
                        waiting.append((node.children[branch], part))

    def _group_at(self, node: int) -> Group:
        require_fitted(self, "nodes_")
        require_count(node, "node", low=0, high=len(self.nodes_) - 1)
        rows = next(rows for n, rows in self._visits(self._training.values) if n == node)
        if len(rows) < 2:
            raise ValueError(f"Node {node} has one record, so no splits: choose its parent.")
        return self._training.group(rows)


def _gain_columns(group: Group, gains: Floats) -> dict[str, Floats]:
    gains = gains.clip(0, group.impurity)
    name = {"gini": "weighted Gini", "ssd": "SSD after"}
    after = name.get(group.training.criterion, "weighted entropy")
    return {after: group.impurity - gains, "gain": gains}


def _keep_splits(nodes: list[Node], wanted: set[int]) -> list[Node]:
    """Copy a tree from the root down, making a leaf of every node that is not wanted."""
    order, kept = [0], []
    for number in order:  # grows as we go
        node = replace(nodes[number], split=None, children={})
        if number in wanted:
            node.split = nodes[number].split
            for branch, child in nodes[number].children.items():
                node.children[branch] = len(order)
                order.append(child)
        kept.append(node)
    return kept


def _as_values(frame: pd.DataFrame, categories: dict[Hashable, pd.Index]) -> Floats:
    """A row of numbers for each column. A category that was never seen gets the code -1."""
    values = np.empty(frame.shape[::-1])
    for row, (name, column) in zip(values, frame.items(), strict=True):
        where = f"Column {name!r} of X"
        if name in categories:
            row[:] = categories[name].get_indexer(as_series(column, where))
        else:
            row[:] = as_numbers(column, where)
    return values
