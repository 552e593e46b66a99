"""Read a classifier's target, and refuse one that is really a number or a name tag."""

from typing import Any

from numpy.typing import NDArray

from fda_helpers.methods.inputs import Integers, Values, as_codes

MOST_CLASSES = 200


def as_classes(y: Values) -> tuple[Integers, NDArray[Any]]:
    codes, classes = as_codes(y, "y")
    if len(classes) > MOST_CLASSES or (classes.dtype.kind == "f" and (classes % 1).any()):
        raise ValueError(
            f"y does not look like a class: it has fractions or over {MOST_CLASSES} different "
            'values. To predict a number, use a regression model such as DecisionTree("ssd").'
        )
    return codes, classes
