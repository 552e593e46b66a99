"""What a check found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

METADATA_KEY = "fda"
"""Where a result's fields are kept in the metadata of the output that shows it."""


class Verdict(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    ERROR = "raised an error"
    WRONG_FORM = "wrong type or shape"
    MISCONCEPTION = "known misconception"
    WRONG = "wrong"
    RECORDED = "recorded"
    """A well-formed choice among options, which only the hidden tests judge."""
    RIGHT = "right"


@dataclass(frozen=True)
class Result:
    exercise: str
    verdict: Verdict
    diagnosis: str = ""
    """Why. It names no input or expected value, so it can be shown for a hidden test."""
    case: str = ""
    """The case that failed, with its input and the expected value."""
    hidden: bool = False
    """The visible tests passed, and a hidden one failed."""

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.RECORDED)

    @classmethod
    def in_outputs(cls, outputs: Iterable[Mapping[str, Any]]) -> "Result | None":
        """The last result that a cell displayed, if it displayed one."""
        for output in reversed(list(outputs)):
            try:
                fields = output["metadata"][METADATA_KEY]
                texts = {key: str(fields[key]) for key in ("exercise", "diagnosis", "case")}
                hidden = fields.get("hidden") is True
                return cls(verdict=Verdict(fields["verdict"]), hidden=hidden, **texts)
            except (KeyError, TypeError, ValueError):
                continue
        return None


class Fault(Exception):
    """Something wrong with an answer that needs no comparison to see."""

    def __init__(self, verdict: Verdict, diagnosis: str, case: str = "") -> None:
        super().__init__(diagnosis)
        self.verdict, self.diagnosis, self.case = verdict, diagnosis, case


class CheckFailed(AssertionError):
    """How nbgrader and nbval learn that a test cell did not pass."""

    def __init__(self, result: Result) -> None:
        super().__init__(f"{result.exercise}: {result.verdict}. {result.diagnosis}")
        self.result = result

    def _render_traceback_(self) -> list[str]:
        # The card above has the explanation; a traceback would only bury it.
        return [f"{self.result.exercise} has not passed yet."]
