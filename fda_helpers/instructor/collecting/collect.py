"""File a download under `submitted/`: all of it, or none of it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from nbgrader.api import Student

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting.receipts import Roster, read_receipts
from fda_helpers.instructor.collecting.shelf import (
    TIMESTAMP,
    Outcome,
    Shelf,
    Staged,
    digest_of,
    parse_timestamp,
)
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.archives import Allowance, Entry, Unreadable, entries_at
from fda_helpers.instructor.lms.downloads import Attempt, Download, Person, recognise, sort_files
from fda_helpers.instructor.lms.gradebooks import LmsGradebook, Row
from fda_helpers.instructor.lms.unpacking import Files, Unpacker, without_repeat_marks
from fda_helpers.instructor.progress import with_progress
from fda_helpers.instructor.saving import write_files
from fda_helpers.instructor.times import read_time

MAX_FILES = 100_000
MAX_MEGABYTES = 10_000
NOT_DOWNLOADS = (".ipynb", ".csv", ".xls", ".xlsx")


@dataclass
class Collected:
    lms: Lms
    unplaced: list[tuple[str, str]]
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    flagged_late: list[str] = field(default_factory=list)
    untimed: list[str] = field(default_factory=list)


def collect(
    course: Course,
    assignment: str,
    source: Path,
    worksheet: Path | None = None,
    *,
    overrule: bool = False,
) -> Collected:
    """With `overrule`, the download's work is taken even if later work is already filed."""
    if not source.exists():
        raise UserError(f"There is no {source}: give the downloaded zip, or a folder.")
    if source.is_file() and source.suffix.lower() in NOT_DOWNLOADS:
        raise UserError(
            f"{source} is not a download of work: give the LMS's zip of submissions, or a "
            "folder with a folder in it for each student."
        )
    submitted = course.root / course.directory.submitted_directory
    if source.is_dir() and submitted.resolve().is_relative_to(source.resolve()):
        raise UserError(f"{source} holds the course's own submissions: give only the new work.")
    given = {path.name for path in course.folder("source", assignment).rglob("*")}
    notebooks = _notebooks(course, assignment)
    submitted.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=submitted, prefix=".collecting-") as staging:
        try:
            with entries_at(source, Allowance(MAX_FILES, MAX_MEGABYTES)) as entries:
                owned = _with_owner(course, source, entries)
                download = sort_files(owned, assignment, notebooks)
                _refuse_other_assignment(course, assignment, download)
                classmates = _add_worksheet(download, worksheet) if worksheet else []
                staged = _stage(download, given, Path(staging))
        except Unreadable as error:
            raise UserError(
                f"{source} {error}, so nothing was collected: download it again, "
                "in parts if it is large."
            ) from error
        if not staged:
            reasons = "".join(f" {name} {why}." for name, why in download.unplaced[:3])
            raise UserError(
                f"{source} holds no work to collect: it needs to be an LMS's download, or "
                f"to have a folder, zip or notebook named after each student.{reasons}"
            )
        result = Collected(download.lms, download.unplaced)
        roster = Roster(course, assignment, [*classmates, *staged])
        for person, attempts in staged.items():
            student = roster.student(person, attempts[-1].attempt.order)
            shelf = Shelf(course, assignment, student, roster.receipt(student, person))
            result.outcomes[student] = shelf.take(attempts, download.lms, overrule)
            if shelf.receipt.late:
                result.flagged_late.append(student)
            elif not (shelf.folder / TIMESTAMP).exists():
                result.untimed.append(student)
    _enrol(course, assignment)
    return result


def _notebooks(course: Course, assignment: str) -> list[str]:
    return [path.name for path in course.notebooks(assignment)]


def _with_owner(course: Course, source: Path, entries: list[Entry]) -> list[Entry]:
    """A folder that is named after a student is their work, and not a class's."""
    name = source.resolve().name
    if source.is_dir() and any(name in course.submissions(a) for a in course.assignments()):
        return [replace(entry, path=entry.path and name / entry.path) for entry in entries]
    return entries


def _refuse_other_assignment(course: Course, assignment: str, download: Download) -> None:
    names = Counter(
        re.sub(r"(-\d+| ?\(\d+\))(?=\.ipynb$)", "", path.name)
        for attempts in download.attempts.values()
        for attempt in attempts.values()
        for path, _ in attempt.files
    )
    found = {
        name: sum(names[notebook] for notebook in _notebooks(course, name))
        for name in course.assignments()
    }
    likeliest = max(found, key=found.__getitem__)
    if found[likeliest] > max(1, 2 * found[assignment]):
        raise UserError(
            f"Most of these notebooks are named as {likeliest}'s, not {assignment}'s, so "
            "nothing was collected: check which download this is."
        )


