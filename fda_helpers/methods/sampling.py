"""Choose some of the records: wholly at random, or in proportion to each group."""

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Integers,
    Table,
    Values,
    as_codes,
    as_frame,
    require_count,
    require_same_length,
    require_same_order,
)


def random_sample(table: Table, size: int, *, seed: int = 0) -> pd.DataFrame:
    """`size` different records, in table order. Every such set is equally likely.

    >>> len(random_sample([[1], [2], [3], [4]], 2))
    2
    """
    frame = as_frame(table, "table")
    return frame.iloc[sample_positions(strata_of(frame, None), size, seed)]


def stratified_sample(table: Table, size: int, by: Values, *, seed: int = 0) -> pd.DataFrame:
    """A random sample in which each group has its share. `by` is a column's name, or labels.

    >>> table = pd.DataFrame({"kind": list("aaaaaabb")})
    >>> stratified_sample(table, 4, by="kind")["kind"].tolist()
    ['a', 'a', 'a', 'b']
    """
    frame = as_frame(table, "table")
    return frame.iloc[sample_positions(strata_of(frame, by), size, seed)]


def allocate(counts: Integers, size: int) -> Integers:
    """Share `size` places among groups in proportion to their counts.

    Each group gets its quota rounded down. Places left over go to the largest remainders,
    the earlier group winning a tie.

    >>> allocate(np.array([60, 27, 13]), 10)
    array([6, 3, 1])
    """
    counts = np.asarray(counts)
    if counts.dtype.kind not in "iu" or (counts < 0).any() or not counts.any():
        raise ValueError("counts must be the groups' numbers of records, as whole numbers.")
    places, remainders = np.divmod(size * counts, counts.sum())
    left_over = size - places.sum()
    places[np.argsort(-remainders, kind="stable")[:left_over]] += 1
    return places


def sample_positions(strata: Integers, size: int, seed: int) -> Integers:
    """Shuffle each group, and take its allocation from the top."""
    require_count(size, "size", high=len(strata))
    counts = np.bincount(strata)
    groups = np.split(shuffle_within(strata, seed), counts.cumsum()[:-1])
    taken = [group[:n] for group, n in zip(groups, allocate(counts, size), strict=True)]
    return np.sort(np.concatenate(taken))


def shuffle_within(strata: Integers, seed: int) -> Integers:
    """The records' positions, one group after another, in random order within each."""
    shuffled = np.random.default_rng(seed).permutation(len(strata))
    return shuffled[np.argsort(strata[shuffled], kind="stable")]


def strata_of(frame: pd.DataFrame, by: Values | None) -> Integers:
    """Each record's group as a number. With no grouping, all the records form one group."""
    if by is None:
        return np.zeros(len(frame), dtype=np.intp)
    if not pd.api.types.is_list_like(by):
        if by not in frame.columns:
            raise ValueError(
                f"There is no column {by!r} to stratify by: name one of "
                f"{list(frame.columns)}, or give one label for each record."
            )
        by = frame[by]
    require_same_order(table=frame, labels=by)
    strata, _ = as_codes(by, "The attribute to stratify by")
    require_same_length(table=frame, labels=strata)
    return strata
