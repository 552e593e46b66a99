"""Work out what a student's folder holds: which file is which notebook, and what goes with it."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.utils import is_solution, parse_utc

from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.master import Master
from fda_helpers.instructor.kernels.files import files_under, supporting_files
from fda_helpers.instructor.kernels.runner import imports_of
from fda_helpers.instructor.kernels.visibility import installed
from fda_helpers.worksheet.reading import Unreadable, read_notebook
from fda_helpers.worksheet.recognition import likeness, resembles
from fda_helpers.worksheet.repair import Repaired, repair

MOST_FILES = 5000
MOST_NOTEBOOKS = 100
LARGEST_SUBMISSION = 500 * 2**20
LITTER = ("__MACOSX", "._*", ".DS_Store", ".git", ".venv")


class NeedsAttention(Exception):
    """No mark can be given. The message is the cause."""


@dataclass
class Submission:
    notebooks: dict[str, NotebookNode] = field(default_factory=dict)
    """Those that were handed in, repaired, by the instructor's names for them."""
    files: dict[str, Path] = field(default_factory=dict)
    timestamp: datetime | None = None
    repairs: list[str] = field(default_factory=list)


def handed_in(folder: Path, ignored: list[str]) -> dict[str, Path]:
    """A student's plain files. A link is left out, since it could lead to the solutions."""
    files, size = {}, 0
    for name, path in files_under(folder, [*ignored, *LITTER]):
        files[name] = path
        size += path.stat().st_size
        if len(files) > MOST_FILES or size > LARGEST_SUBMISSION:
            most = f"{MOST_FILES} files or {LARGEST_SUBMISSION // 2**20} MB"
            raise NeedsAttention(f"it holds more than {most}")
    return files


class Reader:
    """Reads submissions to one assignment."""

    def __init__(self, course: Course, assignment: str, masters: dict[str, Master]) -> None:
        self.masters = masters
        self.ignored = course.directory.ignore
        converter = Autograde(course.directory, config=course.config)
        theirs = {Path(n).as_posix() for n in converter.exclude_overwriting.get(assignment, [])}
        given = supporting_files(course.folder("source", assignment), course.config)
        self.given = {name: path for name, path in given.items() if name not in theirs}
        imported = imports_of(master.full for master in masters.values())
        own = {name.split("/")[0].split(".")[0] for name in theirs}
        self.reserved = installed(imported).keys() - own
        self.others = {}
        for other in course.assignments():
            for path in course.notebooks(other) if other != assignment else []:
                try:
                    self.others[f"{other}/{path.name}"] = read_notebook(path)
                except Unreadable:
                    continue  # A draft of another assignment is no reason to stop.

    def read(self, folder: Path) -> Submission:
        files = handed_in(folder, self.ignored)
        submission = Submission(timestamp=_timestamp(files.get("timestamp.txt")))
        copies, problems = self._recognise(files)
        homes = set()
        for name, master in self.masters.items():
            expected = f"{name}.ipynb"
            prefix = f"{name}: " if len(self.masters) > 1 else ""
            if expected in problems:  # Any other copy may be an older one.
                raise NeedsAttention(problems[expected])
            if not copies[name] and problems:
                raise NeedsAttention("; ".join(list(problems.values())[:3]))
            if not copies[name]:
                submission.repairs.append(f"found no {expected}, which scores 0")
                continue
            chosen = _choose(copies[name], expected, master)
            submission.notebooks[name] = copies[name][chosen].notebook
            if chosen != expected:
                submission.repairs.append(f"took {chosen} for {expected}")
            passed_over = [other for other in copies[name] if other != chosen]
            submission.repairs += [f"passed over {other}, another copy" for other in passed_over]
            submission.repairs += [prefix + text for text in copies[name][chosen].repairs]
            homes.add(PurePosixPath(chosen).parent)
        if not submission.notebooks:
            names = ", ".join([name for name in files if name != "timestamp.txt"][:5])
            raise NeedsAttention(f"it holds no notebook{names and ', only '}{names}")
        self._add_files(submission, files, homes)
        return submission

    def _recognise(
        self, files: dict[str, Path]
    ) -> tuple[dict[str, dict[str, Repaired]], dict[str, str]]:
        """The copies of each notebook by their file names, and what is wrong with other files."""
        copies: dict[str, dict[str, Repaired]] = {name: {} for name in self.masters}
        problems = {}
        for file, path in files.items():
            named_so = ".ipynb" in file.lower()
            if not named_so and path.suffix.lower() not in ("", ".json", ".txt"):
                continue
            try:
                notebook = read_notebook(path)
            except Unreadable as error:
                if named_so:
                    problems[file] = error.problem
                continue
            if len(problems) + sum(map(len, copies.values())) >= MOST_NOTEBOOKS:
                raise NeedsAttention(f"it holds more than {MOST_NOTEBOOKS} notebooks")
            fits = {n: likeness(notebook, m.released) for n, m in self.masters.items()}
            name = max(fits, key=lambda name: (fits[name], name == path.stem))
            master = self.masters[name]
            rivals = {
                other: likeness(notebook, source)
                for other, source in (self.others.items() if fits[name] < 1 else [])
            }
            rival = max(rivals, key=rivals.__getitem__, default="")
            if rival and rivals[rival] > max(fits[name], 0.5):
                problems[file] = f"{file} is a copy of {rival}, another assignment"
            elif not resembles(notebook, master.released):
                problems[file] = f"{file} is not a copy of this assignment"
            else:
                copies[name][file] = repair(notebook, master.full, master.released)
        return copies, problems

    def _add_files(
        self, submission: Submission, files: dict[str, Path], homes: set[PurePosixPath]
    ) -> None:
        """The instructor's files, then those of the student's that take no other's place."""
        submission.files = dict(self.given)
        folders = {str(up) for name in self.given for up in PurePosixPath(name).parents}
        for file, path in files.items():
            place = PurePosixPath(file)
            # What lay beside a notebook in a subfolder stays beside it.
            home = next((home for home in homes if place.is_relative_to(home)), ".")
            place = place.relative_to(home)
            in_the_way = any(str(up) in submission.files for up in (place, *place.parents))
            if place.suffix == ".ipynb" or in_the_way or str(place) in folders:
                continue
            top = place.parts[0]
            if place.suffix in (".py", ".so", ".pyd") and top.split(".")[0] in self.reserved:
                note = f"left out {top}, which would replace a package that the tests use"
                submission.repairs += [] if note in submission.repairs else [note]
                continue
            submission.files[str(place)] = path
            folders.update(map(str, place.parents))


def _answered(copy: Repaired, master: Master) -> int:
    theirs, stubs = (filter(is_solution, n.cells) for n in (copy.notebook, master.full))
    return sum(one.source != stub.source for one, stub in zip(theirs, stubs, strict=True))


def _choose(copies: dict[str, Repaired], expected: str, master: Master) -> str:
    """The rightly named copy, unless another has more in it; else the only one with work."""
    counts = {file: _answered(copy, master) for file, copy in copies.items()}
    if counts.get(expected) == max(counts.values()):
        return expected
    worked = [file for file in copies if counts[file]] or list(copies)
    if len({tuple(cell.source for cell in copies[f].notebook.cells) for f in worked}) > 1:
        raise NeedsAttention(f"it holds different copies ({', '.join(worked)}): keep only one")
    return worked[0]


def _timestamp(path: Path | None) -> datetime | None:
    try:
        text = path.read_text(encoding="utf-8-sig").strip() if path else ""
        return parse_utc(text) if text else None
    except (ValueError, OverflowError):
        raise NeedsAttention("its timestamp.txt does not hold a time") from None
