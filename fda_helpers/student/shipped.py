"""The course as students get it: the lessons and the released assignments."""

import re
from pathlib import Path

from fda_helpers.errors import UserError

PACKAGE = Path(__file__).parents[1]
FIRST_PAGE = "notebooks/00-start-here.ipynb"
DEFAULT_FOLDER = Path("my-course")
RECORD = Path(".fda")
"""Marks a student's course folder, and holds what `fda` remembers about it."""


def shipped_files() -> dict[str, Path]:
    """Each file, by its place in a student's folder."""
    # A wheel carries the course inside the package; a clone or a bundle has it alongside.
    root = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
    paths = [*root.glob("notebooks/*.ipynb"), *root.glob("assignments/release/**/*")]
    places = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
    return {place: places[place] for place in sorted(places, key=_week) if "/." not in place}


def shipped_notebook(name: str) -> str:
    """The place of the one notebook whose name starts like this, such as "01" or "a01"."""
    start = Path(name).stem
    found = [p for p in shipped_files() if p.endswith(".ipynb") and Path(p).name.startswith(start)]
    if len(found) != 1:
        raise UserError(
            f"{name!r} does not name one notebook: give a lesson such as 01, an assignment "
            "such as a01, or the path of a file."
        )
    return found[0]


def find_notebook(name: str) -> Path:
    """A file, or the student's copy of the notebook whose name starts like this."""
    if Path(name).is_file():
        return Path(name)
    if Path(name).suffix:
        raise UserError(f"There is no file {name}: give its path, or a short name such as a01.")
    return existing_course_folder() / shipped_notebook(name)


def course_folder(given: Path | None = None) -> Path:
    """The student's folder: the one named, the one we are in, or the default."""
    here = Path.cwd()
    candidates = [given] if given else [here, *here.parents, DEFAULT_FOLDER]
    return next((path for path in candidates if (path / RECORD).is_dir()), candidates[-1])


def existing_course_folder(given: Path | None = None) -> Path:
    folder = course_folder(given)
    if not (folder / RECORD).is_dir():
        raise UserError(
            f"There is no course in {given or 'this folder'}: go to the folder that "
            "`fda start` made, or run `fda start` to make one."
        )
    return folder


def _week(place: str) -> tuple[float, str]:
    """Puts each assignment after its week's two lessons, and the capstone last."""
    numbered = re.match(r"(a?)(\d+)-", Path(place).name)
    if numbered is None:
        return float("inf"), place
    return (2 * int(numbered[2]) + 0.5 if numbered[1] else int(numbered[2])), place
