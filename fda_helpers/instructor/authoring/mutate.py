"""Challenge an assignment's tests with mutants of its reference solutions."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import StrEnum

from nbformat import NotebookNode

from fda_helpers.checks.cell_source import uses_checks
from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.answers import read_equivalents
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.instructor.authoring.mutants import Mutant, mutants
from fda_helpers.instructor.authoring.verify import outcome_of
from fda_helpers.worksheet.exercises import Exercise

CELL_SECONDS = 10
"""Some mutants loop for ever."""


class Fate(StrEnum):
    CAUGHT = "caught"
    SAME_VALUE = "gave the same value"
    """The exercise asks for one value, which its test compares whole."""
    EQUIVALENT = "declared equivalent"
    SURVIVED = "survived"


@dataclass(frozen=True)
class Challenge:
    exercise: str
    change: str
    fate: Fate


def challenge(authored: Authored) -> Iterator[Challenge]:
    """Try every mutant of every exercise, with a kernel for each exercise."""
    config = deepcopy(authored.config)
    config.Execute.timeout = CELL_SECONDS
    cells = authored.notebook.cells
    listed = [exercise for exercise in authored.exercises if exercise.tests]
    batches = [list(mutants(cells[e.answer].source)) for e in listed]
    notebooks = [_one_after_another(authored, e, b) for e, b in zip(listed, batches, strict=True)]
    runs = replace(authored, config=config).run(notebooks)
    for exercise, batch, executed in zip(listed, batches, runs, strict=True):
        *passes, reference_passes = _passes(executed, exercise, len(batch) + 1)
        if not reference_passes:
            raise UserError(
                f"{exercise.name}: the reference fails when run after its mutants. If `fda "
                "verify` passes, it changes a table that it was given: work on a copy."
            )
        for mutant, passed in zip(batch, passes, strict=True):
            fate = _fate_of_survivor(authored, exercise, mutant) if passed else Fate.CAUGHT
            yield Challenge(exercise.name, mutant.change, fate)


def _one_after_another(authored: Authored, exercise: Exercise, batch: list[Mutant]) -> NotebookNode:
    """What comes before the exercise, then the exercise with each mutant and the reference."""
    cells = authored.notebook.cells
    others = {at for other in authored.exercises for at in (other.answer, *other.tests)}
    if not uses_checks(cells[exercise.tests[0]].source):
        # Nothing has proved that a plain nbgrader exercise stands alone.
        others -= {other.answer for other in authored.exercises}
    given = [cell for at, cell in enumerate(cells[: exercise.answer]) if at not in others]
    answer, *tests = cells[exercise.answer : exercise.tests[-1] + 1]
    for code in [*(mutant.code for mutant in batch), answer.source]:
        given += [NotebookNode(answer, source=code), *tests]
    return authored.notebook_of(given)


def _passes(executed: NotebookNode, exercise: Exercise, count: int) -> list[bool]:
    size = exercise.tests[-1] + 1 - exercise.answer
    starts = range(len(executed.cells) - count * size, len(executed.cells), size)
    moved = (
        replace(
            exercise, answer=start, tests=[at - exercise.answer + start for at in exercise.tests]
        )
        for start in starts
    )
    return [outcome_of(executed, attempt).passed for attempt in moved]


def _fate_of_survivor(authored: Authored, exercise: Exercise, mutant: Mutant) -> Fate:
    tests = "\n".join(authored.notebook.cells[at].source for at in exercise.tests)
    if "check.value(" in tests and "check.call(" not in tests:
        return Fate.SAME_VALUE
    declared = (exercise.name, mutant.change) in read_equivalents(authored.answers_file)
    return Fate.EQUIVALENT if declared else Fate.SURVIVED
