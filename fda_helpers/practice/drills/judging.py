"""Lesson 11: confusion measures, kappa and AUC."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.confusion import Outcomes, agreement
from fda_helpers.methods.roc import auc
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

MEANINGS = {
    "accuracy": "the right predictions out of all the records",
    "error rate": "the wrong predictions out of all the records",
    "recall": "TP out of the actual positives, TP + FN",
    "specificity": "TN out of the actual negatives, TN + FP",
    "false positive rate": "FP out of the actual negatives, TN + FP",
    "precision": "TP out of the predicted positives, TP + FP",
    "negative predictive value": "TN out of the predicted negatives, TN + FN",
    "F1": "2TP out of 2TP + FP + FN",
}


@drill("confusion measures", lesson=11)
def confusion_measures(rng: Generator) -> Question:
    tp, fn, fp, tn = map(int, rng.integers([5, 2, 2, 20], [30, 20, 25, 70]))
    counts, name = Outcomes(tp, fn, fp, tn), str(rng.choice(list(MEANINGS)))
    matrix = _labelled([[tp, fn], [fp, tn]], ["ill", "well"])
    if rng.integers(2):  # so that TP is found by its labels, and not by its corner
        matrix = matrix.iloc[::-1, ::-1]
    count, total = counts.fractions()[name]
    meaning = f"The {name} is {MEANINGS[name]}."
    return Question(
        f"With ill as the positive class, find the **{name}**, as a fraction of 1.{tabled(matrix)}",
        counts.measure(name),
        f"TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}. {meaning}\n\n"
        f"{count} / {total} = {text(count / total)}",
        [
            (counts.measure(other), f"That is the {other}. {meaning}")
            for other in MEANINGS
            if other != name
        ],
        decimals=3,
        given={"counts": [tp, fn, fp, tn], "name": name},
    )


@drill("kappa", lesson=11)
def kappa_by_hand(rng: Generator) -> Question | None:
    size = int(rng.choice([2, 2, 3]))
    weights = rng.random((size, size)) + np.diag(rng.random(size) * 2)
    n = int(rng.choice([20, 50, 100]))
    counts = rng.multinomial(n, weights.ravel() / weights.sum()).reshape(size, size)
    observed, luck = agreement(counts)
    if luck > 0.7:  # rounding along the way would be magnified
        return None
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    products = " + ".join(f"{r} × {c}" for r, c in zip(rows, columns, strict=True))
    answer = (observed - luck) / (1 - luck)
    return Question(
        f"Find Cohen's kappa.{tabled(_labelled(counts.tolist(), list('ABC'[:size])))}",
        answer,
        f"The accuracy is {counts.trace()} / {n} = {text(observed)}.\n\n"
        f"Multiply each class's row total by its column total. The accuracy by luck is "
        f"({products}) / {n}² = {text(luck, 4)}.\n\n"
        f"Kappa is ({text(observed)} − {text(luck, 4)}) / (1 − {text(luck, 4)}) = "
        f"{text(answer)}.",
        [
            (observed, "That is the accuracy. Kappa compares it with luck."),
            (observed - luck, "Divide that by the room above luck, 1 minus luck's accuracy."),
            (
                (observed - 1 / size) / (1 - 1 / size),
                "The classes are not equally likely. Find luck from the row and column totals.",
            ),
        ],
        given={"counts": counts},
    )


@drill("AUC", lesson=11)
def auc_by_hand(rng: Generator) -> Question:
    positives = rng.integers(3, 10, size=rng.integers(3, 5)) / 10
    negatives = rng.integers(1, 8, size=rng.integers(4, 6)) / 10
    scores = np.append(positives, negatives)
    answer = auc(np.arange(len(scores)) < len(positives), scores, True)
    beats = (positives[:, None] > negatives).sum(axis=1)
    ties = (positives[:, None] == negatives).sum(axis=1)
    pairs = len(positives) * len(negatives)
    steps = pd.DataFrame({"positive": positives, "negatives below": beats, "tied": ties})
    half = "A tied pair counts as half."
    return Question(
        f"The positive records score {listed(positives)}, and the negative ones "
        f"{listed(negatives)}. Find the area under the ROC curve.",
        answer,
        f"There are {len(positives)} × {len(negatives)} = {pairs} pairs of a positive and a "
        f"negative.{tabled(steps, index=False)}{half} So the area is ({beats.sum()} + "
        f"{ties.sum()} / 2) / {pairs} = {text(answer)}.",
        [
            (beats.sum() / pairs, half),
            ((beats + ties).sum() / pairs, half),
            (1 - answer, "Count the pairs in which the positive has the higher score."),
        ],
        given={"positives": positives, "negatives": negatives},
    )


def _labelled(counts: list[list[int]], classes: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        counts, [f"actually {c}" for c in classes], [f"predicted {c}" for c in classes]
    )
