"""Commands for those who write and release exercises."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from fda_helpers.cli.common import Commands, command, counted, course_command, course_of
from fda_helpers.errors import UserError

if TYPE_CHECKING:
    from fda_helpers.instructor.authoring.authored import Authored
    from fda_helpers.instructor.course import Course

NO_KNOWN_ANSWERS = "no known answers, so only the reference, the blank and the release"


def register(commands: Commands) -> None:
    for run, default in (
        (release, "default: all"),
        (verify, "or a lesson's file; default: all assignments"),
        (refresh, "or a lesson's file; default: everything"),
        (mutate, "default: all"),
    ):
        parser = course_command(commands, run)
        parser.add_argument("names", nargs="*", metavar="ASSIGNMENT", help=default)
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
    from fda_helpers.instructor.authoring.release import release, tell_gradebook

    course = course_of(arguments)
    for name, notebooks in _chosen(course, arguments.names):
        for authored in notebooks:
            authored.write_keys()
        print(f"Released {name} in {release(course, name, notebooks)}")
        tell_gradebook(course, name)


def verify(arguments: Namespace) -> int:
    """Prove an assignment's tests against its reference and its known answers."""
    from fda_helpers.instructor.authoring.verify import assignment_problems, lesson_problems

    course, failed = course_of(arguments), False
    for name, notebooks in _chosen(course, arguments.names, lessons=True):
        if _is_lesson(name):
            problems = list(lesson_problems(notebooks[0]))
        else:
            problems = list(assignment_problems(course, name, notebooks))
        _print_verdict(f"{name}: {_summary(notebooks)}", problems)
        failed |= bool(problems)
    return int(failed)


def mutate(arguments: Namespace) -> int:
    """Challenge an assignment's tests with small mechanical changes to its solutions."""
    from fda_helpers.instructor.authoring.mutate import Fate, challenge
    from fda_helpers.instructor.grading.master import masters

    course, survived = course_of(arguments), False
    for name, notebooks in _chosen(course, arguments.names):
        given = masters(course, name)
        tried = [m for a in notebooks for m in challenge(a.as_graded(given[a.path.stem]))]
        fates = Counter(mutant.fate for mutant in tried)
        survivors = [f"{m.exercise}: {m.change}" for m in tried if m.fate == Fate.SURVIVED]
        counts = ", ".join(f"{fates[fate]} {fate}" for fate in Fate)
        _print_verdict(f"{name}: {counted(len(tried), 'mutant')}: {counts}", survivors)
        survived |= bool(survivors)
    return int(survived)


def refresh(arguments: Namespace) -> None:
    """Rewrite the keys, stored outputs and releases of lessons and assignments."""
    from fda_helpers.instructor.authoring.bundle import project_of
    from fda_helpers.instructor.authoring.refresh import store_outputs
    from fda_helpers.instructor.authoring.release import release

    course = course_of(arguments)
    project = project_of(course)
    lessons = sorted(map(str, project.glob("notebooks/*.ipynb"))) if project else []
    names = arguments.names or lessons + course.assignments()
    for name, notebooks in _chosen(course, names, lessons=True):
        for authored in notebooks:
            authored.write_keys()
            store_outputs(authored)
        if not _is_lesson(name):
            release(course, name, notebooks)
        print(f"Refreshed {name}")


def _chosen(
    course: Course, names: list[str], *, lessons: bool = False
) -> Iterator[tuple[str, list[Authored]]]:
    """Each named lesson or assignment, or else every assignment, with its notebooks."""
    from fda_helpers.instructor.authoring.authored import Authored
    from fda_helpers.instructor.progress import with_progress

    # An assignment's notebook has no Try its, so as a lesson it would pass untested.
    owners = {
        course.folder(step, assignment).resolve(): assignment
        for assignment in course.assignments()
        for step in ("source", "release")
    }

    def meant(name: str) -> str:
        path = Path(name).resolve()
        owner = owners.get(path.parent if _is_lesson(name) else path)
        return owner or (name if lessons and _is_lesson(name) else course.assignment(name))

    chosen = [meant(name) for name in names] or course.assignments()
    if not chosen:
        raise UserError(f"There is no notebook in {course.folder('source', '*')}: add one.")
    for name in with_progress(chosen, "Running"):
        if _is_lesson(name):
            yield name, [Authored.lesson(Path(name))]
        else:
            yield name, Authored.assignment(course, name)


def _is_lesson(name: str) -> bool:
    return name.endswith(".ipynb")


def _print_verdict(heading: str, problems: list[str]) -> None:
    print(f"{'✗' if problems else '✓'} {heading}", *problems, sep="\n  ")


def _summary(notebooks: list[Authored]) -> str:
    tested = sum(bool(e.tests) for authored in notebooks for e in authored.exercises)
    right = Counter(a.kind == "right" for authored in notebooks for a in authored.answers)
    known = f"{right[False]} wrong and {counted(right[True], 'other right answer')}"
    return f"{counted(tested, 'exercise')}, {known if right else NO_KNOWN_ANSWERS}"
