"""Compare plain data within a tolerance, and describe it."""

import math
from dataclasses import dataclass

from fda_helpers.checks.diagnoses import Say, wrong_kind
from fda_helpers.checks.views import Plain, kind

RELATIVE_TOLERANCE = 1e-9
MOST_SHOWN = 8


@dataclass(frozen=True)
class Difference:
    got: Plain
    expected: Plain
    place: str
    """Where inside the value, such as `[2]['mean']`; empty for the whole."""
    form: str = ""
    """What is wrong with the type or shape, if anything is."""


def first_difference(
    got: Plain, expected: Plain, tolerance: float, place: str = ""
) -> Difference | None:
    if is_missing(got) or is_missing(expected):
        both = is_missing(got) and is_missing(expected)
        return None if both else Difference(got, expected, place)
    if form := _form_fault(got, expected, inside=bool(place)):
        return Difference(got, expected, place, form)
    if isinstance(expected, list | dict):
        keys = expected if isinstance(expected, dict) else range(len(expected))
        inner = (first_difference(got[k], expected[k], tolerance, f"{place}[{k!r}]") for k in keys)
        return next(filter(None, inner), None)
    if got == expected:
        return None
    if isinstance(expected, str):
        return Difference(got, expected, place)
    gap = abs(in_tolerances(got, tolerance) - in_tolerances(expected, tolerance))
    return None if gap <= 1 else Difference(got, expected, place)


def in_tolerances(number: float, tolerance: float) -> float:
    """A scale on which numbers that count as equal lie within 1 of each other.

    It is number / tolerance until numbers are so large that rounding error would exceed the
    tolerance; from there on it is logarithmic, which makes the tolerance relative.
    """
    try:
        return math.asinh(number * RELATIVE_TOLERANCE / tolerance) / RELATIVE_TOLERANCE
    except OverflowError:
        return math.inf


def is_missing(value: Plain) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def describe(value: Plain) -> str:
    """Plain data on one short line.

    >>> describe({"mean": 1 / 3, "values": list(range(20))})
    "{'mean': 0.333333, 'values': [0, 1, 2, 3, 4, 5, 6, 7, … 20 in all]}"
    """
    if isinstance(value, float):
        return f"{value:.{6 if abs(value) < 1000 else 10}g}"
    if not isinstance(value, list | dict):
        text = repr(value)
        return text if len(text) <= 80 else f"{text[:77]}…"
    if isinstance(value, dict):
        shown = [f"{k!r}: {describe(v)}" for k, v in list(value.items())[:MOST_SHOWN]]
    else:
        shown = [describe(item) for item in value[:MOST_SHOWN]]
    if len(value) > MOST_SHOWN:
        shown.append(f"… {len(value)} in all")
    return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(shown)


def _form_fault(got: Plain, expected: Plain, *, inside: bool) -> str:
    if kind(got) != kind(expected):
        return wrong_kind(kind(expected), kind(got), inside=inside)
    if isinstance(expected, dict) and got.keys() != expected.keys():
        return Say.WRONG_LABELS
    if isinstance(expected, list) and len(got) != len(expected):
        return Say.TOO_MANY if len(got) > len(expected) else Say.TOO_FEW
    return ""
