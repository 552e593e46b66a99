"""Fitting a line or a curve, and judging it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn import linear_model, metrics, model_selection, pipeline, preprocessing

from benchmarks.harness import Row, race
from fda_helpers.methods.line import Line, Polynomial
from fda_helpers.methods.prediction_error import mae, r_squared, rmse
from fda_helpers.methods.validation import cross_validate, folds, hold_out


def bench_fitting_and_validating() -> Iterator[Row]:
    for n in 5_000, 50_000:
        yield from _rows(n)


def _rows(n: int) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"x": rng.normal(size=n)})
    y = 3 * X["x"] + rng.normal(size=n)
    predicted = 3 * X["x"]
    same_folds = model_selection.PredefinedSplit(folds(X))
    peer_line = linear_model.LinearRegression()
    peer_curve = pipeline.make_pipeline(preprocessing.PolynomialFeatures(5), peer_line)
    peer_measures = metrics.mean_absolute_error, metrics.root_mean_squared_error
    against = partial(race, size=f"{n:,}", peer_name="scikit-learn", agree=np.allclose, target=None)
    yield against(
        "Least-squares line",
        ours=lambda: Line().fit(X, y).predict(X),
        peer=lambda: peer_line.fit(X, y).predict(X),
    )
    yield against(
        "Polynomial of degree 5",
        ours=lambda: Polynomial(5).fit(X, y).predict(X),
        peer=lambda: peer_curve.fit(X, y).predict(X),
    )
    yield against(
        "MAE, RMSE and R²",
        ours=lambda: [measure(y, predicted) for measure in (mae, rmse, r_squared)],
        peer=lambda: [m(y, predicted) for m in (*peer_measures, metrics.r2_score)],
    )
    yield against(
        "Stratified hold-out",
        ours=lambda: hold_out(X, 0.25, stratify=X["x"] > 1),
        peer=lambda: model_selection.train_test_split(X, stratify=X["x"] > 1, random_state=0),
        agree=lambda ours, peer: (ours[1]["x"] > 1).sum() == (peer[1]["x"] > 1).sum(),
    )
    yield against(
        "Five-fold cross-validation of a line",
        ours=lambda: cross_validate(Line(), X, y, r_squared)["validation"],
        peer=lambda: model_selection.cross_val_score(peer_line, X, y, cv=same_folds),
    )
