"""Commands for the instructor's week, on either side of grading."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from fda_helpers.cli.common import Commands, Run, counted, course_command, course_of, printable
from fda_helpers.errors import UserError

if TYPE_CHECKING:
    from fda_helpers.instructor.results.marks import Marks

POLICY = ("flat", "per_day", "cap", "grace")


def register(commands: Commands) -> None:
    def on_assignment(run: Run) -> ArgumentParser:
        parser = course_command(commands, run)
        parser.add_argument("assignment", metavar="ASSIGNMENT", help="its name, or its start")
        return parser

    add = course_command(commands, bundle).add_argument
    add("names", nargs="*", metavar="ASSIGNMENT", help="default: all that are released")
    add("--to", type=Path, metavar="FILE", default="bundle.zip", help="default: bundle.zip")

    add = on_assignment(collect).add_argument
    add("download", type=Path, metavar="ZIP_OR_DIR")
    add("--worksheet", type=Path, metavar="FILE", help="Moodle's, for times and e-mail addresses")
    add("--replace", action="store_true", help="take this work even if later work is filed")

    add = on_assignment(due).add_argument
    add("when", nargs="?", metavar="WHEN", help='such as "2027-03-05 23:59"')
    add("--per-day", type=float, metavar="PERCENT", help="lost for each day or part of one")
    add("--flat", type=float, metavar="PERCENT", help="lost once, for being late at all")
    add("--cap", type=float, metavar="PERCENT", help="the most that can be lost")
    add("--grace", type=int, metavar="MINUTES", help="lateness that is not counted")

    add = on_assignment(extend).add_argument
    add("student", metavar="STUDENT", help="an id, an e-mail address, or part of a name")
    add("when", nargs="?", metavar="WHEN", help="the student's own due date")
    add("--waive", action="store_true", help="take nothing off, however late")
    add("--handed-in", metavar="WHEN", help="when the work came, if the LMS's files do not say")
    add("--reset", action="store_true", help="undo all of these")

    on_assignment(feedback)

    add = on_assignment(export).add_argument
    add("--to", type=Path, metavar="FILE", required=True, help="the CSV file to write")
    add("--gradebook", type=Path, metavar="LMS_FILE", help="the LMS's own file, to fill in")
    add("--column", help="the assignment's title or number there, if that is in doubt")
    add("--scale", action="store_true", help="convert the marks to that column's maximum")

    add = on_assignment(report).add_argument
    add("--gradebook", type=Path, metavar="LMS_FILE", help="the LMS's own file, to find absentees")
    add("--to", type=Path, metavar="FILE", help="default: autograded/ASSIGNMENT-report.html")


def bundle(arguments: Namespace) -> None:
    """Make one zip for students, with no answers in it."""
    from fda_helpers.instructor.authoring.bundle import bundle

    names = bundle(course_of(arguments), arguments.names, arguments.to)
    print(f"Wrote {arguments.to}, with {', '.join(names)}.")


def collect(arguments: Namespace) -> None:
    """File an LMS download, or a folder of work, under submitted/."""
    from fda_helpers.instructor.collecting.collect import collect
    from fda_helpers.instructor.collecting.shelf import Outcome
    from fda_helpers.instructor.lms import Lms

    course = course_of(arguments)
    assignment = course.assignment(arguments.assignment)
    with course.lock():
        result = collect(
            course, assignment, arguments.download, arguments.worksheet, overrule=arguments.replace
        )
    counts = Counter(result.outcomes.values())
    summary = ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome])
    print(f"Collected {assignment} from a {result.lms} download: {summary}.")
    untimed = counted(len(result.untimed), "submission")
    if result.lms is Lms.CANVAS:
        print(f"Canvas gives no times, only a flag: {len(result.flagged_late)} flagged as late.")
    elif result.lms is Lms.MOODLE and result.untimed and not arguments.worksheet:
        print(f"No time is known for {untimed}: Moodle gives times only with --worksheet.")
    elif result.untimed:
        print(f"No time could be read for {untimed}, so none of those counts as late.")
    elif result.lms is not Lms.PLAIN:
        print(f"{result.lms}'s times name no zone, and were read on this computer's clock.")
    older = [student for student, o in result.outcomes.items() if o is Outcome.SUPERSEDED]
    _list("Not used", [(s, "has later work here (--replace overrules that)") for s in older])
    _list("Not placed", result.unplaced)


def due(arguments: Namespace) -> None:
    """Set or show an assignment's due date and late policy."""
    from fda_helpers.instructor.results.due_dates import describe, set_due
    from fda_helpers.instructor.times import read_time

    course = course_of(arguments)
    assignment = course.assignment(arguments.assignment)
    policy = {name: value for name in POLICY if (value := getattr(arguments, name)) is not None}
    with course.lock():
        set_due(course, assignment, arguments.when and read_time(arguments.when), **policy)
    print(*describe(course, assignment), sep="\n")


