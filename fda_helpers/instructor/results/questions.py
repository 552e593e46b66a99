"""Divide any nbgrader assignment into the parts that marks are reported for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nbformat import NotebookNode

from fda_helpers.worksheet.exercises import HEADING, exercises, grading


@dataclass(frozen=True)
class Question:
    """An exercise, a task, or a test that follows no answer. Cells go by their grade ids."""

    notebook: str
    label: str
    """Short, and unique in the assignment."""
    title: str
    lesson: str
    answers: tuple[str, ...]
    graded: tuple[str, ...]
    points: float
    manual: bool


def questions(released: Mapping[str, NotebookNode]) -> list[Question]:
    """Read from the students' version, so that no title can come from a rubric."""
    return [
        question
        for name, notebook in released.items()
        for _, question in sorted(
            _placed(name, notebook, f"{name}: " if len(released) > 1 else ""),
            key=lambda placed: placed[0],
        )
    ]


def title_of(released: Mapping[str, NotebookNode], assignment: str) -> str:
    """A lone notebook's main heading, or else the assignment's name."""
    first, *others = released.values()
    openings = (re.match(r"# +(.+)", c.source) for c in first.cells if c.cell_type != "code")
    heading = next(filter(None, openings), None)
    return heading[1].strip() if heading and not others else assignment


def _placed(name: str, notebook: NotebookNode, prefix: str) -> Iterator[tuple[int, Question]]:
    roles = [grading(cell) for cell in notebook.cells]

    def question(
        label: str, title: str, lesson: str, answers: list[str], at: list[int]
    ) -> Question:
        graded = tuple(roles[position]["grade_id"] for position in at)
        points = sum(float(roles[position]["points"]) for position in at)
        manual = any(roles[p].get("solution") or roles[p].get("task") for p in at)
        return Question(
            name, prefix + label, prefix + title, lesson, tuple(answers), graded, points, manual
        )

    unclaimed = {p for p, role in enumerate(roles) if role.get("grade") or role.get("task")}
    answers: list[str] = []
    for exercise in exercises(notebook):
        # An answer with no points of its own is a step toward the next.
        answers.append(exercise.name)
        if at := [exercise.answer] * exercise.manual + exercise.tests:
            yield (at[0], question(exercise.name, exercise.title, exercise.lesson, answers, at))
            unclaimed -= set(at)
            answers = []
    for position in unclaimed:
        cell, label = notebook.cells[position], roles[position]["grade_id"]
        heading = HEADING.search(cell.source) if cell.cell_type == "markdown" else None
        yield (position, question(label, heading[1] if heading else label, "", [], [position]))
