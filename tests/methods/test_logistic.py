from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn import linear_model
from sklearn.multiclass import OneVsRestClassifier

from fda_helpers.data import load
from fda_helpers.methods.logistic import (
    LogisticRegression,
    ascent_steps,
    gradient,
    log_likelihood,
    odds,
)

adult, penguins = load("adult"), load("penguins").dropna()


def peer(penalty):
    C = 1 / (2 * penalty) if penalty else np.inf
    return linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)


def test_agrees_with_scikit_learn_on_adult():
    X = adult[["age", "education-num", "hours-per-week", "capital-gain", "relationship"]]
    coded = pd.get_dummies(X, drop_first=True, dtype=float)
    ours, theirs = LogisticRegression().fit(X, adult["income"]), peer(0)
    theirs.fit(coded, adult["income"])
    np.testing.assert_allclose(ours.coefficients_, theirs.coef_[0], rtol=1e-7)
    np.testing.assert_allclose(ours.probabilities(X), theirs.predict_proba(coded), atol=1e-8)
    assert (ours.predict(X) == theirs.predict(coded)).all()


@pytest.mark.parametrize("penalty", [1e-3, 1, 100])
def test_three_penalised_classes_agree_with_scikit_learn(penalty):
    X, y = penguins.select_dtypes("number"), penguins["species"]
    z_scores = (X - X.mean()) / X.std()
    ours = LogisticRegression(penalty).fit(X, y)
    theirs = OneVsRestClassifier(peer(penalty)).fit(z_scores, y)
    np.testing.assert_allclose(ours.probabilities(X), theirs.predict_proba(z_scores), atol=1e-7)
    assert (ours.predict(X) == theirs.predict(z_scores)).all()


def separable(design, y):
    """By linear programming: can some direction help a record and harm none?"""
    signed = design * np.where(y, 1, -1)[:, None]
    return linprog(-signed.sum(0), -signed, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-7


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(4, 20), st.integers(1, 3), st.booleans())
def test_refuses_exactly_the_tables_that_have_no_best_fit(seed, n, width, far):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (n, width))
    y = X[:, 0] + rng.normal(size=n) > 1.5
    design = np.column_stack([np.ones(n), X])
    assume(0 < y.mean() < 1 and np.linalg.matrix_rank(design) > width)
    X = X + far * 10**7
    if separable(design, y):
        with pytest.raises(ValueError, match="is separated from the rest by 'x"):
            LogisticRegression().fit(X, y)
    else:
        p = LogisticRegression().fit(X, y).probabilities(X).iloc[:, 1]
        np.testing.assert_allclose(design.T @ (y - p), 0, atol=1e-5)


@pytest.mark.parametrize(
    ("column", "levels"),
    [
        ("education", "'Preschool'"),
        ("workclass", "'Never-worked' or 'Without-pay'"),
        ("native-country", r"'Holand-Netherlands' or 'Outlying-US\(Guam-USVI-etc\)'"),
    ],
)
def test_a_level_with_no_high_earner_is_named(column, levels):
    known = adult.dropna(subset=column)
    with pytest.raises(ValueError, match=f"No record whose '{column}' is {levels} has"):
        LogisticRegression().fit(known[["age", column]], known["income"])


def test_a_separating_dummy_column_is_named_and_a_penalty_cures_it():
    X = adult[["age", "sex"]].assign(preschool=adult["education"] == "Preschool")
    with pytest.raises(ValueError, match="separated from the rest by 'preschool', so"):
        LogisticRegression().fit(X, adult["income"])
    assert -9 < LogisticRegression(1).fit(X, adult["income"]).coefficients_["preschool"] < 0


def test_columns_that_separate_only_together_are_named():
    X = penguins[["bill_depth_mm", "body_mass_g"]]
    with pytest.raises(ValueError, match="'Gentoo' .* 'bill_depth_mm' and 'body_mass_g'"):
        LogisticRegression().fit(X, penguins["species"])


def test_the_gradient_is_the_slope_and_ascent_reaches_the_best_fit():
    x, y = np.array([-2, -1, 0, 1, 2, 3]), np.array([0, 1, 0, 0, 1, 1])
    X, b = np.column_stack([np.ones(6), x]), np.array([0.3, -0.2])
    rises = [log_likelihood(X @ (b + h), y) - log_likelihood(X @ b, y) for h in np.eye(2) / 1e7]
    np.testing.assert_allclose(gradient(X, y, b), np.array(rises) * 1e7, rtol=1e-4)
    best = LogisticRegression().fit(x, y)
    top = next(islice(ascent_steps(X, y, rate=0.2), 300, None))
    np.testing.assert_allclose(top, [best.intercept_, *best.coefficients_])


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match="only the class 'a'"):
        LogisticRegression().fit([1, 2], ["a", "a"])
    with pytest.raises(ValueError, match="'education-num' can be worked out from 'education="):
        LogisticRegression().fit(adult[["education", "education-num"]], adult["income"])
    with pytest.raises(ValueError, match="'x1' has the same value"):
        LogisticRegression().fit([[1, 5], [2, 5], [3, 5]], [0, 1, 0])
    with pytest.raises(ValueError, match="use LinearRegression"):
        LogisticRegression().fit(adult[["age"]], adult["fnlwgt"])
    with pytest.raises(ValueError, match="less than 1"):
        odds(25)
    with pytest.raises(ValueError, match="only 1 and 0"):
        log_likelihood([0, 1], ["no", "yes"])


def test_the_same_records_in_another_order_are_refused():
    with pytest.raises(ValueError, match="different orders"):
        LogisticRegression().fit(penguins[["body_mass_g"]], penguins["sex"].sort_values())
