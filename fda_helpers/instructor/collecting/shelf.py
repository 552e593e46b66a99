"""Keep one student's attempts at one assignment: the latest for grading, the rest beside it."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import count
from pathlib import Path, PurePosixPath

from nbgrader.utils import parse_utc

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting.receipts import Receipt
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.records import record
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.downloads import Attempt
from fda_helpers.instructor.lms.unpacking import Files
from fda_helpers.instructor.saving import save

TIMESTAMP = "timestamp.txt"


class Outcome(StrEnum):
    NEW = "new"
    REPLACED = "resubmitted"
    UNCHANGED = "unchanged"
    SUPERSEDED = "older than the work already collected"


@dataclass(frozen=True)
class Staged:
    attempt: Attempt
    folder: Path
    digest: str


def read_timestamp(folder: Path) -> datetime | None:
    path = folder / TIMESTAMP
    return parse_timestamp(path.read_bytes(), str(path)) if path.is_file() else None


def parse_timestamp(content: bytes, label: str) -> datetime | None:
    try:
        text = content.decode("utf-8-sig").strip()
        return parse_utc(text).replace(tzinfo=UTC) if text else None
    except (ValueError, OverflowError) as error:
        raise UserError(
            f"{label} is not a time like 2027-03-05 23:59:00 UTC: mend it or delete it."
        ) from error


def digest_of(files: Files) -> str:
    parts = sorted((str(path), hashlib.sha256(c).hexdigest()) for path, c in files.items())
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@dataclass
class Shelf:
    course: Course
    assignment: str
    student: str
    receipt: Receipt

    @property
    def folder(self) -> Path:
        return self.course.folder("submitted", self.assignment, self.student)

    def take(self, attempts: list[Staged], lms: Lms, overrule: bool) -> Outcome:
        receipt, latest = self.receipt, attempts[-1]
        before = receipt.current = self._current()
        for staged in attempts[:-1]:
            self._keep(staged)
        if overrule or not before or self._is_latest(latest):
            self._place(latest, lms)
            outcome = Outcome.REPLACED if before else Outcome.NEW
        else:
            self._keep(latest)
            outcome = Outcome.SUPERSEDED
        receipt.save(self.course, self.assignment, self.student)
        return Outcome.UNCHANGED if before == latest.digest else outcome

    def _current(self) -> str:
        """By the receipt if there is one, so that the instructor's own mending is kept."""
        if not self.folder.is_dir():
            return ""
        paths = (p for p in self.folder.rglob("*") if p.is_file() and p.name != TIMESTAMP)
        return self.receipt.current or digest_of(
            {PurePosixPath(p.relative_to(self.folder)): p.read_bytes() for p in paths}
        )

    def _is_latest(self, staged: Staged) -> bool:
        order, filed = staged.attempt.order, self.receipt.order
        if order is not None and filed is not None and order != filed:
            return order > filed
        return staged.digest == self.receipt.current or (staged.digest not in self.receipt.earlier)

    def _place(self, staged: Staged, lms: Lms) -> None:
        receipt, attempt = self.receipt, staged.attempt
        stamp = self.folder / TIMESTAMP
        # A copy that the instructor files by hand does not change when the work came in.
        kept = stamp.read_bytes() if stamp.exists() and lms is Lms.PLAIN else None
        if staged.digest != receipt.current:
            if receipt.current:
                # Marks that nbgrader gave would not otherwise be seen to be out of date.
                record(self.course, self.assignment, self.student, None)
                self._shelve(self.folder, receipt.current)
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            staged.folder.rename(self.folder)
            receipt.current = staged.digest
        if time := _stamp(attempt) or kept:
            save(stamp, time)
        receipt.order = receipt.order if attempt.order is None else attempt.order
        receipt.late = receipt.late if attempt.late is None else attempt.late
        receipt.folder = attempt.folder or receipt.folder

    def _keep(self, staged: Staged) -> None:
        if staged.digest not in (self.receipt.current, *self.receipt.earlier):
            if time := _stamp(staged.attempt):
                save(staged.folder / TIMESTAMP, time)
            self._shelve(staged.folder, staged.digest)

    def _shelve(self, folder: Path, digest: str) -> None:
        earlier = self.course.folder("submitted", f"{self.assignment}.earlier", self.student)
        earlier.mkdir(parents=True, exist_ok=True)
        folder.rename(next(p for n in count(1) if not (p := earlier / str(n)).exists()))
        self.receipt.earlier.append(digest)


def _stamp(attempt: Attempt) -> bytes | None:
    return f"{attempt.time:%Y-%m-%d %H:%M:%S} UTC".encode() if attempt.time else None
