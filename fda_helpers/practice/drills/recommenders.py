"""Lessons 21 and 22: biases, neighbours' predictions and latent factors."""

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.sparse import csr_array

from fda_helpers.methods.latent_factors import best_profiles, match
from fda_helpers.methods.rating_neighbours import adjustments, nearest_raters
from fda_helpers.methods.ratings import shrunken_means
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

USERS = pd.Index(["Bo", "Cy", "Di", "Ed", "Flo"], name="user")


@drill("shrunken bias", lesson=21)
def shrunken_bias(rng: Generator) -> Question:
    n, penalty, mean = rng.integers(3, 6), int(rng.integers(2, 7)), rng.choice([3.0, 3.5])
    ratings, biases = rng.integers(1, 6, n), rng.integers(-6, 7, n) / 10
    table = pd.DataFrame({"rating": ratings, "user's bias": biases}, USERS[:n])
    left = ratings - mean - biases

    def bias(values: np.ndarray, penalty: int = penalty) -> float:
        return shrunken_means(values, np.zeros(n, dtype=int), penalty)[0]

    return Question(
        f"The overall mean rating is {text(mean)}. These are all of one film's ratings."
        f"{tabled(table)}Find the film's bias, with a penalty of {penalty}.",
        bias(left),
        f"Take the mean and the user's bias off each rating.{tabled(table.assign(left=left))}"
        f"What is left adds up to {text(left.sum())}, so the bias is {text(left.sum())} / "
        f"({n} + {penalty}) = {text(bias(left), 4)}.",
        [
            (bias(left, 0), "Add the penalty to the number of ratings before you divide."),
            (bias(ratings - mean), "Take each user's bias off their rating too."),
            (bias(ratings - mean + biases), "Subtract the users' biases; do not add them."),
            (mean + bias(left), "The bias is only the distance from the overall mean."),
        ],
        given={"table": table, "mean": mean, "penalty": penalty},
    )


@drill("predicted rating", lesson=21)
def predicted_rating(rng: Generator) -> Question | None:
    k, own_mean = int(rng.integers(2, 4)), rng.integers(5, 9) / 2
    similarity = rng.choice([-8, -5, -2, 1, 2, 3, 4, 5, 6, 7, 8, 9], 5, replace=False) / 10
    ratings, means = rng.integers(1, 6, 5), rng.integers(4, 9, 5) / 2
    silent = rng.integers(5)
    raters = np.delete(np.arange(5), silent)

    def row(values: np.ndarray) -> csr_array:
        return csr_array((values[raters], raters, [0, 4]), shape=(1, 5))

    deviations = row(ratings - means)
    _, nearest, deviation = nearest_raters(similarity, deviations, k)
    answer = own_mean + adjustments(similarity, deviations, k)[0]
    if len(nearest) < k or not 1 <= answer <= 5:
        return None
    shown = [text(rating) if j != silent else "not rated" for j, rating in enumerate(ratings)]
    table = pd.DataFrame({"similarity": similarity, "mean": means, "rating": shown}, USERS)
    weights = similarity[nearest]
    steps = table.iloc[nearest].assign(deviation=deviation, weighted=weights * deviation)
    pull = steps["weighted"].sum()
    return Question(
        f"Ann's mean rating is {text(own_mean)}. Here is each other user's similarity to her, "
        f"their mean rating, and their rating of one film.{tabled(table)}"
        f"Predict her rating of the film from her k = {k} nearest neighbours.",
        answer,
        f"The neighbours are the {k} most similar users who have rated the film. A deviation "
        f"is a rating minus that user's mean.{tabled(steps)}The weighted deviations add up "
        f"to {text(pull)} and the similarities to {text(weights.sum())}, so the prediction is "
        f"{text(own_mean)} + ({text(pull)} / {text(weights.sum())}) = {text(answer, 4)}.",
        [
            (
                adjustments(similarity, row(ratings), k)[0],
                "Average the deviations from each neighbour's own mean, and add Ann's.",
            ),
            (own_mean + pull / k, "Divide by the sum of the similarities, not by k."),
            (own_mean + deviation.mean(), "Weight each deviation by the similarity."),
            (
                own_mean + adjustments(similarity, deviations, 5)[0],
                "Use only the k most similar of those who rated the film.",
            ),
            (answer - own_mean, "That is the adjustment. Add it to Ann's mean."),
        ],
        given={"table": table, "own_mean": own_mean, "k": k},
    )


