"""Late policies, extensions, and what is exported for work in each state."""

import csv
import shutil
from datetime import timedelta

import pytest

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.times import read_time
from tests.classwork.classroom import (
    RIGHT,
    WRONG,
    answered,
    fda,
    grade,
    mark_by_hand,
    page_text,
    released,
    run,
    zipped,
)

DUE = "2027-03-05 23:59"
FORMULA = "=1+1"
CANVAS = "Student,ID,SIS Login ID,{}\nPoints Possible,,,{}\nAnn,1,ann,{}\nBo,2,bo,{}\n"


@pytest.fixture(scope="module")
def graded(new_course, tmp_path_factory):
    """ann is on time and bo is 25 hours late, each with 10; cy and dee have no final mark."""
    folder = tmp_path_factory.mktemp("graded")
    root = new_course(folder / "course")
    right = answered(released(root), double=RIGHT, why="Because.")
    files = {
        "P_ann_attempt_2027-03-05-23-59-59_a.ipynb": right,
        "P_ann_attempt_2027-03-05-23-59-59.txt": f"Name: {FORMULA} (ann)",
        "P_bo_attempt_2027-03-07-00-59-00_a.ipynb": right,
        "P_bo_attempt_2027-03-07-00-59-00.txt": "Name: Rao, Bö (bo)",
        "P_cy_attempt_2027-03-05-10-00-00_a.ipynb": answered(right, double=WRONG),
        "P_dee_attempt_2027-03-05-10-00-00_a.ipynb": right[:99],
    }
    (folder / "in.zip").write_bytes(zipped(files))
    run(root, "collect", "ps1", folder / "in.zip")
    grade(root)
    for student in ("ann", "bo"):
        mark_by_hand(root, student, why=3, tidy=1)
    return root


