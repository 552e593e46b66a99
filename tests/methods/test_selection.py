import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit

from fda_helpers.data import load
from fda_helpers.methods.prediction_error import rmse
from fda_helpers.methods.selection import select


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_agrees_with_scikit_learn(direction):
    cars = load("auto_mpg")
    X, y = cars.select_dtypes("number").drop(columns="mpg"), cars["mpg"]
    held = cars.index % 3 == 0

    def error(chosen):
        if not chosen:
            return y.std()
        model = LinearRegression().fit(X.loc[~held, chosen], y[~held])
        return rmse(y[held], model.predict(X.loc[held, chosen]))

    peer = SequentialFeatureSelector(
        LinearRegression(),
        tol=1e-12,
        direction=direction,
        scoring="neg_root_mean_squared_error",
        cv=PredefinedSplit(held.astype(int) - 1),
    ).fit(X, y)
    assert set(select(X, error, direction).chosen) == set(peer.get_feature_names_out())


def test_forward_misses_a_pair_that_backward_keeps():
    def error(chosen):
        return len(chosen) + (0 if {"a", "b"} <= set(chosen) else 9)

    assert select("abc", error, "forward").chosen == []
    assert select("abc", error, "backward").chosen == ["a", "b"]


def test_ties_go_to_the_first_and_an_equal_error_is_no_reason_to_change():
    result = select("ba", lambda chosen: 0 if chosen else 1, "forward")
    assert result.chosen == ["b"]
    assert result.trials.fillna(-1).to_numpy().tolist() == [[1, 0, 0], [0, -1, 0]]


@pytest.mark.parametrize("value", [None, float("nan"), [1, 2]])
def test_an_error_that_is_not_a_number_is_refused(value):
    with pytest.raises(ValueError, match="must return one number"):
        select("ab", lambda chosen: value, "forward")
