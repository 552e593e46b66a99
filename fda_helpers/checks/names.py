"""Keep a test's names and the student's apart, though they share one notebook.

Otherwise a student's `list = [...]` would break a hidden test, and a hidden test's `rows`
would replace the student's own, in both cases only when the work is graded.
"""

import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Names:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._live = namespace
        self._students: dict[str, Any] = {}

    @contextmanager
    def for_test(self) -> Iterator[None]:
        """The test sees Python's own `sum`, `list` and so on, and leaves nothing behind."""
        self._students = dict(self._live)
        for name in self._live.keys() & vars(builtins).keys():
            if not name.startswith("_"):
                del self._live[name]
        try:
            yield
        finally:
            self._become(self._students)

    @contextmanager
    def for_student(self) -> Iterator[None]:
        """Within a test, the student's function finds the student's variables."""
        tests = dict(self._live)
        self._live.update(self._students)
        try:
            yield
        finally:
            self._become(tests)

    def _become(self, names: dict[str, Any]) -> None:
        for name in self._live.keys() - names.keys():
            del self._live[name]
        self._live.update(names)
