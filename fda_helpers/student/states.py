"""How each exercise of a notebook stands, going by the outputs that it holds."""

from dataclasses import dataclass

from nbformat import NotebookNode

from fda_helpers.checks.result import Result, Verdict
from fda_helpers.worksheet.exercises import Exercise, exercises, try_its

PROMPT_TO_WRITE = ("write your answer here", "your answer here", "")


@dataclass(frozen=True)
class State:
    exercise: Exercise
    result: Result

    @property
    def attempted(self) -> bool:
        return self.result.verdict != Verdict.NOT_ATTEMPTED


def states(notebook: NotebookNode) -> list[State]:
    listed = exercises(notebook) or try_its(notebook)
    return [State(e, _result(notebook, e)) for e in listed if e.tests or e.manual]


def errors_in(cell: NotebookNode) -> list[str]:
    outputs = cell.get("outputs", [])
    return [f"{o.ename}: {o.evalue}".strip(": ") for o in outputs if o.output_type == "error"]


def _result(notebook: NotebookNode, exercise: Exercise) -> Result:
    if exercise.manual:
        text = notebook.cells[exercise.answer].source.strip("*. \n").casefold()
        verdict = Verdict.NOT_ATTEMPTED if text in PROMPT_TO_WRITE else Verdict.RECORDED
        return Result(exercise.title, verdict)
    results = [_test_result(notebook.cells[at], exercise.title) for at in exercise.tests]
    return next((result for result in results if not result.passed), results[0])


def _test_result(cell: NotebookNode, title: str) -> Result:
    if shown := Result.in_outputs(cell.get("outputs", [])):
        return shown
    if errors := errors_in(cell):
        return Result(title, Verdict.ERROR, case=errors[0])
    return Result(title, Verdict.RIGHT if cell.get("execution_count") else Verdict.NOT_ATTEMPTED)
