"""Write test cells' keys, by running the reference solutions and the misconceptions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from nbformat import NotebookNode

from fda_helpers.checks.card import as_text
from fda_helpers.checks.cell_source import key_count, keys_in, uses_checks, with_keys, without_keys
from fda_helpers.checks.key import Key
from fda_helpers.checks.result import METADATA_KEY, Result
from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.answers import Answer, Kind, answered, rounds
from fda_helpers.worksheet.exercises import Exercise

Run = Callable[[Sequence[NotebookNode]], Iterable[NotebookNode]]
Keys = dict[int, list[Key]]
"""For each test cell's position, the key of its visible tests and that of its hidden ones."""


def keyed(
    notebook: NotebookNode,
    exercises: Sequence[Exercise],
    references: Mapping[str, str],
    answers: Sequence[Answer],
    run: Run,
) -> NotebookNode:
    """A copy with fresh keys. `references` has the solutions that its answer cells lack."""
    cells = [at for e in exercises for at in e.tests if uses_checks(notebook.cells[at].source)]
    if not cells:
        return notebook
    keys = {at: [Key() for _ in range(key_count(notebook.cells[at].source))] for at in cells}
    solved = answered(notebook, exercises, references)

    (reference,) = run([_recording(solved, keys)])
    for at in cells:
        for key, record in zip(keys[at], _reference_records(reference, at), strict=True):
            key.seals.update(record["seals"])

    tests = {exercise.name: exercise.tests for exercise in exercises}
    trials = rounds([answer for answer in answers if answer.kind == Kind.MISCONCEPTION])
    recording = _recording(solved, keys)
    copies = [answered(recording, exercises, {a.exercise: a.code for a in t}) for t in trials]
    for trial, executed in zip(trials, run(copies), strict=True):
        for answer in trial:
            for at in keys.keys() & tests[answer.exercise]:
                for key, record in zip(keys[at], _records(executed.cells[at]), strict=False):
                    if record["failed"]:
                        key.misconceptions.append((answer.message, record["failed"]))
    return _with_keys(notebook, keys)


def _recording(notebook: NotebookNode, keys: Keys) -> NotebookNode:
    return _with_keys(notebook, {at: [replace(k, recording=True) for k in keys[at]] for at in keys})


def _with_keys(notebook: NotebookNode, keys: Keys) -> NotebookNode:
    copy = deepcopy(notebook)
    for at, cell_keys in keys.items():
        cell = copy.cells[at]
        # Builds of zlib differ, so an unchanged key keeps its text.
        if keys_in(cell.source) != cell_keys:
            cell.source = with_keys(cell.source, cell_keys)
    return copy


def _records(cell: NotebookNode) -> list[dict[str, Any]]:
    results = [output.get("metadata", {}).get(METADATA_KEY, {}) for output in cell.outputs]
    return [record for result in results for record in result.get("recorded", [])]


def _reference_records(reference: NotebookNode, at: int) -> list[dict[str, Any]]:
    cell = reference.cells[at]
    result = Result.in_outputs(cell.outputs)
    if result and result.passed:
        return _records(cell)
    errors = [
        f"cell {number} raised {output.ename}: {output.evalue}"
        for number, earlier in enumerate(reference.cells[: at + 1], start=1)
        for output in earlier.get("outputs", [])
        if output.output_type == "error" and output.ename != "CheckFailed"
    ]
    detail = "\n".join([as_text(result) if result else without_keys(cell.source), *errors[:1]])
    raise UserError(f"The reference solution fails its own check:\n{detail}")
