"""One page on how the class did."""

import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from fda_helpers.checks.diagnoses import Say
from fda_helpers.checks.result import Verdict
from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.lms.gradebooks import LmsGradebook
from fda_helpers.instructor.progress import with_progress
from fda_helpers.instructor.results.findings import Examiner, Finding
from fda_helpers.instructor.results.marks import UNTIMED, Mark, Marks, show_points
from fda_helpers.instructor.results.pages import render
from fda_helpers.instructor.results.pairing import pair
from fda_helpers.instructor.results.questions import Question
from fda_helpers.instructor.saving import save

BARS = 10
MOST_MISCONCEPTIONS = 10
MOST_OTHER_FAULTS = 5
STRUGGLING = 0.5
"""The share of the points below which a student is listed."""


@dataclass(frozen=True)
class Spread:
    automatic: bool
    """Whether manual marks are left out, as they are until all of them are in."""
    maximum: float
    points: dict[str, float]

    @property
    def counts(self) -> list[int]:
        bars = Counter(
            min(max(int(round(BARS * points / self.maximum, 6)), 0), BARS - 1)
            for points in self.points.values()
        )
        return [bars[bar] for bar in range(BARS)]

    @property
    def quartiles(self) -> list[float]:
        points = list(self.points.values())
        return statistics.quantiles(points, method="inclusive") if points[1:] else points * 3


@dataclass(frozen=True)
class Rate:
    question: Question
    share: float | None
    """Of the answers that have their points, those that earned them all."""
    mean: float
    blank: int
    waiting: int


def write_report(
    course: Course, marks: Marks, target: Path, class_list: Path | None = None
) -> None:
    if target.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The report is a web page: end {target.name} with .html.")
    examiner = Examiner(course, marks)
    found = {
        mark.student: examiner.findings(mark) for mark in with_progress(marks.marks, "Reading")
    }
    graded = [findings for findings in found.values() if findings]
    if not graded:
        raise UserError(f"Nothing is graded: run `fda grade {marks.assignment}` first.")
    spread = spread_of(marks)
    misconceptions, others = _commonest(graded)
    page = render(
        "report.html",
        marks=marks,
        spread=spread,
        rates=[_rate(answers) for answers in zip(*graded, strict=True)],
        misconceptions=misconceptions.most_common(MOST_MISCONCEPTIONS),
        other_faults=[row for row in others.most_common(MOST_OTHER_FAULTS) if row[1] > 1],
        attention=_attention(marks, found, spread)
        | {"Handed in nothing": _absent(marks, class_list)},
    )
    save(target, page)


def spread_of(marks: Marks) -> Spread | None:
    graded = [mark for mark in marks.marks if mark.scores]
    if not any(mark.waiting for mark in graded):
        totals = {mark.student: mark.total for mark in graded if mark.total is not None}
        spread = Spread(False, marks.maximum, totals)
    else:
        tested = [question for question in marks.questions if not question.manual]
        earned = {
            mark.student: sum(s.points for question in tested for s in mark.scores_for(question))
            for mark in graded
        }
        spread = Spread(True, sum(question.points for question in tested), earned)
    return spread if spread.points and spread.maximum else None


def _rate(answers: tuple[Finding, ...]) -> Rate:
    points = [found.points for found in answers if found.points is not None]
    blank, waiting = sum(found.blank for found in answers), len(answers) - len(points)
    # Blank answers get their 0 without a marker, and would make a misleading sample.
    if waiting and len(points) <= blank:
        return Rate(answers[0].question, None, 0, blank, waiting)
    share = 1 - sum(found.lost for found in answers) / len(points)
    return Rate(answers[0].question, share, statistics.fmean(points), blank, waiting)


def _commonest(graded: list[list[Finding]]) -> tuple[Counter, Counter]:
    """Misconceptions, then the other diagnoses that say more than "wrong"."""
    misconceptions: Counter = Counter()
    others: Counter = Counter()
    for found in (found for findings in graded for found in findings):
        for fault in {fault.diagnosis: fault for fault in found.faults}.values():
            if fault.diagnosis not in ("", Say.DIFFERENT):
                tally = misconceptions if fault.verdict is Verdict.MISCONCEPTION else others
                tally[found.question, fault.diagnosis] += 1
    return misconceptions, others


def _attention(
    marks: Marks, found: dict[str, list[Finding]], spread: Spread | None
) -> dict[str, list[tuple[str, str]]]:
    # Waiting for a marker is the usual state of a whole class, and the rates show it.
    stuck = [m for m in marks.marks if not m.scores or m.held == UNTIMED]
    struggling = []
    if spread:
        low = [
            m
            for m in marks.marks
            if spread.points.get(m.student, spread.maximum) < STRUGGLING * spread.maximum
        ]
        for mark in sorted(low, key=lambda mark: spread.points[mark.student]):
            struggling.append((mark.label, _struggle(mark, found[mark.student], spread)))
    return {
        "No mark until you act": [(mark.label, f"The work {mark.held}.") for mark in stuck],
        "Below half marks": struggling,
        "Late": [
            (mark.label, f"The work {mark.lateness.note}.")
            for mark in marks.marks
            if mark.lateness.late and mark.held != UNTIMED
        ],
    }


def _absent(marks: Marks, class_list: Path | None) -> list[tuple[str, str]]:
    if not class_list:
        return [(student, "Known to the course from other work.") for student in marks.absent]
    gradebook = LmsGradebook.read(class_list)
    owners, _ = pair(gradebook, marks, class_list)
    where = f"Enrolled in {gradebook.lms}."
    return [(row.label, where) for row in gradebook.rows if row not in owners]


def _struggle(mark: Mark, findings: list[Finding], spread: Spread) -> str:
    text = f"{show_points(spread.points[mark.student])} of {show_points(spread.maximum)}"
    if mark.penalty and not spread.automatic:
        text += f", after a late penalty of {show_points(mark.penalty)}"
    if blank := sum(found.blank for found in findings):
        text += f", with {blank} of {len(findings)} exercises not attempted"
    return text + "."
