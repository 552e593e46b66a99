"""Lesson 15: naive Bayes posteriors."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.bayes import CategoricBayes, WordBayes
from fda_helpers.methods.text import words
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import tabled, text

ATTRIBUTES = {"sky": ["sun", "cloud", "rain"], "wind": ["calm", "gusty"]}
VOCABULARY = ["win", "cash", "call", "now", "home"]


@drill("naive Bayes posterior", lesson=15)
def categoric_posterior(rng: Generator) -> Question | None:
    days = {name: rng.choice(values, size=8) for name, values in ATTRIBUTES.items()}
    sailed = rng.permutation(["yes"] * (n := int(rng.choice([3, 5]))) + ["no"] * (8 - n))
    if any(len(set(days[name])) < len(values) for name, values in ATTRIBUTES.items()):
        return None
    today = {name: [str(rng.choice(values))] for name, values in ATTRIBUTES.items()}
    steps = CategoricBayes().fit(days, sailed).working(today)
    fractions, unsmoothed = [], []
    for label in ["no", "yes"]:
        size = (sailed == label).sum()
        counts = [(days[a][sailed == label] == today[a][0]).sum() for a in ATTRIBUTES]
        fractions.append(
            f"For {label}: {size}/8 × ({counts[0]} + 1)/({size} + 3) × ({counts[1]} + "
            f"1)/({size} + 2)."
        )
        unsmoothed.append(np.prod(counts) / size)
    slips = _slips(steps)
    if sum(unsmoothed):
        slips.append(
            (unsmoothed[1] / sum(unsmoothed), "Smooth the likelihoods: add 1 to every count.")
        )
    return Question(
        f"Today's sky is **{today['sky'][0]}** and the wind is **{today['wind'][0]}**. Find the "
        "naive Bayes probability that the boat sails, with Laplace smoothing of the likelihoods "
        f"but not of the priors.{tabled(pd.DataFrame(days | {'sails': sailed}), index=False)}",
        steps.loc["posterior", "yes"],
        "The sky has 3 values and the wind 2.\n\n" + "\n\n".join(fractions) + _working(steps),
        slips,
        given={"days": days, "sailed": sailed, "today": today},
    )


@drill("word-count Bayes", lesson=15)
def word_posterior(rng: Generator) -> Question | None:
    labels = ["spam"] * 2 + ["ham"] * 3
    texts = [" ".join(rng.choice(VOCABULARY, size=rng.integers(2, 4))) for _ in labels]
    if len(set(words(" ".join(texts)))) < len(VOCABULARY):
        return None
    twice, once = rng.choice(VOCABULARY, size=2, replace=False)
    message = f"{twice} {once} {twice}"
    steps = WordBayes().fit(texts, labels).working(message)
    spam_bag, ham_bag = (len(words(" ".join(part))) for part in (texts[:2], texts[2:]))
    heard_once = steps.loc["product"] / np.sqrt(steps.iloc[1])
    return Question(
        f"Find the probability that “{message}” is spam, by the word-count model with Laplace "
        f"smoothing.{tabled(pd.DataFrame({'text': texts, 'class': labels}), index=False)}",
        steps.loc["posterior", "spam"],
        f"The vocabulary has 5 words. A word's likelihood is (count + 1) / ({ham_bag} + 5) in "
        f"ham and (count + 1) / ({spam_bag} + 5) in spam, and “{twice}” is multiplied in twice."
        f"{_working(steps)}",
        [
            (
                heard_once["spam"] / heard_once.sum(),
                "A word that occurs twice is multiplied in twice.",
            ),
            *_slips(steps),
        ],
        given={"texts": texts, "labels": labels, "message": message},
    )


def _working(steps: pd.DataFrame) -> str:
    other, wanted = (text(product, 5) for product in steps.loc["product"])
    return (
        f"{tabled(steps, decimals=5)}Scale the products to add up to 1: "
        f"{wanted} / ({other} + {wanted}) = {text(steps.iloc[-1, 1])}."
    )


def _slips(steps: pd.DataFrame) -> list[tuple[float, str]]:
    """Slips in finding the second class's posterior."""
    likelihoods = steps.loc["product"] / steps.loc["prior"]
    return [
        (
            steps.loc["product"].iloc[1],
            "That is prior × likelihood. Divide it by the total for both classes.",
        ),
        (likelihoods.iloc[1] / likelihoods.sum(), "The priors are missing."),
        (steps.loc["posterior"].iloc[0], "That is the probability of the other class."),
    ]