@drill("factor prediction", lesson=22)
def factor_prediction(rng: Generator) -> Question | None:
    mean = rng.choice([3.0, 3.5])
    profiles = np.column_stack(
        [rng.integers(-7, 8, 2) / 10, rng.choice([-1.5, -1, -0.5, 0.2, 0.5, 1], (2, 3))]
    )
    user, film = profiles
    answer = mean + match(profiles[:1], profiles[1:])[0]
    if not 1 <= answer <= 5:
        return None
    names = ["bias", "factor 1", "factor 2", "factor 3"]
    table = pd.DataFrame(profiles, ["user", "film"], names)
    products, baseline = (user * film)[1:], mean + user[0] + film[0]
    return Question(
        f"The overall mean rating is {text(mean)}.{tabled(table)}"
        "Predict this user's rating of this film.",
        answer,
        f"The mean and the two biases add up to {text(baseline)}. The factors' products are "
        f"{listed(products)}, so the dot product is {text(products.sum())}. Together they "
        f"make {text(answer)}.",
        [
            (mean + products.sum(), "Add both biases as well."),
            (mean + user @ film, "The biases are added, not multiplied together."),
            (
                baseline + np.where(user[1:] < 0, -abs(products), products).sum(),
                "Mind the signs: two negative factors have a positive product.",
            ),
            (answer - mean, "Add the overall mean as well."),
        ],
        given={"table": table, "mean": mean},
    )


@drill("alternating least squares", lesson=22)
def one_turn(rng: Generator) -> Question:
    factors, penalty = rng.choice([-2, -1, 1, 2, 3], 4), int(rng.integers(1, 5))
    deviations, unrated = rng.integers(-4, 5, 4) / 2, rng.integers(4)
    rated = np.delete(np.arange(4), unrated)
    shown = [text(d) if j != unrated else "not rated" for j, d in enumerate(deviations)]
    films = pd.Index(list("ABCD"), name="film")
    table = pd.DataFrame({"factor": factors, "deviation": shown}, films)

    row = csr_array((deviations[rated], rated, [0, 3]), shape=(1, 4))
    fixed = np.column_stack([np.zeros(4), factors])
    penalties = np.array([1e15, penalty])  # the first leaves no room for a bias
    [[_, answer]] = best_profiles(row, fixed, penalties)
    steps = table.assign(product=factors * deviations, square=factors**2).iloc[rated]
    top, bottom = steps["product"].sum(), steps["square"].sum()
    return Question(
        "A model has one factor and no biases. Here is each film's factor, and the deviation "
        f"of Ann's rating from the overall mean.{tabled(table)}"
        f"Find Ann's best factor, with a penalty of {penalty}.",
        answer,
        "For the films that she rated, multiply the factor by the deviation, and square the "
        f"factor.{tabled(steps)}The products add up to {text(top)} and the squares to {bottom}, "
        f"so her factor is {text(top)} / ({bottom} + {penalty}) = {text(answer, 4)}.",
        [
            (top / bottom, "Add the penalty to the sum of the squares."),
            (
                top / ((factors**2).sum() + penalty),
                "A gap is not a zero: a film that she has not rated belongs in neither sum.",
            ),
            (top / (3 + penalty), "Divide by the squared factors, not the number of films."),
        ],
        given={"table": table, "penalty": penalty},
    )
