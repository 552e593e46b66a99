import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from scipy.stats import pearsonr
from sklearn.linear_model import Ridge

from fda_helpers.data import load
from fda_helpers.methods.item_features import ItemFeatures
from fda_helpers.methods.latent_factors import LatentFactors, best_profiles, gradient_steps
from fda_helpers.methods.prediction_error import rmse
from fda_helpers.methods.rating_neighbours import Neighbourhood
from fda_helpers.methods.ratings import Baseline
from fda_helpers.methods.validation import cross_validate, hold_out

PAIR = ["userId", "movieId"]
PAIRS = [["a", "x"], ["a", "y"], ["b", "x"]]
MODELS = {
    "baseline": Baseline,
    "users": lambda: Neighbourhood(2),
    "items": lambda: Neighbourhood(2, "items", "baseline", shrinkage=3),
    "factors": lambda: LatentFactors(2, penalty=1, rounds=3),
}
each_model = pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)
small_ratings = st.dictionaries(
    st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(1, 5), min_size=1
)
EVERY_PAIR = [(user, item) for user in range(6) for item in range(6)]


@pytest.fixture(scope="module")
def split():
    train, test = hold_out(load("movielens_ratings"), fraction=0.2)
    return train.sort_values(PAIR), test


@pytest.fixture(scope="module")
def popular(split):
    """Films with many ratings, so that Surprise's tables of similarities stay small."""
    train, test = split
    films = train["movieId"].value_counts().loc[lambda n: n >= 60].index
    train = train[train["movieId"].isin(films)]
    return train, test[test["movieId"].isin(films) & test["userId"].isin(train["userId"])][:1500]


def from_surprise(name, train, test, **options):
    surprise = pytest.importorskip("surprise")
    scale = surprise.Reader(rating_scale=(0.5, 5))
    data = surprise.Dataset.load_from_df(train[[*PAIR, "rating"]], scale)
    model = getattr(surprise, name)(verbose=False, **options).fit(data.build_full_trainset())
    return np.array([model.predict(user, item).est for user, item in test[PAIR].to_numpy()])


def predictions(model, train, test):
    return model.fit(train[PAIR], train["rating"]).predict(test[PAIR])


def test_baseline_agrees_with_surprise_on_new_films_too(split):
    theirs = from_surprise("BaselineOnly", *split, bsl_options={"reg_u": 5, "reg_i": 5})
    assert predictions(Baseline(), *split) == pytest.approx(theirs)


@pytest.mark.parametrize("between", ["users", "items"])
@pytest.mark.parametrize("k", [10, 1000])
def test_neighbourhoods_agree_with_surprise(popular, between, k):
    options = {"name": "pearson", "user_based": between == "users"}
    theirs = from_surprise("KNNWithMeans", *popular, k=k, sim_options=options)
    differ = ~np.isclose(predictions(Neighbourhood(k, between), *popular), theirs)
    # In Surprise, rounding error can break a tie for the k-th place.
    assert differ.mean() <= (0.005 if k == 10 else 0)


def test_the_ranking_of_the_models_on_held_out_ratings(split):
    train, test = split[0], split[1][:5000]
    mean = rmse(test["rating"], np.full(len(test), train["rating"].mean()))
    users, biases, items, factors = (
        rmse(test["rating"], predictions(model, train, test))
        for model in [
            Neighbourhood(),
            Baseline(),
            Neighbourhood(between="items", centre="baseline", shrinkage=100),
            LatentFactors(),
        ]
    )
    assert max(items, factors) < biases < users < mean - 0.1


def textbook_prediction(ratings, user, item, k, shrinkage):
    def mean(who):
        return np.mean([rating for (u, _), rating in ratings.items() if u == who])

    def similarity(other):
        shared = [i for u, i in ratings if u == user and (other, i) in ratings]
        mine, theirs = ([ratings[u, i] for i in shared] for u in (user, other))
        if len(set(mine)) < 2 or len(set(theirs)) < 2:
            return 0
        return round(pearsonr(mine, theirs)[0] * len(shared) / (len(shared) + shrinkage), 9)

    weights = {u: similarity(u) for u, i in sorted(ratings) if i == item and u != user}
    nearest = sorted((u for u in weights if weights[u] > 0), key=lambda u: -weights[u])[:k]
    pull = sum(weights[u] * (ratings[u, item] - mean(u)) for u in nearest)
    score = mean(user) + pull / (sum(weights[u] for u in nearest) or 1)
    return np.clip(score, min(ratings.values()), max(ratings.values()))


