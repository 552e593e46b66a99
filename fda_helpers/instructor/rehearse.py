"""A scratch copy of a course with a simulated class, to try the workflow on."""

import json
import random
import re
import shutil
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.answers import answers_file, read_answers
from fda_helpers.instructor.course import CONFIG_FILE, Course
from fda_helpers.instructor.grading.master import Master, masters
from fda_helpers.instructor.lms.samples import write_downloads
from fda_helpers.instructor.saving import write_files
from fda_helpers.worksheet.exercises import exercises, grading
from fda_helpers.worksheet.reading import new_cell

Files = dict[str, bytes]
DAMAGE_EVERY = 3
_DELIMITER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
# Whatever paths the course's own configuration names, the copy must never write to them.
OWN_PATHS = """

# Added by `fda rehearse`, to keep this copy apart from the real course.
import pathlib as _pathlib
_here = _pathlib.Path(__file__).resolve().parent
c = get_config()
c.CourseDirectory.root = str(_here)
c.CourseDirectory.db_url = f"sqlite:///{_here / 'gradebook.db'}"
c.CourseDirectory.directory_structure = str(
    _pathlib.Path("{nbgrader_step}", "{student_id}", "{assignment_id}")
)
for _step in ("source", "release", "submitted", "autograded", "feedback", "solution"):
    c.CourseDirectory[f"{_step}_directory"] = _step
c.Exchange.root = str(_here / "exchange")
"""


def rehearse(course: Course, assignment: str, folder: Path, size: int, *, lms: bool) -> None:
    """With `lms`, the class's work arrives as LMS downloads and not under submitted/."""
    work = dict(simulated_class(course, assignment, size))
    copy_course(course, assignment, folder)
    if lms:
        notebooks = [master.full for master in masters(course, assignment).values()]
        points = sum(grading(c).get("points", 0) for n in notebooks for c in n.cells)
        write_downloads(folder / "downloads", assignment, points, work)
    else:
        for student, files in work.items():
            hand_in(folder, assignment, student, files)


def copy_course(course: Course, assignment: str, folder: Path) -> None:
    """One assignment and the course's settings, with nothing of any real student's."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is in use: name a new or empty folder.")
    parts = {step: course.folder(step, assignment) for step in ("source", "release")}
    parts["answers"] = course.root / "answers" / assignment
    if any(folder.resolve().is_relative_to(part.parent) for part in parts.values()):
        raise UserError(f"{folder} is among the course's assignments: name one elsewhere.")
    for step, part in parts.items():
        if part.is_dir():
            shutil.copytree(part, folder / step / assignment)
    for place in (course.root, course.home):
        for path in [*place.glob("*.py"), *place.glob("autotests.yml")]:
            shutil.copyfile(path, folder / path.name)
    with (folder / CONFIG_FILE).open("w", encoding="utf-8") as config:
        for place in dict.fromkeys((course.home, course.root)):
            for path in place.glob(CONFIG_FILE):
                config.write(path.read_text(encoding="utf-8-sig") + "\n")
        config.write(OWN_PATHS)
        for part, path in course.config.get("IncludeHeaderFooter", {}).items():
            if part in ("header", "footer") and path:
                shutil.copyfile(course.root / path, folder / f"{part}.ipynb")
                config.write(f'c.IncludeHeaderFooter.{part} = "{part}.ipynb"\n')


def hand_in(root: Path, assignment: str, student: str, files: Files) -> None:
    write_files(root / "submitted" / student / assignment, files)


def simulated_class(
    course: Course, assignment: str, size: int, *, damage: bool = True
) -> Iterator[tuple[str, Files]]:
    """Each student's id and files. The same course always gets the same class."""
    given = masters(course, assignment)
    known = {name: _known(course, assignment, name, m) for name, m in given.items()}
    theirs = course.config.get("Autograde", {}).get("exclude_overwriting", {})
    source = course.folder("source", assignment)
    for number in range(1, size + 1):
        student = f"student{number:0{max(2, len(str(size)))}}"
        chance = random.Random(number)
        skill = 1 if number == 1 else chance.uniform(0.4, 1)
        files = {name: (source / name).read_bytes() for name in theirs.get(assignment, [])}
        for name, master in given.items():
            notebook = deepcopy(master.released)
            for cell in filter(is_solution, notebook.cells):
                right, *others = known[name].get(grading(cell)["grade_id"], [cell.source])
                others.append(cell.source)
                cell.source = right if chance.random() < skill else chance.choice(others)
            signature = new_cell("markdown", f"Simulated work of {student}.")
            notebook.cells.insert(0, NotebookNode(signature, id="signature"))
            file = f"{name}.ipynb"
            if damage and number % DAMAGE_EVERY == 0:
                mishap = MISHAPS[(number // DAMAGE_EVERY - 1) % len(MISHAPS)]
                files |= mishap(notebook, file) or {file: _saved(notebook)}
            else:
                files[file] = _saved(notebook)
        yield student, files


def _known(course: Course, assignment: str, name: str, master: Master) -> dict[str, list[str]]:
    """Each exercise's reference solution, followed by its other known answers."""
    known = {
        grading(cell)["grade_id"]: [_DELIMITER.sub("", cell.source).strip("\n")]
        for cell in filter(is_solution, master.source.cells)
    }
    path = answers_file(course, assignment, name)
    for answer in read_answers(path, exercises(master.source)):
        known[answer.exercise].append(answer.code)
    return known


def _saved(notebook: NotebookNode) -> bytes:
    if notebook.nbformat_minor < 5:
        for cell in notebook.cells:
            cell.pop("id", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _first(notebook: NotebookNode, kind: Callable[[NotebookNode], bool]) -> int:
    return next((at for at, cell in enumerate(notebook.cells) if kind(cell)), 0)


def _is_test(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell)


def _duplicates_an_answer(notebook: NotebookNode, file: str) -> None:
    at = _first(notebook, is_solution)
    notebook.cells.insert(at, NotebookNode(notebook.cells[at], id="copy"))


def _renames_the_file(notebook: NotebookNode, file: str) -> Files:
    return {file.replace(".ipynb", " (1).ipynb"): _saved(notebook)}


def _uploads_half(notebook: NotebookNode, file: str) -> Files:
    content = _saved(notebook)
    return {file: content[: len(content) // 2]}


def _loses_the_metadata(notebook: NotebookNode, file: str) -> None:
    for at, cell in enumerate(notebook.cells):
        cell.update(metadata={}, id=f"new-{at}")


def _deletes_a_test(notebook: NotebookNode, file: str) -> None:
    del notebook.cells[_first(notebook, _is_test)]


def _calls_exit(notebook: NotebookNode, file: str) -> None:
    cell = NotebookNode(new_cell("code", "exit()"), id="exit")
    notebook.cells.insert(_first(notebook, _is_test), cell)


def _tags_a_test(notebook: NotebookNode, file: str) -> None:
    notebook.cells[_first(notebook, _is_test)].metadata.tags = ["skip-execution"]


def _moves_a_test(notebook: NotebookNode, file: str) -> None:
    notebook.cells.append(notebook.cells.pop(_first(notebook, _is_test)))


MISHAPS: tuple[Callable[[NotebookNode, str], Files | None], ...] = (
    *(_duplicates_an_answer, _renames_the_file, _uploads_half, _loses_the_metadata),
    *(_deletes_a_test, _calls_exit, _tags_a_test, _moves_a_test),
)
