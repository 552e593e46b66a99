"""The instructor's week for a class of 300, and `fda feedback` beside nbgrader's."""

import csv
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.api import Grade

from benchmarks.grading.classes import FDA, NBGRADER, OUR_COURSE, seconds
from benchmarks.harness import Row, duration, speed_row
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.lms.samples import DUE
from fda_helpers.instructor.results.marks import read_marks

CLASS = 300
FEEDBACK_CLASS = 60


def bench_week() -> Iterator[Row]:
    assignment = Course.find(OUR_COURSE).assignment("a01")
    with TemporaryDirectory() as scratch:
        root, size = Path(scratch, "class"), f"{CLASS} students"

        def timed(command: str, *options: str, label: str = "") -> Row:
            time = seconds([*FDA, command, assignment, *options], root)
            return Row(f"`fda {command}`{label}", size, duration(time), "", "", "", None)

        ours = ["--course", str(OUR_COURSE)]
        rehearse = ["rehearse", assignment, str(root), "--lms", "--students", str(CLASS)]
        seconds([*FDA, *rehearse, *ours], Path(scratch))
        download = ("downloads/moodle.zip", "--worksheet", "downloads/moodle.csv")
        gradebook = ("--gradebook", "downloads/moodle.csv")
        yield timed("bundle", *ours)
        yield timed("due", str(DUE), "--per-day", "10")
        yield timed("collect", *download)
        yield timed("collect", *download, label=", nothing changed")
        yield timed("grade")
        mark_written_answers(root)
        yield timed("feedback")
        yield timed("export", *gradebook, "--to", "upload.csv")
        check_upload(root, assignment)
        yield timed("report", *gradebook)
        yield feedback_against_stock(root, assignment, Path(scratch))


def mark_written_answers(root: Path) -> None:
    with Course.find(root).gradebook() as book:
        for grade in book.db.query(Grade).filter_by(needs_manual_grade=True).all():
            grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()


def check_upload(root: Path, assignment: str) -> None:
    """The work that is on time has nbgrader's own total, and nothing graded is left out."""
    with (root / "upload.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["Grade"]]
    uploaded = {row["Full name"]: float(row["Grade"]) for row in rows}
    course = Course.find(root)
    with course.gradebook() as book:
        graded = book.assignment_submissions(assignment)
        on_time = {work.student_id: work.score for work in graded if not work.total_seconds_late}
    if len(uploaded) != len(graded) or not on_time.items() <= uploaded.items():
        raise AssertionError("fda export disagrees with nbgrader's gradebook")


def feedback_against_stock(root: Path, assignment: str, scratch: Path) -> Row:
    marks = [mark for mark in read_marks(Course.find(root), assignment).marks if mark.scores]
    earned = {mark.student: mark.earned for mark in marks[:FEEDBACK_CLASS]}

    def others(_: str, names: list[str]) -> set[str]:
        return {n for n in names if re.fullmatch(r"student\d+|feedback", n)} - earned.keys()

    ours, stock = (shutil.copytree(root, scratch / n, ignore=others) for n in ("ours", "stock"))
    our_time = seconds([*FDA, "feedback", assignment], ours)
    stock_time = seconds([*NBGRADER, "generate_feedback", assignment], stock)
    for folder, pattern in (
        (ours, r'(?s)(?:class="total">|It earned )([\d.]+)'),
        (stock, r"<h4>.*\(Score: ([\d.]+) /"),
    ):
        shown = {
            path.parts[-3]: re.findall(pattern, path.read_text(encoding="utf-8"))[-1]
            for path in folder.glob("feedback/*/*/*.html")
        }
        if {student: float(points) for student, points in shown.items()} != earned:
            raise AssertionError(f"The feedback in {folder} disagrees with the gradebook")
    size = f"{len(earned)} submissions of {assignment}"
    return speed_row("`fda feedback`", size, our_time, "nbgrader generate_feedback", stock_time, 2)
