"""Lesson 16: margins and the hinge loss."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.svm import LinearSVM, hinge_loss, objective
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("widest street", lesson=16)
def widest_street(rng: Generator) -> Question | None:
    edge, width = int(rng.integers(5, 15)), int(rng.choice([1, 4, 5, 8, 10]))
    low = np.append(edge - rng.choice(range(1, 6), size=2, replace=False), edge)
    high = np.append(edge + width + rng.choice(range(1, 6), size=2, replace=False), edge + width)
    negative, positive = map(np.sort, rng.permutation([low, high]))
    x, y = np.append(negative, positive), np.repeat([-1, 1], 3)
    svm = LinearSVM(C=100).fit(x, y)  # fines so high that nobody trespasses
    w, b = round(float(svm.weights_[0]), 6), round(svm.intercept_, 6)
    minus, plus = x[svm.support_]
    return Question(
        f"Class −1 has records at x = {listed(negative)}, and class +1 at x = {listed(positive)}. "
        "Find w and b for the hard-margin SVM with the score w × x + b. Give them in that order, "
        "as a list.",
        [w, b],
        f"The support vectors are the closest pair from different classes: {minus} must score −1 "
        f"and {plus} must score +1.\n\nSo w = 2 / ({plus} − {minus}) = {text(w)}, and "
        f"b = 1 − ({text(w)} × {plus}) = {text(b)}.",
        [
            ([-w, -b], "The signs are reversed. Class +1 must have the positive scores."),
            ([w / 2, b / 2], "Across the whole street the score changes by 2, not by 1."),
            (
                [np.sign(w), b / abs(w)],
                "The boundary is right, but the support vectors must score exactly −1 and +1.",
            ),
        ],
        given={"x": x, "y": y},
    )


@drill("soft-margin objective", lesson=16)
def soft_margin(rng: Generator) -> Question | None:
    w, b = rng.choice([-1, -0.5, 0.5, 1, 2], size=2), int(rng.integers(-2, 3))
    X, y = rng.integers(-3, 4, size=(4, 2)), rng.permutation([-1, -1, 1, 1])
    C, scores = int(rng.choice([2, 3, 5, 10])), X @ w + b
    margins = y * scores
    if margins.max() <= 1 or not ((margins > 0) & (margins < 1)).any():
        return None  # it should show both a record that is clear and one in the street
    records = pd.DataFrame({"x1": X[:, 0], "x2": X[:, 1], "y": y})
    hinges, penalty = hinge_loss(margins), w @ w / 2
    steps = records.assign(score=scores, margin=margins, hinge=hinges)
    answer = objective(w, margins, C)
    return Question(
        f"A line has w = ({listed(w)}) and b = {text(b)}. Find ½‖w‖² + C × (total hinge loss) "
        f"on these records, with C = {C}.{tabled(records, index=False)}",
        answer,
        "The score is w · x + b, the margin is y × score, and the hinge loss is "
        f"max(0, 1 − margin).{tabled(steps, index=False)}½‖w‖² = {text(penalty)}, so the total is "
        f"{text(penalty)} + {C} × {text(hinges.sum())} = {text(answer)}.",
        [
            (
                penalty + C * (1 - margins).sum(),
                "A record that is clear of the street earns no refund. Its loss stops at 0.",
            ),
            (
                penalty + C * hinges[margins <= 0].sum(),
                "A record inside the street pays too, even on the correct side.",
            ),
            (objective(w, scores, C), "Multiply each score by its class before finding the loss."),
            (answer + penalty, "The first term is half of the squared length of w."),
        ],
        decimals=3,
        given={"w": w, "b": b, "X": X, "y": y, "C": C},
    )
