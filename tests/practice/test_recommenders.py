import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import ridge_regression

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(200)]


def rated_rows(table, column):
    """The rows as a student reads them, without the one that is not rated."""
    numbers = pd.to_numeric(table[column].str.replace("−", "-"), errors="coerce")
    return table.assign(**{column: numbers}).dropna()


def test_a_shrunken_bias_is_a_ridge_regression_on_a_column_of_ones():
    for question in questions("shrunken bias"):
        table, mean, penalty = question.given.values()
        left = table["rating"] - mean - table["user's bias"]
        [expected] = ridge_regression(np.ones((len(left), 1)), left.to_numpy(), penalty)
        assert question.answer == pytest.approx(expected)


def test_a_predicted_rating_agrees_with_numpy():
    for question in questions("predicted rating"):
        table, own_mean, k = question.given.values()
        nearest = rated_rows(table, "rating").nlargest(k, "similarity", keep="all")
        assert len(nearest) == k and nearest["similarity"].min() > 0
        move = np.average(nearest["rating"] - nearest["mean"], weights=nearest["similarity"])
        assert question.answer == pytest.approx(own_mean + move)


def test_a_factor_prediction_agrees_with_numpy():
    for question in questions("factor prediction"):
        table, mean = question.given.values()
        dot = np.dot(*table.drop(columns="bias").to_numpy())
        assert question.answer == pytest.approx(mean + table["bias"].sum() + dot)


def test_a_turn_of_alternating_least_squares_is_a_ridge_regression():
    for question in questions("alternating least squares"):
        table, penalty = question.given.values()
        factor, deviation = rated_rows(table, "deviation").to_numpy().T
        [expected] = ridge_regression(factor[:, None], deviation, penalty)
        assert question.answer == pytest.approx(expected, abs=1e-9)
