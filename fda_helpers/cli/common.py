"""What the commands share: their declaration, the course option and their wording."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fda_helpers.instructor.course import Course

Commands = _SubParsersAction
Run = Callable[[Namespace], int | None]


def command(commands: Commands, run: Run) -> ArgumentParser:
    """Declare a command that takes its name and its help from the function that runs it."""
    parser = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def course_command(commands: Commands, run: Run) -> ArgumentParser:
    parser = command(commands, run)
    parser.add_argument(
        "--course",
        type=Path,
        metavar="DIR",
        help="the nbgrader course (default: this folder, or else ./assignments)",
    )
    return parser


def course_of(arguments: Namespace) -> Course:
    from fda_helpers.instructor.course import Course

    return Course.find(arguments.course)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def printable(line: str) -> str:
    """Students choose their files' names, and a terminal would obey control characters in one."""
    return "".join(c if c.isprintable() else "?" for c in line)
