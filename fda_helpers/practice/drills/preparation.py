"""Lessons 05 and 06: outliers, gaps, merges, scales, samples and components."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.distances import distance_matrix
from fda_helpers.methods.merging import audit_merge
from fda_helpers.methods.missing import fill_from_nearest
from fda_helpers.methods.outliers import fence_limits, outside
from fda_helpers.methods.pca import PCA
from fda_helpers.methods.sampling import allocate
from fda_helpers.methods.scaling import MinMax, ZScore
from fda_helpers.methods.summaries import median, quantile
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("outlier fences", lesson=5)
def fences(rng: Generator) -> Question:
    usual = rng.choice(np.arange(20, 45), size=rng.choice([4, 8]), replace=False)
    values = rng.permutation([*usual, rng.integers(45, 90)])
    lower, upper = quantile(values, 0.25), quantile(values, 0.75)
    limits, spread = fence_limits(values), upper - lower
    flagged = listed(values[outside(values, limits)]) or "nothing"
    return Question(
        f"Find Tukey's fences for {listed(values)}. Give the low one and then the high "
        "one, as a list.",
        list(limits),
        f"In order: {listed(np.sort(values))}. The quartiles are {text(lower)} and "
        f"{text(upper)}, so the interquartile range is {text(spread)}.\n\n"
        f"The fences are {text(lower)} − 1.5 × {text(spread)} = {text(limits.low)} and "
        f"{text(upper)} + 1.5 × {text(spread)} = {text(limits.high)}. They flag {flagged}.",
        [
            (
                list(fence_limits(values, k=1)),
                "The fences stand 1.5 interquartile ranges out, not 1.",
            ),
            (
                median(values) + spread * np.array([-1.5, 1.5]),
                "Measure each fence from its own quartile, not from the median.",
            ),
            ([lower, upper], "Those are the quartiles. The fences stand beyond them."),
        ],
        decimals=1,
        given={"values": values},
    )


@drill("fill from the nearest record", lesson=5)
def nearest_fill(rng: Generator) -> Question | None:
    table = pd.DataFrame(rng.integers(0, 10, (5, 2)), list("ABCDE"), ["x", "y"])
    table["z"] = [*(5 * rng.choice(np.arange(2, 20), size=4, replace=False)), np.nan]
    donors, target = table.iloc[:4], table.iloc[4:]

    def distances(columns: list[str], metric: str = "euclidean") -> pd.Series:
        return distance_matrix(donors[columns], metric, to=target[columns])["E"]

    apart = distances(["x", "y"])
    if (apart == apart.min()).sum() > 1:
        return None
    answer = fill_from_nearest(table, "z", using=["x", "y"])["E"]
    steps = pd.DataFrame({"squared distance to E": apart**2, "distance": apart})
    return Question(
        f"Record E has no z.{tabled(table.astype(object).fillna('?'))}Fill it from the "
        "nearest record, by Euclidean distance over x and y, unscaled.",
        answer,
        f"Add the squared gaps in x and y.{tabled(steps)}{apart.idxmin()} is nearest, so "
        f"E takes its z, {text(answer)}.",
        [
            (donors["z"].mean(), "That is the mean of z, which ignores the rest of E's record."),
            (
                donors["z"][distances(["x", "y"], "manhattan").idxmin()],
                "That record is nearest by Manhattan distance. Square the gaps before "
                "you add them.",
            ),
            *(
                (
                    donors["z"][distances([c]).idxmin()],
                    "That record is nearest in one attribute. Use both.",
                )
                for c in "xy"
            ),
        ],
        decimals=None,
        given={"table": table},
    )


@drill("rows after a merge", lesson=5)
def merge_rows(rng: Generator) -> Question:
    left, right = (pd.DataFrame({"key": rng.choice(list("ABCDE"), size=n)}) for n in (6, 5))
    audit = audit_merge(left, right, on="key")
    inner, kept = audit["rows after inner merge"], audit["rows after left merge"]
    matched = len(left) - audit["no partner"]
    return Question(
        f"A left table has the keys {listed(left['key'])}, and a right table has "
        f"{listed(right['key'])}. How many rows has their inner merge, and how many their "
        "left merge? Give a list, in that order.",
        [inner, kept],
        f"The left records have {listed((right['key'] == key).sum() for key in left['key'])} "
        f"partners. An inner merge has a row for each pairing, which makes {inner}. A left "
        f"merge adds a row for each record with no partner: {inner} + "
        f"{audit['no partner']} = {kept}.",
        [
            ([matched, len(left)], "A record with several partners gets a row for each of them."),
            (
                [inner, len(left)],
                "A left merge keeps every left record, but it can repeat them too.",
            ),
            ([inner, inner], "A left merge also keeps the records that have no partner."),
        ],
        decimals=None,
        given={"left": left, "right": right},
    )


@drill("min-max and z-score", lesson=6)
def scaling(rng: Generator) -> Question | None:
    values, new = rng.integers(1, 21, size=rng.integers(3, 6)), int(rng.integers(0, 26))
    ruler, standard = MinMax().fit(values), ZScore().fit(values)
    low, span = ruler.centre_.item(), ruler.spread_.item()
    mean, deviation = standard.centre_.item(), standard.spread_.item()
    if not mean.is_integer() or span < 4:
        return None
    min_max, z = ruler.transform([new])[0], standard.transform([new])[0]
    refitted = [scale.fit_transform([*values, new])[-1] for scale in (MinMax(), ZScore())]
    squares = (values - mean) ** 2
    return Question(
        f"A scale is fitted on {listed(values)}. Find the min-max value and the z-score "
        f"(with the sample deviation) of a new record, {new}. Give a list, in that order.",
        [min_max, z],
        f"The minimum is {text(low)} and the range {text(span)}, so min-max gives ({new} − "
        f"{text(low)}) / {text(span)} = {text(min_max)}.\n\nThe mean is {text(mean)}. The squared "
        f"deviations add up to {listed(squares, ' + ')} = {text(squares.sum())}, so s = "
        f"√({text(squares.sum())} / {len(values) - 1}) = {text(deviation)}, and z = ({new} − "
        f"{text(mean)}) / {text(deviation)} = {text(z)}.",
        [
            (
                [min_max, (new - mean) / values.std()],
                "The sample deviation divides by n − 1, not by n.",
            ),
            ([min_max, z / deviation], "Divide by the standard deviation, not by the variance."),
            ([(new - low) / values.max(), z], "Min-max divides by the range, not by the maximum."),
            (refitted, "The new record takes no part in fitting the scale."),
        ],
        given={"values": values, "new": new},
    )


@drill("stratified sample", lesson=6)
def strata(rng: Generator) -> Question | None:
    counts = rng.multinomial(100, [0.55, 0.3, 0.15]) * rng.choice([1, 2, 5])
    size = int(rng.integers(8, 26))
    quotas = size * counts / counts.sum()
    floors, places = np.floor(quotas), allocate(counts, size)
    if len(set((quotas - floors).round(6))) < len(counts):
        return None
    steps = pd.DataFrame(
        {"records": counts, "quota": quotas, "rounded down": floors, "places": places}
    )
    spare = size - floors.sum()
    return Question(
        f"Three groups have {listed(counts)} records. How many of each go into a "
        f"stratified sample of {size}? Round the quotas down, and give spare places to "
        "the largest remainders. Answer with a list.",
        places,
        f"Each quota is {size} × records / {counts.sum()}. Rounding down leaves "
        f"{text(spare)} to spare.{tabled(steps, index=False)}",
        [
            (floors, "That leaves places unfilled. Give them to the largest remainders."),
            (
                quotas.round(),
                "Rounding each quota to the nearest whole number gives the wrong total here.",
            ),
            (
                floors + (np.arange(3) < spare),
                "Spare places go to the largest remainders, not the largest groups.",
            ),
        ],
        decimals=None,
        given={"counts": counts, "size": size},
    )


@drill("principal component", lesson=6)
def first_component(rng: Generator) -> Question | None:
    direction = np.array([(1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (3, 1), (3, 4)])[
        rng.integers(7)
    ]
    along, across = rng.integers(2, 4), rng.integers(1, 3)
    # Points at these steps along the direction and across it have it as an eigenvector.
    steps = np.array([[along, 0], [-along, 0], [0, across], [0, -across]])
    points = 3 * steps @ np.array([direction, [-direction[1], direction[0]]])
    means, offset = rng.integers(1, 10, size=2), rng.integers(-6, 7, size=2)
    covariance, record = np.cov(points.T), means + offset
    if along <= across:
        return None
    pca = PCA(1).fit(means + points)
    eigenvalue, share = pca.variances_.item(), pca.shares_.item()
    score, total = pca.transform([record]).iloc[0, 0], np.trace(covariance)
    matrix = pd.DataFrame(covariance, ["x", "y"], ["x", "y"])
    return Question(
        f"Two attributes have the means ({listed(means)}) and this covariance matrix."
        f"{tabled(matrix)}Their first principal component points along "
        f"({listed(direction)}). Find the fraction of the "
        f"variance that it holds, and the score on it of the record ({listed(record)}). "
        "Give a list, in that order.",
        [share, score],
        f"The matrix sends ({listed(direction)}) to ({listed(covariance @ direction)}), so the "
        f"eigenvalue is {text(eigenvalue)}. The total variance is the sum of the diagonal, so the "
        f"share is {text(eigenvalue)} / {text(total)} = {text(share)}.\n\n"
        f"Measured from the means, the record is ({listed(offset)}). That dotted with "
        f"the direction is {text(offset @ direction)}. Dividing by the direction's length, "
        f"√{direction @ direction}, gives {text(score)}.",
        [
            (
                [share, record @ direction / np.linalg.norm(direction)],
                "A score is measured from the means: subtract them first.",
            ),
            (
                [share, offset @ direction],
                "A component is a unit vector: divide by the direction's length.",
            ),
            (
                [covariance.max() / total, score],
                "That is one attribute's share. A component's variance is its eigenvalue.",
            ),
            ([eigenvalue, score], "That is the eigenvalue. Divide it by the total variance."),
        ],
        given={"covariance": covariance, "means": means, "record": record},
    )
