"""Write the students' version of an assignment."""

import json
import logging
import shutil
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.instructor.authoring.leaks import leaks
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.gradebook import Ledger
from fda_helpers.instructor.grading.master import masters
from fda_helpers.instructor.kernels.files import files_under
from fda_helpers.instructor.saving import write_files

Files = dict[str, bytes]


def release(course: Course, assignment: str, notebooks: Sequence[Authored]) -> Path:
    """Replace the release, unless the new one would leak an answer."""
    files = without_leaks(assignment, notebooks, generated(course, assignment))
    folder = course.folder("release", assignment)
    if folder.exists():
        shutil.rmtree(folder)
    write_files(folder, files)
    return folder


def without_leaks(assignment: str, notebooks: Sequence[Authored], files: Files) -> Files:
    if found := [leak for authored in notebooks for leak in leaks(authored, files)]:
        raise UserError(f"{assignment} cannot be handed out. {' '.join(found)}")
    return files


def tell_gradebook(course: Course, assignment: str) -> None:
    """`nbgrader autograde` takes the tests from the gradebook, and not from the source."""
    full = {name: master.full for name, master in masters(course, assignment).items()}
    with course.lock(), course.gradebook() as book:
        try:
            Ledger(book, assignment, full, discard_marks=False)
        except UserError:
            # A cell with manual marks has gone. `fda grade` will ask about that.
            book.db.rollback()


def stale_files(course: Course, assignment: str, fresh: Files) -> set[str]:
    """The files of the stored release that are missing, different or surplus."""
    stored = _files_in(course.folder("release", assignment))
    return {name for name in fresh | stored if _gist(name, fresh) != _gist(name, stored)}


def _gist(name: str, files: Files) -> object:
    """A file without what differs from one system, or one opening in Jupyter, to the next."""
    if name not in files:
        return None
    if name.endswith(".ipynb"):
        with suppress(ValueError, KeyError, TypeError):
            return [
                ("".join(c["source"]), c["metadata"].get("nbgrader"), c.get("outputs"))
                for c in json.loads(files[name])["cells"]
            ]
    return files[name].replace(b"\r\n", b"\n")


def generated(course: Course, assignment: str) -> Files:
    """What `nbgrader generate_assignment` would release, leaving the course as it is."""
    failures = _LastError()
    log = logging.Logger("generate_assignment")
    log.addHandler(failures)
    with TemporaryDirectory(dir=course.root, prefix=".release-") as scratch:
        config = deepcopy(course.config)
        config.CourseDirectory.assignment_id = assignment
        config.CourseDirectory.release_directory = Path(scratch).name
        config.SaveCells.enabled = False
        directory = CourseDirectory(config=config)
        try:
            GenerateAssignment(directory, config=config, log=log, no_database=True).start()
        except NbGraderException as error:
            raise UserError(f"nbgrader cannot release {assignment}: {failures.cause}") from error
        return _files_in(Path(directory.format_path(Path(scratch).name, ".", assignment)))


def _files_in(folder: Path) -> Files:
    found = files_under(folder, [".ipynb_checkpoints"], links=True)
    return {name: path.read_bytes() for name, path in found}


class _LastError(logging.Handler):
    """nbgrader logs why a conversion failed, and raises an error that does not say."""

    cause = "run `nbgrader generate_assignment` to see why."

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Traceback"):
            self.cause = record.getMessage().strip().splitlines()[-1]
