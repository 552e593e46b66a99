"""The `check` of a test cell: each of its methods tries one thing about an answer."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

import pandas as pd

from fda_helpers.checks.calling import call, describe_call, fault_from
from fda_helpers.checks.compare import describe, first_difference
from fda_helpers.checks.diagnoses import Say
from fda_helpers.checks.judge import SEALED, Trial, explain, faults
from fda_helpers.checks.key import Key, fingerprint, seal
from fda_helpers.checks.names import Names
from fda_helpers.checks.plot_views import as_axes, bar_heights, line_points, scatter_points
from fda_helpers.checks.result import Fault, Verdict
from fda_helpers.checks.views import Plain, View, any_order, labelled, plain, view_for, wrong_form

EXPECTED_VALUE_SLACK = 1.1
"""A hidden expected value is typed to a few digits, yet must accept all that its seal does."""


class Check:
    def __init__(self, tolerance: float, names: Names, *, graded: bool) -> None:
        self.names = names
        self.tolerance = tolerance
        self.graded = graded
        self.banned: list[str] = []
        self.unjudged_choices: set[str] = set()
        self.recorded: list[dict[str, Any]] = []
        self.keys_passed = 0
        self._trials: list[Trial] = []
        self._named: dict[str, tuple[Trial, View]] = {}

    def value(
        self, name: str, answer: Any, *, by: View = plain, tolerance: float | None = None
    ) -> None:
        """The answer is the reference solution's, of which the key holds only a fingerprint."""
        trial = self._observe(f"`{name}`", "is", answer, SEALED, by, tolerance)
        self._named[name] = trial, by
        self._trials.append(trial)

    def choice(
        self,
        name: str,
        answer: Any,
        options: Iterable[str],
        *,
        labels: Sequence[str] | None = None,
        many: bool = False,
    ) -> None:
        """The answer is an option, a list of `many`, or a dict with one for each label.

        In an assignment only `expect` judges it, or it could be found by retrying.
        """
        by = _choice_view(list(options), labels, many)
        if not self.graded:
            return self.value(name, answer, by=by)
        trial = self._observe(f"`{name}`", "is", answer, None, by, None)
        self._named[name] = trial, by
        self._trials.append(replace(trial, expected="" if answer is None else trial.got))
        self.unjudged_choices.add(name)

    def expect(self, name: str, expected: Any) -> None:
        """The answer given to `value` or `choice` under this name equals this. Keep it hidden."""
        trial, by = self._named[name]
        tolerance = trial.tolerance * EXPECTED_VALUE_SLACK
        self._trials.append(replace(trial, expected=_viewed(expected, by), tolerance=tolerance))
        self.unjudged_choices.discard(name)

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> "Call":
        """Call the student's function on fresh copies of these arguments."""
        return Call(self, function, args, kwargs)

    def without(self, *names: str) -> None:
        """Later calls may not use these packages, modules or library functions."""
        self.banned += names

    def that(self, condition: Any, diagnosis: str, /, *, case: str = "") -> None:
        """Any other property. Even if it is hidden, students see the diagnosis (not the case)."""
        fault = None if plain(condition) is True else Fault(Verdict.WRONG, diagnosis, case)
        self._trials.append(Trial("", fault is None, True, self.tolerance, fault))

    def axis_labels(self, ax: Any, *, x: str = "", y: str = "") -> None:
        """Both axes have a label, which holds the given word in any letter case."""
        axes = as_axes(ax)
        for axis, word, label in (("x", x, axes.get_xlabel()), ("y", y, axes.get_ylabel())):
            wanted = f"a label with the word “{word}” in it" if word else "a label"
            found = bool(label.strip()) and word.casefold() in label.casefold()
            self.that(found, Say.AXIS_LABEL, case=f"The {axis} axis needs {wanted}.")

    def key(self, text: str = "") -> None:
        """Judge the trials since the last key, and stop if one fails. `fda release` writes it."""
        key = Key.decode(text) if text else Key()
        trials, self._trials = self._trials, []
        failed = faults(trials, key)
        if key.recording:
            self.recorded.append(_recording(trials, failed))
        if failed:
            raise explain(trials, failed, key)
        self.keys_passed += 1

    def _observe(
        self, subject: str, verb: str, got: Any, expected: Any, by: View, tolerance: float | None
    ) -> Trial:
        trial = Trial(f"{subject} {verb}", None, expected, tolerance or self.tolerance)
        try:
            if isinstance(got, BaseException):
                raise got
            # A function's None is a missing `return`, whatever the view expects.
            return replace(trial, got=None if got is None else plain(by(got)))
        except (Exception, SystemExit) as error:
            fault = fault_from(error, subject)
            return replace(trial, got=fault.diagnosis, fault=fault)


