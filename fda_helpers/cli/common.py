"""What the commands share: their declaration, the course option and the progress bar."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from fda_helpers.instructor.course import Course

Commands = _SubParsersAction
Run = Callable[[Namespace], int | None]
Item = TypeVar("Item")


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


def with_progress(
    items: Iterable[Item], label: str, total: int | None = None
) -> Iterable[Item]:
    """Pass the items through, drawing a progress bar if a person is watching."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        items,
        escape(label),
        total,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
