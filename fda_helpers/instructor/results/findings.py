"""What may be said about each of a student's answers.

Everything that a graded run displayed came from a process that ran the student's code, which
can carry a hidden test's input into any later output: a print, an exception's name, a forged
diagnosis. So where an assignment has hidden tests, outputs only ever choose among sentences
that the instructor's side already holds.
"""

import builtins
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fda_helpers.checks.cell_source import possible_diagnoses
from fda_helpers.checks.result import Result, Verdict
from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.results.marks import Cell, Mark, Marks
from fda_helpers.instructor.results.questions import Question
from fda_helpers.worksheet.exercises import grading

MAX_SHOWN = 20_000
STOPPED = {
    "CellTimeoutError": "The test ran out of time. Is there a loop that never ends?",
    "KeyboardInterrupt": "The test ran out of time. Is there a loop that never ends?",
    "KernelLostError": "Python stopped during the test, perhaps for lack of memory.",
    "SubmissionTimeoutError": "The notebook ran out of time before this test was done.",
    "TestNotRunError": "Something in the notebook kept this test from running.",
}


@dataclass(frozen=True)
class Fault:
    verdict: Verdict
    diagnosis: str
    error: str = ""
    """The error's own words, in an assignment that hides nothing."""


@dataclass(frozen=True)
class Finding:
    question: Question
    points: float | None
    """None while it waits for a marker."""
    faults: list[Fault]
    blank: bool
    overridden: bool
    comments: list[str]
    answers: list[tuple[str, str]]
    """Each answer cell's type and source."""

    @property
    def lost(self) -> bool:
        return self.points is not None and self.points < self.question.points - 1e-9


class Examiner:
    def __init__(self, course: Course, marks: Marks) -> None:
        self._course, self._marks = course, marks
        full = _cells({name: master.full for name, master in marks.masters.items()})
        self._released = _cells({name: m.released for name, m in marks.masters.items()})
        self._given = {c.source.strip() for m in marks.masters.values() for c in m.full.cells}
        self._points = {cell: grading(full[cell]).get("points", 0) for cell in full}
        self._diagnoses = {cell: possible_diagnoses(full[cell].source) for cell in full}
        self._hides_tests = any(
            master.released is master.full or _code(master.full) != _code(master.released)
            for master in marks.masters.values()
        )

    def findings(self, mark: Mark) -> list[Finding]:
        if not mark.scores:
            return []
        notebooks = {name: self._read(mark, name) for name in self._marks.masters}
        cells, around = _cells(notebooks), dict(_with_added_code(notebooks))
        return [self._finding(mark, q, cells, around) for q in self._marks.questions]

    def _read(self, mark: Mark, name: str) -> dict[str, Any]:
        folder = self._course.folder("autograded", self._marks.assignment, mark.student)
        try:
            # nbformat would spend longer on validation than all the rest of a page takes.
            return json.loads((folder / f"{name}.ipynb").read_bytes())
        except FileNotFoundError:
            return {"cells": []}  # nbgrader gives 0 for a notebook that was not handed in.
        except ValueError as error:
            raise UserError(
                f"{folder / name}.ipynb is damaged: delete its folder and grade again."
            ) from error

    def _finding(
        self, mark: Mark, question: Question, cells: dict[Cell, Any], around: dict[Cell, list[Any]]
    ) -> Finding:
        def named(names: tuple[str, ...]) -> list[Cell]:
            return [(question.notebook, name) for name in names]

        tests = [
            cell
            for cell in named(question.graded)
            if not {"solution", "task"} & {k for k, v in grading(self._released[cell]).items() if v}
        ]
        failed = [
            cell
            for cell in tests
            if max(mark.scores[cell].automatic or 0, mark.scores[cell].manual or 0)
            < self._points[cell]
        ]
        written = [
            (cell["cell_type"], _shortened(text))
            for answer in named(question.answers)
            for cell in around.get(answer, [])
            if (text := "".join(cell["source"]).strip()) and text not in self._given
        ]
        faults = list(dict.fromkeys(self._fault(cell, cells.get(cell, {})) for cell in failed))
        blank = bool(question.answers) and not written and not mark.points(question)
        commented = dict.fromkeys(named(question.answers + question.graded))
        return Finding(
            question,
            mark.points(question),
            [] if blank else faults,
            blank,
            any(mark.scores[c].manual not in (None, mark.scores[c].automatic) for c in tests),
            [mark.comments[cell] for cell in commented if cell in mark.comments],
            written,
        )

    def _fault(self, test: Cell, cell: dict[str, Any]) -> Fault:
        outputs = cell.get("outputs", [])
        error: dict[str, Any] = next((o for o in outputs if o["output_type"] == "error"), {})
        name, result = error.get("ename", ""), Result.in_outputs(outputs)
        if name in STOPPED:
            return Fault(Verdict.ERROR, STOPPED[name])
        if self._diagnoses[test] and result and not result.passed:
            vouched = result.diagnosis in self._diagnoses[test]
            return Fault(result.verdict, result.diagnosis if vouched else "")
        subject = f"The test `{test[1]}`"
        if not error:
            return Fault(Verdict.WRONG, f"{subject} did not give all its points.")
        # An exception's class can be given any name, so only Python's own are repeated.
        known = isinstance(getattr(builtins, name, None), type) or not self._hides_tests
        return Fault(
            Verdict.WRONG if name == "AssertionError" else Verdict.ERROR,
            f"{subject} stopped with {f'`{name}`' if known else 'an error'}.",
            "" if self._hides_tests else _shortened(error.get("evalue", "")),
        )


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]} … (cut short)"


def _cells(notebooks: dict[str, Any]) -> dict[Cell, Any]:
    return {
        (name, role["grade_id"]): cell
        for name, notebook in notebooks.items()
        for cell in notebook["cells"]
        if "grade_id" in (role := cell["metadata"].get("nbgrader", {}))
    }


def _with_added_code(notebooks: dict[str, Any]) -> Iterator[tuple[Cell, list[Any]]]:
    """Each answer cell with the ordinary code cells beside it, where some students work."""
    for name, notebook in notebooks.items():
        run: list[Any] = []
        for cell in notebook["cells"]:
            role = cell["metadata"].get("nbgrader", {})
            if role.get("solution"):
                if any("nbgrader" in earlier["metadata"] for earlier in run):
                    run = []
                run.append(cell)
                yield (name, role["grade_id"]), run
            elif not role and cell["cell_type"] == "code":
                run.append(cell)
            else:
                run = []


def _code(notebook: Any) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]
