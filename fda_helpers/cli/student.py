"""Commands for students."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from fda_helpers.cli.common import Commands, command

if TYPE_CHECKING:
    from fda_helpers.student.states import State

NOTEBOOK_HELP = "a lesson such as 01, or an assignment such as a01"
OUT_OF_ORDER = (
    "This passed in your saved notebook, but fails in a fresh run from the top. It may rely on "
    "a cell that comes later, or that has since been changed or deleted."
)


def register(commands: Commands) -> None:
    parser = command(commands, start)
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: my-course")
    parser.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    command(commands, check).add_argument("notebook", help=f"{NOTEBOOK_HELP}, or a file")
    command(commands, progress).add_argument("folder", nargs="?", type=Path, metavar="DIR")
    command(commands, fresh).add_argument("notebook", help=NOTEBOOK_HELP)


def start(arguments: Namespace) -> int:
    """Put the course in a folder, keeping your work, and open it in JupyterLab."""
    from fda_helpers.student.copying import copy_course
    from fda_helpers.student.lab import open_lab
    from fda_helpers.student.shipped import course_folder

    folder = course_folder(arguments.folder)
    changes = copy_course(folder)
    print(f"Your course is in {folder.resolve()}")
    print(f"{len(changes.added)} files added, {len(changes.updated)} updated.", flush=True)
    for place in changes.kept:
        newer = f" (there is a newer version: `fda fresh {Path(place).stem}`)"
        print(f"Kept your {place}{newer if place in changes.outdated else ''}", flush=True)
    return 0 if arguments.no_launch else open_lab(folder)


def check(arguments: Namespace) -> int:
    """Run a saved notebook from the top in a new kernel, as grading will."""
    from fda_helpers.student.kernel import new_kernel
    from fda_helpers.student.shipped import find_notebook

    path = find_notebook(arguments.notebook)
    with new_kernel(path.parent) as kernel:
        from fda_helpers.student.check import check_notebook  # loads while the kernel starts

        checked = check_notebook(path, kernel)
    for state in checked.states:
        print(_describe(state))
        if not state.result.passed and state.exercise.name in checked.passed_when_saved:
            print(f"    {OUT_OF_ORDER}")
    for error in checked.errors:
        print(f"! {error}")
    if checked.repairs:
        print("\nThis notebook is damaged, or of another version. Grading would mend it like this:")
        print(indent("\n".join(checked.repairs), "  - "))
    passed = sum(state.result.passed for state in checked.states)
    print(f"\n{passed} of {len(checked.states)} are done.")
    if any(state.exercise.points for state in checked.states):
        print("This is not your mark: hidden tests remain, and a person marks written answers.")
    return int(passed < len(checked.states))


def progress(arguments: Namespace) -> None:
    """Show what you have done, going by your saved notebooks, and what is next."""
    from fda_helpers.student.progress import next_up, progress
    from fda_helpers.student.shipped import existing_course_folder

    rows = progress(existing_course_folder(arguments.folder))
    for row in rows:
        mark = "✓" if row.finished else "◐" if row.attempted else "○"
        state = row.trouble or f"{row.done:2} of {row.total}"
        print(f"{mark} {Path(row.place).stem:38} {state}")
    upcoming = next_up(rows)
    print(f"\nNext: {upcoming.place}" if upcoming else "\nYou have finished the course.")


def fresh(arguments: Namespace) -> None:
    """Put a clean copy of one notebook beside yours."""
    from fda_helpers.student.copying import clean_copy
    from fda_helpers.student.shipped import existing_course_folder, shipped_notebook

    written = clean_copy(existing_course_folder(), shipped_notebook(arguments.notebook))
    print(f"Wrote a clean copy, {written}, and changed nothing else.")


def _describe(state: State) -> str:
    from fda_helpers.checks.card import symbol

    result = state.result
    line = f"{symbol(result.verdict)} {state.exercise.title}: {result.verdict}"
    details = [result.case, result.diagnosis] if state.attempted and not result.passed else []
    return "\n    ".join(filter(None, [line, *details])).replace("`", "")
