"""Run a test cell: whatever happens inside its `with` block ends in one result."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout

from fda_helpers.checks import card
from fda_helpers.checks.calling import fault_from
from fda_helpers.checks.check import Check
from fda_helpers.checks.diagnoses import Say
from fda_helpers.checks.names import Names
from fda_helpers.checks.result import CheckFailed, Fault, Result, Verdict

TOLERANCE = 1e-6
MOST_PRINTED = 2000


def checking(exercise: int | str, tolerance: float = TOLERANCE) -> AbstractContextManager[Check]:
    """Check a graded exercise. The cell raises an error unless the answer passes."""
    return _test_cell(f"Exercise {exercise}", Check(tolerance, _callers_names(), graded=True))


def trying(exercise: str, tolerance: float = TOLERANCE) -> AbstractContextManager[Check]:
    """Check a lesson's "Try it". The cell never raises an error, so Run All carries on."""
    return _test_cell(f"Try it {exercise}", Check(tolerance, _callers_names(), graded=False))


def _callers_names() -> Names:
    return Names(sys._getframe(2).f_globals)


@contextmanager
def _test_cell(exercise: str, check: Check) -> Iterator[Check]:
    try:
        with _contained(), check.names.for_test():
            yield check
            check.key()
    except (Exception, SystemExit) as error:
        fault = _as_fault(error)
        hidden = check.keys_passed > 0
        result = Result(exercise, fault.verdict, fault.diagnosis, fault.case, hidden)
    else:
        result = _pass(exercise, check)
    card.show(result, **({"recorded": check.recorded} if check.recorded else {}))
    if check.graded and not result.passed:
        raise CheckFailed(result) from None


def _pass(exercise: str, check: Check) -> Result:
    if check.unjudged_choices:
        return Result(exercise, Verdict.RECORDED, Say.CHOICE_RECORDED)
    return Result(exercise, Verdict.RIGHT)


def _as_fault(error: BaseException) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, NameError):
        # Inside a student's function, `check.call` would have caught it.
        return Fault(Verdict.NOT_ATTEMPTED, Say.UNDEFINED, f"`{error.name}` is not defined yet.")
    return fault_from(error, "Using your answer")


class _Printed(io.StringIO):
    """Keeps only the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


@contextmanager
def _contained() -> Iterator[None]:
    """Turn warnings into ordinary output, since nbgrader fails a cell that writes to stderr.

    Figures that are drawn along the way are closed.
    """
    printed, figures, silenced = _Printed(), _figures(), logging.root.manager.disable
    logging.disable()  # a handler made earlier still holds the real stderr
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield
    finally:
        logging.disable(silenced)
        for number in _figures() - figures:
            sys.modules["matplotlib.pyplot"].close(number)
        if text := printed.getvalue():
            print(text.rstrip() + (" … (cut short)" if len(text) == MOST_PRINTED else ""))


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
