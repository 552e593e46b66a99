"""One zip for students: the lessons, the package and the released assignments."""

from importlib.resources import files
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.authored import Authored
from fda_helpers.instructor.authoring.release import Files, generated, stale_files, without_leaks
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.progress import with_progress
from fda_helpers.instructor.saving import save_zip

TOP = "foundations-of-data-analytics"
# What goes in is listed, so that answers cannot slip in by being new.
PROJECT = (
    *("run.py", "pyproject.toml", "environment.yml", "LICENSE"),
    *("notebooks/*.ipynb", "fda_helpers/**/*"),
)


def bundle(course: Course, names: list[str], target: Path) -> list[str]:
    """Bundle these assignments, or else all that are released, and return their names."""
    chosen = sorted({course.assignment(name) for name in names}) or [
        name for name in course.assignments() if course.folder("release", name).is_dir()
    ]
    if not chosen:
        raise UserError("No assignment has been released yet: run `fda release` first.")
    if target.suffix.lower() != ".zip":
        raise UserError(f"The bundle is a zip file: end {target.name} with .zip.")
    project = project_of(course)
    content = _project_files(project) if project else {}
    folder = f"{TOP}/assignments/release/" if project else ""
    for assignment in with_progress(chosen, "Bundling"):
        released = _release(course, assignment)
        content |= {f"{folder}{assignment}/{name}": data for name, data in released.items()}
    save_zip(target, content)
    return chosen


def project_of(course: Course) -> Path | None:
    """The clone around the course. Any other nbgrader course is only its assignments."""
    clone = course.root.parent
    return clone if (clone / "run.py").is_file() and (clone / "fda_helpers").is_dir() else None


def _project_files(project: Path) -> Files:
    paths = (path for pattern in PROJECT for path in sorted(project.glob(pattern)))
    names = (path.relative_to(project) for path in paths if path.is_file())
    content = {
        f"{TOP}/{name.as_posix()}": (project / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }
    readme = files(__package__) / "bundle-readme.md"
    return content | {f"{TOP}/README.md": readme.read_bytes()}


def _release(course: Course, assignment: str) -> Files:
    """Made afresh, because someone may have worked in `release/` or left files there."""
    fresh = generated(course, assignment)
    if not course.folder("release", assignment).is_dir():
        raise UserError(f"{assignment} is not released: run `fda release {assignment}` first.")
    if stale_files(course, assignment, fresh) & fresh.keys():
        raise UserError(
            f"The release of {assignment} no longer matches its source: "
            f"run `fda release {assignment}` first."
        )
    return without_leaks(assignment, Authored.assignment(course, assignment), fresh)