def _add_worksheet(download: Download, path: Path) -> list[Person]:
    """Moodle's zip has no times or e-mail addresses. Its grading worksheet has both."""
    gradebook = LmsGradebook.read(path)
    if download.lms is not Lms.MOODLE or gradebook.lms is not Lms.MOODLE:
        raise UserError("--worksheet is for Moodle's zip and grading worksheet: leave it out.")
    rows = {row.lms_id: row for row in gradebook.rows}
    if not any(person.lms_id in rows for person in download.attempts):
        raise UserError(
            f"{path} lists none of this download's participants: "
            "download the grading worksheet of the same assignment."
        )
    for person in [p for p in download.attempts if p.lms_id in rows]:
        row, attempts = rows[person.lms_id], download.attempts.pop(person)
        download.attempts[replace(person, email=row.email)] = attempts
        if time := handed_in(row):
            for attempt in attempts.values():
                attempt.time, attempt.order = time, time.timestamp()
    return [Person(Lms.MOODLE, row.lms_id, row.name) for row in gradebook.rows if row.name]


def handed_in(row: Row) -> datetime | None:
    """None if the worksheet gives no time, or one in another language or an unclear form."""
    try:
        return read_time(row.handed_in) if ":" in row.handed_in else None
    except UserError:
        return None


def _stage(download: Download, given: set[str], staging: Path) -> dict[Person, list[Staged]]:
    """Unpack every attempt, oldest first, before anything under `submitted/` is touched."""
    staged: dict[Person, list[Staged]] = {}
    allowance = Allowance(MAX_FILES, MAX_MEGABYTES)
    for person, attempts in with_progress(download.attempts.items(), "Collecting"):
        for attempt in sorted(attempts.values(), key=lambda attempt: attempt.order or 0):
            files = Unpacker(given, download.unplaced).unpack(attempt.files)
            allowance.spend(len(files), sum(map(len, files.values())))
            if download.lms is Lms.CANVAS:
                files = without_repeat_marks(files, given)
            if download.lms is Lms.PLAIN:
                _refuse_wrapped_download(person, files)
                attempt.time = _own_timestamp(attempt)
            files = _without_timestamp(files, person, attempt, download)
            if files:
                folder = Path(mkdtemp(dir=staging)) / "work"
                write_files(folder, files)
                staged.setdefault(person, []).append(Staged(attempt, folder, digest_of(files)))
    return staged


def _refuse_wrapped_download(person: Person, files: Files) -> None:
    if sum(p.suffix == ".ipynb" for p in files) > 1 and recognise(list(files)) != Lms.PLAIN:
        raise UserError(
            f"{person.lms_id!r} is a whole class's download, not a student's work: "
            "collect that zip itself."
        )


def _own_timestamp(attempt: Attempt) -> datetime | None:
    """nbgrader's record of the time, in a folder that the instructor put together."""
    for path, entry in attempt.files:
        if path.name == TIMESTAMP and len(path.parts) <= 2:
            return parse_timestamp(entry.read(), entry.label)
    return None


def _without_timestamp(files: Files, person: Person, attempt: Attempt, download: Download) -> Files:
    """nbgrader would believe a timestamp that the student wrote."""
    kept = {path: c for path, c in files.items() if path.parts[0].casefold() != TIMESTAMP}
    if len(kept) < len(files) and not (download.lms is Lms.PLAIN and attempt.time):
        owner = person.name or person.lms_id
        download.unplaced.append((f"{owner}'s {TIMESTAMP}", "is not the LMS's own record"))
    return kept


def _enrol(course: Course, assignment: str) -> None:
    """Give the formgrader the students' names, without changing any that it has."""
    receipts = {s: r for s, r in read_receipts(course, assignment).items() if r.name}
    if not receipts:
        return
    with course.gradebook() as book:
        known = {student.id: student for student in book.students}
        for student, receipt in receipts.items():
            entry = known.get(student) or Student(id=student)
            if not (entry.first_name or entry.last_name):
                # The formgrader's templates do not escape a name.
                entry.last_name = re.sub(r'[<>"&\\`]', " ", receipt.name)[:128].strip()
                entry.first_name = ""
                book.db.add(entry)
        book.db.commit()
