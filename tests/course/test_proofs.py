"""Every exercise of the course is proved, by our own engine and by stock nbgrader."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from fda_helpers.cli import main

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "assignments"
ASSIGNMENTS = sorted(path.name for path in (COURSE / "source").iterdir())
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_assignment_is_proved(assignment, capsys):
    assert main(["verify", assignment, "--course", str(COURSE)]) == 0, capsys.readouterr()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_worked_solutions_pass_and_misconceptions_draw_their_messages(lesson, capsys):
    assert main(["verify", str(lesson), "--course", str(COURSE)]) == 0, capsys.readouterr()


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_stock_nbgrader_gives_the_reference_everything_and_a_blank_nothing(
    assignment, tmp_path, monkeypatch
):
    # nbgrader runs `alembic`, and the environment may not be active.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    shutil.copy(COURSE / "nbgrader_config.py", tmp_path)
    shutil.copytree(COURSE / "source" / assignment, tmp_path / "source" / assignment)
    for student in ("source", "release"):
        shutil.copytree(
            COURSE / student / assignment, tmp_path / "submitted" / student / assignment
        )
    for step in ("generate_assignment", "autograde"):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", step, assignment], cwd=tmp_path, check=True
        )
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        reference, blank = (book.find_submission(assignment, s) for s in ("source", "release"))
        assert reference.code_score == reference.max_code_score > 0
        assert blank.score == 0


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_no_mutant_of_a_solution_survives(assignment, capsys):
    assert main(["mutate", assignment, "--course", str(COURSE)]) == 0, capsys.readouterr()


def test_nbval_notices_a_changed_method(tmp_path):
    shutil.copytree(ROOT / "fda_helpers", tmp_path / "fda_helpers")
    method = tmp_path / "fda_helpers/methods/summaries.py"
    source = method.read_text(encoding="utf-8")
    method.write_text(
        source.replace("len(x) - 1 if sample", "len(x) - 2 if sample"), encoding="utf-8"
    )
    lesson = shutil.copy(LESSONS[1], tmp_path)
    nbval = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", lesson],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert nbval.returncode == 1 and "0.736" in nbval.stdout  # the sample variance
