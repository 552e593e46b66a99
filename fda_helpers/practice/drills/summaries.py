"""Lesson 01: centres, spread and quantiles."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.summaries import mean, median, modes, quantile, variance
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("mean, median and mode", lesson=1)
def centres(rng: Generator) -> Question | None:
    values = rng.integers(0, 13, size=rng.choice([5, 6, 8]))
    if len(modes(values)) > 1:
        return None
    n, ordered = len(values), np.sort(values)
    average, middle, (commonest,) = mean(values), median(values), modes(values)
    lower, upper = (n - 1) // 2, n // 2
    where = (
        "the middle value" if n % 2 else f"halfway between {ordered[lower]} and {ordered[upper]}"
    )
    two_middles = "An even count has two middle values. The median is halfway between them."
    return Question(
        f"Find the mean, the median and the mode of {listed(values)}. Give them in that "
        "order, as a list.",
        [average, middle, commonest],
        f"The {n} values add up to {values.sum()}, so the mean is {values.sum()} / {n} = "
        f"{text(average)}.\n\n"
        f"In order they are {listed(ordered)}. The median is {where}: {text(middle)}.\n\n"
        f"The mode is {commonest}, which occurs {(values == commonest).sum()} times.",
        [
            (
                [average, mean(values[[lower, upper]]), commonest],
                "Sort the values before you look for the middle.",
            ),
            ([average, ordered[lower], commonest], two_middles),
            ([average, ordered[upper], commonest], two_middles),
            (
                [mean(np.unique(values)), middle, commonest],
                "A repeated value counts each time it occurs.",
            ),
        ],
        given={"values": values},
    )


@drill("variance", lesson=1)
def spread(rng: Generator) -> Question | None:
    values, sample = rng.integers(1, 16, size=rng.integers(4, 7)), bool(rng.integers(2))
    centre, answer = mean(values), variance(values, sample=sample)
    if not centre.is_integer():
        return None
    steps = pd.DataFrame({"value": values, "deviation": values - centre})
    steps["squared"] = steps["deviation"] ** 2
    which, divisor = ("sample", len(values) - 1) if sample else ("population", len(values))
    total = text(steps["squared"].sum())
    return Question(
        f"Find the **{which}** variance of {listed(values)}.",
        answer,
        f"The mean is {values.sum()} / {len(values)} = {text(centre)}.{tabled(steps, index=False)}"
        f"The squares add up to {total}, so the {which} variance is {total} / {divisor} = "
        f"{text(answer)}.",
        [
            (
                variance(values, sample=not sample),
                "A population variance divides by n, and a sample variance by n − 1.",
            ),
            (answer**0.5, "That is the standard deviation. The variance is its square."),
            (
                answer * divisor,
                "That is the sum of the squared deviations. There is still a division to do.",
            ),
        ],
        given={"values": values, "sample": sample},
    )


@drill("quantile", lesson=1)
def quantiles(rng: Generator) -> Question | None:
    values = rng.choice(40, size=rng.integers(5, 9), replace=False)
    q = float(rng.choice([0.1, 0.25, 0.3, 0.6, 0.75, 0.9]))
    ordered, position = np.sort(values), round(q * (len(values) - 1), 6)
    if position.is_integer():
        return None
    below, above = ordered[int(position) :][:2]
    answer, share = quantile(values, q), text(position % 1)
    return Question(
        f"Find the {q} quantile of {listed(values)}. Number the sorted values from 0, and "
        "go between two if need be.",
        answer,
        f"In order: {listed(ordered)}. The position is {q} × {len(values) - 1} = {text(position)}, "
        f"which is {share} of the way from {below} to {above}.\n\n"
        f"{below} + {share} × ({above} − {below}) = {text(answer)}",
        [
            (
                (below + above) / 2,
                "You have the right neighbours, but the position is not halfway between them.",
            ),
            (
                np.interp(q * len(values), range(len(values)), ordered),
                "The position is q × (n − 1), not q × n.",
            ),
            (np.interp(position, range(len(values)), values), "Sort the values first."),
        ],
        given={"values": values, "q": q},
    )
