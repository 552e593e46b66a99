import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.classwork.classroom import RUBRIC, SECRET, fda, run

PROJECT = Path(__file__).parents[2]


def test_the_courses_bundle_builds_and_starts_on_its_own(tmp_path):
    run(PROJECT, "bundle", "a01", "--to", tmp_path / "bundle.zip")
    with zipfile.ZipFile(tmp_path / "bundle.zip") as archive:
        archive.extractall(tmp_path)
        names = [Path(*Path(name).parts[1:]) for name in archive.namelist()]
        folder = tmp_path / Path(archive.namelist()[0]).parts[0]
    assert not {"answers", "source", "tests"} & {part for n in names for part in n.parts}
    (assignment,) = [name for name in names if name.parts[0] == "assignments"]
    assert (folder / assignment).read_bytes() == (PROJECT / assignment).read_bytes()
    assert list(WheelBuilder(str(folder)).build(directory=str(tmp_path), versions=["editable"]))

    start = (
        "import fda_helpers, sys; from fda_helpers.cli import main; print(fda_helpers.__file__);"
        "sys.exit(main(['start', 'mine', '--no-launch']))"
    )
    alone = {**os.environ, "PYTHONPATH": str(folder)}
    printed = subprocess.check_output([sys.executable, "-c", start], cwd=tmp_path, env=alone)
    assert printed.startswith(bytes(folder))
    started = {path.name for path in (tmp_path / "mine").rglob("*.ipynb")}
    assert started == {name.name for name in names if name.suffix == ".ipynb"}


@pytest.fixture
def bundle(course, tmp_path):
    run(course.root, "release", "ps1")
    return lambda *names: fda(course.root, "bundle", *names, "--to", tmp_path / "out.zip")


def test_another_course_gets_its_released_assignments_and_no_stray_file(course, bundle, tmp_path):
    (course.root / "release" / "ps1" / "my solution.py").write_text("x + x")
    assert bundle()[0] == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == ["ps1/ps1.ipynb"]
        text = archive.read("ps1/ps1.ipynb").decode()
    assert "assert double(1)" in text
    assert not any(hidden in text for hidden in (SECRET, RUBRIC, "x + x"))
    assert "ps2 is not released" in bundle("ps2")[1]


@pytest.mark.parametrize("step", ["source", "release"])
def test_a_release_that_differs_from_its_source_is_refused(course, bundle, tmp_path, step):
    notebook = course.root / step / "ps1" / "ps1.ipynb"
    notebook.write_bytes(notebook.read_bytes().replace(b"Why?", b"Why not?"))
    status, printed = bundle()
    assert status and "run `fda release ps1`" in printed and not (tmp_path / "out.zip").exists()
