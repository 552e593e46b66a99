"""Call a student's function, and put what goes wrong into words."""

import dis
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Set
from contextlib import contextmanager
from types import FrameType
from typing import Any

import pandas as pd

from fda_helpers.checks.compare import describe
from fda_helpers.checks.diagnoses import Say, stopped
from fda_helpers.checks.result import Fault, Verdict
from fda_helpers.checks.views import not_attempted, plain, wrong_form

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def call(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], banned: Collection[str]
) -> Any:
    if function is ...:
        raise not_attempted()
    if not callable(function):
        raise wrong_form(Say.NOT_A_FUNCTION)
    with _refusing(banned):
        result = function(*args, **kwargs)
    if result is ... or (result is None and _has_no_body(function)):
        raise not_attempted()
    return result


def describe_call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    shown = [_describe_argument(value) for value in args]
    shown += [f"{name}={_describe_argument(value)}" for name, value in kwargs.items()]
    return f"{getattr(function, '__name__', 'your function')}({', '.join(shown)})"


def fault_from(error: BaseException, subject: str) -> Fault:
    """An exception from a student's code, as a fault."""
    if isinstance(error, Fault):
        blank = error.verdict == Verdict.NOT_ATTEMPTED
        case = error.case or ("" if blank else f"{subject} is not what was asked for.")
        return Fault(error.verdict, error.diagnosis, case)
    if isinstance(error, NotImplementedError):
        return not_attempted()
    name = type(error).__name__
    case = f"{subject} raised `{name}: {str(error)[:300].rstrip('.')}`"
    if line := _last_own_line(error):
        case += f" at `{line}`"
    return Fault(Verdict.ERROR, stopped(type(error)), f"{case}.")


@contextmanager
def _refusing(banned: Collection[str]) -> Iterator[None]:
    """Fail if a banned package, module or library function runs, by whatever alias."""
    if not banned:
        yield
        return
    used: list[str] = []

    def watch(frame: FrameType, event: str, builtin: Any) -> None:
        if event == "call":
            module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
        elif event == "c_call":
            module, name = str(builtin.__module__), builtin.__name__
        else:
            return
        if module != "__main__":
            used.extend(b for b in banned if b == name or f"{module}.".startswith(f"{b}."))
        if used:
            sys.setprofile(None)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
    if used:
        raise Fault(Verdict.WRONG, Say.SHORT_CUT, f"Your function uses `{used[0]}`.")


def _has_no_body(function: Callable[..., Any]) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and {op.opname for op in dis.get_instructions(code)} <= _DOES_NOTHING


def _describe_argument(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        return f"<table of {len(value)} rows>"
    if hasattr(value, "__len__") and getattr(value, "size", 0) > 1000:
        return f"<array of shape {value.shape}>"
    if isinstance(value, Set):
        return f"{{{describe(plain(value))[1:-1]}}}" if value else "set()"
    try:
        return describe(plain(value))
    except Fault:
        return getattr(value, "__name__", f"<{type(value).__name__}>")


def _last_own_line(error: BaseException) -> str | None:
    """The line of the student's own function that was running."""
    own = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__" and frame.f_code.co_name != "<module>"
    ]
    return traceback.StackSummary.extract(iter(own))[-1].line if own else None