@settings(max_examples=30)
@given(st.integers(0, 10_000), st.integers(1, 3), st.sampled_from([0, 2]))
def test_neighbourhoods_follow_the_definition_on_tables_full_of_ties(seed, k, shrinkage):
    rng = np.random.default_rng(seed)
    ratings = {pair: rng.integers(1, 4) for pair in EVERY_PAIR if rng.random() < 0.6}
    user = next(iter(ratings))[0]
    wanted = [(user, item) for item in range(6)]
    expected = [textbook_prediction(ratings, *pair, k, shrinkage) for pair in wanted]
    for between, turn in [("users", 1), ("items", -1)]:
        model = Neighbourhood(k, between, shrinkage=shrinkage)
        model.fit([pair[::turn] for pair in ratings], list(ratings.values()))
        assert model.predict([pair[::turn] for pair in wanted]) == pytest.approx(expected)


def test_the_explanation_adds_up_to_the_prediction(popular):
    train, test = popular
    model = Neighbourhood(7, shrinkage=20).fit(train[PAIR], train["rating"])
    user, film = test[PAIR].iloc[0]
    table = model.explain(user, film)
    own_mean = train.loc[train["userId"] == user, "rating"].mean()
    total = own_mean + np.average(table["deviation"], weights=table["similarity"])
    assert [total] == pytest.approx(model.predict([[user, film]]))
    raters = train[train["movieId"] == film].set_index("userId")["rating"]
    assert table["rating"].tolist() == raters[table.index].tolist()
    assert list(table.index) == [u for u in model.similar_to(user).index if u in raters][:7]


def test_a_half_round_is_a_ridge_regression_for_each_user():
    rng = np.random.default_rng(0)
    table = rng.normal(size=(4, 9)) * (rng.random((4, 9)) < 0.7)
    items = rng.normal(size=(9, 3))
    found = best_profiles(csr_array(table), items, np.full(3, 2.0))
    for row, profile in zip(table, found, strict=True):
        X = np.column_stack([np.ones(9), items[:, 1:]])[row != 0]
        ridge = Ridge(2, fit_intercept=False).fit(X, (row - items[:, 0])[row != 0])
        assert profile == pytest.approx(ridge.coef_)


def test_item_features_are_a_ridge_regression_on_what_the_item_biases_leave(popular):
    train = popular[0]
    genres = load("movielens_movies").set_index("movieId")["genres"].str.get_dummies("|")
    model = ItemFeatures(genres, penalty=5).fit(train[PAIR], train["rating"])
    baseline = Baseline().fit(train[PAIR], train["rating"])
    own = train[train["userId"] == 15]
    start = baseline.mean_ + baseline.item_bias_[own["movieId"]].to_numpy()
    X = np.column_stack([np.ones(len(own)), genres.loc[own["movieId"]]])
    ridge = Ridge(5, fit_intercept=False).fit(X, own["rating"] - start)
    assert model.predict(own[PAIR]) == pytest.approx(start + ridge.predict(X))


def test_an_item_that_nobody_has_rated_is_judged_by_its_features():
    features = pd.DataFrame({"scary": [1, 0, 1, 0]}, ["x", "y", "new horror", "new comedy"])
    model = ItemFeatures(features, penalty=1).fit(PAIRS, [5, 1, 3])
    horror, comedy = model.predict([["a", "new horror"], ["a", "new comedy"]])
    assert horror - comedy == pytest.approx(model.users_.loc["a", "scary"])
    assert horror > comedy
    assert list(model.recommend("b").index) == ["y"]


def test_a_gradient_step_follows_the_numerical_slope_of_half_the_loss():
    rng = np.random.default_rng(1)
    table = rng.normal(size=(3, 4)) * (rng.random((3, 4)) < 0.7)
    start, penalties = rng.normal(size=(7, 3)), np.array([1.0, 2.0, 2.0])

    def half_loss(flat):
        users, items = np.split(flat.reshape(7, 3), [3])
        fitted = users[:, :1] + items[:, 0] + users[:, 1:] @ items[:, 1:].T
        penalty = (penalties * flat.reshape(7, 3) ** 2).sum()
        return (((table - fitted)[table != 0] ** 2).sum() + penalty) / 2

    moved = next(gradient_steps(csr_array(table), start[:3], start[3:], penalties, 0.1))
    slope = approx_fprime(start.ravel(), half_loss)
    assert np.vstack(moved).ravel() == pytest.approx(start.ravel() - 0.1 * slope, abs=1e-5)


