"""What collecting learnt about each submission, and which student an LMS's person is."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.downloads import Person
from fda_helpers.instructor.saving import save

MAX_ID_LENGTH = 60


@dataclass
class Receipt:
    """Kept beside a submission's folder, as `<assignment>.json`."""

    lms: Lms
    lms_id: str
    name: str = ""
    email: str = ""
    folder: str = ""
    order: float | None = None
    late: bool | None = None
    current: str = ""
    """The digest of the attempt that is to be graded, as it arrived."""
    earlier: list[str] = field(default_factory=list)

    def save(self, course: Course, assignment: str, student: str) -> None:
        text = json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n"
        save(course.folder("submitted", f"{assignment}.json", student), text.encode())


def read_receipts(course: Course, assignment: str) -> dict[str, Receipt]:
    students = course.submissions(assignment)
    paths = {s: course.folder("submitted", f"{assignment}.json", s) for s in students}
    return {student: _read(path) for student, path in paths.items() if path.exists()}


def find_student(course: Course, who: str) -> str:
    """The one student with this id, LMS id or e-mail address, or these words in their name."""
    with course.gradebook() as book:
        known = {
            s.id: {s.id, s.lms_user_id, s.email, f"{s.first_name or ''} {s.last_name or ''}"}
            for s in book.students
        }
    for assignment in course.assignments():
        for student in course.submissions(assignment):
            known.setdefault(student, {student})
        for student, receipt in read_receipts(course, assignment).items():
            lms_id = None if receipt.lms is Lms.MOODLE else receipt.lms_id
            known.setdefault(student, {student}).update((lms_id, receipt.email, receipt.name))
    if who in known:
        return who
    names = {s: [name.casefold() for name in known[s] if name] for s in sorted(known)}
    words = who.casefold().replace(",", " ").split()
    found = [s for s in names if who.casefold() in names[s]] or [
        s for s in names if any(all(word in name for word in words) for name in names[s])
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise UserError(f"{who!r} fits {', '.join(found[:10])}: give one of these ids.")
    raise UserError(
        f"No student is known as {who!r}: give an id from submitted/, or collect their work first."
    )


def _read(path: Path) -> Receipt:
    try:
        fields = json.loads(path.read_bytes())
        return Receipt(**fields | {"lms": Lms(fields["lms"])})
    except (ValueError, TypeError, KeyError) as error:
        raise UserError(f"{path} is damaged: delete it and collect again.") from error


class Roster:
    """Gives each person one student id, and no id to two people."""

    def __init__(self, course: Course, assignment: str, classmates: Iterable[Person]) -> None:
        self._here = read_receipts(course, assignment)
        self._known: dict[tuple[str, str], str] = {}
        self._holders: dict[str, list[Receipt]] = defaultdict(list)
        self._namesakes = Counter({p.lms_id: _slug(p.name) for p in classmates}.values())
        for name in sorted(course.assignments(), key=lambda name: name == assignment):
            receipts = read_receipts(course, name)
            moodle = Counter(_slug(r.name) for r in receipts.values() if r.lms is Lms.MOODLE)
            self._namesakes |= moodle
            for student, receipt in receipts.items():
                self._holders[student.casefold()].append(receipt)
                # A Moodle participant's number means nothing in another assignment.
                if receipt.lms is not Lms.MOODLE or name == assignment:
                    self._known[receipt.lms, receipt.lms_id] = student
                if receipt.email:
                    self._known["email", receipt.email] = student
        self._attachments = {
            r.order: student for student, r in self._here.items() if r.lms is Lms.CANVAS
        }
        self._students = {student.casefold(): student for student in self._known.values()}
        self._taken: set[str] = set()

    def student(self, person: Person, order: float | None) -> str:
        """Call it once for each person of a download."""
        student = self._recognised(person, order)
        if not student or student.casefold() in self._taken:
            student = next(s for s in self._new_ids(person) if self._free(s, person))
        self._taken.add(student.casefold())
        return student

    def receipt(self, student: str, person: Person) -> Receipt:
        """Work that arrives by another route keeps the student's place in the LMS."""
        receipt = self._here.get(student)
        if person.lms is Lms.PLAIN:
            if receipt:
                return receipt
            for other in self._holders[student.casefold()]:
                if other.lms is Lms.MOODLE:
                    person = replace(person, name=other.name, email=other.email)
                elif other.lms is not Lms.PLAIN:
                    person = Person(other.lms, other.lms_id, other.name)
        receipt = receipt or Receipt(person.lms, person.lms_id)
        return replace(
            receipt,
            lms=person.lms,
            lms_id=person.lms_id,
            name=person.name or receipt.name,
            email=person.email or receipt.email,
        )

    def _recognised(self, person: Person, order: float | None) -> str | None:
        # Canvas changes the ids in file names when anonymous grading ends.
        same_work = self._attachments.get(order) if person.lms is Lms.CANVAS else None
        if same_work and not self._here[same_work].lms_id.startswith("anon_"):
            same_work = None
        found = (
            same_work
            or self._known.get((person.lms, person.lms_id))
            or self._known.get(("email", person.email))
        )
        if found or person.lms is not Lms.PLAIN:
            return found
        # Work that came by another route, in a folder named after a student or an LMS's id.
        name = person.lms_id.casefold()
        by_id = (self._known.get((kind, name)) for kind in (*Lms, "email"))
        return self._students.get(name) or next(filter(None, by_id), None)

    def _new_ids(self, person: Person) -> Iterable[str]:
        name = _slug(person.name)
        if person.lms in (Lms.PLAIN, Lms.BLACKBOARD):
            base = _clean(person.lms_id) or "student"
        else:
            base = _clean(f"{name}-{person.lms_id}")
        if person.lms is Lms.MOODLE and name and self._namesakes[name] == 1:
            yield name
        yield base
        yield from (f"{base}-{number}" for number in count(2))

    def _free(self, student: str, person: Person) -> bool:
        if student.casefold() in self._taken:
            return False
        holders = self._holders[student.casefold()]
        if person.lms is not Lms.MOODLE:
            return all(r.lms is Lms.PLAIN and r.lms_id == person.lms_id for r in holders)
        # Without an e-mail address, a name that nobody shares is all that Moodle offers.
        return student not in self._here and not any(
            person.email and holder.email for holder in holders
        )


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[: MAX_ID_LENGTH - 20]


def _clean(text: str) -> str:
    """Safe as a folder's name, in a URL, and in the patterns that nbgrader makes of ids."""
    return re.sub(r"[^\w.@-]+", "-", text)[:MAX_ID_LENGTH].strip(".-")
