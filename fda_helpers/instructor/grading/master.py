"""The instructor's notebooks, as nbgrader's own release steps expand them."""

from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, SaveCells
from nbgrader.utils import is_solution
from traitlets.utils.importstring import import_item

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.worksheet.exercises import grading


@dataclass(frozen=True)
class Master:
    source: NotebookNode
    """As written, with the reference solutions."""
    full: NotebookNode
    """With header, footer, hidden tests and rubrics, and stubs for the answers."""
    released: NotebookNode

    def solved(self) -> NotebookNode:
        """The full notebook, answered with the reference solutions."""
        solutions = {
            grading(c)["grade_id"]: c.source for c in filter(is_solution, self.source.cells)
        }
        notebook = deepcopy(self.full)
        for cell in filter(is_solution, notebook.cells):
            cell.source = solutions.get(grading(cell)["grade_id"], cell.source)
        return notebook


def masters(course: Course, assignment: str) -> dict[str, Master]:
    """Each of an assignment's notebooks, by its name without `.ipynb`."""
    found = {}
    with course.as_nbgrader():
        for path in course.notebooks(assignment):
            try:
                found[path.stem] = _master(course, assignment, path)
            except Exception as error:
                raise UserError(
                    f"nbgrader cannot prepare {path.name} ({error}): mend it in {path.parent}."
                ) from error
    return found


def step_classes(steps: list[type | str]) -> list[type]:
    """nbgrader's lists of preprocessors may hold classes or their dotted names."""
    return [import_item(step) if isinstance(step, str) else step for step in steps]


def _master(course: Course, assignment: str, path: Path) -> Master:
    source = nbformat.read(path, as_version=4)
    converter = GenerateAssignment(course.directory, config=course.config)
    resources = course.resources(assignment, ".", path.stem, path.parent)
    notebook, full = deepcopy(source), None
    for step in step_classes(converter.preprocessors):
        if full is None and issubclass(step, (SaveCells, ClearHiddenTests, ClearMarkScheme)):
            full = deepcopy(notebook)
        if not issubclass(step, SaveCells):
            notebook, resources = step(parent=converter)(notebook, resources)
    full = full or notebook
    full.metadata.pop("widgets", None)
    # A course's own steps may add or drop cells, and then the two cannot be paired.
    return Master(source, full, notebook if len(notebook.cells) == len(full.cells) else full)
