import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model

from fda_helpers.data import load
from fda_helpers.methods.dummies import DummyCoder
from fda_helpers.methods.linear import Lasso, LinearRegression, Ridge, coefficient_path

cars = load("auto_mpg")
X, y = cars.drop(columns=["mpg", "name"]), cars["mpg"]
coded = pd.get_dummies(X, prefix_sep="=", drop_first=True, dtype=int)
z_scores = (coded - coded.mean()) / coded.std()
seeds = st.integers(0, 10_000)


def test_longley_matches_the_certified_values_to_nine_digits():
    longley = load("longley")
    model = LinearRegression().fit(longley.drop(columns="y"), longley["y"])
    certified = [
        -3482258.63459582,
        15.0618722713733,
        -0.358191792925910e-01,
        -2.02022980381683,
        -1.03322686717359,
        -0.511041056535807e-01,
        1829.15146461355,
    ]
    np.testing.assert_allclose([model.intercept_, *model.coefficients_], certified, rtol=1e-9)


def test_dummy_coding_agrees_with_pandas():
    pd.testing.assert_frame_equal(DummyCoder().fit(X).transform(X), coded)


def test_one_new_record_is_coded_with_the_training_levels():
    record = X.iloc[[0]].assign(origin="Japan")
    row = DummyCoder().fit(X).transform(record).iloc[0]
    assert (row["origin=Europe"], row["origin=Japan"]) == (0, 1)


def test_a_level_with_no_training_record_gets_no_column():
    imports = X[X["origin"] != "America"]
    assert list(DummyCoder().fit(imports).transform(imports).filter(like="origin")) == [
        "origin=Japan"
    ]


def test_least_squares_agrees_with_scikit_learn():
    ours, peer = LinearRegression().fit(X, y), linear_model.LinearRegression().fit(coded, y)
    np.testing.assert_allclose(ours.coefficients_, peer.coef_)
    np.testing.assert_allclose(ours.predict(X[X.columns[::-1]]), peer.predict(coded))


@pytest.mark.parametrize("penalty", [0.01, 30, 1000, 1e5])
def test_penalties_agree_with_scikit_learn(penalty):
    ridge = linear_model.Ridge(penalty).fit(z_scores, y)
    lasso = linear_model.Lasso(penalty / 2 / len(y), tol=1e-12, max_iter=10**5)
    for ours, peer in [(Ridge(penalty), ridge), (Lasso(penalty), lasso.fit(z_scores, y))]:
        np.testing.assert_allclose(ours.fit(X, y).standardised_, peer.coef_, atol=1e-7)
        np.testing.assert_allclose(ours.predict(X), peer.predict(z_scores), atol=1e-6)
        assert ((ours.standardised_ == 0) == (peer.coef_ == 0)).all()


@given(seeds, st.integers(2, 12), st.integers(1, 12), st.sampled_from([1e-3, 0.3, 20]))
def test_lasso_is_optimal_on_tiny_tied_wide_and_dependent_tables(seed, n, width, penalty):
    rng = np.random.default_rng(seed)
    table = rng.integers(0, 3, (n, width)).astype(float)
    table = np.column_stack([table, table[:, 0], table.sum(axis=1), np.full(n, 0.1)])
    outcome = rng.integers(0, 9, n)
    model = Lasso(penalty).fit(table, outcome)
    b = model.standardised_.to_numpy()
    spread = table.std(axis=0, ddof=1).round(12)
    z = (table - table.mean(axis=0)) / np.where(spread, spread, 1)
    pull = 2 * z.T @ (outcome - model.predict(table))
    assert (np.abs(pull) <= penalty + 1e-6).all()
    np.testing.assert_allclose(pull[b != 0], penalty * np.sign(b[b != 0]), atol=1e-6)
    assert b[-1] == 0


@given(seeds, st.sampled_from([0, 1e9]), st.sampled_from([1e-8, 1, 1e8]))
def test_an_exact_equation_is_recovered_whatever_the_offset_and_unit(seed, offset, unit):
    rng = np.random.default_rng(seed)
    table, slopes = rng.integers(0, 50, (12, 3)), rng.integers(-5, 5, 3)
    model = LinearRegression().fit((table + offset) * [unit, 1, 1], table @ slopes + 7)
    np.testing.assert_allclose(model.coefficients_ * [unit, 1, 1], slopes, atol=1e-6)


def test_nearly_dependent_powers_keep_their_digits():
    powers = np.vander(np.arange(21.0), 9, increasing=True)[:, 1:]
    model = LinearRegression().fit(powers, 1 + powers.sum(axis=1))
    np.testing.assert_allclose(model.coefficients_, 1, rtol=1e-4)


def test_a_path_has_a_row_for_each_penalty():
    path = coefficient_path(Lasso, X, y, [0, 1e5])
    np.testing.assert_allclose(path.loc[0], LinearRegression().fit(X, y).standardised_)
    assert (path.loc[1e5] == 0).all()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (X.assign(kg=X["weight"] * 0.4536 + 3), "'kg' can be worked out from 'weight', so"),
        (X.assign(s=X["year"] + X["weight"] + 10**12), "'s' .* 'weight' and 'year', so"),
        (pd.get_dummies(X), "'origin_Japan' .* 'origin_America' and 'origin_Europe', so"),
        (X.assign(wheels=0.1), "'wheels' has the same value"),
        (X.assign(year=X["year"].where(X["year"] > 70)), "'year' of X has 29 missing"),
        (X.assign(origin=X["origin"].shift()), "'origin' of X has 1 missing"),
        (X.astype({"year": str}).replace("70", "?"), r"'year' holds mostly numbers, .* '\?'"),
        (X.head(3), "lengths differ"),
        (X[[]].assign(kind="car"), "'kind' has the same level"),
    ],
)
def test_a_faulty_column_is_named(table, message):
    with pytest.raises(ValueError, match=message):
        LinearRegression().fit(table, y)


def test_other_mistakes_are_explained():
    with pytest.raises(ValueError, match="2 record.* 2 coefficient"):
        LinearRegression().fit([[1, 2], [3, 5]], [1, 2])
    with pytest.raises(ValueError, match="'origin' of X has the level 'Mars'"):
        LinearRegression().fit(X, y).predict(X.assign(origin="Mars"))
    with pytest.raises(ValueError, match="'x0' of X has 3000 different values"):
        Ridge(1).fit([str(i) for i in range(3000)], range(3000))
    with pytest.raises(ValueError, match="penalty must be"):
        Ridge(-1)
    with pytest.raises(ValueError, match="call .fit first"):
        Lasso(1).predict(X)


def test_the_same_records_in_another_order_are_refused():
    with pytest.raises(ValueError, match="different orders"):
        LinearRegression().fit(X.sort_values("weight"), y.sort_values())