def extend(arguments: Namespace) -> None:
    """Give one student more time, or settle how late their work was."""
    from fda_helpers.instructor.results.due_dates import concede, describe
    from fda_helpers.instructor.times import read_time

    if not (arguments.when or arguments.waive or arguments.handed_in or arguments.reset):
        raise UserError("Give the student's new due date, or --waive, --handed-in or --reset.")
    course = course_of(arguments)
    assignment = course.assignment(arguments.assignment)
    with course.lock():
        concede(
            course,
            assignment,
            arguments.student,
            due=arguments.when and read_time(arguments.when),
            handed_in=arguments.handed_in and read_time(arguments.handed_in),
            waive=arguments.waive,
            reset=arguments.reset,
        )
    print(*describe(course, assignment), sep="\n")


def feedback(arguments: Namespace) -> None:
    """Write a page for each student under feedback/."""
    from fda_helpers.instructor.results.feedback import write_feedback
    from fda_helpers.instructor.results.marks import read_marks

    course = course_of(arguments)
    with course.lock():
        marks = read_marks(course, course.assignment(arguments.assignment))
        written = write_feedback(course, marks)
    print(f"Wrote {counted(len(written.pages), 'page')} under {written.folder}.")
    if written.moodle_zip:
        print(f"Moodle takes {written.moodle_zip} as feedback files.")
    _list("No mark yet", [(mark.label, mark.held) for mark in marks.marks if mark.held])
    if any(mark.waiting for mark in marks.marks):
        print("Mark those answers in the formgrader, and run this again before you return pages.")
    _advise(marks)


def export(arguments: Namespace) -> None:
    """Write the marks as CSV, or into the LMS's own gradebook file."""
    from fda_helpers.instructor.results.export import export_csv, export_gradebook
    from fda_helpers.instructor.results.marks import read_marks

    if not arguments.gradebook and (arguments.column or arguments.scale):
        raise UserError("--column and --scale describe an LMS's file: give it with --gradebook.")
    course = course_of(arguments)
    with course.lock():
        marks = read_marks(course, course.assignment(arguments.assignment))
    if arguments.gradebook:
        result = export_gradebook(
            marks, arguments.gradebook, arguments.to, column=arguments.column, scale=arguments.scale
        )
    else:
        result = export_csv(marks, arguments.to)
    place = f", in the column {result.column!r}" if result.column else ""
    print(f"Wrote {counted(result.written, 'mark')} to {arguments.to}{place}.")
    _list("Changed", result.changed)
    _list("Given no mark", result.blank)
    _advise(marks)


def report(arguments: Namespace) -> None:
    """Write one page on how the class did."""
    from fda_helpers.instructor.results.marks import read_marks
    from fda_helpers.instructor.results.report import write_report

    course = course_of(arguments)
    assignment = course.assignment(arguments.assignment)
    private = course.root / course.directory.autograded_directory
    target = arguments.to or private / f"{assignment}-report.html"
    with course.lock():
        marks = read_marks(course, assignment)
        write_report(course, marks, target, arguments.gradebook)
    print(f"Wrote {target}")


def _advise(marks: Marks) -> None:
    from fda_helpers.instructor.results.marks import NOT_GRADED, OUT_OF_DATE, UNTIMED

    held, name = {mark.held for mark in marks.marks}, marks.assignment
    if held & {NOT_GRADED, OUT_OF_DATE}:
        print(f"Run `fda grade {name}` to bring the marks up to date.")
    if UNTIMED in held:
        print(f"Settle lateness with `fda extend {name} STUDENT --handed-in WHEN` or `--waive`.")
    if penalised := sum(mark.penalty > 0 for mark in marks.marks):
        print(f"Penalties apply to {counted(penalised, 'mark')}: {marks.policy}.")
    unknown = sum(mark.lateness.late is None for mark in marks.marks)
    if unknown and marks.policy.penalises:
        missing = "time" if marks.due else "due date"
        print(f"No {missing} is known for {counted(unknown, 'submission')}: none is penalised.")


def _list(heading: str, items: Iterable[tuple[str, str]]) -> None:
    """Name everything, giving each reason once."""
    by_reason = defaultdict(list)
    for name, reason in items:
        by_reason[reason].append(name)
    if by_reason:
        print(f"{heading} ({sum(map(len, by_reason.values()))}):")
    for reason, names in by_reason.items():
        line = f"{names[0]} {reason}" if len(names) == 1 else f"{'; '.join(names)}: each {reason}"
        print(" ", printable(line))
