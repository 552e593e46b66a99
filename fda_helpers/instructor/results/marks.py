"""Every student's mark as it stands now, with manual points and any late penalty."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from nbgrader import api
from sqlalchemy import Row

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting.receipts import Receipt, read_receipts
from fda_helpers.instructor.collecting.shelf import read_timestamp
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.master import Master, masters
from fda_helpers.instructor.grading.records import State, Status, states
from fda_helpers.instructor.results.late_policy import (
    Concession,
    Deadlines,
    Lateness,
    PluginPolicy,
    Policy,
    configured_policy,
    due_in,
)
from fda_helpers.instructor.results.questions import Question, questions, title_of

Cell = tuple[str, str]
"""A notebook's name and a grade id."""

NOT_GRADED = "has not been graded yet"
OUT_OF_DATE = "has to be graded again, because it or the tests have changed"
UNTIMED = "is late by an unknown time, so its penalty is not settled"


@dataclass(frozen=True)
class Score:
    automatic: float | None
    manual: float | None
    extra: float
    waiting: bool

    @property
    def points(self) -> float:
        return ((self.automatic or 0) if self.manual is None else self.manual) + self.extra


@dataclass
class Mark:
    student: str
    name: str
    ids: tuple[str, ...]
    """Whatever an LMS might know the student by."""
    receipt: Receipt | None
    state: State
    lateness: Lateness
    scores: dict[Cell, Score] = field(default_factory=dict)
    """Empty unless the work that is now filed has been graded by the present tests."""
    comments: dict[Cell, str] = field(default_factory=dict)
    penalty: float = 0
    held: str = ""
    """Why there is no final mark, completing "The work …"; empty if there is one."""

    @property
    def label(self) -> str:
        # Canvas's and Moodle's students have their names in their ids.
        named = not self.name or self.student.startswith(self.name.split()[0].lower()[:20])
        return self.student if named else f"{self.student} ({self.name})"

    @property
    def earned(self) -> float:
        return sum(score.points for score in self.scores.values())

    @property
    def total(self) -> float | None:
        return None if self.held else self.earned - self.penalty

    @property
    def waiting(self) -> bool:
        return any(score.waiting for score in self.scores.values())

    def scores_for(self, question: Question) -> list[Score]:
        return [self.scores[question.notebook, name] for name in question.graded]

    def points(self, question: Question) -> float | None:
        if not self.scores or any(score.waiting for score in self.scores_for(question)):
            return None
        return sum(score.points for score in self.scores_for(question))


@dataclass(frozen=True)
class Marks:
    assignment: str
    title: str
    masters: dict[str, Master]
    questions: list[Question]
    due: datetime | None
    policy: Policy | PluginPolicy
    marks: list[Mark]
    absent: list[str]
    """Students whom the course knows, and who handed in nothing."""

    @property
    def maximum(self) -> float:
        return sum(question.points for question in self.questions)


def show_points(points: float) -> str:
    """
    >>> show_points(10.0), show_points(0.1 + 0.2), show_points(20 / 3)
    ('10', '0.3', '6.67')
    """
    return f"{round(points, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def read_marks(course: Course, assignment: str) -> Marks:
    folders = course.submissions(assignment)
    if not folders:
        raise UserError(f"Nobody's work on {assignment} is here: run `fda collect` first.")
    notebooks = masters(course, assignment)
    released = {name: master.released for name, master in notebooks.items()}
    parts, deadlines = questions(released), Deadlines.read(course, assignment)
    policy = deadlines.policy or configured_policy(course)
    receipts, standing = read_receipts(course, assignment), states(course, assignment)
    with course.gradebook() as book:
        stored = _Stored(book, assignment)

    marks = []
    for student, folder in sorted(folders.items()):
        receipt = receipts.get(student)
        name, *ids = stored.students.get(student, [""])
        if receipt:
            name, ids = name or receipt.name, [*ids, receipt.lms_id, receipt.email]
        concession = deadlines.concessions.get(student, Concession())
        if receipt and concession.attempt != receipt.order:
            concession = replace(concession, handed_in=None)
        if stored.due and (extension := stored.extensions.get(student)):
            concession = replace(concession, due=concession.due or stored.due + extension)
        flagged = receipt.late if receipt else None
        lateness = Lateness.of(stored.due, read_timestamp(folder), flagged, concession)
        mark = Mark(student, name, (student, *ids), receipt, standing[student], lateness)
        if mark.state.status is Status.BY_NBGRADER:
            graded = course.folder("autograded", assignment, student)
            if read_timestamp(graded) != read_timestamp(folder):
                mark.state = replace(mark.state, status=Status.STALE)
        _settle(mark, stored, parts, policy)
        marks.append(mark)
    absent = sorted(stored.students.keys() - folders.keys())
    title = title_of(released, assignment)
    return Marks(assignment, title, notebooks, parts, stored.due, policy, marks, absent)


