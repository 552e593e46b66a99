"""What a student gets from the wheel and the sdist."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MARKERS = (b"BEGIN SOLUTION", b"BEGIN HIDDEN", b"BEGIN MARK SCHEME", b"check.expect(")


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True
    )
    return folder


def contents(archive):
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist()}
    with tarfile.open(archive) as sdist:
        return {member.name: sdist.extractfile(member).read() for member in sdist}


@pytest.mark.parametrize("pattern", ["*.whl", "*.tar.gz"])
def test_an_archive_has_the_course_and_no_answers(dist, pattern):
    files = contents(next(dist.glob(pattern)))
    assert not [name for name in files if "/answers/" in name or "/source/" in name]
    notebooks = {Path(name).name: data for name, data in files.items() if name.endswith(".ipynb")}
    shipped = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("assignments/release/*/*.ipynb")]
    assert notebooks == {path.name: path.read_bytes() for path in shipped}
    assert not [name for name, data in notebooks.items() if any(m in data for m in MARKERS)]


def test_the_wheel_starts_a_course_away_from_the_checkout(dist, tmp_path):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = (
        "import fda_helpers.cli; print(fda_helpers.__file__, len(fda_helpers.load('zoo')));"
        "fda_helpers.cli.main(['start', 'my course', '--no-launch'])"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert f"{tmp_path / 'site/fda_helpers/__init__.py'} 101".encode() in said
    assert (tmp_path / "my course/notebooks/01-records-and-attributes.ipynb").is_file()
    assert (tmp_path / "my course/assignments/release/a01-describing-data").is_dir()