@settings(max_examples=20)
@given(small_ratings, st.sampled_from([None, 0.01]))
def test_no_round_raises_the_loss(ratings, rate):
    model = LatentFactors(2, penalty=0.5, rounds=5, learning_rate=rate)
    losses = [step.loss() for step in model.steps(list(ratings), list(ratings.values()))]
    assert len(losses) == 5
    assert (np.diff(losses) <= 1e-9).all()


def test_with_no_factors_it_is_the_baseline(popular):
    biases = predictions(Baseline(rounds=100), *popular)
    assert predictions(LatentFactors(0, rounds=100), *popular) == pytest.approx(biases, abs=1e-4)


@each_model
@settings(max_examples=15)
@given(ratings=small_ratings)
def test_neither_order_nor_a_large_offset_matters(make, ratings):
    pairs, values = list(ratings), np.array(list(ratings.values()))
    plain = make().fit(pairs, values).predict(EVERY_PAIR)
    moved = make().fit(pairs[::-1], values[::-1] + 1e6).predict(EVERY_PAIR) - 1e6
    assert moved == pytest.approx(plain, abs=1e-4)
    assert values.min() <= plain.min() <= plain.max() <= values.max()


@each_model
def test_a_new_user_and_a_new_item_get_the_mean(make):
    assert make().fit(PAIRS, [5, 3, 1]).predict([["new", "new"]]) == pytest.approx([3])


@each_model
def test_recommendations_are_unrated_and_best_first(make, popular):
    train = popular[0]
    model = make().fit(train[PAIR], train["rating"])
    top = model.recommend(15, n=1000, min_ratings=120)
    counts = train["movieId"].value_counts()
    seen = train.loc[train["userId"] == 15, "movieId"]
    assert set(top.index) == set(counts[counts >= 120].index) - set(seen) != set()
    assert top["score"].is_monotonic_decreasing
    assert top["ratings"].tolist() == counts[top.index].tolist()
    assert model.recommend(15, min_ratings=10**6).empty
    assert len(model.recommend(-5, n=3)) == 3


def test_named_columns_are_matched_by_name_and_cross_validation_works(popular):
    train, test = popular
    model = Baseline().fit(train[PAIR], train["rating"])
    assert (model.predict(test[PAIR[::-1]]) == model.predict(test[PAIR])).all()
    scores = cross_validate(Baseline(), train[PAIR], train["rating"], rmse, k=3)
    assert scores["validation"].between(0.7, 0.95).all()


def test_a_million_ratings_fit_well_inside_a_gigabyte():
    rng = np.random.default_rng(0)
    cells = rng.choice(50_000 * 20_000, 1_000_000, replace=False)  # 8 GB if stored in full
    X = pd.DataFrame({"user": cells // 20_000, "item": cells % 20_000})
    y = rng.integers(1, 6, len(X))
    tracemalloc.start()
    try:
        for model in [Baseline(), Neighbourhood(), LatentFactors(rounds=1)]:
            model.fit(X, y).predict(X[:20])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 300e6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Baseline().fit([*PAIRS, ["a", "y"]], [1, 2, 3, 4]), "a has rated item y"),
        (lambda: Baseline().fit([[1, 2, 3]], [4]), "needs two"),
        (lambda: Baseline().fit(PAIRS, [1, 2]), "lengths differ"),
        (lambda: Baseline().fit(PAIRS, [1, 2, np.nan]), "y has 1 missing"),
        (lambda: Baseline().fit([["a", None]], [1]), "item column of X has 1 missing"),
        (lambda: Baseline().fit([[7, 8]], [1]).predict([["7", 8]]), "numbers for both"),
        (lambda: Baseline().recommend("a"), "call .fit"),
        (lambda: Baseline(penalty=-1), "penalty must be"),
        (lambda: Neighbourhood(k=0), "k must be"),
        (lambda: Neighbourhood(between="films"), "between must be"),
        (lambda: Neighbourhood().fit(PAIRS, [1, 2, 3]).similar_to("c"), "not in the training"),
        (lambda: ItemFeatures([[1], [0]]).fit(PAIRS, [1, 2, 3]), "no row for the item 'x'"),
        (lambda: LatentFactors(penalty=0), "above 0"),
        (lambda: LatentFactors(10**6).fit(PAIRS, [1, 2, 3]), "Use fewer factors"),
        (lambda: LatentFactors(learning_rate=9, rounds=1).fit(PAIRS, [1, 2, 5]), "oversteps"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
