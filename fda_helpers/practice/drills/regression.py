"""Lessons 09 and 10: multiple and logistic regression."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.checks.views import any_order
from fda_helpers.methods.dummies import DummyCoder
from fda_helpers.methods.inputs import Columns
from fda_helpers.methods.linear import LinearRegression, shrink
from fda_helpers.methods.logistic import gradient, logistic, odds
from fda_helpers.methods.selection import greedy_rounds
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("normal equations", lesson=9)
def normal_equations(rng: Generator) -> Question | None:
    gaps = np.column_stack(
        [rng.permutation([-2, -1, 0, 1, 2]), rng.permutation([-1, -1, 0, 1, 1])]
        + [rng.permutation([-5, -2, 0, 3, 4])]
    )
    (s11, s12, s1y), (_, s22, s2y), _ = gaps.T @ gaps
    if s12 == 0:
        return None
    table = pd.DataFrame(gaps + rng.integers(5, 10, size=3), columns=["x₁", "x₂", "y"])
    slopes = LinearRegression().fit(table[["x₁", "x₂"]], table["y"]).coefficients_
    return Question(
        f"Fit y = b₀ + b₁x₁ + b₂x₂ by least squares.{tabled(table, index=False)}Give [b₁, b₂].",
        slopes.tolist(),
        f"The means are {listed(table.mean())}, so the deviations are:"
        f"{tabled(table - table.mean(), index=False)}"
        "Adding up their products gives the normal equations, S₁₁b₁ + S₁₂b₂ = S₁y and "
        "S₁₂b₁ + S₂₂b₂ = S₂y:\n\n"
        f"{_sum([(s11, 'b₁'), (s12, 'b₂')])} = {text(s1y)}\n\n"
        f"{_sum([(s12, 'b₁'), (s22, 'b₂')])} = {text(s2y)}\n\n"
        f"Multiply the first by {s22} and the second by {text(s12)}, and subtract: "
        f"{s11 * s22 - s12**2}b₁ = {text(s1y * s22 - s2y * s12)}. Put that b₁ into the "
        "second equation to find b₂.",
        [
            (
                [s1y / s11, s2y / s22],
                "Those are the slopes of two separate lines. Solve the equations together.",
            ),
            (slopes.tolist()[::-1], "The coefficients are right, but b₁ comes first."),
        ],
        given={"table": table},
    )


@drill("dummy coding", lesson=9)
def dummy_coding(rng: Generator) -> Question:
    areas = pd.DataFrame({"area": ["east", "north", "south", "west"]})
    coded = DummyCoder().fit(areas).transform(areas)
    intercept, slope = rng.integers(10, 40) * 10, rng.integers(3, 9) * 10
    shifts = rng.choice([-60, -40, -20, 30, 50, 70, 90], size=3, replace=False)
    row, rooms = rng.integers(4), rng.integers(2, 6)
    area, dummies = areas["area"][row], coded.to_numpy()[row]
    terms = [(intercept, ""), (slope, " × rooms")]
    terms += [(b, f" × ({name})") for b, name in zip(shifts, coded, strict=True)]
    base = intercept + slope * rooms
    return Question(
        f"Flats lie in the east, north, south or west, and a model of their rent is\n\n"
        f"{_sum(terms)}.\n\nPredict the rent of a flat with {rooms} rooms in the {area}.",
        base + dummies @ shifts,
        f"East has no dummy, so it is the baseline. This flat is coded as:"
        f"{tabled(coded.iloc[[row]], index=False)}"
        f"Its rent is {_sum([(intercept, ''), (slope, f' × {rooms}'), (dummies @ shifts, '')])}.",
        [
            (base, "That is the baseline's rent. Add the coefficient of this flat's own area."),
            (base + shifts.sum(), "A flat has a 1 in at most one of the dummy columns."),
            (base - intercept + dummies @ shifts, "The intercept applies to every flat."),
        ],
        decimals=None,
        given={"area": area, "rooms": rooms, "b": [intercept, slope, *shifts]},
    )


@drill("ridge and lasso", lesson=9)
def penalties(rng: Generator) -> Question:
    szz, penalty = int(rng.choice([4, 5, 8, 10])), int(rng.choice([2, 6, 10, 20, 40]))
    szy = int(rng.integers(3, 31) * rng.choice([-1, 1]))
    ridge, top = szy / (szz + penalty), shrink(szy, penalty / 2)
    return Question(
        f"One standardised predictor z has Σz² = {szz} and Σzy = {text(szy)}. Ridge "
        f"minimises RSS + λb², and the lasso RSS + λ|b|. With λ = {penalty}, give "
        "[ridge's coefficient, the lasso's coefficient].",
        [ridge, top / szz],
        f"Ridge adds λ below: {text(szy)} / ({szz} + {penalty}) = {text(ridge)}.\n\n"
        f"The lasso moves {text(szy)} towards 0 by λ / 2 = {text(penalty / 2)}, but no "
        f"further than 0: {text(top)} / {szz} = {text(top / szz)}.",
        [
            ([ridge, shrink(szy, penalty) / szz], "The lasso shrinks Σzy by λ / 2, not by λ."),
            (
                [ridge, (szy - np.sign(szy) * penalty / 2) / szz],
                "The lasso stops at 0. It never changes a coefficient's sign.",
            ),
            ([top / szz, ridge], "Give ridge's coefficient first."),
        ],
        given={"szz": szz, "szy": szy, "penalty": penalty},
    )


@drill("greedy selection", lesson=9)
def greedy_selection(rng: Generator) -> Question | None:
    sets = ["".join(s) for size in range(4) for s in combinations("abc", size)]
    errors = dict(zip(sets, [30, *rng.permutation(np.arange(10, 28))[:7]], strict=True))

    def name(chosen: Columns) -> str:
        return "".join(sorted(map(str, chosen)))

    forward = bool(rng.integers(2))
    rounds, other = (
        list(greedy_rounds(["a", "b", "c"], lambda chosen: errors[name(chosen)], way))
        for way in (forward, not forward)
    )
    table = pd.DataFrame([errors.values()], columns=[s or "none" for s in sets])
    steps = [
        f"With {name(r.chosen) or 'no attributes'} the error is {r.error}. "
        + " ".join(
            f"{'Adding' if forward else 'Removing'} {a} gives {e}." for a, e in r.trials.items()
        )
        for r in rounds
    ]
    return Question(
        "These are the validation errors of every set of the attributes a, b and c."
        f"{tabled(table, index=False)}Which does **{'forward' if forward else 'backward'}** "
        'selection end with? Give a list such as ["a", "c"].',
        rounds[-1].chosen,
        "\n\n".join([*steps, "No change lowers the error, so the search stops."]),
        [
            (
                list(min(errors, key=errors.__getitem__)),
                "That is the best set of all, but one greedy step at a time does not reach it.",
            ),
            (other[-1].chosen, "That is where the search ends in the other direction."),
            (rounds[len(rounds) // 2].chosen, "Go on for as long as a step lowers the error."),
        ],
        decimals=None,
        by=any_order,
        given={"errors": errors, "forward": forward},
    )


@drill("odds ratio", lesson=10)
def odds_ratio(rng: Generator) -> Question | None:
    passed, sizes = rng.integers(1, 10, size=2) * 5, rng.choice([50, 60, 80, 100], size=2)
    p, failed = passed / sizes, sizes - passed
    if p[0] <= p[1]:
        return None
    table = pd.DataFrame({"passed": passed, "failed": failed}, ["trained", "untrained"])
    first, second = odds(p)
    return Question(
        f"Find the odds ratio of passing, for the trained against the untrained.{tabled(table)}",
        first / second,
        f"The odds of passing are {passed[0]} / {failed[0]} for the trained and {passed[1]} / "
        f"{failed[1]} for the untrained. Their ratio is ({passed[0]} × {failed[1]}) / "
        f"({failed[0]} × {passed[1]}) = {text(first / second)}.",
        [
            (p[0] / p[1], "That is the ratio of the probabilities. Odds are passes over fails."),
            (second / first, "That is the untrained against the trained. Turn it over."),
            (first, "Those are one group's odds. Divide them by the other group's."),
        ],
        given={"table": table},
    )


@drill("logistic probability", lesson=10)
def logistic_probability(rng: Generator) -> Question | None:
    b = np.array([rng.integers(-4, 0), *rng.choice([-0.5, -0.2, 0.3, 0.5, 0.8], size=2)])
    x1, x2 = rng.integers(1, 8, size=2)
    t = b @ [1, x1, x2]
    if not 0.15 < abs(t) < 3:
        return None
    return Question(
        "A logistic model gives the log odds of a yes as "
        f"{_sum([(b[0], ''), (b[1], 'x₁'), (b[2], 'x₂')])}. Find the probability of a yes when "
        f"x₁ = {x1} and x₂ = {x2}.",
        logistic(t),
        f"The log odds are {_sum([(b[0], ''), (b[1], f' × {x1}'), (b[2], f' × {x2}')])} = "
        f"{text(t)}, so the odds are exp({text(t)}) = {text(np.exp(t))}.\n\n"
        f"The probability is {text(np.exp(t))} / {text(1 + np.exp(t))} = {text(logistic(t))}.",
        [
            (t, "Those are the log odds. Turn them into odds, and then into a probability."),
            (np.exp(t), "Those are the odds. The probability is odds / (1 + odds)."),
            (logistic(-t), "That is the probability of a no."),
            (logistic(t - b[0]), "The intercept is part of the log odds too."),
        ],
        given={"b": b, "x": [x1, x2]},
    )


@drill("gradient ascent step", lesson=10)
def ascent_step(rng: Generator) -> Question | None:
    x, y = rng.integers(-3, 7, size=5), rng.integers(2, size=5)
    rate, X = float(rng.choice([0.1, 0.2, 0.4])), np.column_stack([np.ones(5), x])
    if y.min() == y.max():
        return None
    slopes, table = gradient(X, y, np.zeros(2)), pd.DataFrame({"x": x, "y": y})
    residuals = y - logistic(0)
    working = table.assign(**{"y − p": residuals, "(y − p) × x": residuals * x})
    return Question(
        "A logistic model has the log odds b₀ + b₁x, and starts with both coefficients at 0."
        f"{tabled(table, index=False)}Take one step of gradient ascent on the "
        f"log-likelihood (a sum over the records), with a rate of {rate}. Give [b₀, b₁].",
        rate * slopes,
        f"Every record has log odds of 0, so p = 0.5.{tabled(working, index=False)}"
        f"The last two columns add up to the gradient, ({listed(slopes)}). The step is "
        f"{rate} times that.",
        [
            (slopes, "That is the gradient. Multiply it by the rate."),
            (-rate * slopes, "That step goes downhill. The residual is y − p."),
            (rate * X.T @ y, "Log odds of 0 mean a probability of one half, not of 0."),
        ],
        given={"x": x, "y": y, "rate": rate},
    )


def _sum(terms: Sequence[tuple[Any, str]]) -> str:
    """
    >>> _sum([(-2, ""), (3, "x"), (-0.5, "y")])
    '−2 + 3x − 0.5y'
    """
    return " + ".join(text(number) + name for number, name in terms).replace("+ −", "− ")
