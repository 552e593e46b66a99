"""Read the marks off an executed notebook."""

from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader.utils import (
    compute_checksum,
    determine_grade,
    is_grade,
    is_locked,
    is_solution,
    is_task,
)

from fda_helpers.instructor.kernels.execution import OUT_OF_TIME
from fda_helpers.worksheet.exercises import grading


@dataclass(frozen=True)
class Score:
    points: float | None
    """None where only a person can tell."""
    doubtful: bool = False
    """Whether a person should look, although there are points."""


@dataclass(frozen=True)
class Marks:
    """One notebook's results, by the cells' grade ids."""

    scores: dict[str, Score]
    comments: dict[str, str | None]


def marks_of(notebook: NotebookNode, *, handed_in: bool = True) -> Marks:
    scores, comments = {}, {}
    for cell in notebook.cells:
        name = grading(cell).get("grade_id", "")
        if is_grade(cell) or is_task(cell):
            scores[name] = _score(cell) if handed_in else Score(0)
        if is_solution(cell) or is_task(cell):
            blank = not is_task(cell) and grading(cell).get("checksum") == compute_checksum(cell)
            comments[name] = "No response." if blank else None
    return Marks(scores, comments)


def _score(cell: NotebookNode) -> Score:
    if is_task(cell):
        return Score(None)
    errors = {o.ename for o in cell.get("outputs", []) if o.output_type == "error"}
    # determine_grade stops at a cell's first value, and so can miss an error after it.
    if errors and not is_solution(cell):
        return Score(0, doubtful=OUT_OF_TIME in errors)
    try:
        return Score(determine_grade(cell)[0])
    except (ValueError, KeyError):
        return Score(None)  # Its value is no possible partial credit.


def grounds(notebook: NotebookNode) -> dict[str, list[object]]:
    """What a marker saw in marking each cell: the cell, its points, and the answer behind it."""
    found = {}
    answers: list[object] = []
    tested = False
    for cell in notebook.cells:
        name = grading(cell).get("grade_id", "")
        own = [cell.source, grading(cell).get("points"), cell.get("attachments") or None]
        by_hand = is_task(cell) or (is_solution(cell) and is_grade(cell))
        if by_hand or (is_solution(cell) and tested):
            answers, tested = [], False
        if by_hand:
            # The same list, so that it takes in the cells that the student adds below.
            found[name] = answers = own
        elif is_grade(cell):
            found[name], answers, tested = [*own, *answers], list(answers), True
        elif is_locked(cell):
            answers = list(answers)
        elif is_solution(cell):
            answers = [*answers, cell.source]
        elif cell.source.strip() and not tested:
            answers.append(cell.source)
    return found
