"""Run a saved notebook afresh, as grading will, and see how each exercise stands."""

from dataclasses import dataclass
from pathlib import Path

from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from fda_helpers.errors import UserError
from fda_helpers.student.shipped import shipped_files
from fda_helpers.student.states import State, errors_in, states
from fda_helpers.worksheet.reading import read_notebook
from fda_helpers.worksheet.recognition import likeness, resembles
from fda_helpers.worksheet.repair import repair
from fda_helpers.worksheet.stored import read_stored

CELL_SECONDS = 30
"""nbgrader's limit, unless an instructor changes it."""


@dataclass(frozen=True)
class Checked:
    states: list[State]
    passed_when_saved: set[str]
    errors: list[str]
    """From cells other than tests."""
    repairs: list[str]


def check_notebook(path: Path, kernel: KernelManager) -> Checked:
    notebook, repairs = read_notebook(path), []
    if (released := _released_version(notebook)) is None:
        notebook = read_stored(path)
    else:
        repaired = repair(notebook, released)
        notebook, repairs = repaired.notebook, repaired.repairs
    if not states(notebook):
        raise UserError(f"{path} has no exercises: is it the notebook that you meant?")
    stopped = _run(notebook, kernel)
    found = states(notebook)
    return Checked(
        found, _passed_when_saved(path), _other_errors(notebook, found) + stopped, repairs
    )


def _passed_when_saved(path: Path) -> set[str]:
    try:
        return {state.exercise.name for state in states(read_stored(path)) if state.result.passed}
    except (UserError, LookupError):
        return set()  # too damaged for its outputs to tell us anything


def _released_version(notebook: NotebookNode) -> NotebookNode | None:
    releases = [
        read_stored(path)
        for place, path in shipped_files().items()
        if place.startswith("assignments/") and place.endswith(".ipynb")
    ]
    best = max(releases, key=lambda released: likeness(notebook, released), default=None)
    return best if best is not None and resembles(notebook, best) else None


def _run(notebook: NotebookNode, kernel: KernelManager) -> list[str]:
    """Run it in place. Returns what cut the run short, if anything."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    client = NotebookClient(notebook, kernel, allow_errors=True, timeout=CELL_SECONDS)
    try:
        client.execute()
    except CellTimeoutError:
        return [f"A cell ran for over {CELL_SECONDS} s, so those after it were not tried."]
    except DeadKernelError:
        return ["A cell ended the kernel (with `exit()`?), so those after it were not tried."]
    finally:
        if client.kc:
            client.kc.stop_channels()
    return []


def _other_errors(notebook: NotebookNode, found: list[State]) -> list[str]:
    tests = {at for state in found for at in state.exercise.tests}
    answers = {state.exercise.answer: f"Your answer to {state.exercise.title}" for state in found}
    return [
        f"{answers.get(at) or f'The cell that begins {cell.source.strip()[:40]!r}'} raised {error}"
        for at, cell in enumerate(notebook.cells)
        if at not in tests
        for error in errors_in(cell)
    ]
