"""A page for each student, and a zip of them for Moodle."""

from dataclasses import dataclass, field
from pathlib import Path

from fda_helpers.checks.result import Verdict
from fda_helpers.instructor.collecting.shelf import TIMESTAMP
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.progress import with_progress
from fda_helpers.instructor.results.findings import Examiner, Finding
from fda_helpers.instructor.results.marks import NOT_GRADED, OUT_OF_DATE, Marks
from fda_helpers.instructor.results.pages import render
from fda_helpers.instructor.saving import save, save_zip

HEADLINES = {
    Verdict.NOT_ATTEMPTED: "○ No answer was found",
    Verdict.ERROR: "✗ Stopped with an error",
    Verdict.WRONG_FORM: "✗ Wrong type or shape",
    Verdict.MISCONCEPTION: "✗ A common mistake",
}
# `nbgrader release_feedback` needs these beside the page.
EXCHANGE_FILES = (TIMESTAMP, "submission_secret.txt")


@dataclass
class Written:
    folder: Path
    pages: list[Path] = field(default_factory=list)
    moodle_zip: Path | None = None


def write_feedback(course: Course, marks: Marks) -> Written:
    examiner, assignment = Examiner(course, marks), marks.assignment
    written = Written(course.root / course.directory.feedback_directory)
    for_moodle = {}
    for mark in with_progress(marks.marks, "Writing"):
        folder = course.folder("feedback", assignment, mark.student)
        path = folder / f"{next(iter(marks.masters))}.html"
        if mark.held in (NOT_GRADED, OUT_OF_DATE):
            path.unlink(missing_ok=True)  # It would describe other work, or other tests.
            continue
        findings = [(found, *_summary(found)) for found in examiner.findings(mark)]
        page = render("feedback.html", marks=marks, mark=mark, findings=findings)
        save(path, page)
        written.pages.append(path)
        submitted = course.folder("submitted", assignment, mark.student)
        for name in EXCHANGE_FILES:
            if (submitted / name).is_file():
                save(folder / name, (submitted / name).read_bytes())
        if mark.receipt and mark.receipt.folder:
            for_moodle[f"{mark.receipt.folder}/{assignment}-feedback.html"] = page
    archive = written.folder / f"{assignment}-moodle.zip"
    archive.unlink(missing_ok=True)
    if for_moodle:
        save_zip(archive, for_moodle)
        written.moodle_zip = archive
    return written


def _summary(found: Finding) -> tuple[str, str]:
    """A headline, and the tone to show it in."""
    if found.points is None:
        return "… Waiting for the marker", "none"
    if found.blank:
        return "○ Not attempted", "none"
    if not found.lost and not (found.faults and not found.question.points):
        return "✓ Full points" if found.question.manual else "✓ Right", "right"
    if found.points:
        return "◐ Partly right", "part"
    verdict = found.faults[0].verdict if found.faults else Verdict.WRONG
    return HEADLINES.get(verdict, "✗ Not right"), "wrong"
