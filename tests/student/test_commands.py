from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from fda_helpers.cli import main
from fda_helpers.student import check, copying
from fda_helpers.worksheet.exercises import exercises, try_its

ROOT = Path(__file__).parents[2]
LESSON = Path("notebooks/01-records-and-attributes.ipynb")
A01 = Path("assignments/release/a01-describing-data/a01-describing-data.ipynb")
SOLVED = ROOT / "assignments/source" / A01.parent.name / A01.name


@pytest.fixture
def fda(tmp_path, monkeypatch, capsys):
    """Run a command inside a new course folder, and return its status and what it said."""

    def fda(*arguments):
        status = main(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    fda("start", "my course é", "--no-launch")
    monkeypatch.chdir("my course é")
    return fda


def solved_release():
    """The release with the reference's answers and outputs, as a student would save it."""
    notebook, solved = nbformat.read(A01, 4), nbformat.read(SOLVED, 4)
    for exercise in exercises(notebook):
        notebook.cells[exercise.answer].source = solved.cells[exercise.answer].source
        for at in exercise.tests:
            notebook.cells[at].outputs = solved.cells[at].outputs
    return notebook


def test_start_gives_lessons_and_releases_and_no_answers(fda):
    copied = {path for path in Path().rglob("*") if path.is_file()}
    assert {LESSON, A01} <= copied
    assert not [path for path in copied if {"answers", "source"} & set(path.parts)]


def test_a_second_start_keeps_work_and_restores_what_is_missing(fda):
    LESSON.write_text("my work", encoding="utf-8")
    A01.unlink()
    status, said = fda("start", "--no-launch")
    assert status == 0 and f"Kept your {LESSON.as_posix()}\n" in said
    assert LESSON.read_text(encoding="utf-8") == "my work" and A01.exists()
    assert not Path("my-course").exists()


@pytest.mark.parametrize("record_survives", [True, False])
def test_an_update_replaces_only_untouched_files(fda, monkeypatch, tmp_path, record_survives):
    newer = tmp_path / "newer"
    newer.write_text("newer", encoding="utf-8")
    monkeypatch.setattr(
        copying, "shipped_files", lambda: {p.as_posix(): newer for p in (LESSON, A01)}
    )
    A01.write_text("my work", encoding="utf-8")
    if not record_survives:
        copying.COPIED.write_text("{", encoding="utf-8")
    for _ in range(2):
        _, said = fda("start", "--no-launch")
        assert A01.read_text(encoding="utf-8") == "my work"
        assert (LESSON.read_text(encoding="utf-8") == "newer") == record_survives
        assert ("`fda fresh a01-describing-data`" in said) == record_survives


def test_fresh_never_overwrites(fda):
    A01.write_text("my work", encoding="utf-8")
    fda("fresh", "a01")
    fda("fresh", A01)
    assert A01.read_text(encoding="utf-8") == "my work"
    assert [p.read_bytes() for p in A01.parent.glob("*-clean-*")] == [(ROOT / A01).read_bytes()] * 2


def test_progress_counts_saved_results_and_says_what_is_next(fda):
    assert "Next: notebooks/00-start-here.ipynb" in fda("progress")[1]
    nbformat.write(solved_release(), A01)
    LESSON.write_text("{", encoding="utf-8")
    lines = [" ".join(line.split()) for line in fda("progress")[1].splitlines()]
    assert lines[1] == f"○ {LESSON.stem} damaged: `fda fresh` makes a clean copy"
    assert lines[3] == "✓ a01-describing-data 14 of 14"
    assert lines[-1] == "Next: notebooks/03-correlation.ipynb"


def test_check_passes_finished_work_without_changing_it(fda):
    nbformat.write(solved_release(), A01)
    before = A01.read_bytes()
    status, said = fda("check", "a01")
    assert status == 0 and "14 of 14" in said and "hidden tests remain" in said
    assert "damaged" not in said and A01.read_bytes() == before


def test_check_catches_cells_run_out_of_order_and_damage(fda):
    notebook = solved_release()
    first, _, third, *_ = exercises(notebook)
    notebook.cells[third.answer].source = "commute_iqr = later"
    notebook.cells.append(new_code_cell("later = 15.75"))
    del notebook.cells[first.tests[0]]
    nbformat.write(notebook, "renamed.ipynb")
    status, said = fda("check", "renamed.ipynb")
    assert status == 1 and "13 of 14" in said
    assert said.count("passed in your saved notebook") == 1
    assert "Exercise 3: The middle half raised NameError" in said
    assert "damaged" in said and "ex1-tests" in said


@pytest.mark.parametrize(
    ("code", "cause"),
    [("while True: pass", "ran for over"), ("import os; os._exit(1)", "ended the kernel")],
)
def test_check_survives_a_cell_that_never_finishes(fda, monkeypatch, code, cause):
    monkeypatch.setattr(check, "CELL_SECONDS", 3)
    notebook = nbformat.read(A01, 4)
    notebook.cells.insert(0, new_code_cell(code))
    nbformat.write(notebook, A01)
    status, said = fda("check", A01)
    assert status == 1 and cause in said


def test_check_works_on_a_lesson(fda):
    page = Path("notebooks/00-start-here.ipynb")
    notebook = nbformat.read(page, 4)
    notebook.cells[try_its(notebook)[0].answer].source = "hours = 33"
    nbformat.write(notebook, page)
    assert "each assignment takes three hours" in fda("check", "00")[1]


def test_mistakes_get_one_sentence(fda, tmp_path):
    Path("cut.ipynb").write_bytes(A01.read_bytes()[:500])
    mistakes = [
        ("check", "cut.ipynb"),
        ("check", "no.ipynb"),
        ("fresh", "a"),
        ("start", LESSON),
        ("progress", tmp_path),
        ("exam", "--lessons", 99),
    ]
    for arguments in mistakes:
        status, said = fda(*arguments)
        assert status == 1 and said.startswith("fda: ") and said.count("\n") == 1
