"""What became of each submission, and whether anything that its mark rests on has changed.

A record is a small JSON file, autograded/.fda/ASSIGNMENT/STUDENT.json. Marks are never in it.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import fda_helpers
from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.gradebook import students_with_marks
from fda_helpers.instructor.grading.submission import NeedsAttention, handed_in
from fda_helpers.instructor.kernels.files import supporting_files
from fda_helpers.instructor.saving import save

VERSION = 1
# The sections of nbgrader_config.py, and the parts of this package, that can alter a mark.
SETTINGS = (
    *("Execute", "ExecutePreprocessor", "Grading", "Autograde", "GenerateAssignment"),
    *("IgnorePattern", "InstantiateTests", "ClearSolutions", "IncludeHeaderFooter"),
    *("AssignLatePenalties", "LateSubmissionPlugin"),
)
NOT_CALLED_BY_TESTS = ("cli", "course", "instructor", "student", "worksheet")


class Status(StrEnum):
    GRADED = "graded"
    NEW = "not graded yet"
    STALE = "changed since it was graded"
    NEEDS_ATTENTION = "needs attention"
    REGRADE_FAILED = "could not be regraded"
    """The gradebook still holds the mark for an earlier version."""
    BY_NBGRADER = "graded by nbgrader"


@dataclass(frozen=True)
class State:
    status: Status
    inputs: str
    """A digest of all that the mark depends on, as things stand now."""
    problem: str = ""
    repairs: Sequence[str] = ()
    incidents: Sequence[str] = ()


def states(course: Course, assignment: str) -> dict[str, State]:
    """The state of everyone who has a folder under submitted/."""
    submissions = course.submissions(assignment)
    if not submissions:
        return {}
    with course.gradebook() as book:
        marked = students_with_marks(book, assignment)
    shared = _assignment_digest(course, assignment)
    found = {}
    for student, folder in submissions.items():
        try:
            inputs = _digest(shared, handed_in(folder, course.directory.ignore).items())
        except (NeedsAttention, OSError) as error:
            inputs = _digest(f"{shared} {error}", [])
        record = _read(_path(course, assignment, student))
        has_mark = student in marked
        has_copy = course.folder("autograded", assignment, student).is_dir()
        if record.get("inputs") == inputs and record.get("problem"):
            status = Status.REGRADE_FAILED if has_mark else Status.NEEDS_ATTENTION
        elif not has_mark:
            status, record = Status.NEW, {}
        elif not record and has_copy:
            status = Status.BY_NBGRADER
        elif record.get("inputs") == inputs and has_copy:
            status = Status.GRADED
        else:
            status, record = Status.STALE, {}
        notes = (record.get("repairs", []), record.get("incidents", []))
        found[student] = State(status, inputs, record.get("problem", ""), *notes)
    return found


def record(course: Course, assignment: str, student: str, state: State | None) -> None:
    """With no state, note that the mark is being changed and cannot be relied on."""
    kept = ("inputs", "problem", "repairs", "incidents") if state else ()
    content = {"version": VERSION, **{key: getattr(state, key) for key in kept}}
    save(_path(course, assignment, student), json.dumps(content, indent=1).encode())


def _path(course: Course, assignment: str, student: str) -> Path:
    records = course.root / course.directory.autograded_directory / ".fda"
    return records / assignment / f"{student}.json"


def _read(path: Path) -> dict:
    try:
        content = json.loads(path.read_bytes())
        newer = content["version"] > VERSION
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        return {"version": VERSION}  # Which only costs a regrade.
    if newer:
        raise UserError(f"{path} was written by a later version of fda: upgrade this one.")
    return content


def _digest(start: str, files: Iterable[tuple[str, Path]]) -> str:
    digest = hashlib.sha256(start.encode(errors="replace"))
    for name, path in files:
        with path.open("rb") as file:
            digest.update(name.encode(errors="replace"))
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _assignment_digest(course: Course, assignment: str) -> str:
    config = course.config
    sections = {name: dict(config[name]) for name in SETTINGS if config.get(name)}
    sections.get("Grading", {}).pop("jobs", None)
    trimmings = [config.get("IncludeHeaderFooter", {}).get(k) for k in ("header", "footer")]
    notebooks = [*course.notebooks(assignment), *(course.root / t for t in trimmings if t)]
    text = json.dumps(
        [{k: v for k, v in sections.items() if v}, [_essence(path) for path in notebooks]],
        sort_keys=True,
        default=_name_of,
    )
    files = supporting_files(course.folder("source", assignment), config)
    files |= {f"/{path.name}": path for path in course.root.glob("autotests.yml")}
    if "fda_helpers" in text:
        package = Path(fda_helpers.__file__).parent
        for part in sorted(package.iterdir()):
            for path in (
                [] if part.name in NOT_CALLED_BY_TESTS else [part, *sorted(part.rglob("*"))]
            ):
                if path.is_file() and "__pycache__" not in path.parts:
                    files[f"/{path.relative_to(package).as_posix()}"] = path
    return _digest(text, files.items())


def _name_of(setting: object) -> object:
    """A stand-in for a class or function, whose repr would differ from run to run."""
    with suppress(AttributeError):
        return setting.to_dict()  # type: ignore[attr-defined]
    return getattr(setting, "__qualname__", type(setting).__name__)


def _essence(path: Path) -> object:
    """A notebook without what running and saving it changes."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [
            [c["cell_type"], "".join(c["source"])]
            + [c["metadata"].get(key) for key in ("nbgrader", "tags")]
            for c in notebook["cells"]
        ]
        return [path.name, notebook["metadata"].get("kernelspec", {}).get("name"), cells]
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is not a sound notebook: mend it first.") from None
