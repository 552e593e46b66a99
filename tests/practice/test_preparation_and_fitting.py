import numpy as np
import pytest
from scipy import stats
from sklearn import dummy, impute, metrics, model_selection, preprocessing

from fda_helpers.practice import practice


def fences(values):
    return np.percentile(values, [25, 75]) + stats.iqr(values) * np.array([-1.5, 1.5])


def scaled(values, new):
    ruler = preprocessing.MinMaxScaler().fit(values[:, np.newaxis])
    return [ruler.transform([[new]]).item(), stats.zmap([new], values, ddof=1).item()]


def closest_whole_numbers(counts, size):
    """Largest remainders give the split that lies nearest to the quotas."""
    splits = np.array([(a, b, size - a - b) for a in range(size + 1) for b in range(size + 1 - a)])
    return splits[((splits - size * counts / counts.sum()) ** 2).sum(axis=1).argmin()]


def component(covariance, means, record):
    axes, variances, _ = np.linalg.svd(covariance)
    score = (record - means) @ axes[:, 0] * np.sign(axes[0, 0])
    return [variances[0] / variances.sum(), score]


def fit_quality(x, y):
    return [np.polyfit(x, y, 1, full=True)[1].item(), stats.linregress(x, y).rvalue ** 2]


def measures(actual, predicted):
    return [
        predicted.mean() - actual.mean(),
        metrics.mean_absolute_error(actual, predicted),
        100 * metrics.mean_absolute_percentage_error(actual, predicted),
        metrics.root_mean_squared_error(actual, predicted),
    ]


def cross_validated(y, fold):
    split = model_selection.PredefinedSplit(fold)
    guesses = model_selection.cross_val_predict(dummy.DummyRegressor(), y, y, cv=split)
    return np.abs(guesses - y).mean()


PEERS = {
    "outlier fences": fences,
    "fill from the nearest record": lambda table: impute.KNNImputer(n_neighbors=1).fit_transform(
        table
    )[-1, -1],
    "rows after a merge": lambda left, right: [
        len(left.merge(right, how=how)) for how in ("inner", "left")
    ],
    "min-max and z-score": scaled,
    "stratified sample": closest_whole_numbers,
    "principal component": component,
    "least-squares line": lambda x, y: np.polyfit(x, y, 1)[::-1],
    "RSS and R squared": fit_quality,
    "error measures": measures,
    "cross-validation": cross_validated,
}


@pytest.mark.parametrize("name", PEERS)
def test_a_drill_agrees_with_another_route(name):
    for seed in range(200):
        question = practice(name, seed).question
        assert question.answer == pytest.approx(PEERS[name](**question.given), abs=1e-9)
