"""Least squares, ridge, lasso, greedy selection and logistic regression."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import linear_model
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import PredefinedSplit
from statsmodels.api import Logit, add_constant

from benchmarks.harness import Row, race
from fda_helpers.methods.inputs import Columns, Floats
from fda_helpers.methods.linear import Lasso, LinearRegression, Ridge
from fda_helpers.methods.logistic import LogisticRegression, logistic
from fda_helpers.methods.prediction_error import rmse
from fda_helpers.methods.scaling import ZScore
from fda_helpers.methods.selection import select

SIZES = (5_000, 50_000)


def records(n: int, width: int = 20) -> tuple[Floats, Floats, Any]:
    """Correlated z-scores, so that the peers need no scaler; a number and a class."""
    rng = np.random.default_rng(0)
    X = ZScore().fit_transform(rng.normal(size=(n, width)) + rng.normal(size=(n, 1)))
    signal = X @ rng.normal(scale=0.5, size=width)
    return X, signal + rng.normal(size=n), rng.random(n) < logistic(signal)


def close(ours: Any, theirs: Any) -> bool:
    return np.allclose(ours, theirs, atol=5e-3)


def bench_linear() -> Iterator[Row]:
    for n in SIZES:
        target = 1 if n == SIZES[-1] else None
        yield _linear("Least squares", n, LinearRegression(), "LinearRegression", target)
        yield _linear("Ridge", n, Ridge(100), "Ridge", target, alpha=100)
        yield _linear("Lasso", n, Lasso(0.1 * n), "Lasso", None, alpha=0.05)


def bench_logistic() -> Iterator[Row]:
    for n in SIZES:
        yield from _logistic(n, 1.5 if n == SIZES[-1] else None)


def bench_selection() -> Iterator[Row]:
    for n in (500, 5_000):
        yield _selection(n)


def _linear(
    work: str, n: int, model: Any, peer: str, target: float | None, **settings: float
) -> Row:
    X, y, _ = records(n)
    return race(
        work,
        f"{n:,} × 20",
        ours=lambda: model.fit(X, y).coefficients_,
        peer=lambda: getattr(linear_model, peer)(**settings).fit(X, y).coef_,
        peer_name="scikit-learn",
        agree=close,
        target=target,
    )


def _logistic(n: int, target: float | None) -> Iterator[Row]:
    X, _, y = records(n)
    with_ones = add_constant(X)
    peers = {
        "statsmodels": lambda: Logit(y, with_ones).fit(disp=False).params[1:],
        "scikit-learn": lambda: linear_model.LogisticRegression(C=np.inf).fit(X, y).coef_,
    }
    for name, peer in peers.items():
        yield race(
            "Logistic regression",
            f"{n:,} × 20",
            ours=lambda: LogisticRegression().fit(X, y).coefficients_,
            peer=peer,
            peer_name=name,
            agree=close,
            target=target if name == "statsmodels" else None,
        )


def _selection(n: int) -> Row:
    X, y, _ = records(n, width=5)
    X = np.hstack([X, np.random.default_rng(1).normal(size=(n, 3))])  # three useless columns
    held = np.arange(n) % 3 == 0

    def error(chosen: Columns) -> float:
        if not chosen:
            return float(y.std())
        columns = X[:, np.array(chosen)]
        model = LinearRegression().fit(columns[~held], y[~held])
        return rmse(y[held], model.predict(columns[held]))

    peer = SequentialFeatureSelector(
        linear_model.LinearRegression(),
        tol=1e-12,
        direction="backward",
        scoring="neg_root_mean_squared_error",
        cv=PredefinedSplit(held.astype(int) - 1),
    )
    return race(
        "Backward selection",
        f"{n:,} × 8",
        ours=lambda: select(range(8), error, "backward").chosen,
        peer=lambda: peer.fit(X, y).get_support(indices=True),
        peer_name="scikit-learn",
        agree=np.array_equal,
        target=None,
    )
