"""Lessons 13 and 14: scoring splits, and predicting a number."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.impurity import branch_table, entropy, gain, gini, ssd
from fda_helpers.methods.neighbours import NeighbourRegressor
from fda_helpers.methods.trees import DecisionTree
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

SPLIT = "A question divides a node's records like this."


@drill("information gain", lesson=13)
def information_gain(rng: Generator) -> Question | None:
    return _gain_question(rng, "entropy")


@drill("Gini gain", lesson=13)
def gini_gain(rng: Generator) -> Question | None:
    return _gain_question(rng, "gini")


@drill("gain ratio", lesson=13)
def gain_ratio(rng: Generator) -> Question | None:
    counts = _branch_counts(rng, 3)
    if counts is None or (gained := gain(counts)) < 0.15:
        return None
    sizes = counts.sum(axis=1)
    answer = gained / entropy(sizes)
    return Question(
        f"{SPLIT}{tabled(counts)}Find its gain ratio.",
        answer,
        f"{_gain_working(counts, 'entropy')}\n\nThe branch sizes {listed(sizes)} have a split "
        f"entropy of {text(entropy(sizes))}, so the gain ratio is {text(gained)} / "
        f"{text(entropy(sizes))} = {text(answer)}.",
        [
            (gained, "That is the gain. Divide it by the entropy of the branch sizes."),
            (
                gained / entropy(counts.sum()),
                "Divide by the entropy of the branch sizes, not of the parent's classes.",
            ),
            (
                gained / np.log2(3),
                "The branches differ in size, so the split entropy is not log₂ 3.",
            ),
        ],
        given={"counts": counts},
    )


@drill("best split", lesson=13)
def best_split(rng: Generator) -> Question | None:
    x, labels = 2 * rng.choice(15, size=6, replace=False), rng.choice(["no", "yes"], size=6)
    if np.count_nonzero(np.diff(labels[x.argsort()] == "yes")) < 2:
        return None  # one cut, or none, would sort them at a glance
    table = DecisionTree(max_depth=0).fit({"x": x}, labels).thresholds("x")
    second, best = np.sort(table["gain"])[-2:]
    if best - second < 0.02:
        return None
    threshold = table["gain"].idxmax()
    records = pd.DataFrame([labels], index=pd.Index(["class"], name="x"), columns=x)
    return Question(
        f"Find the threshold on x with the highest information gain, and that gain in bits. "
        f"Give them in that order, as a list.{tabled(records)}",
        [threshold, best],
        f"In order of x the classes are {listed(labels[x.argsort()])}, with an entropy of "
        f"{text(table.iloc[0, 2:].sum())}. Try each midpoint.{tabled(table)}"
        f"The gain is highest at {text(threshold)}.",
        [
            (
                [threshold, table["weighted entropy"].min()],
                "That is the weighted entropy. Subtract it from the parent's entropy.",
            ),
            (
                [x[x < threshold].max(), best],
                "A threshold lies midway between two values, not on one of them.",
            ),
        ],
        given={"x": x, "labels": labels},
    )


@drill("regression split", lesson=14)
def regression_split(rng: Generator) -> Question | None:
    x, y = 2 * np.sort(rng.choice(10, size=5, replace=False)), rng.integers(1, 13, size=5)
    table = DecisionTree("ssd", max_depth=0).fit({"x": x}, y).thresholds("x")
    lowest, second = np.sort(table["SSD after"])[:2]
    if second - lowest < 0.5:
        return None
    threshold = table["SSD after"].idxmin()
    low, high = y[x <= threshold], y[x > threshold]
    records = pd.DataFrame([y], index=pd.Index(["y"], name="x"), columns=x)
    return Question(
        "A regression tree predicts y from x. Find its first threshold, and the SSD after "
        f"that split. Give them in that order, as a list.{tabled(records)}",
        [threshold, lowest],
        f"Before any split the SSD is {text(ssd(y))}. Try each midpoint.{tabled(table)}"
        f"At {text(threshold)} the two sides have means of {text(low.mean())} and "
        f"{text(high.mean())}, and SSDs of {text(ssd(low))} + {text(ssd(high))} = {text(lowest)}.",
        [
            ([threshold, ssd(y) - lowest], "That is the fall in SSD, not what is left."),
            (
                [threshold, (len(low) * ssd(low) + len(high) * ssd(high)) / len(y)],
                "SSD is already a total, so add the two sides without weighting them.",
            ),
            (
                [threshold, low.var() + high.var()],
                "SSD is a sum of squared deviations. Do not divide by the number of records.",
            ),
        ],
        given={"x": x, "y": y},
    )


@drill("k-NN regression", lesson=14)
def neighbour_regression(rng: Generator) -> Question | None:
    new = int(rng.integers(12, 30))
    gaps = rng.choice([1, 2, 4, 5, 8, 10], size=5, replace=False)
    x, y = (np.sort(new + gaps * rng.choice([-1, 1], size=5)), 5 * rng.integers(1, 13, size=5))
    near = NeighbourRegressor(k=3, weighted=True).fit(x, y).explain([new])
    distances, outcomes = near["distance"], near["outcome"]
    plain, weighted = outcomes.mean(), near["say"] @ outcomes
    records = pd.DataFrame([y], index=pd.Index(["y"], name="x"), columns=x)
    return Question(
        f"Predict y at x = {new} from the 3 nearest records: first by their plain mean, then "
        f"with weights of 1 / distance. Give both, as a list.{tabled(records)}",
        [plain, weighted],
        f"The weights are {listed(1 / distances)}. Each one's share of their total is that "
        f"neighbour's say.{tabled(near, index=False)}"
        f"The plain mean is {outcomes.sum():g} / 3 = {text(plain)}. The weighted mean is "
        f"{text((outcomes / distances).sum())} / {text((1 / distances).sum())} = {text(weighted)}.",
        [
            (
                [plain, np.average(outcomes, weights=distances)],
                "That gives the farthest neighbour the most say. The weight is 1 / distance.",
            ),
            (
                [plain, (outcomes / distances).mean()],
                "Divide by the sum of the weights, not by the number of neighbours.",
            ),
            (
                [plain, (outcomes / distances).sum()],
                "The weighted total must still be divided by the sum of the weights.",
            ),
        ],
        given={"x": x, "y": y, "new": new},
    )


def _branch_counts(rng: Generator, branches: int) -> pd.DataFrame | None:
    counts = rng.integers(0, 7, size=(branches, 2))
    sizes = counts.sum(axis=1)
    if sizes.min() == 0 or np.ptp(sizes) == 0 or counts.sum(axis=0).min() == 0:
        return None
    return pd.DataFrame(counts, pd.Index(list("ABC"[:branches]), name="branch"), ["yes", "no"])


def _gain_question(rng: Generator, measure: str) -> Question | None:
    counts = _branch_counts(rng, int(rng.integers(2, 4)))
    if counts is None or (answer := gain(counts, measure)) < 0.05:
        return None
    steps = branch_table(counts, measure)
    after = steps["weighted"].sum()
    slips = [
        (after, "That is the weighted impurity. The gain is how far it falls below the parent's."),
        (answer + after - steps[measure].mean(), "Weight each branch by its share of the records."),
    ]
    if measure == "entropy":
        wanted = "information gain, in bits"
        slips.append((answer * np.log(2), "That uses natural logarithms. Bits need base 2."))
        slips.append((1 - after, "The parent is not an even mix, so its entropy is not 1."))
    else:
        wanted = "gain in Gini impurity"
        slips.append((gain(counts), "That is the gain in entropy. Gini is 1 − Σp²."))
    return Question(
        f"{SPLIT}{tabled(counts)}Find its {wanted}.",
        answer,
        _gain_working(counts, measure),
        slips,
        given={"counts": counts},
    )


def _gain_working(counts: pd.DataFrame, measure: str) -> str:
    steps, parent = branch_table(counts, measure), counts.sum()
    before, after = ({"entropy": entropy, "gini": gini}[measure](parent), steps["weighted"].sum())
    formula = "entropy, −Σp log₂ p," if measure == "entropy" else "Gini, 1 − Σp²,"
    return (
        f"The parent holds {listed(parent, ' yes and ')} no, so its {formula} is {text(before)}."
        f"{tabled(steps)}The weighted column adds up to {text(after)}, so the gain is "
        f"{text(before)} − {text(after)} = {text(before - after)}."
    )
