"""On undamaged work, every cell's score is what stock nbgrader gives it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from benchmarks.grading.classes import scores, stock_copy
from fda_helpers.cli import main
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.batch import grade
from fda_helpers.instructor.grading.records import Status, states
from fda_helpers.instructor.rehearse import copy_course, hand_in, simulated_class
from tests.grading.toy import (
    FULL,
    RIGHT,
    Toy,
    cell,
    check,
    get,
    nbgrader,
    needs_namespaces,
    notebook_of,
    solution,
    sums,
)

pytestmark = needs_namespaces
OUR_COURSE = Path(__file__).parents[2] / "assignments"


def assert_same_as_stock(root, assignment, tmp_path):
    """Returns the scores, by student, notebook and cell."""
    stock = stock_copy(root, assignment, tmp_path / "stock")
    with ThreadPoolExecutor(1) as other_core:
        done = other_core.submit(nbgrader, stock, "autograde", assignment)
        summary = grade(Course.find(root), assignment)
    done.result()
    assert not [s for s in summary.states.values() if s.problem or s.repairs or s.incidents]
    assert scores(root) == scores(stock)
    return scores(root)


def simulate(original, assignment, root, students):
    course = Course.find(original)
    copy_course(course, assignment, root)
    for student, files in simulated_class(course, assignment, max(students), damage=False):
        if int(student[-2:]) in students:
            hand_in(root, assignment, student, files)


@pytest.mark.slow
def test_the_quickstart_course(tmp_path):
    nbgrader(tmp_path, "quickstart", "quick")
    simulate(tmp_path / "quick", "ps1", tmp_path / "ours", [4])
    found = assert_same_as_stock(tmp_path / "ours", "ps1", tmp_path)
    assert {None, 0, 1} <= {score for score, *_ in found.values()}

    # Stock's commands accept what was written, and what stock graded is taken over.
    assert "student04" in nbgrader(tmp_path / "ours", "db", "student", "list")
    nbgrader(tmp_path / "ours", "generate_feedback", "ps1")
    assert len(list(tmp_path.glob("ours/feedback/student04/ps1/*.html"))) == 2
    stock = Course.find(tmp_path / "stock")
    assert states(stock, "ps1")["student04"].status is Status.BY_NBGRADER
    assert grade(stock, "ps1").attempted == ["student04"]
    assert scores(stock.root) == found


@pytest.mark.slow
def test_one_of_our_assignments(tmp_path):
    """`python -m benchmarks agreement` does the same for all of them."""
    assignment = Course.find(OUR_COURSE).assignment("a01")
    simulate(OUR_COURSE, assignment, tmp_path / "ours", [4])
    found = assert_same_as_stock(tmp_path / "ours", assignment, tmp_path)
    assert len({score for score, *_ in found.values()} - {None}) > 1


def test_a_course_that_uses_most_of_nbgrader(tmp_path):
    root = tmp_path / "ours"
    first = notebook_of(
        cell("save", solution("open('kept.txt', 'w').write('7');"), solution=True),
        check("partial", "from mine import HALF\nHALF * START", 2),
        check("ignored", "import sys\nprint('harmless', file=sys.stderr)", 1),
        check("failing", "print('bad', file=sys.stderr)", 1),
        check("magic", "%time x = 1\nassert x", 1),
        cell("task", "Describe your method.", text=True, task=True, locked=True, points=2),
    )
    second = notebook_of(
        cell("read", solution("kept = open('kept.txt').read()"), solution=True),
        check("follows", "### AUTOTEST kept", 3),
    )
    toy = Toy(root, first=first)
    toy.write("source/ps1/second.ipynb", second)
    toy.write("source/ps1/mine.py", "HALF = 0.5")
    toy.write("header.ipynb", notebook_of(cell("start", "START = 2", locked=True)))
    toy.write("autotests.yml", AUTOTESTS)
    toy.write("source/ps1/kept.txt", "7")
    toy.configure(
        "c.IncludeHeaderFooter.header = 'header.ipynb'\n"
        "c.IgnorePattern.update(enabled=True, pattern='harmless')\n"
        "c.Autograde.exclude_overwriting = {'ps1': ['mine.py', 'kept.txt']}\n"
        "c.CourseDirectory.update(submitted_directory='in', student_id_exclude='left')\n"
    )
    work = {
        "first.ipynb": toy.answered("first", save="open('kept.txt', 'w').write('7');"),
        "second.ipynb": toy.answered("second", read="kept = open('kept.txt').read()"),
        "mine.py": "HALF = 0.75",
    }
    for name, content in work.items():
        toy.write(f"in/one/ps1/{name}", content)
        toy.write(f"in/left/ps1/{name}", content)
    assert_same_as_stock(root, "ps1", tmp_path)
    expected = {"partial": 1.5, "ignored": 1, "failing": 0, "magic": 1, "task": None, "follows": 3}
    assert (toy.grades("one"), toy.grades("left")) == (expected, None)


AUTOTESTS = """
python3:
    setup: ""
    dispatch: "type({{snippet}})"
    normalize: "str({{snippet}})"
    check: 'assert {{snippet}} == "{{value}}", "{{message}}"'
    success: "print('Success!')"
    templates:
        default:
            - test: "{{snippet}}"
              fail: "wrong"
