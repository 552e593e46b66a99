"""The `fda` command: arguments and printing only.

Each module registers its commands and imports the code behind one only when it runs, so
that `fda --help` is instant.
"""

import argparse
import io
import sys
from collections.abc import Sequence

from fda_helpers.cli import authoring, classwork, grading, student
from fda_helpers.errors import UserError

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="fda", description="Foundations of Data Analytics")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (student, authoring, grading, classwork):
        group.register(commands)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows pipes default to a code page that lacks ✓ and many students' names.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        return arguments.run(arguments) or 0
    except (UserError, OSError) as error:
        print(f"fda: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("fda: interrupted.", file=sys.stderr)
        return INTERRUPTED
