"""Known answers to a notebook's exercises: wrong ones, and other right ones."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile, zip_longest
from pathlib import Path

from nbformat import NotebookNode

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.worksheet.exercises import Exercise


class Kind(StrEnum):
    MISCONCEPTION = "misconception"
    WRONG = "wrong"
    HARD_CODED = "hard-coded"
    RIGHT = "right"


@dataclass(frozen=True)
class Answer:
    exercise: str
    kind: Kind
    message: str
    """What a student with this misconception is told; empty for the other kinds."""
    code: str
    """Replaces the whole answer cell."""
    place: str
    """The file and line, for reports."""


def answers_file(course: Course, assignment: str, notebook: str) -> Path:
    """Where the answers to a notebook (named without `.ipynb`) are kept."""
    return course.root / "answers" / assignment / f"{notebook}.py"


def read_answers(path: Path, exercises: Sequence[Exercise]) -> list[Answer]:
    """The answers in a file, each under a line like `# %% ex3 wrong`. No file, no answers."""
    if not path.is_file():
        return []
    text = path.read_text(encoding="utf-8-sig")
    names = [exercise.name for exercise in exercises if exercise.tests]
    answers = []
    for block in re.finditer(r"^# ?%%(.*)\n?((?s:.*?))(?=^# ?%%|\Z)", text, re.MULTILINE):
        place = f"{path.name}:{text.count(chr(10), 0, block.start()) + 1}"
        name, _, kind = block[1].strip().partition(" ")
        if name not in names:
            raise UserError(f"{place}: {name!r} is not one of the exercises {', '.join(names)}.")
        if kind.strip() not in list(Kind):
            raise UserError(f"{place}: follow {name} with one of {', '.join(Kind)}.")
        answers.append(_answer(name, Kind(kind.strip()), block[2].strip().splitlines(), place))
    return answers


def read_equivalents(answers: Path) -> set[tuple[str, str]]:
    """The exercise and the change of each mutant that the author says alters no stated result.

    They are listed beside the answers file, each with its reason.
    """
    path = answers.with_suffix(".equivalent.toml")
    try:
        declared = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from error
    return {(exercise, change) for exercise, reasons in declared.items() for change in reasons}


def rounds(answers: Sequence[Answer]) -> list[list[Answer]]:
    """The first answer to every exercise, then the second, …: one run can try each round."""
    by_exercise: dict[str, list[Answer]] = {}
    for answer in answers:
        by_exercise.setdefault(answer.exercise, []).append(answer)
    return [list(filter(None, row)) for row in zip_longest(*by_exercise.values())]


def answered(
    notebook: NotebookNode, exercises: Sequence[Exercise], code: Mapping[str, str]
) -> NotebookNode:
    """A copy of the notebook with this code in the answer cells of the exercises it names."""
    copy = deepcopy(notebook)
    for exercise in exercises:
        if exercise.name in code:
            copy.cells[exercise.answer].source = code[exercise.name]
    return copy


def _answer(name: str, kind: Kind, lines: list[str], place: str) -> Answer:
    comment = []
    if kind == Kind.MISCONCEPTION:
        comment = list(takewhile(lambda line: line.startswith("#"), lines))
        if not comment:
            raise UserError(f"{place}: put the misconception's message in a comment below this.")
    message = " ".join(line.lstrip("# ").strip() for line in comment)
    return Answer(name, kind, message, "\n".join(lines[len(comment) :]).strip(), place)
