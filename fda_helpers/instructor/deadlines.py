"""Late policies, and each student's exceptions to them. Due dates are in the gradebook."""

import json
import math
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.saving import save
from fda_helpers.instructor.times import show_minutes

MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True)
class Policy:
    """Penalties are percentages of the mark that the work earned."""

    flat: float = 0
    per_day: float = 0
    cap: float = 100
    grace: int = 0
    """Minutes that are not counted."""

    def percent(self, minutes_late: int) -> float:
        """
        >>> [Policy(per_day=10, grace=15).percent(m) for m in (15, 16, 1455, 1456, 99999)]
        [0, 10, 10, 20, 100]
        """
        days = math.ceil((minutes_late - self.grace) / MINUTES_A_DAY)
        return min(self.flat + self.per_day * days, self.cap) if days > 0 else 0

    @property
    def penalises(self) -> bool:
        return bool((self.flat or self.per_day) and self.cap)

    @property
    def needs_time(self) -> bool:
        """Whether knowing that work was late is too little to settle its penalty."""
        return self.percent(1) != self.percent(10**9)

    def __str__(self) -> str:
        if not self.penalises:
            return "late work loses nothing"
        losses = [f"{self.flat:g}%"] if self.flat else []
        losses += [f"{self.per_day:g}% for each day or part of one"] if self.per_day else []
        return (
            f"late work loses {' plus '.join(losses)}"
            + (f", at most {self.cap:g}%" if self.cap < 100 else "")
            + (f", after {show_minutes(self.grace)} of grace" if self.grace else "")
        )


@dataclass(frozen=True)
class Concession:
    """What the instructor has settled for one student."""

    due: datetime | None = None
    handed_in: datetime | None = None
    waived: bool = False


@dataclass
class Deadlines:
    """One assignment's. It names students, so it lives under `submitted/`."""

    path: Path
    policy: Policy | None = None
    concessions: dict[str, Concession] = field(default_factory=dict)

    @classmethod
    def read(cls, course: Course, assignment: str) -> "Deadlines":
        path = (
            course.root / course.directory.submitted_directory / f"{assignment}.late.json"
        )
        if not path.exists():
            return cls(path)
        try:
            stored = json.loads(path.read_bytes())
            concessions = {
                student: Concession(_time(c["due"]), _time(c["handed_in"]), c["waived"])
                for student, c in stored["concessions"].items()
            }
            return cls(path, stored["policy"] and Policy(**stored["policy"]), concessions)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise UserError(
                f"{path} is damaged: delete it, then set the policy and extensions again."
            ) from error

    def save(self) -> None:
        stored = {key: value for key, value in asdict(self).items() if key != "path"}
        save(self.path, json.dumps(stored, indent=1, default=datetime.isoformat).encode())


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