"""


def test_a_courses_own_late_plugin_and_a_missing_notebook(tmp_path):
    extra = notebook_of(cell("note", "Optional reading.", text=True), check("free", "pass", 1))
    toy = Toy(tmp_path, sums=sums(), extra=extra)
    toy.write(
        "lateness.py",
        "from nbgrader.plugins import BasePlugin\n"
        "class Hourly(BasePlugin):\n"
        "    def late_submission_penalty(self, student, score, seconds): return seconds / 3600",
    )
    toy.configure(
        "c.AssignLatePenalties.plugin_class = 'lateness.Hourly'\n"
        "c.CourseDirectory.db_url = 'sqlite:///marks.db'"
    )
    with toy.course.gradebook() as book:
        book.add_assignment("ps1", duedate="2027-03-05 12:00:00 UTC")
    toy.submit("one", {"sums.ipynb": toy.answered(), "timestamp.txt": "2027-03-05 14:00:00 UTC"})
    assert toy.grade().states["one"].repairs == ["found no extra.ipynb, which scores 0"]
    assert toy.grades("one") == {**FULL, "free": 0}
    with Gradebook(f"sqlite:///{tmp_path / 'marks.db'}") as book:
        assert book.find_submission("ps1", "one").late_submission_penalty == 2


def test_tests_that_a_submission_had_no_time_for_go_to_a_marker(tmp_path):
    toy = Toy(tmp_path, "c.Grading.total_timeout = 2")
    toy.submit("one", toy.answered(total="import time; time.sleep(20)\n" + RIGHT["total"]))
    assert "time ran out" in toy.grade().states["one"].incidents[-1]
    assert toy.grades("one") == {**FULL, "total-tests": 0}
    assert toy.flagged("one") == {"total-tests", "why"}
    assert get(toy.autograded("one"), "total-tests").outputs[0].ename == "SubmissionTimeoutError"


def test_a_rehearsal_keeps_away_from_the_real_course(tmp_path, capsys):
    real, scratch = tmp_path / "real", tmp_path / "scratch"
    toy = Toy(real, f"c.CourseDirectory.update(root='{real}', db_url='sqlite:///{real}/marks.db')")
    toy.submit("enrolled")
    before = sorted(real.rglob("*"))
    rehearse = ["rehearse", "ps1", str(scratch), "--course", str(real)]
    assert main(rehearse) == 0
    assert main(["grade", "ps1", "--course", str(scratch)]) == 0
    printed = capsys.readouterr().out
    assert "23 graded, 0 unchanged, 1 needs attention" in printed
    assert printed.count("  student") == 8
    assert sorted(real.rglob("*")) == before
    assert not list(scratch.rglob("enrolled*"))
    assert main(rehearse) == 1
    assert "is in use" in capsys.readouterr().err
    shutil.rmtree(scratch)
    assert main([*rehearse, "--lms", "--students", "3"]) == 0
    assert (scratch / "downloads/canvas.zip").exists() and not (scratch / "submitted").exists()


@pytest.mark.parametrize(
    ("config", "options", "message"),
    [
        ("", ["--student", "nobody"], "nobody submitted nothing"),
        ("c.CourseDirectory.submitted_directory = 'none'", [], "There is no work"),
        ("c.Execute.kernel_name = 'none'", [], "'none', which is not installed"),
        ("c.Grading.memory_mb = 'lots'", [], "memory_mb"),
        ("c.CourseDirectory.db_url = 'sqlite:///nbgrader_config.py'", [], "gradebook cannot"),
    ],
)
def test_a_mistake_gets_one_sentence(tmp_path, capsys, config, options, message):
    Toy(tmp_path, config).submit("one")
    assert main(["grade", "ps1", "--course", str(tmp_path), *options]) == 1
    assert message in capsys.readouterr().err
