"""Cumulative distributions and Q-Q points."""

from collections.abc import Iterator

import numpy as np
from scipy import stats

from benchmarks.harness import Row, race
from fda_helpers.methods.distributions import cdf, positions, qq_against, qq_between


def bench_distributions() -> Iterator[Row]:
    for n in (25_000, 250_000):
        yield from _rows(n)


def _rows(n: int) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    values, fewer, size = rng.normal(size=n), rng.normal(size=n // 100), f"{n:,} values"
    yield race(
        "CDF",
        size,
        ours=lambda: cdf(values),
        peer=lambda: stats.ecdf(values).cdf.probabilities,
        peer_name="SciPy",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Q-Q against a model",
        size,
        ours=lambda: qq_against(values, stats.norm),
        peer=lambda: stats.probplot(values, fit=False),
        peer_name="SciPy",
        # SciPy's positions differ slightly, which shows only in the outermost points.
        agree=lambda a, b: np.allclose(
            a.to_numpy().T[:, 10:-10], np.array(b)[:, 10:-10], atol=0.01
        ),
        target=None,
    )
    yield race(
        "Q-Q between samples",
        size,
        ours=lambda: qq_between(fewer, values)["y"],
        peer=lambda: np.quantile(values, positions(len(fewer)), method="hazen"),
        peer_name="NumPy",
        agree=np.allclose,
        target=None,
    )
