"""Lesson 02: probabilities from named distributions, and Q-Q points."""

from math import comb, exp, factorial

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.distributions import positions, qq_between
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

TRIES = [("flights", "is late"), ("seeds", "sprouts"), ("customers", "buys something")]
ARRIVALS = ["Calls reach a help desk", "Orders reach a shop", "Cars reach a toll gate"]


@drill("binomial probability", lesson=2)
def binomial(rng: Generator) -> Question | None:
    n = int(rng.integers(3, 7))
    k, p = int(rng.integers(1, n)), float(rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.8]))
    things, event = TRIES[rng.integers(len(TRIES))]
    orders, successes, failures = comb(n, k), p**k, (1 - p) ** (n - k)
    answer = orders * successes * failures
    if answer < 0.02:
        return None
    return Question(
        f"Each of {n} {things} {event} with probability {p}, independently of the others. "
        f"What is the probability that this happens to exactly {k} of them?",
        answer,
        f"One particular order has probability {p}^{k} × {text(1 - p)}^{n - k} = "
        f"{text(successes * failures, 6)}.\n\n"
        f"There are {n}! / ({k}! × {n - k}!) = {orders} such orders, so multiply by {orders}.",
        [
            (
                successes * failures,
                "That is one particular order. Multiply by the number of orders.",
            ),
            (
                orders * successes,
                "The other tries must all fail, and each brings a factor of 1 − p.",
            ),
            (
                orders * p ** (n - k) * (1 - p) ** k,
                "The powers are swapped: p goes with the number of successes.",
            ),
        ],
        decimals=3,
        given={"n": n, "k": k, "p": p},
    )


@drill("Poisson probability", lesson=2)
def poisson(rng: Generator) -> Question | None:
    hourly, minutes = (int(rng.choice([2, 3, 4, 6, 8, 12])), int(rng.choice([10, 15, 20, 30])))
    k, rate = int(rng.integers(0, 5)), hourly * minutes / 60

    def chance(mean: float) -> float:
        return mean**k * exp(-mean) / factorial(k)

    if chance(rate) < 0.02 or not (2 * rate).is_integer():
        return None
    return Question(
        f"{rng.choice(ARRIVALS)} at random, at an average of {hourly} an hour. What is "
        f"the probability of exactly {k} in {minutes} minutes?",
        chance(rate),
        f"The mean for {minutes} minutes is λ = {hourly} × {minutes} / 60 = {text(rate)}.\n\n"
        f"λ^{k} × e^(−λ) / {k}! = {text(rate**k, 4)} × {text(exp(-rate), 5)} / {factorial(k)}",
        [
            (
                chance(hourly),
                "λ must be the mean for the interval in the question, not for an hour.",
            ),
            (chance(rate) * factorial(k), "Divide by k! at the end."),
            (
                chance(rate) * factorial(k) / max(k, 1),
                "Divide by k!, which is 1 × 2 × … × k, and not just by k.",
            ),
        ],
        decimals=3,
        given={"hourly": hourly, "minutes": minutes, "k": k},
    )


@drill("Q-Q points", lesson=2)
def qq_points(rng: Generator) -> Question:
    fewer, more = [(2, 4), (3, 6), (2, 6), (2, 5), (3, 9)][rng.integers(5)]
    x = np.sort(rng.choice(12, size=fewer, replace=False))
    y = rng.choice(np.arange(10, 60, 2), size=more, replace=False)
    points, ordered = qq_between(x, y), np.sort(y)
    standing = pd.DataFrame({"fraction": positions(more), "y": ordered})
    return Question(
        f"Sample x is {listed(x)}, and sample y is {listed(y)}. List the y values that a "
        "Q-Q plot pairs with the x values, in that order. The i-th smallest of n values "
        "stands at the fraction (i − 0.5) / n.",
        points["y"].tolist(),
        f"The sorted y values stand at these fractions.{tabled(standing, index=False)}"
        "Read y at the fractions where the x values stand, going in a straight line "
        f"between rows if need be.{tabled(points)}",
        [
            (
                np.interp(points.index, positions(more), y),
                "Sort the sample before you read off its quantiles.",
            ),
            (
                ordered[:fewer],
                "Those are the smallest values. The points must span the whole of both samples.",
            ),
            (
                np.quantile(y, np.linspace(0, 1, fewer)),
                "That puts the smallest and largest values at 0 and 1. Use (i − 0.5) / n.",
            ),
            (
                np.quantile(y, points.index),
                "The y values stand at (i − 0.5) / n too, and do not run from 0 to 1.",
            ),
        ],
        decimals=1,
        given={"x": x, "y": y},
    )
