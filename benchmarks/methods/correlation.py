"""Correlation coefficients and the chi-squared test."""

from collections.abc import Iterator

import numpy as np
from scipy import stats

from benchmarks.harness import Row, race
from fda_helpers.methods.contingency import chi_squared
from fda_helpers.methods.correlation import covariance, pearson, spearman


def bench_correlation() -> Iterator[Row]:
    for n, side in ((30_000, 15), (300_000, 50)):
        yield from _rows(n, side)


def _rows(n: int, side: int) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    x = rng.normal(size=n).round(2)
    y, size = x + rng.normal(size=n), f"{n:,} pairs"
    table = rng.poisson(n / side**2, (side, side))
    yield race(
        "Covariance",
        size,
        ours=lambda: covariance(x, y, sample=True),
        peer=lambda: np.cov(x, y)[0, 1],
        peer_name="NumPy",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Pearson",
        size,
        ours=lambda: pearson(x, y),
        peer=lambda: stats.pearsonr(x, y).statistic,
        peer_name="SciPy",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Spearman",
        size,
        ours=lambda: spearman(x, y),
        peer=lambda: stats.spearmanr(x, y).statistic,
        peer_name="SciPy",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Chi-squared",
        f"{side} × {side} table",
        ours=lambda: chi_squared(table).p_value,
        peer=lambda: stats.chi2_contingency(table).pvalue,
        peer_name="SciPy",
        agree=np.allclose,
        target=None,
    )
