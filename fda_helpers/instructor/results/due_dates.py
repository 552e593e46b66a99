"""Set an assignment's due date and late policy, and make exceptions for single students."""

from dataclasses import replace
from datetime import datetime

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting.receipts import find_student, read_receipts
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.results.late_policy import (
    Concession,
    Deadlines,
    Policy,
    configured_policy,
    due_in,
)
from fda_helpers.instructor.times import show_time

MAX_GRACE = 366 * 24 * 60


def set_due(course: Course, assignment: str, due: datetime | None, **policy: float) -> None:
    """Whatever is not given stays as it is."""
    for name, value in policy.items():
        limit = MAX_GRACE if name == "grace" else 100
        if not 0 <= value <= limit:
            raise UserError(f"--{name.replace('_', '-')} must be from 0 to {limit}.")
    if due:
        with course.gradebook() as book:
            book.update_or_create_assignment(assignment, duedate=due)
    if policy:
        deadlines = Deadlines.read(course, assignment)
        start = deadlines.policy or Policy()
        deadlines.policy = Policy(**vars(start) | policy)
        deadlines.save()


def concede(
    course: Course,
    assignment: str,
    who: str,
    *,
    due: datetime | None = None,
    handed_in: datetime | None = None,
    waive: bool = False,
    reset: bool = False,
) -> None:
    student, deadlines = find_student(course, who), Deadlines.read(course, assignment)
    usual = due_date(course, assignment)
    if (due or handed_in) and not usual:
        raise UserError(f"{assignment} has no due date: set one with `fda due` first.")
    if due and usual and due < usual:
        raise UserError(f"An extension must end after the due date, {show_time(usual)}.")
    concession = Concession() if reset else deadlines.concessions.get(student, Concession())
    concession = replace(concession, due=due or concession.due, waived=waive or concession.waived)
    if handed_in:
        if student not in course.submissions(assignment):
            raise UserError(f"{student} has no work on {assignment} here: collect it first.")
        receipt = read_receipts(course, assignment).get(student)
        concession = replace(
            concession, handed_in=handed_in, attempt=receipt.order if receipt else None
        )
    deadlines.concessions[student] = concession
    if concession == Concession():
        del deadlines.concessions[student]
    deadlines.save()


def due_date(course: Course, assignment: str) -> datetime | None:
    with course.gradebook() as book:
        return due_in(book, assignment)


def describe(course: Course, assignment: str) -> list[str]:
    due, deadlines = due_date(course, assignment), Deadlines.read(course, assignment)
    when = f"is due {show_time(due)}" if due else "has no due date"
    lines = [f"{assignment} {when}; {deadlines.policy or configured_policy(course)}."]
    for student, concession in sorted(deadlines.concessions.items()):
        terms = [
            concession.due and f"extended to {show_time(concession.due)}",
            concession.handed_in and f"handed in {show_time(concession.handed_in)}",
            concession.waived and "penalty waived",
        ]
        lines.append(f"  {student}: {'; '.join(term for term in terms if term)}")
    return lines
