"""The exercises of a notebook: where each one's prompt, answer and tests are."""

import re
from dataclasses import dataclass, field
from typing import Any

from nbformat import NotebookNode

TRY_IT_TAG = "try-it"
"""Marks a lesson's answer cell. Its check is the next cell, and its hints the one after."""

HEADING = re.compile(r"^#+ +(.+?)(?: \([\d.]+ points?\))? *$", re.MULTILINE)
_LESSON = re.compile(r"^\*(Lessons? \d\d.*)\*\s*\Z", re.MULTILINE)
_MARK_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME(?s:.*?)END MARK SCHEME.*$", re.MULTILINE)
_WORKED_SOLUTION = re.compile(r"<summary>Worked solution.*?```python\n(.*?)\n```", re.DOTALL)


@dataclass
class Exercise:
    """Cells are given by their positions in the notebook."""

    name: str
    """The answer cell's id, such as "ex3"."""
    title: str
    lesson: str
    """What to reread, such as 'Lesson 01, "Three kinds of centre"'; may be empty."""
    answer: int
    tests: list[int] = field(default_factory=list)
    points: float = 0
    manual: bool = False


def grading(cell: NotebookNode) -> dict[str, Any]:
    """A cell's nbgrader metadata."""
    return cell.metadata.get("nbgrader", {})


def exercises(notebook: NotebookNode) -> list[Exercise]:
    """An assignment's answer cells, each with the test cells between it and the next."""
    found: list[Exercise] = []
    for position, cell in enumerate(notebook.cells):
        role = grading(cell)
        if role.get("solution"):
            found.append(_exercise(notebook, position, role["grade_id"]))
            if role.get("grade"):
                found[-1].manual, found[-1].points = True, role["points"]
        elif role.get("grade") and found:
            found[-1].tests.append(position)
            found[-1].points += role["points"]
    return found


def try_its(notebook: NotebookNode) -> list[Exercise]:
    """A lesson's ungraded exercises, named try1, try2, …"""
    answers = [
        position
        for position, cell in enumerate(notebook.cells)
        if TRY_IT_TAG in cell.metadata.get("tags", [])
    ]
    found = [_exercise(notebook, at, f"try{n}") for n, at in enumerate(answers, start=1)]
    for exercise in found:
        exercise.tests.append(exercise.answer + 1)
    return found


def worked_solution(notebook: NotebookNode, try_it: Exercise) -> str | None:
    found = _WORKED_SOLUTION.search(notebook.cells[try_it.answer + 2].source)
    return found[1] if found else None


def _exercise(notebook: NotebookNode, answer: int, name: str) -> Exercise:
    title, lesson = name, ""
    for cell in reversed(notebook.cells[:answer]):
        if grading(cell).get("solution") or grading(cell).get("grade"):
            break
        if cell.cell_type != "markdown":
            continue
        prompt = re.sub(r"(?s)```.*?```", "", _MARK_SCHEME.sub("", cell.source))
        lesson = lesson or next(iter(_LESSON.findall(prompt)), "")
        if headings := HEADING.findall(prompt):
            title = headings[-1]
            break
    return Exercise(name, title, lesson, answer)
