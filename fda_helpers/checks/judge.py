"""Decide what a run of trials says about an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fda_helpers.checks.compare import describe, first_difference, is_missing
from fda_helpers.checks.diagnoses import Say, wrong_kind
from fda_helpers.checks.key import Key, matches, shape_digest
from fda_helpers.checks.result import Fault, Verdict
from fda_helpers.checks.views import Plain, kind

SEALED: Any = object()
"""Stands for an expected value that only the key can recognise."""


@dataclass(frozen=True)
class Trial:
    """One thing that an answer gave, and what it should have been."""

    subject: str
    """Such as "`mean` is" or "`mean([1, 2])` returned"."""
    got: Plain
    """With a fault, text that stands for that fault."""
    expected: Plain
    tolerance: float
    fault: Fault | None = None


def faults(trials: Sequence[Trial], key: Key) -> dict[str, Fault]:
    """What is wrong with each trial that fails, by its number."""
    found = {str(n): _fault(trial, str(n), key) for n, trial in enumerate(trials)}
    return {number: fault for number, fault in found.items() if fault}


def explain(trials: Sequence[Trial], failed: dict[str, Fault], key: Key) -> Fault:
    """The first fault, with the message of the misconception that best accounts for it."""
    first, fault = next(iter(failed.items()))
    if fault.verdict == Verdict.NOT_ATTEMPTED:
        return fault
    candidates = []
    for message, prints in key.misconceptions:
        # A function with this misconception would fail these cases too. Separate values, on
        # the other hand, are worked out one by one, and a slip may have spoilt only some.
        if any(trials[int(n)].expected is not SEALED for n in prints.keys() - failed.keys()):
            continue
        shared = {
            number
            for number, wanted in prints.items()
            if matches(trials[int(number)].got, trials[int(number)].tolerance, wanted)
        }
        # Many mistakes raise the same error, so an error has to match on every trial.
        if first in shared and (shared == failed.keys() or not trials[int(first)].fault):
            candidates.append((len(shared), -len(prints), message))
    if not candidates:
        return fault
    return Fault(Verdict.MISCONCEPTION, max(candidates)[-1], fault.case)


def _fault(trial: Trial, number: str, key: Key) -> Fault | None:
    fault = _as_it_stands(trial, number, key)
    for mended, verdict, diagnosis in _near_misses(trial) if fault else ():
        if fault and not _as_it_stands(replace(trial, got=mended), number, key):
            return Fault(verdict, diagnosis, fault.case)
    return fault


def _near_misses(trial: Trial) -> Iterator[tuple[Plain, Verdict, str]]:
    """What the answer would be without each slip that any exercise invites."""
    got = trial.got
    if isinstance(got, int | float) and 0 < abs(got) < 1e300:
        for mended, diagnosis in (
            (-got, Say.SIGN),
            (got / 100, Say.HUNDRED),
            (got * 100, Say.HUNDRED),
        ):
            if abs(mended) > 10 * trial.tolerance:  # or it would match by being near zero
                yield mended, Verdict.WRONG, diagnosis
    rows = list(got.values()) if isinstance(got, dict) else []
    if rows and all(isinstance(row, dict) and row.keys() == rows[0].keys() for row in rows):
        turned = {column: {label: row[column] for label, row in got.items()} for column in rows[0]}
        yield turned, Verdict.WRONG_FORM, Say.ON_ITS_SIDE


def _as_it_stands(trial: Trial, number: str, key: Key) -> Fault | None:
    if trial.fault:
        return trial.fault
    if trial.expected is not SEALED:
        return _open_fault(trial)
    if number in key.seals:
        return _sealed_fault(trial, *key.seals[number])
    if key.recording:
        return None
    return Fault(Verdict.ERROR, Say.NO_KEY)


def _open_fault(trial: Trial) -> Fault | None:
    found = first_difference(trial.got, trial.expected, trial.tolerance)
    if found is None:
        return None
    case = f"{trial.subject} `{describe(trial.got)}`"
    case += f". At `{found.place}` it has `{describe(found.got)}`" if found.place else ""
    case += f", expected `{describe(found.expected)}`."
    if found.form:
        return Fault(Verdict.WRONG_FORM, found.form, case)
    return _wrong_value(trial, found.got, case)


def _sealed_fault(trial: Trial, right_kind: str, shape: str, wanted: str) -> Fault | None:
    if matches(trial.got, trial.tolerance, wanted):
        return None
    case = f"{trial.subject} `{describe(trial.got)}`."
    if trial.got is not None and kind(trial.got) != right_kind:
        return Fault(Verdict.WRONG_FORM, wrong_kind(right_kind, kind(trial.got)), case)
    if trial.got is not None and shape_digest(trial.got) != shape:
        diagnosis = Say.WRONG_SHAPE if isinstance(trial.got, dict) else Say.WRONG_SIZE
        return Fault(Verdict.WRONG_FORM, diagnosis, case)
    return _wrong_value(trial, trial.got, case)


def _wrong_value(trial: Trial, culprit: Plain, case: str) -> Fault:
    if trial.got is None:
        return Fault(Verdict.WRONG_FORM, Say.NO_RESULT, case)
    if is_missing(culprit):
        return Fault(Verdict.WRONG, Say.NAN, case)
    rounded = _looks_rounded(culprit, trial.tolerance)
    return Fault(Verdict.WRONG, Say.ROUNDED if rounded else Say.DIFFERENT, case)


def _looks_rounded(value: Plain, tolerance: float) -> bool:
    if not isinstance(value, float) or value.is_integer():
        return False
    return any(round(value, d) == value and 0.5 * 10**-d > tolerance for d in range(1, 5))
