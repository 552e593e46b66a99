"""Greedy attribute selection: change one attribute at a time, while the error falls."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Columns, require_option

Error = Callable[[Columns], float]
"""How badly a model does with these attributes, which may be none at all."""


class Round(NamedTuple):
    chosen: Columns
    error: float
    trials: dict[Hashable, float]
    """The error after adding, or removing, each attribute that could be."""


def greedy_rounds(attributes: Columns, error: Error, forward: bool) -> Iterator[Round]:
    """Make the best single change until none lowers the error. Ties go to the first listed."""
    chosen = [] if forward else attributes
    current = error(chosen)
    while True:
        if forward:
            options = {a: [*chosen, a] for a in attributes if a not in chosen}
        else:
            options = {a: [b for b in chosen if b != a] for a in chosen}
        trials = {a: error(option) for a, option in options.items()}
        yield Round(chosen, current, trials)
        if not trials or min(trials.values()) >= current:
            return
        best = min(trials, key=trials.__getitem__)
        chosen, current = options[best], trials[best]


class Selection(NamedTuple):
    chosen: Columns
    error: float
    trials: pd.DataFrame
    """A row for each round: the error before it, and after each change that it tried."""

    def __repr__(self) -> str:
        return f"{self.chosen}, with error {self.error:.4g}"


def select(attributes: Iterable[Hashable], error: Error, direction: str) -> Selection:
    """Go "forward" from no attributes, or "backward" from all of them.

    >>> errors = {"": 9, "a": 5, "b": 4, "ab": 6}
    >>> select("ab", lambda chosen: errors["".join(sorted(chosen))], "forward")
    ['b'], with error 4
    """
    require_option(direction, "direction", ["forward", "backward"])
    names = list(dict.fromkeys(attributes))

    def checked_error(chosen: Columns) -> float:
        if (value := error(list(chosen))) is None or np.ndim(value) or np.isnan(value):
            raise ValueError(f"error must return one number, but for {chosen} it did not.")
        return float(value)

    rounds = list(greedy_rounds(names, checked_error, direction == "forward"))
    trials = pd.DataFrame(
        [[r.error, *(r.trials.get(name, np.nan) for name in names)] for r in rounds],
        index=pd.RangeIndex(1, len(rounds) + 1, name="round"),
        columns=["(no change)", *names],
    )
    return Selection(rounds[-1].chosen, rounds[-1].error, trials)
