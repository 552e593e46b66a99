"""Marks as a plain CSV file, or filled into the LMS's own gradebook."""

import csv
import io
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting.collect import handed_in
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.gradebooks import Column, LmsGradebook, Row, number_in
from fda_helpers.instructor.results.marks import Mark, Marks, show_points
from fda_helpers.instructor.results.pairing import pair
from fda_helpers.instructor.saving import save

EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Exported:
    written: int = 0
    column: str = ""
    blank: list[tuple[str, str]] = field(default_factory=list)
    """Each student who was given no mark, and why."""
    changed: list[tuple[str, str]] = field(default_factory=list)
    """Each student whose mark replaces a different one."""


def export_csv(marks: Marks, target: Path) -> Exported:
    _check_ending(target, ".csv")
    if lms := _lms_of(target):
        raise UserError(
            f"{target} is a {lms} gradebook: give it with --gradebook to fill it in, "
            "or write the plain file somewhere else."
        )
    text = io.StringIO()
    writer = csv.writer(text)
    titles = [_as_text(question.label) for question in marks.questions]
    writer.writerow(
        ["student", "name", "lms_id", *titles]
        + ["earned", "minutes_late", "penalty", "total", "maximum", "note"]
    )
    result = Exported()
    for mark in marks.marks:
        identity = (mark.student, mark.name, mark.receipt.lms_id if mark.receipt else "")
        sums = (None, None) if mark.held else (mark.earned, mark.penalty)
        numbers = [
            *(mark.points(question) for question in marks.questions),
            *(sums[0], mark.lateness.minutes, sums[1], mark.total, marks.maximum),
        ]
        writer.writerow(
            [
                *map(_as_text, identity),
                *("" if number is None else show_points(number) for number in numbers),
                _as_text(mark.held or mark.lateness.note),
            ]
        )
        if mark.held:
            result.blank.append((mark.label, mark.held))
        else:
            result.written += 1
    # Excel needs the byte-order mark to read accents.
    save(target, text.getvalue().encode("utf-8-sig"))
    return result


def _lms_of(path: Path) -> Lms | None:
    try:
        return LmsGradebook.read(path).lms
    except (UserError, OSError):
        return None


def _as_text(text: str) -> str:
    """A spreadsheet would take these openings for a formula."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]", text) else text


def export_gradebook(
    marks: Marks, source: Path, target: Path, *, column: str | None = None, scale: bool = False
) -> Exported:
    _check_ending(target, ".csv", ".tsv", ".txt", source.suffix.lower())
    gradebook = LmsGradebook.read(source)
    chosen = _choose_column(gradebook, marks.assignment, column)
    factor = _factor(chosen, marks, scale)
    result = Exported(column=chosen.heading)
    owners, result.blank = pair(gradebook, marks, source)
    for row, owner in owners.items():
        _refuse_unused_time(row, owner, marks, source)
    # Where the file has decimal commas, a point would be read as a thousands separator.
    comma = any(re.fullmatch(r"\d+,\d\d?", c) for cells in gradebook.sheet.rows for c in cells)
    cells = {}
    for row in gradebook.rows:
        mark, old = owners.get(row), gradebook.sheet.cell(row.number, chosen.number)
        if old.casefold() in EXCUSED:
            result.blank.append((row.label, "is excused in the gradebook"))
        elif mark is None or mark.total is None:
            stays = f"; the gradebook's {old} stays" if number_in(old) is not None else ""
            result.blank.append((row.label, (mark.held if mark else "has no work here") + stays))
        else:
            new = show_points(mark.total * factor)
            result.written += 1
            if number_in(old) != float(new):
                cells[row.number] = new.replace(".", ",") if comma else new
                if number_in(old) is not None:
                    result.changed.append((row.label, f"was {old}, is now {new}"))
    save(target, gradebook.sheet.filled(chosen.number, cells))
    return result


def _check_ending(target: Path, *endings: str) -> None:
    if target.suffix.lower() not in endings:
        raise UserError(f"Marks are written as CSV: end {target.name} with .csv.")


def _choose_column(gradebook: LmsGradebook, assignment: str, asked: str | None) -> Column:
    columns = gradebook.columns
    if gradebook.lms is Lms.MOODLE:
        return columns[0]  # A worksheet belongs to one assignment.
    if asked:
        key = asked.strip().casefold()
        exact = [c for c in columns if key in (c.id, c.title.casefold(), c.heading.casefold())]
        found = exact or [c for c in columns if _words(asked) <= _words(c.heading)]
    else:
        # "a01-describing-data" is named by all its words, or by its code alone.
        code = re.match(r"[a-z]+\d+(?=[-_ ]+[a-z])", assignment.casefold())
        words = _words(code[0] if code else assignment)
        found = [c for c in columns if words <= _words(c.title)]
    if len(found) == 1:
        return found[0]
    if not columns:
        raise UserError(
            f"This gradebook has no assignments: make one in {gradebook.lms}, "
            "then download the gradebook again."
        )
    raise UserError(
        f"{'More than one' if found else 'No'} column is named like {asked or assignment!r}: "
        "give --column with the number of one of these."
        + "".join(f"\n  {c.id}  {c.title}" for c in found or columns)
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def _factor(column: Column, marks: Marks, scale: bool) -> float:
    if not column.maximum:
        raise UserError(
            f"The column {column.heading!r} is not marked out of a number of points: make it "
            f"a score out of {show_points(marks.maximum)} in the LMS, and download it again."
        )
    if math.isclose(column.maximum, marks.maximum, abs_tol=0.005):
        return 1
    if scale and marks.maximum:
        return column.maximum / marks.maximum
    raise UserError(
        f"The column {column.heading!r} is out of {show_points(column.maximum)}, but "
        f"{marks.assignment} is out of {show_points(marks.maximum)}: change it in the LMS, "
        "or add --scale to convert the marks."
    )


def _refuse_unused_time(row: Row, mark: Mark, marks: Marks, source: Path) -> None:
    time = handed_in(row)
    if not time or not marks.due or time <= marks.due or not marks.policy.penalises:
        return
    if mark.lateness.late is None:
        raise UserError(
            f"{source.name} shows late work, but its times were not collected: run "
            f"`fda collect` again with --worksheet {source.name}."
        )
