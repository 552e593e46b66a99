"""What happens the second time: changes, manual marks, failures and interruptions."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time

import psutil
import pytest

import fda_helpers
from fda_helpers.cli import main
from fda_helpers.errors import UserError
from fda_helpers.instructor.grading import batch, gradebook
from fda_helpers.instructor.grading.records import Status, states
from tests.grading.toy import FULL, WRONG_DOUBLE, Toy, check, get, insert, needs_namespaces, sums

pytestmark = needs_namespaces


@pytest.fixture(scope="module")
def marked_once(tmp_path_factory):
    toy = Toy(tmp_path_factory.mktemp("marked"))
    toy.submit("one")
    toy.submit("two", toy.answered(double=WRONG_DOUBLE))
    toy.grade()
    toy.mark("one", "why", 4)
    toy.mark("two", "why", 3)
    toy.mark("two", "double-tests", 1)
    with toy.course.gradebook() as book:
        book.find_comment("why", "sums", "ps1", "two").manual_comment = "Nearly."
        book.db.commit()
    return toy.root


@pytest.fixture
def toy(marked_once, tmp_path):
    return Toy(shutil.copytree(marked_once, tmp_path / "a [course]"))


def statuses(toy):
    return {student: state.status for student, state in states(toy.course, "ps1").items()}


def assert_marks_kept(toy):
    manual = toy.grades("two", "manual_score")
    assert (manual["why"], manual["double-tests"]) == (3, 1)
    with toy.course.gradebook() as book:
        assert book.find_comment("why", "sums", "ps1", "two").comment == "Nearly."


def test_nothing_is_regraded_without_cause(toy):
    rerun = sums()
    get(rerun, "double").execution_count = 7
    toy.write("source/ps1/sums.ipynb", rerun)
    toy.configure("c.Grading.jobs = 1")
    os.utime(toy.root / "submitted/one/ps1/sums.ipynb")
    assert toy.grade().attempted == []


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda toy: toy.write("submitted/one/ps1/utils.py", ""), {"one"}),
        (lambda toy: shutil.rmtree(toy.root / "autograded/two"), {"two"}),
        (lambda toy: toy.write("autograded/.fda/ps1/two.json", "{"), {"two"}),
        (lambda toy: toy.write("source/ps1/numbers.json", "[6]"), {"one", "two"}),
        (lambda toy: toy.configure("c.Execute.timeout = 99"), {"one", "two"}),
        (lambda toy: (toy.root / "gradebook.db").unlink(), {"one", "two"}),
    ],
)
def test_each_cause_of_a_regrade_is_noticed(toy, change, stale):
    change(toy)
    assert {s for s, status in statuses(toy).items() if status in batch.TO_DO} == stale


def test_a_change_to_the_package_matters_if_the_assignment_uses_it(toy, tmp_path, monkeypatch):
    def inputs_with(check_code):
        (tmp_path / "package/checks").mkdir(parents=True, exist_ok=True)
        (tmp_path / "package/checks/card.py").write_text(check_code)
        return states(toy.course, "ps1")["one"].inputs

    monkeypatch.setattr(fda_helpers, "__file__", str(tmp_path / "package/__init__.py"))
    assert inputs_with("old") == inputs_with("new")
    toy.write("source/ps1/sums.ipynb", insert(sums(), "data", "import fda_helpers"))
    assert inputs_with("old") == inputs_with("old") != inputs_with("new")


def test_a_record_from_a_later_version_is_refused(toy):
    toy.write("autograded/.fda/ps1/one.json", {"version": 2})
    with pytest.raises(UserError, match="later version"):
        toy.grade()


def test_a_resubmission_flags_only_the_marks_that_it_touches(toy):
    toy.submit("one", toy.answered(why="On second thoughts, no."))
    toy.submit("two", toy.answered(double=WRONG_DOUBLE, total="total = 5"))
    toy.submit("three")
    assert toy.grade().attempted == ["one", "three", "two"]
    assert toy.flagged("one") == toy.flagged("three") == {"why"}
    assert toy.flagged("two") == set()
    assert toy.grades("two")["total-tests"] == 0
    toy.submit("two", toy.answered(double="double = None"))
    assert toy.grade().attempted == ["two"]
    assert toy.flagged("two") == {"double-tests"}
    assert_marks_kept(toy)


def test_tests_can_be_mended_and_added_after_marking(toy):
    source = sums()
    get(source, "double-tests").source = "assert double(3) == 6"
    source.cells.insert(-2, check("more-tests", "assert total > 0", 5))
    toy.write("source/ps1/sums.ipynb", source)
    toy.grade()
    assert toy.grades("one") == {**FULL, "more-tests": 5}
    assert (toy.flagged("one"), toy.flagged("two")) == (set(), {"double-tests"})
    assert_marks_kept(toy)
    with toy.course.gradebook() as book:
        submission = book.find_submission("ps1", "one")
        assert (submission.score, submission.max_score) == (14, 14)


def test_removing_a_marked_cell_needs_consent(toy):
    source = sums()
    del source.cells[-1]
    toy.write("source/ps1/sums.ipynb", source)
    with pytest.raises(UserError, match="why.*--discard-marks"):
        toy.grade()
    assert_marks_kept(toy)
    toy.grade(discard_marks=True)
    assert toy.grades("two", "score") == {"double-tests": 1, "total-tests": 3}


def test_a_renamed_notebook_replaces_the_old_one(toy):
    (toy.root / "source/ps1/sums.ipynb").rename(toy.root / "source/ps1/adding.ipynb")
    with pytest.raises(UserError, match="--discard-marks"):
        toy.grade()
    toy.grade(discard_marks=True)
    assert toy.grades("one") == FULL
    assert [p.name for p in (toy.root / "autograded/one/ps1").glob("*.ipynb")] == ["adding.ipynb"]


def test_a_failed_regrade_is_reported_every_time(toy, capsys):
    toy.submit("two", {"sums.ipynb": "{"})
    for _ in range(2):
        assert main(["grade", "ps1", "--course", str(toy.root)]) == 0
        assert "out of date:\n  two: sums.ipynb is cut short" in capsys.readouterr().out
    assert statuses(toy) == {"one": Status.GRADED, "two": Status.REGRADE_FAILED}
    assert_marks_kept(toy)


def test_a_passing_fault_spares_the_class_and_is_tried_again(toy, monkeypatch):
    real = batch.Reader.read

    def faulty(reader, folder):
        return 1 / 0 if folder.parent.name == "three" else real(reader, folder)

    toy.submit("three")
    toy.submit("four")
    with monkeypatch.context() as patch:
        patch.setattr(batch.Reader, "read", faulty)
        assert "ZeroDivisionError" in toy.grade().states["three"].problem
    assert (toy.grades("three"), toy.grades("four")) == (None, FULL)
    assert toy.grade().attempted == ["three"]
    assert toy.grades("three") == FULL


def test_a_second_run_is_refused(toy):
    with toy.course.lock(), pytest.raises(UserError, match="Another fda command"):
        toy.grade()


def test_grading_waits_for_a_formgrader_that_is_saving(toy):
    marker = sqlite3.connect(toy.root / "gradebook.db", check_same_thread=False)
    marker.execute("UPDATE grade SET manual_score = 2 WHERE manual_score = 4")
    threading.Timer(1.5, marker.commit).start()
    toy.grade(force=True, students=["one"])
    marker.close()
    assert (toy.grades("one", "score")["why"], toy.flagged("one")) == (2, set())


@pytest.mark.parametrize(("owner", "step"), [(gradebook.Ledger, "_rows"), (batch, "save")])
def test_stopping_in_mid_save_leaves_a_whole_mark_and_a_warning(toy, monkeypatch, owner, step):
    real = getattr(owner, step)

    def interrupted(*arguments):
        if step == "_rows" and arguments[1] is gradebook.GRADES:
            return real(*arguments)  # So that the scores are written, but not the comments.
        raise KeyboardInterrupt

    toy.submit("one", toy.answered(double=WRONG_DOUBLE, total="", why="Changed."))
    new = {"double-tests": 0, "total-tests": 0, "why": None}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(owner, step, interrupted)
        toy.grade()
    assert toy.grades("one") == (FULL if step == "_rows" else new)
    assert statuses(toy)["one"] is Status.STALE
    toy.grade()
    assert (toy.grades("one"), toy.flagged("one")) == (new, {"why"})


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_killed_leaves_nothing_behind(toy, tmp_path, blow):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    escapes = "import subprocess\nsubprocess.run(['sleep', '600'], start_new_session=True)"
    toy.submit("slow", insert(toy.answered(), "double", escapes))
    toy.submit("three")
    run = psutil.Popen(
        [sys.executable, "-m", "fda_helpers", "grade", "ps1", "--course", toy.root],
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def sleeping():
        try:
            return "sleep" in [child.name() for child in run.children(recursive=True)]
        except psutil.NoSuchProcess:
            return False

    wait_until(sleeping)
    family = run.children(recursive=True)
    run.send_signal(getattr(signal, blow))
    assert b"Traceback" not in run.communicate(timeout=30)[1]
    wait_until(lambda: not any(map(is_running, family)))
    assert list(scratch.iterdir()) == []
    assert toy.grades("slow") is None
    toy.submit("slow")
    toy.grade()
    assert set(statuses(toy).values()) == {Status.GRADED}
    assert toy.grades("slow") == toy.grades("three") == FULL


def test_records_hold_no_marks(toy):
    stored = json.loads((toy.root / "autograded/.fda/ps1/two.json").read_text())
    assert stored.keys() == {"version", "inputs", "problem", "repairs", "incidents"}
