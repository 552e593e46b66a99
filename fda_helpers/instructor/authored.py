"""The notebooks that authors write, assignments and lessons alike, with their known answers."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from traitlets.config import Config

from fda_helpers.errors import UserError
from fda_helpers.instructor.answers import Answer, answers_file, read_answers
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.kernels import run_notebooks
from fda_helpers.instructor.keys import keyed
from fda_helpers.worksheet.exercises import Exercise, exercises, try_its, worked_solution

# Rendering is most of a lesson's running time, and no check depends on it.
SKIP_PICTURES = (
    "import matplotlib.figure as _; _.Figure.savefig = lambda *args, **kwargs: None"
)


@dataclass
class Authored:
    path: Path
    notebook: NotebookNode
    exercises: list[Exercise]
    answers: list[Answer]
    worked_solutions: dict[str, str]
    """A lesson's solutions. An assignment's are in its answer cells."""
    config: Config
    confined: bool

    @classmethod
    def assignment(
        cls, course: Course, name: str, *, confined: bool = True
    ) -> list["Authored"]:
        found = []
        for path in sorted(course.folder("source", name).glob("*.ipynb")):
            notebook = _read(path)
            listed = exercises(notebook)
            answers = read_answers(answers_file(course, name, path.stem), listed)
            found.append(cls(path, notebook, listed, answers, {}, course.config, confined))
        return found

    @classmethod
    def lesson(cls, path: Path, *, confined: bool = True) -> "Authored":
        notebook = _read(path)
        listed = try_its(notebook)
        solutions = {}
        for exercise in listed:
            if (solution := worked_solution(notebook, exercise)) is None:
                raise UserError(
                    f"{path.name}: {exercise.title!r} needs a worked solution after its check."
                )
            solutions[exercise.name] = solution
        answers = read_answers(path.parent / "answers" / f"{path.stem}.py", listed)
        return cls(path, notebook, listed, answers, solutions, Config(), confined)

    def run(self, notebooks: Sequence[NotebookNode]) -> Iterable[NotebookNode]:
        """Run versions of this notebook the way that grading does."""
        if self.worked_solutions and notebooks:
            return self._run_as_one(notebooks)
        return self._run_each(notebooks)

    def _run_each(self, notebooks: Sequence[NotebookNode]) -> Iterable[NotebookNode]:
        return run_notebooks(
            notebooks, self.path.parent, self.config, confined=self.confined
        )

    def _run_as_one(self, versions: Sequence[NotebookNode]) -> list[NotebookNode]:
        """Run a lesson once, trying each version's answer and check in turn as it comes."""
        copies = [deepcopy(version) for version in versions]
        cells, start = [nbformat.v4.new_code_cell(SKIP_PICTURES)], 0
        for exercise in self.exercises:
            end = exercise.tests[-1] + 1
            cells += copies[0].cells[start : exercise.answer]
            cells += [cell for copy in copies for cell in copy.cells[exercise.answer : end]]
            start = end
        merged = nbformat.v4.new_notebook(metadata=self.notebook.metadata)
        merged.cells = [NotebookNode(cell, id=f"cell-{n}") for n, cell in enumerate(cells)]
        (executed,) = self._run_each([merged])
        for cell, ran in zip(cells, executed.cells, strict=True):
            if cell.cell_type == "code":
                cell.outputs = ran.outputs
        return copies

    def write_keys(self) -> None:
        fresh = keyed(
            self.notebook, self.exercises, self.worked_solutions, self.answers, self.run
        )
        if fresh != self.notebook:
            self.save(fresh)

    def save(self, notebook: NotebookNode) -> None:
        self.notebook = notebook
        self.path.write_text(
            nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n"
        )


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise UserError(
            f"{path} is not a notebook that Jupyter can open: {error}"
        ) from error
