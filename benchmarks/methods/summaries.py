"""Lesson 01's summaries."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import stats

from benchmarks.harness import Row, race
from fda_helpers.methods.summaries import mean, median, skewness, variance


def bench_summaries() -> Iterator[Row]:
    for size in (30_000, 300_000):
        x = np.random.default_rng(size).lognormal(size=size)
        yield race(
            "Mean, median, variance, skewness",
            f"{size:,}",
            ours=partial(_each, x, mean, median, variance, skewness),
            peer=partial(_each, x, np.mean, np.median, np.var, stats.skew),
            peer_name="NumPy, SciPy",
            agree=np.allclose,
            target=None,
        )


def _each(x: np.ndarray, *summaries: Callable[..., float]) -> list[float]:
    return [summary(x) for summary in summaries]
