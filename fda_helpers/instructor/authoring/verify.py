"""Prove tests: right answers pass, wrong ones fail with the right message, nothing leaks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from fda_helpers.checks.card import as_text
from fda_helpers.checks.cell_source import keys_in, uses_checks
from fda_helpers.checks.result import Result, Verdict
from fda_helpers.instructor.authoring.answers import Answer, Kind, answered, rounds
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.instructor.authoring.leaks import leaks
from fda_helpers.instructor.authoring.release import generated, stale_files
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.master import masters
from fda_helpers.worksheet.exercises import Exercise, exercises, grading

FEWEST_WRONG = 3
FEWEST_MISCONCEPTIONS = 2
REMEMBER_NAMES = "_names_before = dict(globals())"
FORGET_NAMES = "(lambda now, then: (now.clear(), now.update(then)))(globals(), _names_before);"


@dataclass(frozen=True)
class Outcome:
    """How one exercise fared in one run."""

    passed: bool
    points: float
    result: Result | None
    slip_of_the_pen: str
    """An error which suggests that the answer is not what its author meant."""

    def __str__(self) -> str:
        said = as_text(self.result).replace("\n ", "") if self.result else ""
        return " ".join(filter(None, [said, self.slip_of_the_pen])) or f"{self.points:g} points."


def assignment_problems(
    course: Course, assignment: str, notebooks: Sequence[Authored]
) -> Iterator[str]:
    release = generated(course, assignment)
    if stale_files(course, assignment, release):
        yield f"The release is missing or stale: run `fda release {assignment}`."
    given = masters(course, assignment)
    for source in notebooks:
        yield from leaks(source, release)
        master = given[source.path.stem]
        authored = source.as_graded(master)
        if (course.root / "answers").is_dir():
            yield from _too_few_answers(authored)
        blanks = {e.name: master.full.cells[e.answer].source for e in authored.exercises}
        yield from _run_problems(authored, blanks)
        yield from _dependent_exercises(authored)


def lesson_problems(lesson: Authored) -> Iterator[str]:
    diagnosed = {a.exercise for a in lesson.answers if a.kind == Kind.MISCONCEPTION}
    for exercise in lesson.exercises:
        if exercise.name not in diagnosed:
            yield f"{exercise.name} needs at least one misconception."
    yield from _run_problems(lesson, {})


def _run_problems(authored: Authored, blanks: Mapping[str, str]) -> Iterator[str]:
    listed = [exercise for exercise in authored.exercises if exercise.tests]
    reference = answered(authored.notebook, listed, authored.worked_solutions)
    trials = rounds(authored.answers)
    versions = [answered(authored.notebook, listed, blanks), reference]
    versions += [answered(reference, listed, {a.exercise: a.code for a in t}) for t in trials]
    blank, solved, *tried = (
        {e.name: outcome_of(nb, e) for e in listed} for nb in authored.run(versions)
    )
    for exercise in listed:
        name = exercise.name
        if not solved[name].passed or solved[name].slip_of_the_pen:
            yield f"{name}: the reference solution fails. {solved[name]}"
        untouched = blank[name].result
        if blank[name].points or (untouched and untouched.verdict != Verdict.NOT_ATTEMPTED):
            yield f"{name}: left blank, it should be not attempted and earn nothing. {blank[name]}"
        yield from _stale_keys(authored, exercise)
    for trial, outcomes in zip(trials, tried, strict=True):
        for answer in trial:
            if problem := _answer_problem(answer, outcomes[answer.exercise]):
                yield f"{answer.exercise}: {answer.place} {problem}. {outcomes[answer.exercise]}"


def _answer_problem(answer: Answer, outcome: Outcome) -> str | None:
    if outcome.slip_of_the_pen:
        return "does not run"
    if answer.kind == Kind.RIGHT:
        return None if outcome.passed else "is right, but loses points"
    if outcome.passed:
        return "is wrong, but passes"
    if outcome.result is None:
        return None  # plain assertions say nothing about why
    if answer.kind == Kind.HARD_CODED and not outcome.result.hidden:
        return "should pass the visible tests and fail only the hidden ones"
    if answer.kind == Kind.MISCONCEPTION and outcome.result.diagnosis != answer.message:
        return "does not draw its message (the keys are stale, or another fails the same way)"
    return None


def _too_few_answers(authored: Authored) -> Iterator[str]:
    for exercise in authored.exercises:
        if not exercise.tests:
            continue
        counts = Counter(a.kind for a in authored.answers if a.exercise == exercise.name)
        calls = any("check.call(" in authored.notebook.cells[at].source for at in exercise.tests)
        if counts.total() - counts[Kind.RIGHT] < FEWEST_WRONG:
            yield f"{exercise.name} needs at least {FEWEST_WRONG} wrong answers."
        if counts[Kind.MISCONCEPTION] < FEWEST_MISCONCEPTIONS:
            yield f"{exercise.name} needs at least {FEWEST_MISCONCEPTIONS} misconceptions."
        if calls and not counts[Kind.HARD_CODED]:
            yield f"{exercise.name} needs an answer that hard-codes the visible cases."
        if not counts[Kind.RIGHT]:
            yield f"{exercise.name} needs a right answer other than the reference."


def _stale_keys(authored: Authored, exercise: Exercise) -> Iterator[str]:
    keys = [key for at in exercise.tests for key in keys_in(authored.notebook.cells[at].source)]
    stored = {message for key in keys for message, _ in key.misconceptions}
    if stored - {a.message for a in authored.answers if a.exercise == exercise.name}:
        yield f"{exercise.name}: its key is stale, and has a message that no answer has."


def _dependent_exercises(authored: Authored) -> Iterator[str]:
    """Run the reference again, forgetting what each exercise defines once it is checked."""
    cells = authored.notebook.cells
    listed = [e for e in authored.exercises if e.tests and uses_checks(cells[e.tests[0]].source)]
    if not listed:
        return
    isolated = deepcopy(authored.notebook)
    for exercise in reversed(listed):
        isolated.cells.insert(exercise.tests[-1] + 1, nbformat.v4.new_code_cell(FORGET_NAMES))
        isolated.cells.insert(exercise.answer, nbformat.v4.new_code_cell(REMEMBER_NAMES))
    (executed,) = authored.run([isolated])
    for exercise in exercises(executed):
        outcome = outcome_of(executed, exercise)
        if "NameError" in str(outcome) or "is not defined" in str(outcome):
            yield f"{exercise.name} relies on another exercise's answer. {outcome}"


def outcome_of(executed: NotebookNode, exercise: Exercise) -> Outcome:
    tests = [executed.cells[at] for at in exercise.tests]
    results = list(filter(None, (Result.in_outputs(cell.outputs) for cell in tests)))
    result = next((r for r in results if not r.passed), results[0] if results else None)
    points = sum(determine_grade(cell)[0] for cell in tests if grading(cell).get("grade"))
    # A lesson's exercises carry no points.
    passed = points == exercise.points if exercise.points else bool(result and result.passed)
    outputs = executed.cells[exercise.answer].get("outputs", [])
    errors = [f"{o.ename}: {o.evalue}" for o in outputs if o.output_type == "error"]
    if result and "raised `NameError" in result.case:
        errors.append("It uses a name that is not defined.")
    return Outcome(passed, points, result, errors[0] if errors else "")
