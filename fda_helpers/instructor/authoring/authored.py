"""The notebooks that authors write, assignments and lessons alike, with their known answers."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from traitlets.config import Config

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.answers import Answer, answers_file, read_answers
from fda_helpers.instructor.authoring.keys import keyed
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.master import Master
from fda_helpers.instructor.kernels import can_confine, run_notebooks
from fda_helpers.instructor.kernels.launch import KernelFailure
from fda_helpers.worksheet.exercises import Exercise, exercises, try_its, worked_solution
from fda_helpers.worksheet.stored import read_stored

# Rendering is most of a lesson's running time, and no check depends on it.
SKIP_PICTURES = "import matplotlib.figure as _; _.Figure.savefig = lambda *args, **kwargs: None"


@dataclass
class Authored:
    path: Path
    notebook: NotebookNode
    exercises: list[Exercise]
    answers_file: Path
    worked_solutions: dict[str, str]
    """A lesson's solutions. An assignment's are in its answer cells."""
    config: Config

    @classmethod
    def assignment(cls, course: Course, name: str) -> list["Authored"]:
        found = []
        for path in course.notebooks(name):
            notebook = read_stored(path)
            known = answers_file(course, name, path.stem)
            found.append(cls(path, notebook, exercises(notebook), known, {}, course.config))
        return found

    @classmethod
    def lesson(cls, path: Path) -> "Authored":
        notebook = read_stored(path)
        listed = try_its(notebook)
        solutions = {}
        for exercise in listed:
            if (solution := worked_solution(notebook, exercise)) is None:
                raise UserError(
                    f"{path.name}: {exercise.title!r} needs a worked solution after its check."
                )
            solutions[exercise.name] = solution
        known = path.parent / "answers" / f"{path.stem}.py"
        return cls(path, notebook, listed, known, solutions, Config())

    def as_graded(self, master: Master) -> "Authored":
        """With its header, footer and autotests. Not to be saved: they would enter the source."""
        solved = master.solved()
        return replace(self, notebook=solved, exercises=exercises(solved))

    @cached_property
    def answers(self) -> list[Answer]:
        return read_answers(self.answers_file, self.exercises)

    def notebook_of(self, cells: Sequence[NotebookNode]) -> NotebookNode:
        """A notebook of these cells, some perhaps repeated, that renders no pictures."""
        notebook = nbformat.v4.new_notebook(metadata=self.notebook.metadata)
        cells = [nbformat.v4.new_code_cell(SKIP_PICTURES), *cells]
        notebook.cells = [NotebookNode(cell, id=f"cell-{n}") for n, cell in enumerate(cells)]
        return notebook

    def run(self, notebooks: Sequence[NotebookNode]) -> Iterable[NotebookNode]:
        """Run versions of this notebook the way that grading does."""
        if self.worked_solutions and notebooks:
            return self._run_as_one(notebooks)
        return self._run_each(notebooks)

    def _run_each(self, notebooks: Sequence[NotebookNode]) -> Iterable[NotebookNode]:
        run = partial(run_notebooks, notebooks, self.path.parent, self.config)
        try:
            return list(run())
        except KernelFailure:
            if can_confine():
                raise
        # The code is the author's own: confining it only shows how it will fare in grading.
        return run(confined=False)

    def _run_as_one(self, versions: Sequence[NotebookNode]) -> list[NotebookNode]:
        """Run a lesson once, trying each version's answer and check in turn as it comes."""
        copies = [deepcopy(version) for version in versions]
        cells, start = [], 0
        for exercise in self.exercises:
            end = exercise.tests[-1] + 1
            cells += copies[0].cells[start : exercise.answer]
            cells += [cell for copy in copies for cell in copy.cells[exercise.answer : end]]
            start = end
        (executed,) = self._run_each([self.notebook_of(cells)])
        for cell, ran in zip(cells, executed.cells[1:], strict=True):
            if cell.cell_type == "code":
                cell.outputs = ran.outputs
        return copies

    def write_keys(self) -> None:
        fresh = keyed(self.notebook, self.exercises, self.worked_solutions, self.answers, self.run)
        if fresh != self.notebook:
            self.save(fresh)

    def save(self, notebook: NotebookNode) -> None:
        self.notebook = notebook
        self.path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
