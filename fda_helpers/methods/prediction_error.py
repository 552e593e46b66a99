"""How far predictions fall from the truth. An error is predicted minus actual."""

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import (
    Floats,
    Values,
    as_numbers,
    as_series,
    require_same_length,
    require_same_order,
)


def errors(actual: Values, predicted: Values) -> Floats:
    """Each record's error, paired by position: positive where the prediction is too high.

    >>> errors([10, 20], [12, 16])
    array([ 2., -4.])
    """
    require_same_order(actual=actual, predicted=predicted)
    actual, predicted = as_numbers(actual, "actual"), as_numbers(predicted, "predicted")
    require_same_length(actual=actual, predicted=predicted)
    return predicted - actual


def me(actual: Values, predicted: Values) -> float:
    """Mean error: positive if the model over-predicts on average.

    >>> me([10, 20], [12, 16])
    -1.0
    """
    return float(np.mean(errors(actual, predicted)))


def mae(actual: Values, predicted: Values) -> float:
    """Mean absolute error.

    >>> mae([10, 20], [12, 16])
    3.0
    """
    return float(np.mean(np.abs(errors(actual, predicted))))


def mape(actual: Values, predicted: Values) -> float:
    """Mean absolute percentage error: each error as a percentage of the actual value.

    >>> mape([10, 20], [12, 16])
    20.0
    """
    actual = as_numbers(actual, "actual")
    if (actual == 0).any():
        raise ValueError("MAPE is undefined when an actual value is 0: use MAE or RMSE.")
    return float(100 * np.mean(np.abs(errors(actual, predicted) / actual)))


def sse(actual: Values, predicted: Values) -> float:
    """Sum of squared errors. On the records a model was fitted to, this is its RSS.

    >>> sse([10, 20], [12, 16])
    20.0
    """
    return float(np.sum(errors(actual, predicted) ** 2))


def rmse(actual: Values, predicted: Values) -> float:
    """Root mean squared error.

    >>> rmse([10, 20], [11, 13])
    5.0
    """
    return float(np.sqrt(np.mean(errors(actual, predicted) ** 2)))


def r_squared(actual: Values, predicted: Values) -> float:
    """The share of the mean's squared error that the predictions remove.

    >>> r_squared([10, 20], [12, 16])
    0.6
    """
    actual = as_numbers(actual, "actual")
    if (actual == actual[0]).all():
        raise ValueError("R² is undefined when the actual values are all equal: use RMSE.")
    total = float(np.sum((actual - actual.mean()) ** 2))
    return 1 - sse(actual, predicted) / total


def error_measures(actual: Values, predicted: Values) -> pd.Series:
    """ME, MAE, MAPE, SSE and RMSE side by side.

    >>> error_measures([10, 20], [11, 13]).round(1).to_dict()
    {'ME': -3.0, 'MAE': 4.0, 'MAPE': 22.5, 'SSE': 50.0, 'RMSE': 5.0}
    """
    measures = [me, mae, mape, sse, rmse]
    return pd.Series({m.__name__.upper(): m(actual, predicted) for m in measures})


def accuracy(actual: Values, predicted: Values) -> float:
    """The fraction of records whose class is predicted correctly.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    require_same_order(actual=actual, predicted=predicted)
    actual = as_series(actual, "actual").to_numpy()
    predicted = as_series(predicted, "predicted").to_numpy()
    require_same_length(actual=actual, predicted=predicted)
    if isinstance(actual[0], str) != isinstance(predicted[0], str):
        raise ValueError(
            f"actual holds labels such as {actual[0]} but predicted holds labels such as "
            f"{predicted[0]}, and text never equals a number: code the classes the same way."
        )
    return float(np.mean(actual == predicted))
