"""Samples, hold-outs, folds and cross-validation."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import dummy, linear_model, model_selection, pipeline, preprocessing

from fda_helpers.data import load
from fda_helpers.methods.baselines import MajorityModel, MeanModel
from fda_helpers.methods.line import Line
from fda_helpers.methods.prediction_error import accuracy, rmse
from fda_helpers.methods.sampling import allocate, random_sample, stratified_sample
from fda_helpers.methods.scaling import MinMax
from fda_helpers.methods.validation import Pipeline, cross_validate, folds, hold_out

CARS = load("auto_mpg")
labelled = st.lists(st.sampled_from("aaabc"), min_size=3, max_size=30).map(
    lambda kinds: pd.DataFrame({"kind": kinds})
)
seeds = st.integers(0, 1000)


@given(labelled, st.data(), seeds)
def test_each_stratum_is_within_one_record_of_its_quota(table, data, seed):
    size = data.draw(st.integers(1, len(table)))
    sample = stratified_sample(table, size, "kind", seed=seed)
    assert len(sample) == size and sample.index.is_unique
    quotas = size * table["kind"].value_counts(normalize=True)
    assert (quotas.sub(sample["kind"].value_counts(), fill_value=0).abs() < 1).all()


def test_tied_remainders_favour_the_earlier_group():
    assert allocate([1, 1, 1], 2).tolist() == [1, 1, 0]


def test_every_pair_is_equally_likely_and_a_seed_repeats():
    table = pd.DataFrame({"x": range(4)})
    drawn = pd.Series(str(random_sample(table, 2, seed=s).index) for s in range(600))
    assert drawn.nunique() == 6 and stats.chisquare(drawn.value_counts()).pvalue > 0.01
    assert random_sample(CARS, 9, seed=3).equals(random_sample(CARS, 9, seed=3))


@given(labelled, st.sampled_from([None, "kind"]), seeds)
def test_hold_out_puts_each_record_on_one_side(table, stratify, seed):
    train, test = hold_out(table, stratify=stratify, seed=seed)
    assert sorted([*train.index, *test.index]) == list(table.index)
    assert len(test) == round(len(table) / 3)


def test_hold_out_has_scikit_learns_class_counts():
    _, peer = model_selection.train_test_split(CARS, test_size=98, stratify=CARS["year"] > 75)
    _, test = hold_out(CARS, 0.25, stratify=CARS["year"] > 75)
    assert (test["year"] > 75).sum() == (peer["year"] > 75).sum()


@given(labelled, st.data(), seeds)
def test_stratified_folds_balance_sizes_and_classes(table, data, seed):
    k = data.draw(st.integers(2, len(table)))
    fold = folds(table, k, stratify="kind", seed=seed)
    for group in [fold, *(fold[table["kind"] == kind] for kind in "abc")]:
        assert np.ptp(np.bincount(group, minlength=k)) <= 1


def test_pipeline_is_refitted_in_each_fold_as_in_scikit_learn():
    X, y = CARS[["weight", "year"]], CARS["mpg"]
    # A penalty makes the result depend on the scale, so a leak would show.
    ours = Pipeline(MinMax(), linear_model.Ridge(10))
    scores = cross_validate(ours, X, y, rmse, training=True, seed=4)
    expected = model_selection.cross_validate(
        pipeline.make_pipeline(preprocessing.MinMaxScaler(), linear_model.Ridge(10)),
        X,
        y,
        cv=model_selection.PredefinedSplit(folds(X, seed=4)),
        scoring="neg_root_mean_squared_error",
        return_train_score=True,
    )
    assert_allclose(scores["validation"], -expected["test_score"])
    assert_allclose(scores["training"], -expected["train_score"])
    assert not hasattr(ours.model, "coef_")


@pytest.mark.parametrize(
    ("ours", "peer", "column", "measure"),
    [
        (MeanModel(), dummy.DummyRegressor(), "mpg", rmse),
        (MajorityModel(), dummy.DummyClassifier(), "origin", accuracy),
        (Line(), linear_model.LinearRegression(), "mpg", rmse),
    ],
)
def test_models_score_as_their_peers_do(ours, peer, column, measure):
    task = CARS[["weight"]], CARS[column], measure
    assert_allclose(cross_validate(ours, *task), cross_validate(peer, *task))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: random_sample(CARS, 400), "size.*from 1 to 392"),
        (lambda: stratified_sample(CARS, 9, "Origin"), "no column 'Origin'"),
        (lambda: stratified_sample(CARS, 9, ["a", "b"]), "lengths differ"),
        (lambda: hold_out(load("penguins"), stratify="sex"), "11 missing"),
        (lambda: hold_out(CARS, 33), "between 0 and 1"),
        (lambda: hold_out([1]), "one part empty"),
        (lambda: folds([1, 2, 3], k=4), "k.*from 2 to 3"),
        (lambda: cross_validate(Line(), [1, 2, 3], [1, 2], rmse), "lengths differ"),
        (lambda: cross_validate(Line, [1, 2, 3], [1, 2, 3], rmse), r"Line\(\)"),
        (lambda: Pipeline(MinMax()), "ends in a model"),
        (lambda: Pipeline(MinMax, Line()), r"MinMax\(\)"),
        (lambda: allocate([0.6, 0.4], 5), "whole numbers"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
