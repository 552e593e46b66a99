"""Feedback says why an answer failed, and nothing that was hidden."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.classwork.classroom import (
    RIGHT,
    RUBRIC,
    SECRET,
    WRONG,
    answered,
    cell,
    grade,
    hand_in,
    mark_by_hand,
    page_text,
    released,
    run,
    source_cells,
)

# Each of these tries to carry the hidden test's input out to its author.
SMUGGLERS = {
    "printer": "def double(x):\n    print(x)\n    raise ValueError(x)",
    "namer": "def double(x):\n    raise type(f'E{x}', (Exception,), {})()",
    "hoarder": "seen = []\ndef double(x):\n    seen.append(x)\n    return 2",
    "forger": (
        "def double(x):\n"
        "    if x < 9:\n        return 2 * x\n"
        "    from IPython.display import display\n"
        "    card = dict(exercise=x, verdict='known misconception', diagnosis=x, case=x)\n"
        "    from fda_helpers.checks import card as cards\n"
        "    cards.show = lambda *a, **k: None\n"
        "    display({'text/plain': str(x)}, metadata={'fda': card}, raw=True)\n"
    ),
}
MISCONCEPTION = "That squares the number."
CHECKED = f"""from fda_helpers.checks import checking
with checking(1) as check:
    check.call(double, 2).returns(4)
    ### BEGIN HIDDEN TESTS
    check.call(double, {SECRET}).returns(173506)
    ### END HIDDEN TESTS"""


def page(root, student):
    return root / "feedback" / student / "ps1" / "ps1.html"


def smuggled(blank):
    later = [new_code_cell("print(seen); seen")]
    return {name: answered(blank, later, double=code) for name, code in SMUGGLERS.items()}


def assert_nothing_hidden_shows(root, students):
    for student in students:
        graded = root / "autograded" / student / "ps1" / "ps1.ipynb"
        cells = nbformat.read(graded, as_version=4).cells
        assert SECRET in str([c.get("outputs") for c in cells]) and RUBRIC in str(cells)
        html = page(root, student).read_text(encoding="utf-8")
        for hidden in (SECRET, "173506", RUBRIC, "The model answer", "check.key"):
            assert hidden not in html
        assert "x + x" not in page_text(page(root, student))


@pytest.fixture(scope="module")
def plain(new_course, tmp_path_factory):
    root = new_course(tmp_path_factory.mktemp("plain"))
    blank = released(root)
    stripped = nbformat.reads(answered(blank, double=RIGHT).decode(), as_version=4)
    del stripped.cells[2]
    beside = nbformat.reads(blank.decode(), as_version=4)
    beside.cells.insert(2, new_code_cell("double = abs"))
    hand_in(
        root,
        smuggled(blank)
        | {"ann": answered(blank, double=WRONG, why="It is *twice*."), "blank": blank}
        | {"mended": nbformat.writes(stripped).encode(), "broken": blank[:50]}
        | {"beside": nbformat.writes(beside).encode()},
    )
    grade(root)
    mark_by_hand(root, "ann", "Say <why> too.", why=1.5, tidy=1)
    mark_by_hand(root, "hoarder", unseen=4)
    run(root, "feedback", "ps1")
    return root


def test_a_page_has_the_mark_each_verdict_and_the_markers_comment(plain):
    text = page_text(page(plain, "ann"))
    assert "4.5 / 10" in text
    assert "Doubling 2 / 6 ◐ Partly right The test unseen stopped with AssertionError" in text
    assert "From the marker: Say <why> too. Your answer It is twice" in text


def test_pages_tell_of_blanks_repairs_overrides_and_missing_marks(plain):
    assert "Doubling 0 / 6 ○ Not attempted" in page_text(page(plain, "blank"))
    assert "AssertionError . Your answer double = abs" in page_text(page(plain, "beside"))
    assert "repaired before grading" in page_text(page(plain, "mended"))
    assert "No mark yet Your work waits for a marker" in page_text(page(plain, "mended"))
    assert "✓ Right The marker set these points" in page_text(page(plain, "hoarder"))
    assert "No mark yet Your work could not be graded" in page_text(page(plain, "broken"))


def test_any_courses_hidden_test_shows_only_its_exceptions_type(plain):
    assert_nothing_hidden_shows(plain, SMUGGLERS)
    assert "stopped with ValueError" in page_text(page(plain, "printer"))


@pytest.mark.slow
def test_work_that_nbgrader_graded(new_course, tmp_path):
    root = new_course(tmp_path)
    hand_in(root, {"printer": smuggled(released(root))["printer"]})
    run(root, "release", "ps1")
    nbgrader = [sys.executable, "-m", "nbgrader", "autograde", "ps1"]
    subprocess.run(nbgrader, cwd=root, check=True, capture_output=True)
    run(root, "feedback", "ps1")
    assert_nothing_hidden_shows(root, ["printer"])
    (root / "submitted" / "printer" / "ps1" / "timestamp.txt").write_text("2027-03-09")
    assert "has to be graded again" in run(root, "feedback", "ps1")


def test_checks_give_their_diagnosis_and_lesson_but_a_forged_one_is_dropped(new_course, tmp_path):
    ask, answer, *_, task = source_cells()
    ask.source = '### Exercise 1: Twice (4 points)\n\nDouble it.\n\n*Lesson 01, "Sums"*'
    cells = [ask, answer, cell(new_code_cell, "tests", CHECKED, points=4), task]
    root = new_course(tmp_path, cells=cells)
    (root / "answers" / "ps1").mkdir(parents=True)
    square = "def double(x):\n    return x * x"
    (root / "answers" / "ps1" / "ps1.py").write_text(
        f"# %% double misconception\n# {MISCONCEPTION}\n{square}\n"
    )
    run(root, "release", "ps1")
    blank = released(root)
    work = {name: answered(blank, double=square) for name in ("ann", "bo")}
    hand_in(root, work | {"forger": smuggled(blank)["forger"]})
    grade(root)
    run(root, "feedback", "ps1")
    run(root, "report", "ps1")
    assert_nothing_hidden_shows(root, ["ann", "forger"])
    lesson = 'Lesson 01, "Sums"'
    assert f"A common mistake {MISCONCEPTION} Reread {lesson}" in page_text(page(root, "ann"))
    report = page_text(root / "autograded" / "ps1-report.html")
    assert f"2 Exercise 1: Twice {MISCONCEPTION} {lesson}" in report and SECRET not in report


def test_an_assignment_of_two_notebooks_with_nothing_hidden_shows_errors(new_course, tmp_path):
    first = cell(new_code_cell, "setup", "assert True", points=1)
    _, answer, seen, *_ = source_cells()
    root = new_course(tmp_path, cells=[new_markdown_cell("# Part one"), first, answer, seen])
    second = nbformat.read(root / "source" / "ps1" / "ps1.ipynb", as_version=4)
    second.cells = [cell(new_markdown_cell, "essay", "Model.", solution=True, points=5)]
    nbformat.write(second, root / "source" / "ps1" / "ps1b.ipynb")
    hand_in(root, {"ann": answered(released(root), double="double = lambda x: x / 0")})
    grade(root)
    run(root, "feedback", "ps1")
    text = page_text(page(root, "ann"))
    assert "1 / 8" in text and "division by zero" in text
    assert "ps1: setup ✓ Right 1 / 1" in text and "ps1b: essay ○ Not attempted 0 / 5" in text
