"""Find the students and the assignments' columns in an LMS's own gradebook file."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.sheet import SEPARATORS, Sheet, Text

MAX_ROWS_ABOVE_HEADER = 20
NUMBER = re.compile(r"\d+([.,]\d+)?([eE][+-]?\d\d?)?")
CANVAS_COLUMN = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)")
BLACKBOARD_COLUMN = re.compile(r"(?P<title>.+?) ?\[[^]:]*:(?P<points>[^]]*)\] ?\|(?P<id>\d+)")
PARTICIPANT = re.compile(r"[^\W\d][^\d@]*(\d+)")


@dataclass(frozen=True)
class Row:
    """A student."""

    number: int
    lms_id: str
    name: str
    other_ids: tuple[str, ...] = ()
    email: str = ""
    handed_in: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.lms_id})" if self.name else self.lms_id


@dataclass(frozen=True)
class Column:
    """An assignment."""

    number: int
    heading: str
    title: str
    id: str
    maximum: float | None


@dataclass(frozen=True)
class LmsGradebook:
    lms: Lms
    sheet: Sheet = field(repr=False)
    rows: list[Row]
    columns: list[Column]

    @classmethod
    def read(cls, path: Path) -> "LmsGradebook":
        """The separator is the one that reveals an LMS's header."""
        text = Text.read(path)
        for separator in SEPARATORS:
            with suppress(csv.Error):
                sheet = Sheet(text, separator)
                filled = (number for number, cells in enumerate(sheet.rows) if any(cells))
                for number in islice(filled, MAX_ROWS_ABOVE_HEADER):
                    table = _Table(sheet, number)
                    if found := _canvas(table) or _blackboard(table) or _moodle(table):
                        table.check_widths(path)
                        return found
        raise UserError(
            f"{path} is not a whole gradebook from Canvas (columns Student and ID), Moodle "
            "(Identifier and Grade) or Blackboard (Username): download it again."
        )


@dataclass(frozen=True)
class _Table:
    sheet: Sheet
    top: int

    @property
    def header(self) -> list[str]:
        return self.sheet.rows[self.top]

    @property
    def body(self) -> range:
        return range(self.top + 1, len(self.sheet.rows))

    def find(self, heading: str) -> int | None:
        folded = [cell.casefold() for cell in self.header]
        return folded.index(heading) if heading in folded else None

    def get(self, row: int, *columns: int | str | None) -> str:
        """The row's cells in these columns, where the file has them, as one text."""
        found = (self.find(c) if isinstance(c, str) else c for c in columns)
        return " ".join(self.sheet.cell(row, c) for c in found if c is not None).strip()

    def where(self, rows: list[int], holds: Callable[[list[str]], object]) -> list[int]:
        """The columns whose cells, in these rows, pass a test."""
        columns = range(len(self.header))
        return [c for c in columns if holds([self.sheet.cell(row, c) for row in rows])]

    def check_widths(self, path: Path) -> None:
        for row in self.body:
            if any(self.sheet.rows[row][len(self.header) :]):
                raise UserError(
                    f"Row {row + 1} of {path} has more cells than the header, so a mark "
                    "could land in the wrong column: download the file again."
                )


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def _canvas(table: _Table) -> LmsGradebook | None:
    student, user = table.find("student"), table.find("id")
    if student is None or user is None:
        return None
    # Of the rows above the students, only "Points Possible" holds numbers.
    preamble = [row for row in table.body[:MAX_ROWS_ABOVE_HEADER] if not table.get(row, user)]
    columns = []
    for number, heading in enumerate(table.header):
        if match := CANVAS_COLUMN.fullmatch(heading):
            points = (number_in(table.get(row, number)) for row in preamble)
            maximum = next((p for p in points if p is not None), None)
            columns.append(Column(number, heading, match["title"], match["id"], maximum))
    rows = [
        Row(
            row,
            # A spreadsheet may have turned 48213 into 48213.0 or 48,213.
            re.sub(r"[.,]00?$|\D", "", table.get(row, user)),
            table.get(row, student),
            (table.get(row, "sis user id"), table.get(row, "sis login id")),
        )
        for row in table.body
        if table.get(row, user)[:1].isdigit()
    ]
    return LmsGradebook(Lms.CANVAS, table.sheet, rows, columns)


def _blackboard(table: _Table) -> LmsGradebook | None:
    username = table.find("username")
    columns = []
    for number, heading in enumerate(table.header):
        if match := BLACKBOARD_COLUMN.fullmatch(heading):
            # "up to 40" marks a total, and a percentage or a letter is not a score.
            points = re.fullmatch(r"(?i) ?([\d.,]+)( score)?", match["points"])
            maximum = number_in(points[1]) if points else None
            columns.append(Column(number, heading, match["title"], match["id"], maximum))
    if username is None or not columns:
        return None
    rows = [
        Row(
            row,
            table.get(row, username),
            table.get(row, "first name", "last name"),
            (table.get(row, "student id"),),
        )
        for row in table.body
        if table.get(row, username)
    ]
    return LmsGradebook(Lms.BLACKBOARD, table.sheet, rows, columns)


def _moodle(table: _Table) -> LmsGradebook | None:
    """Moodle translates its headings, so other languages are read by the columns' order."""
    identifier = table.find("identifier") or 0
    people = [row for row in table.body if PARTICIPANT.fullmatch(table.get(row, identifier))]
    if not people or not all(table.header[identifier : identifier + 5]):
        return None
    grade, maximum = table.find("grade"), table.find("maximum grade")
    handed_in, name = table.find("last modified (submission)"), table.find("full name")
    emails = table.where(people, lambda cells: all("@" in cell for cell in cells))
    if grade is None or table.find("identifier") is None:
        same = table.where(people, lambda c: len(set(c)) == 1 and NUMBER.fullmatch(c[0]))
        # Grade, maximum, whether the grade can be changed, and when it last was.
        if not same or not 3 <= same[-1] <= len(table.header) - 3:
            return None
        if not all(table.header) or any(map(NUMBER.search, table.header)):
            return None
        maximum = same[-1]
        marks = filter(None, (table.get(row, maximum - 1) for row in people))
        if not all(map(NUMBER.fullmatch, marks)):
            return None
        grade, handed_in, name = maximum - 1, maximum + 2, 1 if emails else None
    rows = [
        Row(
            row,
            PARTICIPANT.sub(r"\1", table.get(row, identifier)),
            table.get(row, name),
            email=table.get(row, *emails[:1]).casefold(),
            handed_in=table.get(row, handed_in).strip("-"),
        )
        for row in people
    ]
    heading = table.header[grade]
    maxima = {number_in(table.get(row, maximum)) for row in people} - {None}
    column = Column(grade, heading, heading, "", maxima.pop() if len(maxima) == 1 else None)
    return LmsGradebook(Lms.MOODLE, table.sheet, rows, [column])