@pytest.fixture
def root(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def exported(root):
    run(root, "export", "ps1", "--to", root / "marks.csv")
    with (root / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def totals(root):
    return [exported(root)[student]["total"] for student in ("ann", "bo")]


def test_the_plain_file(root):
    rows = exported(root)
    columns = ("name", "double", "why", "tidy", "earned", "total")
    assert {student: [row[c] for c in columns] for student, row in rows.items()} == {
        "ann": [f"'{FORMULA}", "6", "3", "1", "10", "10"],
        "bo": ["Rao, Bö", "6", "3", "1", "10", "10"],
        "cy": ["", "2", "", "", "", ""],
        "dee": ["", "", "", "", "", ""],
    }
    assert rows["cy"]["note"] == "waits for a marker on why, tidy"


@pytest.mark.parametrize(
    ("policy", "total"),
    [
        ("", "10"),
        ("--per-day 10", "8"),
        ("--per-day 10 --grace 60", "9"),
        ("--flat 5 --per-day 10", "7.5"),
        ("--per-day 40 --cap 50", "5"),
        ("--per-day 80", "0"),
    ],
)
def test_a_policy_set_after_grading_counts_manual_points(root, policy, total):
    run(root, "due", "ps1", DUE, *policy.split())
    assert totals(root) == ["10", total]


def test_extensions(root):
    run(root, "due", "ps1", DUE, "--per-day", "10")
    assert "bo: extended to Sat 6 Mar 2027, 23:59" in run(
        root, "extend", "ps1", "rao", "2027-03-06"
    )
    assert totals(root) == ["10", "9"]
    run(root, "extend", "ps1", "bo", "--waive")
    assert totals(root) == ["10", "10"]
    run(root, "extend", "ps1", "bo", "--reset")
    assert totals(root) == ["10", "8"]
    with Course.find(root).gradebook() as book:
        assert str(book.find_assignment("ps1").duedate) == "2027-03-06 04:59:00"
        book.find_submission("ps1", "bo").extension = timedelta(days=2)
        book.db.commit()
    assert totals(root) == ["10", "10"]


def test_nbgraders_own_late_settings_apply_to_the_final_total(root):
    run(root, "due", "ps1", DUE)
    (root / "hourly.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class Hourly(BasePlugin):\n"
        "    def late_submission_penalty(self, student_id, score, seconds):\n"
        "        return score * seconds / 3600 / 100\n"
    )
    for setting, total in [
        ("LateSubmissionPlugin.penalty_method = 'zero'", "0"),
        ("AssignLatePenalties.plugin_class = 'hourly.Hourly'", "7.5"),
    ]:
        (root / "nbgrader_config.py").write_text(f"get_config().{setting}")
        grade(root)
        assert totals(root) == ["10", total]


def test_a_mark_for_earlier_work_is_withheld(root, tmp_path):
    run(root, "feedback", "ps1")
    (tmp_path / "in.zip").write_bytes(zipped({"ann/ps1.ipynb": released(root)}))
    run(root, "collect", "ps1", tmp_path / "in.zip")
    assert totals(root) == ["", "10"]
    assert "fda grade ps1" in run(root, "feedback", "ps1")
    assert not list((root / "feedback" / "ann").rglob("*.html"))


def test_the_report_before_and_after_marking(root):
    run(root, "due", "ps1", DUE, "--per-day", "30")
    with Course.find(root).gradebook() as book:
        book.add_student("eve")
    run(root, "report", "ps1")
    text = page_text(root / "autograded" / "ps1-report.html")
    assert "4 handed in 2 with a final mark 6 / 6 median, tests only" in text
    assert "Doubling 67% 4.7 / 6" in text and "Explaining (1 to mark) 100%" in text
    assert "(1) dee The work could not be graded" in text
    assert "Below half marks (1) cy 2 of 6" in text and "Handed in nothing (1) eve" in text

    mark_by_hand(root, "cy", why=3, tidy=0)
    run(root, "report", "ps1")
    page = root / "autograded" / "ps1-report.html"
    assert "5 / 10 median" in page_text(page) and "after a late penalty of 6" in page_text(page)
    assert "lowest first: 0, 0, 0, 0, 1, 1, 0, 0, 0, 1" in page.read_text(encoding="utf-8")


@pytest.fixture
def fill(root):
    """Fills in a Canvas gradebook, for students who are known only by their folders."""
    for receipt in root.glob("submitted/*/ps1.json"):
        receipt.unlink()

    def fill(headings, maxima, *options):
        blank = "," * headings.count(",")
        (root / "lms.csv").write_text(CANVAS.format(headings, maxima, blank, blank))
        files = ("--gradebook", root / "lms.csv", "--to", root / "up.csv")
        status, printed = fda(root, "export", "ps1", *files, *options)
        assert (root / "up.csv").exists() == (status == 0)
        return printed if status else (root / "up.csv").read_text().splitlines()[2]

    return fill


def test_a_column_in_doubt_is_never_guessed(fill):
    assert "No column is named like 'ps1'" in fill("Homework 1 (7)", "10")
    both = ("PS1 (7),PS1 resit (8)", "10,10")
    assert "More than one" in fill(*both) and "8  PS1 resit" in fill(*both)
    assert fill(*both, "--column", "8") == "Ann,1,ann,,10"


def test_another_maximum_is_converted_only_on_request(fill):
    assert "not marked out of a number" in fill("PS1 (7)", "")
    assert "is out of 25, but ps1 is out of 10" in fill("PS1 (7)", "25")
    assert fill("PS1 (7)", "25", "--scale") == "Ann,1,ann,25"


def test_decimal_commas_are_answered_in_kind(fill):
    assert fill("PS1 (7)", '"2,50"', "--scale") == 'Ann,1,ann,"2,5"'


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export ps2 --to x.csv", "run `fda collect` first"),
        ("export ps1 --to gradebook.db", "end gradebook.db with .csv"),
        ("export ps1 --to x.csv --gradebook canvas.csv", "from the same LMS"),
        ("due ps1 05/03/2027", "more than one day"),
        ("due ps1 --per-day 150", "from 0 to 100"),
        ("due ps1 --flat nan", "from 0 to 100"),
        ("extend ps1 bo 2027-03-09", "no due date"),
        ("extend ps1 zed --waive", "No student is known as 'zed'"),
        ("extend ps1 bo", "new due date"),
    ],
)
def test_mistakes_get_a_sentence(root, monkeypatch, command, message):
    monkeypatch.chdir(root)
    (root / "canvas.csv").write_text(CANVAS.format("PS1 (7)", 10, "", ""))
    status, printed = fda(root, *command.split())
    assert status == 1 and message in printed


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-05 23:59",
        "2027-03-05",
        "5 March 2027",
        "March 5, 2027 11:59pm",
        "Friday, 5 March 2027, 11:59 PM",
        "2027-03-06T04:59Z",
        "2027-03-06 05:59 UTC+1",
    ],
)
def test_spellings_of_one_time(text):
    assert read_time(text).isoformat() == "2027-03-06T04:59:00+00:00"


@pytest.mark.parametrize("text", ["5 March", "23:59", "friday", "2027-03-05 10:00 XYZ", "3/5/27"])
def test_unclear_times_are_refused(text):
    with pytest.raises(UserError):
        read_time(text)


def test_the_plain_file_replaces_an_earlier_one_but_never_a_gradebook(root):
    assert exported(root) == exported(root)
    download = root / "grades.csv"
    download.write_text(text := CANVAS.format("ps1 (7)", 10, "", ""))
    status, printed = fda(root, "export", "ps1", "--to", download)
    assert status and "--gradebook" in printed and download.read_text() == text


def test_releasing_without_a_marked_cell_loses_no_mark(root):
    source = root / "source" / "ps1" / "ps1.ipynb"
    written = source.read_bytes()
    source.write_bytes(written.replace(b'"grade_id": "why"', b'"grade_id": "how"'))
    run(root, "release", "ps1")
    source.write_bytes(written)
    assert exported(root)["ann"]["total"] == "10"
