"""Lesson 03: covariance, the two correlation coefficients and chi-squared."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.contingency import chi_squared
from fda_helpers.methods.correlation import covariance, deviation_table, pearson, ranks, spearman
from fda_helpers.methods.inputs import Values
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("covariance", lesson=3)
def covariances(rng: Generator) -> Question:
    n, sample = int(rng.integers(4, 6)), bool(rng.integers(2))
    x, y = _with_whole_mean(rng, n), _with_whole_mean(rng, n)
    steps, answer = deviation_table(x, y), covariance(x, y, sample=sample)
    which, divisor = ("sample", n - 1) if sample else ("population", n)
    total = steps["product"].sum()
    return Question(
        f"Find the **{which}** covariance of x and y.{_pairs(x, y)}",
        answer,
        f"The means are {text(x.mean())} and {text(y.mean())}.{tabled(steps, index=False)}"
        f"The products add up to {text(total)}. Divide that by {divisor}.",
        [
            (
                covariance(x, y, sample=not sample),
                "A population covariance divides by n, and a sample covariance by n − 1.",
            ),
            (total, "That is the sum of the products. There is still a division to do."),
            (
                steps["product"].abs().sum() / divisor,
                "Keep the deviations' signs: some products are negative.",
            ),
            (x @ y / divisor, "Multiply the deviations from the means, not the values themselves."),
        ],
        given={"x": x, "y": y, "sample": sample},
    )


@drill("Pearson correlation", lesson=3)
def product_moment(rng: Generator) -> Question:
    n = int(rng.integers(4, 6))
    x, y = _with_whole_mean(rng, n), _with_whole_mean(rng, n)
    answer = pearson(x, y)
    return Question(
        f"Find the product-moment correlation coefficient of x and y.{_pairs(x, y)}",
        answer,
        _pearson_working(x, y),
        [
            (covariance(x, y), "That is the covariance. Divide it by both standard deviations."),
            (
                covariance(x, y) / (x.var() * y.var()),
                "Divide by the standard deviations, not by the variances.",
            ),
            *(
                (
                    answer * ratio,
                    "Divide by n throughout, or by n − 1 throughout, but do not mix them.",
                )
                for ratio in (n / (n - 1), (n - 1) / n)
            ),
        ],
        given={"x": x, "y": y},
    )


@drill("Spearman correlation", lesson=3)
def rank_correlation(rng: Generator) -> Question | None:
    n = 5
    x, y = rng.choice(30, size=n, replace=False), rng.choice([1, 2, 4, 7, 12, 20], size=n)
    if len(set(y)) in (1, n):
        return None
    x_ranks, y_ranks = ranks(x), ranks(y)
    shortcut = 1 - 6 * ((x_ranks - y_ranks) ** 2).sum() / (n * (n**2 - 1))
    return Question(
        f"Find Spearman's rank correlation of x and y. Mind the ties.{_pairs(x, y)}",
        spearman(x, y),
        "Replace each value by its rank, giving tied values the mean of their places. "
        "From here on, x and y are those ranks. " + _pearson_working(x_ranks, y_ranks),
        [
            (pearson(x, y), "That is the correlation of the values themselves. Rank them first."),
            (shortcut, "The 6Σd² shortcut is not exact with ties. Take the PMCC of the ranks."),
            *(
                (
                    pearson(x_ranks, pd.Series(y).rank(method=rule)),
                    "Tied values share the mean of the places that they occupy.",
                )
                for rule in ("min", "first", "dense")
            ),
        ],
        decimals=3,
        given={"x": x, "y": y},
    )


@drill("chi-squared", lesson=3)
def independence(rng: Generator) -> Question | None:
    width = int(rng.integers(2, 4))
    # Built outwards from whole expected counts of at least 5, so the arithmetic is friendly.
    expected = np.outer(rng.integers(1, 4, size=2), 5 * rng.integers(1, 4, size=width))
    misses = rng.integers(-4, 5, size=width)
    misses[-1] -= misses.sum()
    counts = expected + np.array([misses, -misses])
    if not misses.any() or counts.min() < 1:
        return None
    observed = pd.DataFrame(counts, ["yes", "no"], ["north", "south", "east"][:width])
    test, n = chi_squared(observed), counts.sum()
    squares = (observed - test.expected).to_numpy() ** 2

    def with_v(statistic: float) -> list[float]:
        return [statistic, (statistic / n) ** 0.5]

    return Question(
        f"People in {width} districts answered a question.{tabled(observed)}Find "
        "chi-squared, without Yates' correction, and Cramér's V. Give them in that "
        "order, as a list.",
        [test.statistic, test.cramers_v],
        f"The row totals are {listed(counts.sum(axis=1))}, the column totals are "
        f"{listed(counts.sum(axis=0))}, and n = {n}. "
        f"Each expected count is row total × column total / n.{tabled(test.expected)}"
        f"Each cell contributes (O − E)² / E.{tabled(test.contributions)}"
        f"These add up to {text(test.statistic)}. The table's smaller side is 2, so V = "
        f"√({text(test.statistic)} / ({n} × 1)).",
        [
            (
                with_v((squares / counts).sum()),
                "Divide each squared miss by the expected count, not the observed one.",
            ),
            (
                with_v(test.contributions.iloc[0].sum()),
                "That covers only the first row. Add up every cell.",
            ),
            ([test.statistic, test.cramers_v**2], "Cramér's V ends with a square root."),
            (
                [test.statistic, test.cramers_v / test.degrees_of_freedom**0.5],
                "V divides by the table's smaller side less one, not by the degrees of freedom.",
            ),
        ],
        given={"observed": counts},
    )


def _with_whole_mean(rng: Generator, n: int) -> np.ndarray:
    while True:
        values = rng.integers(0, 11, size=n)
        if values.sum() % n == 0 and np.ptp(values):
            return values


def _pairs(x: Values, y: Values) -> str:
    return tabled(pd.DataFrame({"x": x, "y": y}), index=False)


def _pearson_working(x: Values, y: Values) -> str:
    steps = deviation_table(x, y)
    xx, yy = (text((steps[f"{name} - mean"] ** 2).sum()) for name in "xy")
    xy = text(steps["product"].sum())
    return (
        f"The means are {listed(steps[['x', 'y']].mean(), ' and ')}.{tabled(steps, index=False)}"
        f"The products add up to {xy}, and the squared deviations to {xx} and {yy}. "
        f"The divisions by n cancel, which leaves {xy} / √({xx} × {yy})."
    )
