"""Read and write the keys in a test cell's source."""

import ast
import re
from collections.abc import Sequence

from fda_helpers.checks.diagnoses import all_diagnoses
from fda_helpers.checks.key import Key

_OPENING = re.compile(r"^with (?:checking|trying)\(.* as check:", re.MULTILINE)
_KEY_LINE = re.compile(r'^ *check\.key\("([^"]*)"\).*\n?', re.MULTILINE)
_HIDDEN_EDGE = re.compile(r"^(?= *#+ *(?:BEGIN|END) HIDDEN TESTS)", re.MULTILINE)


def uses_checks(source: str) -> bool:
    return bool(_OPENING.search(source))


def keys_in(source: str) -> list[Key]:
    return [Key.decode(text) for text in _KEY_LINE.findall(source)]


def without_keys(source: str) -> str:
    return _KEY_LINE.sub("", source).rstrip()


def with_keys(source: str, keys: Sequence[Key]) -> str:
    """The source with a key after its visible tests and, if it has any, its hidden ones.

    The hidden tests' key lies inside their region, so students never get it.
    """
    visible, *hidden = _HIDDEN_EDGE.split(without_keys(source) + "\n")
    lines = [f'    check.key("{key.encode()}")  # fmt: skip\n' for key in keys]
    if not hidden:
        return (visible + lines[0]).rstrip()
    tests, *ending = hidden
    return "".join([visible.rstrip() + "\n", lines[0], tests, lines[1], *ending]).rstrip()


def key_count(source: str) -> int:
    return 2 if _HIDDEN_EDGE.search(source) else 1


def possible_diagnoses(source: str) -> set[str]:
    """All that the instructor's own copy of a test cell could honestly say.

    A result comes out of a process that ran the student's code, so feedback on a hidden test
    repeats no diagnosis but these.
    """
    if not uses_checks(source):
        return set()
    own = {
        node.args[-1].value
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "check.that"
        and isinstance(node.args[-1], ast.Constant)
        and isinstance(node.args[-1].value, str)
    }
    known = {message for key in keys_in(source) for message, _ in key.misconceptions}
    return all_diagnoses() | own | known
