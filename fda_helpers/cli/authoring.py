"""Commands for those who write and release exercises."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from fda_helpers.cli.common import (
    Commands,
    command,
    course_command,
    course_of,
    with_progress,
)
from fda_helpers.errors import UserError

if TYPE_CHECKING:
    from fda_helpers.instructor.authoring.authored import Authored
    from fda_helpers.instructor.course import Course

NO_KNOWN_ANSWERS = "no known answers, so only the reference, the blank and the release"


def register(commands: Commands) -> None:
    _add_arguments(course_command(commands, release), "default: all")
    _add_arguments(
        course_command(commands, verify), "or a lesson's file; default: all assignments"
    )
    _add_arguments(
        course_command(commands, refresh), "or a lesson's file; default: everything"
    )
    _add_arguments(course_command(commands, mutate), "default: all")
    parser = command(commands, exam)
    parser.add_argument("--questions", type=int, default=12, help="default: 12")
    parser.add_argument("--lessons", type=int, nargs="+", metavar="N", help="default: all")
    parser.add_argument("--seed", type=int, help="the same seed gives the same paper")


def exam(arguments: Namespace) -> None:
    """Write a mock exam and its answer key, as two web pages to print."""
    from fda_helpers.practice import mock_exam

    try:
        paper = mock_exam(arguments.questions, arguments.lessons, arguments.seed)
    except ValueError as error:
        raise UserError(error) from error
    for key, ending in ((False, ""), (True, "-key")):
        page = Path(f"exam-{paper.seed}{ending}.html")
        page.write_text(paper.page(key=key), encoding="utf-8")
        print(f"Wrote {page}")


def release(arguments: Namespace) -> None:
    """Write the students' version of an assignment."""
    from fda_helpers.instructor.authoring.release import release

    course = course_of(arguments)
    for name in with_progress(arguments.names or course.assignments(), "Releasing"):
        assignment = course.assignment(name)
        notebooks = _assignment(course, assignment, arguments)
        for authored in notebooks:
            authored.write_keys()
        print(f"Released {assignment} in {release(course, assignment, notebooks)}")


def verify(arguments: Namespace) -> int:
    """Prove an assignment's tests against its reference and its known answers."""
    from fda_helpers.instructor.authoring.verify import assignment_problems, lesson_problems

    course, failed = course_of(arguments), False
    for name, notebooks in _chosen(
        course, arguments.names or course.assignments(), arguments
    ):
        if _is_lesson(name):
            problems = list(lesson_problems(notebooks[0]))
        else:
            problems = list(assignment_problems(course, name, notebooks))
        print(
            f"{'✗' if problems else '✓'} {name}: {_summary(notebooks)}",
            *problems,
            sep="\n  ",
        )
        failed |= bool(problems)
    return int(failed)


def mutate(arguments: Namespace) -> int:
    """Challenge an assignment's tests with small mechanical changes to its solutions."""
    from fda_helpers.instructor.authoring.mutate import Fate, challenge

    course, survived = course_of(arguments), False
    for name, notebooks in _chosen(
        course, arguments.names or course.assignments(), arguments
    ):
        tried = [mutant for authored in notebooks for mutant in challenge(authored)]
        fates = Counter(mutant.fate for mutant in tried)
        survivors = [f"{m.exercise}: {m.change}" for m in tried if m.fate == Fate.SURVIVED]
        counts = ", ".join(f"{fates[fate]} {fate}" for fate in Fate)
        print(
            f"{'✗' if survivors else '✓'} {name}: {len(tried)} mutants: {counts}",
            *survivors,
            sep="\n  ",
        )
        survived |= bool(survivors)
    return int(survived)


def refresh(arguments: Namespace) -> None:
    """Rewrite the keys, stored outputs and releases of lessons and assignments."""
    from fda_helpers.instructor.authoring.refresh import store_outputs
    from fda_helpers.instructor.authoring.release import release

    course = course_of(arguments)
    lessons = sorted(map(str, (course.root.parent / "notebooks").glob("*.ipynb")))
    for name, notebooks in _chosen(
        course, arguments.names or lessons + course.assignments(), arguments
    ):
        for authored in notebooks:
            authored.write_keys()
            store_outputs(authored)
        if not _is_lesson(name):
            release(course, name, notebooks)
        print(f"Refreshed {name}")


def _add_arguments(parser: ArgumentParser, names_help: str) -> None:
    parser.add_argument("names", nargs="*", metavar="ASSIGNMENT", help=names_help)
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="use ordinary kernels, as on Windows or macOS",
    )


def _chosen(
    course: Course, names: list[str], arguments: Namespace
) -> Iterator[tuple[str, list[Authored]]]:
    from fda_helpers.instructor.authoring.authored import Authored

    for name in with_progress(names, "Running"):
        if _is_lesson(name):
            yield name, [Authored.lesson(Path(name), confined=not arguments.unconfined)]
        else:
            assignment = course.assignment(name)
            yield assignment, _assignment(course, assignment, arguments)


def _assignment(course: Course, name: str, arguments: Namespace) -> list[Authored]:
    from fda_helpers.instructor.authoring.authored import Authored

    return Authored.assignment(course, name, confined=not arguments.unconfined)


def _is_lesson(name: str) -> bool:
    return name.endswith(".ipynb")


def _summary(notebooks: list[Authored]) -> str:
    tested = sum(bool(e.tests) for authored in notebooks for e in authored.exercises)
    right = Counter(a.kind == "right" for authored in notebooks for a in authored.answers)
    known = f"{right[False]} wrong and {right[True]} other right answers"
    return f"{tested} exercises, {known if right else NO_KNOWN_ANSWERS}"
