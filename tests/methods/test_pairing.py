"""Records that were sorted on one side only are refused, and never silently mismatched."""

import pytest

from fda_helpers import load
from fda_helpers.methods.bayes import GaussianBayes
from fda_helpers.methods.confusion import confusion_matrix
from fda_helpers.methods.line import Line
from fda_helpers.methods.linear import Ridge
from fda_helpers.methods.logistic import LogisticRegression
from fda_helpers.methods.neighbours import NeighbourClassifier
from fda_helpers.methods.prediction_error import accuracy, rmse
from fda_helpers.methods.ratings import Baseline
from fda_helpers.methods.sampling import stratified_sample
from fda_helpers.methods.svm import LinearSVM
from fda_helpers.methods.trees import DecisionTree

CARS = load("auto_mpg").sample(40, random_state=0)
THRIFTY = (CARS["mpg"] > 25).astype(int)
MODELS = [
    GaussianBayes(),
    Line(),
    Ridge(1),
    LogisticRegression(1),
    NeighbourClassifier(3),
    LinearSVM(1),
    DecisionTree(),
]
CALLS = [
    *((model.fit, CARS[["weight"]]) for model in MODELS),
    *((measure, THRIFTY) for measure in (accuracy, rmse, confusion_matrix)),
    (Baseline().fit, CARS[["name", "weight"]]),
    (lambda table, labels: stratified_sample(table, 10, labels), CARS),
]


@pytest.mark.parametrize(("call", "first"), CALLS)
def test_the_same_records_in_another_order_are_refused(call, first):
    call(first, THRIFTY)
    with pytest.raises(ValueError, match="different orders"):
        call(first, THRIFTY.sort_index())
