"""Late policies, and each student's exceptions to them. Due dates are in the gradebook."""

import json
import math
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from nbgrader.api import Assignment, Gradebook
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.saving import save
from fda_helpers.instructor.times import show_minutes, show_time

MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True)
class Policy:
    """Penalties are percentages of the mark that the work earned."""

    flat: float = 0
    per_day: float = 0
    cap: float = 100
    grace: float = 0
    """Minutes that are not counted."""

    def percent(self, minutes_late: int) -> float:
        """
        >>> [Policy(per_day=10, grace=15).percent(m) for m in (15, 16, 1455, 1456, 99999)]
        [0, 10, 10, 20, 100]
        """
        days = math.ceil((minutes_late - self.grace) / MINUTES_A_DAY)
        return min(self.flat + self.per_day * days, self.cap) if days > 0 else 0

    def penalty(self, student: str, earned: float, minutes_late: int) -> float:
        return earned * self.percent(minutes_late) / 100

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
            + (f", after {show_minutes(int(self.grace))} of grace" if self.grace else "")
        )


@dataclass(frozen=True)
class PluginPolicy:
    """A course's own nbgrader plugin, which is given the final total."""

    plugin: LateSubmissionPlugin
    penalises = needs_time = True

    def penalty(self, student: str, earned: float, minutes_late: int) -> float:
        points = self.plugin.late_submission_penalty(student, earned, 60.0 * minutes_late)
        return min(max(points or 0, 0), earned)

    def __str__(self) -> str:
        return "late work is penalised by the course's own rule"


def due_in(book: Gradebook, assignment: str) -> datetime | None:
    due = book.db.query(Assignment.duedate).filter_by(name=assignment).scalar()
    return due.replace(tzinfo=UTC) if due else None


def configured_policy(course: Course) -> Policy | PluginPolicy:
    """What nbgrader_config.py asks for."""
    with course.as_nbgrader():
        assigner = AssignLatePenalties(config=course.config)
        plugin = assigner.plugin_class(parent=assigner)
    if type(plugin) is not LateSubmissionPlugin:
        return PluginPolicy(plugin)
    return Policy(flat=100 if plugin.penalty_method == "zero" else 0)


@dataclass(frozen=True)
class Concession:
    """What the instructor has settled for one student."""

    due: datetime | None = None
    handed_in: datetime | None = None
    attempt: float | None = None
    """Which attempt `handed_in` is the time of, so that a later one does not inherit it."""
    waived: bool = False


@dataclass(frozen=True)
class Lateness:
    late: bool | None
    """None if nothing is known."""
    minutes: int | None = None
    note: str = ""
    """Completes "The work …"."""
    waived: bool = False
    extended: bool = False

    @classmethod
    def of(
        cls,
        due: datetime | None,
        handed_in: datetime | None,
        flagged: bool | None,
        concession: Concession,
    ) -> "Lateness":
        due, handed_in = concession.due or due, concession.handed_in or handed_in
        minutes, note, late = None, "", flagged
        if due and handed_in:
            # Work that is due at 23:59 is on time at 23:59:41.
            minutes = max(0, (handed_in - due) // timedelta(minutes=1))
            late = minutes > 0
            if late:
                note = f"was {show_minutes(minutes)} late for {show_time(due)}"
            elif concession.due:
                note = "was on time, with its extension"
        elif flagged:
            note = "was flagged as late by Canvas, which gives no time"
        if late and concession.waived:
            note += "; any penalty is waived"
        return cls(late, minutes, note, concession.waived, bool(concession.due))

    def penalty(self, policy: Policy | PluginPolicy, student: str, earned: float) -> float | None:
        """None if it depends on a time that nobody has given."""
        if not self.late or self.waived or not policy.penalises:
            return 0
        if self.minutes is None and (policy.needs_time or self.extended):
            return None
        return round(policy.penalty(student, earned, self.minutes or 1), 2)


@dataclass
class Deadlines:
    """One assignment's. It names students, so it lives under `submitted/`."""

    path: Path
    policy: Policy | None = None
    concessions: dict[str, Concession] = field(default_factory=dict)

    @classmethod
    def read(cls, course: Course, assignment: str) -> "Deadlines":
        path = course.root / course.directory.submitted_directory / f"{assignment}.late.json"
        if not path.exists():
            return cls(path)
        try:
            stored = json.loads(path.read_bytes())
            concessions = {
                student: Concession(**c | {key: _time(c[key]) for key in ("due", "handed_in")})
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
