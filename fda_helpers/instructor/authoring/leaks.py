"""Look for solutions, hidden tests, rubrics and known answers in a release."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import nbformat
from nbformat import NotebookNode

from fda_helpers.checks.cell_source import without_keys
from fda_helpers.instructor.authoring.answers import Kind
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.worksheet.exercises import grading

_MEANT_TO_GO = re.compile(
    r"^.*(?:(?:BEGIN|END)[ _-]*(?:SOLUTION|HIDDEN[ _-]*TEST|MARK[ _-]*SCHEME)|check\.expect\().*",
    re.IGNORECASE | re.MULTILINE,
)
TELLING_SENTENCE = 50
"""A line of prose this long does not turn up twice by chance."""


def leaks(authored: Authored, release: Mapping[str, bytes]) -> Iterator[str]:
    """Code counts as leaked when all its lines are in one file: single lines recur innocently."""
    released = _notebook(release[authored.path.name])
    texts = {name: _text(name, content) for name, content in release.items()}
    for name, text in texts.items():
        if found := _MEANT_TO_GO.search(text):
            yield f"{name} would show students the line {found[0].strip()!r}."
    squashed = {name: _squash(text) for name, text in texts.items()}
    for what, lines in _secrets(authored, released):
        for name, text in squashed.items():
            if lines and all(line in text for line in lines):
                yield f"{name} would show students {what}."


def _secrets(authored: Authored, released: NotebookNode) -> Iterator[tuple[str, list[str]]]:
    kept = {grading(cell).get("grade_id"): cell.source for cell in released.cells}
    for cell in authored.notebook.cells:
        name = grading(cell).get("grade_id")
        if name is None:
            continue
        written = Counter(_lines(without_keys(cell.source)))
        removed = list(written - Counter(_lines(kept[name])))
        if cell.cell_type == "code":
            what = "solution" if grading(cell).get("solution") else "hidden tests"
            yield f"the {what} of {name}", removed
        else:
            for line in removed:
                if len(line) >= TELLING_SENTENCE:
                    yield f"the model answer or rubric of {name}", [line]
    for exercise in authored.exercises:
        # A prompt may show flawed code to repair, or one option as an example.
        own_cells = authored.notebook.cells[max(exercise.answer - 3, 0) : exercise.answer]
        prompt = _squash("".join(cell.source for cell in own_cells) + kept[exercise.name])
        for answer in authored.answers:
            lines = _lines(answer.code)
            on_show = answer.kind != Kind.RIGHT and all(line in prompt for line in lines)
            if answer.exercise == exercise.name and not on_show:
                yield f"the answer at {answer.place}", lines


def _lines(text: str) -> list[str]:
    """Lines without their spacing, less blank ones, comments and region markers."""
    lines = (_squash(line) for line in _MEANT_TO_GO.sub(_keep_code, text).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _keep_code(line: re.Match[str]) -> str:
    return line[0] if "check.expect" in line[0] else ""


def _squash(text: str) -> str:
    return re.sub(r"\s+", "", text).replace("'", '"')


def _text(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(cell.source for cell in _notebook(content).cells)
    return content.decode("utf-8", errors="ignore")


def _notebook(content: bytes) -> NotebookNode:
    return nbformat.reads(content.decode("utf-8"), as_version=4)
