"""What a student has done, going by their saved notebooks."""

from dataclasses import dataclass
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.student.shipped import shipped_files
from fda_helpers.student.states import states
from fda_helpers.worksheet.stored import read_stored


@dataclass(frozen=True)
class Progress:
    place: str
    done: int = 0
    attempted: int = 0
    total: int = 0
    trouble: str = ""

    @property
    def finished(self) -> bool:
        return not self.trouble and self.done == self.total


def progress(folder: Path) -> list[Progress]:
    """Each notebook that has exercises, in the order of the course."""
    places = [place for place in shipped_files() if place.endswith(".ipynb")]
    rows = [_progress(folder, place) for place in places]
    return [row for row in rows if row.total or row.trouble]


def next_up(rows: list[Progress]) -> Progress | None:
    """The first unfinished notebook from the last one begun; failing that, any skipped."""
    begun = max((at for at, row in enumerate(rows) if row.attempted), default=0)
    return next((row for row in rows[begun:] + rows if not row.finished), None)


def _progress(folder: Path, place: str) -> Progress:
    if not (folder / place).exists():
        return Progress(place, trouble="missing: `fda start` puts it back")
    try:
        found = states(read_stored(folder / place))
    except UserError:
        return Progress(place, trouble="damaged: `fda fresh` makes a clean copy")
    done = sum(state.result.passed for state in found)
    return Progress(place, done, sum(state.attempted for state in found), len(found))
