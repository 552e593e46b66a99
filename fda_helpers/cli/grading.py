"""`fda grade` and `fda rehearse`."""

from __future__ import annotations

import gc
import shlex
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fda_helpers.cli.common import Commands, course_command, course_of, printable
from fda_helpers.errors import UserError

if TYPE_CHECKING:
    from fda_helpers.instructor.grading.batch import Summary

LARGEST_CLASS = 5000
MOST_NOTES = 6


def register(commands: Commands) -> None:
    parser = course_command(commands, rehearse)
    parser.add_argument("assignment", metavar="ASSIGNMENT")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new folder for the copy")
    parser.add_argument(
        "--students", type=int, default=24, metavar="N", help="the class's size (default: 24)"
    )
    parser.add_argument(
        "--lms", action="store_true", help="leave the work as LMS downloads, for `fda collect`"
    )

    parser = course_command(commands, grade)
    parser.add_argument("assignment", metavar="ASSIGNMENT")
    parser.add_argument(
        "--student", action="append", default=[], metavar="ID", help="only this student"
    )
    parser.add_argument(
        "--force",
        action="store_true",
        help="regrade unchanged work too, even if your own solutions cannot run here",
    )
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="use ordinary kernels: students' code can then read and change whatever you can",
    )
    parser.add_argument(
        "--discard-marks",
        action="store_true",
        help="drop the manual marks of cells that are no longer in the assignment",
    )


def rehearse(arguments: Namespace) -> None:
    """make a scratch copy of the course with a simulated class"""
    from fda_helpers.instructor import rehearse

    if not 1 <= arguments.students <= LARGEST_CLASS:
        raise UserError(f"Give --students a number from 1 to {LARGEST_CLASS}.")
    course, folder = course_of(arguments), arguments.folder
    assignment = course.assignment(arguments.assignment)
    rehearse.rehearse(course, assignment, folder, arguments.students, lms=arguments.lms)
    print(f"{folder} is a copy of the course with {arguments.students} simulated students.")
    step = ["grade", assignment]
    if arguments.lms:
        step = ["collect", assignment, str(folder / "downloads" / "canvas.zip")]
    print("Next:", shlex.join(["fda", *step, "--course", str(folder)]))


def grade(arguments: Namespace) -> None:
    """grade the submissions that are new or changed"""
    from fda_helpers.instructor.grading import batch

    gc.freeze()  # So that collections pass over nbgrader's many modules.
    course = course_of(arguments)
    assignment = course.assignment(arguments.assignment)
    summary = batch.grade(
        course,
        assignment,
        students=arguments.student,
        confined=not arguments.unconfined,
        force=arguments.force,
        discard_marks=arguments.discard_marks,
    )
    _print_summary(assignment, summary)


def _print_summary(assignment: str, summary: Summary) -> None:
    from fda_helpers.instructor.grading.records import Status

    states = summary.states
    graded = {s: states[s] for s in summary.attempted if not states[s].problem}
    problems = {s: state for s, state in states.items() if state.problem}
    unchanged = len(states) - len(graded) - len(problems)
    verb = "needs" if len(problems) == 1 else "need"
    print(
        f"{assignment}: {len(graded)} graded, {unchanged} unchanged, "
        f"{len(problems)} {verb} attention."
    )
    if summary.unsound:
        print(f"Your own solutions fail {', '.join(summary.unsound)}: are those tests right?")
    sections: dict[str, dict[str, Sequence[str]]] = {
        "Repaired": {s: state.repairs for s, state in graded.items()},
        "Graded, with cells that had to be stopped": {
            s: state.incidents for s, state in graded.items()
        },
        "Needs attention, and has no mark": {
            s: [state.problem]
            for s, state in problems.items()
            if state.status is Status.NEEDS_ATTENTION
        },
        "Needs attention: the regrade failed, so the gradebook's mark is out of date": {
            s: [state.problem]
            for s, state in problems.items()
            if state.status is Status.REGRADE_FAILED
        },
    }
    for heading, notes in sections.items():
        if any(notes.values()):
            print(f"\n{heading}:")
        for student, clauses in notes.items():
            if clauses:
                more = len(clauses) - MOST_NOTES
                shown = [*clauses[:MOST_NOTES], *[f"and {more} more"] * (more > 0)]
                print(printable(f"  {student}: {'; '.join(shown)}"))