class Call:
    """One call of a student's function."""

    def __init__(
        self, check: Check, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._check = check
        self._subject = f"`{describe_call(function, args, kwargs)}`"
        self._originals = [*args, *kwargs.values()]
        args, kwargs = deepcopy((args, kwargs))
        self._given = [*args, *kwargs.values()]
        try:
            with check.names.for_student():
                self._outcome = call(function, args, kwargs, check.banned)
        except (Exception, SystemExit) as error:
            self._outcome = error

    @property
    def result(self) -> Any:
        """What it returned, for tests of your own. If it failed, the check stops here."""
        if isinstance(self._outcome, BaseException):
            raise fault_from(self._outcome, self._subject)
        return self._outcome

    def returns(
        self, expected: Any = SEALED, *, by: View | None = None, tolerance: float | None = None
    ) -> "Call":
        """It returns this or, if nothing is given, what the reference solution returns."""
        by = by or view_for(expected)
        if expected is not SEALED and expected is not None:
            expected = _viewed(expected, by)
        check = self._check
        trial = check._observe(self._subject, "returned", self._outcome, expected, by, tolerance)
        check._trials.append(trial)
        return self

    def raises(self, wanted: type[Exception]) -> None:
        if isinstance(self._outcome, Fault | NotImplementedError):
            self.returns(None)
        else:
            case = f"{self._subject} did not raise `{wanted.__name__}`."
            self._check.that(isinstance(self._outcome, wanted), Say.NO_ERROR, case=case)

    def leaves_inputs_alone(self) -> "Call":
        before, after = (list(map(_contents, side)) for side in (self._originals, self._given))
        same = first_difference(after, before, self._check.tolerance) is None
        self._check.that(same, Say.CHANGES_INPUT)
        return self


def _viewed(expected: Any, by: View) -> Plain:
    """A plot's view reads axes, so what is expected of a plot is given as the view's result."""
    if by is scatter_points:
        return any_order(expected)
    return plain(expected if by in (bar_heights, line_points) else by(expected))


def _contents(argument: Any) -> Plain:
    if isinstance(argument, pd.DataFrame | pd.Series):
        return plain([argument.axes, argument])
    return None if callable(argument) else plain(argument)


def _recording(trials: Sequence[Trial], failed: dict[str, Fault]) -> dict[str, Any]:
    numbered = {str(number): trial for number, trial in enumerate(trials)}
    return {
        "seals": {n: seal(t.got, t.tolerance) for n, t in numbered.items() if t.expected is SEALED},
        "failed": {n: fingerprint(numbered[n].got, numbered[n].tolerance) for n in failed},
    }


def _choice_view(options: list[str], labels: Sequence[str] | None, many: bool) -> View:
    spellings = {option.casefold(): option for option in options}

    def one(answer: Any) -> str:
        text = plain(answer)
        text = str(text) if isinstance(text, bool) else text  # True will do for "true"
        if not isinstance(text, str) or text.strip().casefold() not in spellings:
            raise wrong_form(Say.NOT_AN_OPTION, f"`{describe(text)}` is not one of `{options}`.")
        return spellings[text.strip().casefold()]

    def several(answer: Any) -> list[str]:
        return sorted({one(item) for item in any_order(answer)})

    def each(answer: Any) -> dict[str, Any]:
        chosen = labelled(answer)
        if chosen.keys() != set(labels or ()):
            raise wrong_form(Say.WRONG_LABELS, f"The labels should be `{labels}`.")
        return {label: (several if many else one)(item) for label, item in chosen.items()}

    return each if labels else several if many else one