def _settle(
    mark: Mark, stored: "_Stored", parts: list[Question], policy: Policy | PluginPolicy
) -> None:
    status, scores = mark.state.status, stored.scores[mark.student]
    cells = [(part.notebook, name) for part in parts for name in part.graded]
    if status in (Status.NEEDS_ATTENTION, Status.REGRADE_FAILED):
        mark.held = f"could not be graded: {mark.state.problem}"
    elif status is Status.STALE:
        mark.held = OUT_OF_DATE
    elif status is Status.NEW or not all(cell in scores for cell in cells):
        mark.held = NOT_GRADED
    else:
        mark.scores = {cell: scores[cell] for cell in cells}
        mark.comments = stored.comments[mark.student]
        penalty = mark.lateness.penalty(policy, mark.student, mark.earned)
        if waiting := [part.label for part in parts if mark.points(part) is None]:
            mark.held = f"waits for a marker on {', '.join(waiting)}"
        elif penalty is None:
            mark.held = UNTIMED
        else:
            mark.penalty = penalty


class _Stored:
    """The gradebook's part, in a few queries: its objects would need one for each cell."""

    def __init__(self, book: api.Gradebook, assignment: str) -> None:
        self._db, self._assignment = book.db, assignment
        self.due = due_in(book, assignment)
        self.students = {
            s.id: [" ".join(filter(None, (s.first_name, s.last_name)))]
            + list(filter(None, (s.lms_user_id, s.email)))
            for s in book.students
        }
        submission = api.SubmittedAssignment
        handed_in = book.db.query(submission).join(api.Assignment).filter_by(name=assignment)
        self.extensions = {work.student_id: work.extension for work in handed_in}
        self.scores: dict[str, dict[Cell, Score]] = defaultdict(dict)
        columns = ("auto_score", "manual_score", "extra_credit", "needs_manual_grade")
        for student, notebook, cell, auto, manual, extra, flag in self._rows(api.Grade, *columns):
            waiting = flag or (auto is None and manual is None)
            self.scores[student][notebook, cell] = Score(auto, manual, extra or 0, waiting)
        self.comments: dict[str, dict[Cell, str]] = defaultdict(dict)
        for student, notebook, cell, text in self._rows(api.Comment, "manual_comment"):
            if text and text.strip():
                self.comments[student][notebook, cell] = text.strip()

    def _rows(self, table: type[api.Grade | api.Comment], *columns: str) -> list[Row]:
        work, submission = api.SubmittedNotebook, api.SubmittedAssignment
        return (
            self._db.query(submission.student_id, api.Notebook.name, api.BaseCell.name)
            .add_columns(*(getattr(table, column) for column in columns))
            .select_from(table)
            .join(api.BaseCell, table.cell_id == api.BaseCell.id)
            .join(work, table.notebook_id == work.id)
            .join(api.Notebook, work.notebook_id == api.Notebook.id)
            .join(submission, work.assignment_id == submission.id)
            .join(api.Assignment, submission.assignment_id == api.Assignment.id)
            .filter(api.Assignment.name == self._assignment)
            .all()
        )
