"""Recommenders against Surprise: fit on four fifths of MovieLens and predict the rest."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import surprise
from sklearn.linear_model import ridge_regression

from benchmarks.harness import Row, race
from fda_helpers.data import load
from fda_helpers.methods.inputs import Floats
from fda_helpers.methods.item_features import ItemFeatures
from fda_helpers.methods.latent_factors import LatentFactors
from fda_helpers.methods.prediction_error import rmse
from fda_helpers.methods.rating_neighbours import Neighbourhood
from fda_helpers.methods.ratings import Baseline, Recommender
from fda_helpers.methods.validation import hold_out

PAIR = ["userId", "movieId"]


def bench_recommenders() -> Iterator[Row]:
    ratings = load("movielens_ratings")
    yield from _races(ratings[:10_000], "10k ratings", neighbours=None, factors=None)
    yield from _races(ratings, "100k ratings", neighbours=3, factors=4)


def bench_item_features() -> Iterator[Row]:
    genres = load("movielens_movies").set_index("movieId")["genres"].str.get_dummies("|")
    for count in (10_000, 100_000):
        ratings = load("movielens_ratings")[:count]
        yield race(
            "Recommender from item features",
            f"{count // 1000}k ratings",
            ours=partial(_tastes, ratings, genres),
            peer=partial(_tastes_one_by_one, ratings, genres),
            peer_name="scikit-learn ridge, user by user",
            agree=np.allclose,
            target=None,
        )


def _tastes(ratings: pd.DataFrame, genres: pd.DataFrame) -> pd.DataFrame:
    return ItemFeatures(genres, penalty=5).fit(ratings[PAIR], ratings["rating"]).users_


def _tastes_one_by_one(ratings: pd.DataFrame, genres: pd.DataFrame) -> list[Floats]:
    baseline = Baseline().fit(ratings[PAIR], ratings["rating"])
    films = ratings["movieId"]
    left = (ratings["rating"] - baseline.mean_ - films.map(baseline.item_bias_)).to_numpy()
    X = np.column_stack([np.ones(len(films)), genres.loc[films]])
    users = ratings.groupby("userId").indices.values()
    return [ridge_regression(X[rows], left[rows], alpha=5) for rows in users]


def _races(
    ratings: pd.DataFrame, size: str, neighbours: float | None, factors: float | None
) -> Iterator[Row]:
    train, test = hold_out(ratings, fraction=0.2)
    train = train.sort_values(PAIR)  # Surprise breaks ties by order of appearance
    # Building Surprise's own table is left out of its time; building ours is counted.
    scale = surprise.Reader(rating_scale=(0.5, 5))
    table = surprise.Dataset.load_from_df(train[[*PAIR, "rating"]], scale)
    trainset, pairs = table.build_full_trainset(), test[PAIR].to_numpy().tolist()

    def ours(model: Recommender) -> Floats:
        return model.fit(train[PAIR], train["rating"]).predict(test[PAIR])

    def peer(model: Any) -> Floats:
        model.fit(trainset)
        return np.array([model.predict(user, item).est for user, item in pairs])

    def same_on_known_films(mine: Floats, theirs: Floats) -> bool:
        # For a new film Surprise gives the overall mean, and we give the user's. Its
        # rounding error also breaks a few ties for the k-th place.
        known = test["movieId"].isin(train["movieId"]).to_numpy()
        return bool(np.isclose(mine, theirs)[known].mean() > 0.999)

    def no_worse(mine: Floats, theirs: Floats) -> bool:
        return rmse(test["rating"], mine) <= rmse(test["rating"], theirs)

    biases = surprise.BaselineOnly({"reg_u": 5, "reg_i": 5}, verbose=False)
    yield race(
        "Bias-only recommender",
        size,
        ours=partial(ours, Baseline()),
        peer=partial(peer, biases),
        peer_name="Surprise BaselineOnly",
        agree=np.allclose,
        target=None,
    )
    yield race(
        "Neighbourhood recommender",
        size,
        ours=partial(ours, Neighbourhood()),
        peer=partial(peer, surprise.KNNWithMeans(sim_options={"name": "pearson"}, verbose=False)),
        peer_name="Surprise KNNWithMeans",
        agree=same_on_known_films,
        target=neighbours,
    )
    for count, target in [(100, factors), (5, None)]:  # Surprise's default, then ours
        yield race(
            "Latent factors (5), at no worse RMSE",
            size,
            ours=partial(ours, LatentFactors()),
            peer=partial(peer, surprise.SVD(count, random_state=0)),
            peer_name=f"Surprise SVD ({count} factors)",
            agree=no_worse,
            target=target,
        )
