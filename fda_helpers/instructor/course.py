"""Find an nbgrader course and read its configuration."""

from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Application, Config

from fda_helpers.errors import UserError

CONFIG_FILE = "nbgrader_config.py"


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
        with chdir(home):
            try:
                reader.load_config_file(CONFIG_FILE, [str(home), *jupyter_config_path()])
            except Exception as error:
                raise UserError(f"{home / CONFIG_FILE} cannot be run: {error!r}.") from error
            directory = CourseDirectory(config=reader.config)
            directory.root = str(Path(directory.root).resolve())
        reader.config.CourseDirectory.root = directory.root
        return cls(home, reader.config, directory)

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
