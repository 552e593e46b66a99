"""Find an nbgrader course and read its configuration."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from nbgrader.api import Base, Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import NullPool, create_engine, make_url
from sqlalchemy.exc import DatabaseError
from traitlets.config import Application, Config

from fda_helpers.errors import UserError

CONFIG_FILE = "nbgrader_config.py"
LOCK_FILE = ".fda.lock"
DATABASE_PATIENCE = 60
"""Seconds to wait while a formgrader is using the gradebook."""


@contextmanager
def _working_in(folder: Path, modules: Path) -> Iterator[None]:
    sys.path.append(str(modules))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(str(modules))


@dataclass(frozen=True)
class Course:
    home: Path
    """The folder that nbgrader's own commands would be run from."""
    config: Config
    directory: CourseDirectory

    @classmethod
    def find(cls, given: Path | None = None) -> "Course":
        """The course in the given folder (or this one), or else in its `assignments/`."""
        start = (given or Path()).resolve()
        for home in (start, start / "assignments"):
            if (home / CONFIG_FILE).is_file() or (home / "source").is_dir():
                return cls._read(home)
        raise UserError(
            f"There is no nbgrader course in {start}: name the folder that holds "
            f"{CONFIG_FILE} with --course."
        )

    @classmethod
    def _read(cls, home: Path) -> "Course":
        reader = Application(raise_config_file_errors=True)
        # Paths in the configuration are relative to where nbgrader would be run.
        with _working_in(home, home):
            try:
                reader.load_config_file(CONFIG_FILE, [str(home), *jupyter_config_path()])
                root = Path(CourseDirectory(config=reader.config).root).resolve()
                if root != home:
                    reader.load_config_file(CONFIG_FILE, str(root))
            except Exception as error:
                raise UserError(f"{home / CONFIG_FILE} cannot be run: {error!r}.") from error
        reader.config.CourseDirectory.root = str(root)
        url = make_url(CourseDirectory(config=reader.config).db_url)
        if url.get_backend_name() == "sqlite" and url.database:
            reader.config.CourseDirectory.db_url = f"sqlite:///{root / url.database}"
        return cls(home, reader.config, CourseDirectory(config=reader.config))

    @property
    def root(self) -> Path:
        return Path(self.directory.root)

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """Where a step ("source", "release", "submitted", …) keeps an assignment."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def assignments(self) -> list[str]:
        pattern = self.folder("source", "*")
        return sorted(p.name for p in pattern.parent.glob("[!.]*") if any(p.glob("*.ipynb")))

    def assignment(self, name: str) -> str:
        """An assignment's full name, given that or its start ("a01")."""
        known = self.assignments()
        matches = [name] if name in known else [k for k in known if k.startswith(name)]
        if len(matches) == 1:
            return matches[0]
        problem = "More than one assignment starts with" if matches else "No assignment is called"
        raise UserError(f"{problem} {name!r}: choose from {', '.join(matches or known)}.")

    def notebooks(self, assignment: str) -> list[Path]:
        """The instructor's notebooks, in the order in which they are graded."""
        return sorted(self.folder("source", assignment).glob("[!.]*.ipynb"))

    def submissions(self, assignment: str) -> dict[str, Path]:
        """Each student's folder under submitted/."""
        head, _, tail = str(self.folder("submitted", assignment, "\0")).partition("\0")
        excluded = re.split(r"\s*,\s*", self.directory.student_id_exclude)
        found = sorted(glob.glob(f"{glob.escape(head)}*{glob.escape(tail)}"))  # noqa: PTH207
        folders = {path.removeprefix(head).removesuffix(tail): Path(path) for path in found}
        return {s: path for s, path in folders.items() if path.is_dir() and s not in excluded}

    def as_nbgrader(self) -> AbstractContextManager[None]:
        """Find the course's relative paths and its own modules where nbgrader would."""
        return _working_in(self.root, self.home)

    def resources(self, assignment: str, student: str, name: str, folder: Path) -> dict[str, Any]:
        """What nbgrader tells its preprocessors about a notebook."""
        about = {"assignment": assignment, "student": student, "notebook": name}
        return {
            "unique_key": name,
            "metadata": {"name": name, "path": str(folder)},
            "nbgrader": {**about, "db_url": self.directory.db_url},
        }

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep other fda commands off the course. The lock ends with the process."""
        try:
            held = FileLock(self.root / LOCK_FILE).acquire(blocking=False)
        except Timeout:
            raise UserError(
                "Another fda command is working on this course: try again when it has finished."
            ) from None
        with held:
            yield

    @contextmanager
    def gradebook(self) -> Iterator[Gradebook]:
        """nbgrader's own gradebook, which is made if there is none."""
        url = make_url(self.directory.db_url)
        try:
            if url.get_backend_name() == "sqlite" and url.database:
                if not Path(url.database).exists():
                    _create_gradebook(Path(url.database))
                url = url.update_query_dict({"timeout": str(DATABASE_PATIENCE)})
            with Gradebook(url, self.directory.course_id) as book:
                yield book
        except DatabaseError as error:
            raise UserError(
                f"The gradebook cannot be used ({error.orig}): close what else has it open, "
                "or back it up and run `nbgrader db upgrade`."
            ) from error


def _create_gradebook(path: Path) -> None:
    """As nbgrader would, but whole or not at all, and without needing `alembic` on the path."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with create_engine(f"sqlite:///{draft}", poolclass=NullPool).begin() as connection:
            Base.metadata.create_all(connection)
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        if not path.exists():
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
