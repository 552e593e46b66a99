"""Write the students' version of an assignment."""

import logging
import shutil
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.instructor.authoring.leaks import leaks
from fda_helpers.instructor.course import Course

Files = dict[str, bytes]


def release(course: Course, assignment: str, notebooks: Sequence[Authored]) -> Path:
    """Replace the release, unless the new one would leak an answer."""
    files = generated(course, assignment)
    if found := [leak for authored in notebooks for leak in leaks(authored, files)]:
        raise UserError(f"{assignment} was not released. {' '.join(found)}")
    folder = course.folder("release", assignment)
    if folder.exists():
        shutil.rmtree(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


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
            raise UserError(
                f"nbgrader cannot release {assignment}: {failures.cause}"
            ) from error
        return files_in(Path(directory.format_path(Path(scratch).name, ".", assignment)))


def files_in(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and ".ipynb_checkpoints" not in path.parts
    }


class _LastError(logging.Handler):
    """nbgrader logs why a conversion failed, and raises an error that does not say."""

    cause = "run `nbgrader generate_assignment` to see why."

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Traceback"):
            self.cause = record.getMessage().strip().splitlines()[-1]
