"""Run a notebook to its end, in as many kernels as that takes."""

import ast
import math
import re
import threading
import time
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_solution

from fda_helpers.instructor.kernels.conversation import Conversation, KernelLost
from fda_helpers.instructor.kernels.outputs import Recorder

# Warnings go to stdout, because anything on stderr fails a test.
PREPARATION = """
import sys, warnings
def show(message, category, filename, lineno, file=None, line=None, out=sys.stdout):
    (file or out).write(warnings.formatwarning(message, category, filename, lineno, line))
warnings.showwarning = show
def install(line):
    print("Packages are not installed during grading.")
for name in ("pip", "uv", "conda", "mamba", "micromamba"):
    get_ipython().register_magic_function(install, magic_name=name)
"""
WITNESS = "__test_ran__"
WITNESS_LINE = re.compile(rf"^.*{WITNESS}.*\n?", re.MULTILINE)
OUT_OF_TIME = "SubmissionTimeoutError"
# In Python 3.11, ast.parse can fail if two threads are in it at once.
_PARSING = threading.Lock()


def witnessed(source: str, token: int) -> str | None:
    """A test's code with a line that proves it was run, if there is a place for one."""
    try:
        with _PARSING:
            last = ast.parse(source).body[-1]
    except (SyntaxError, IndexError):
        return None
    lines = source.split("\n")
    # A final expression stays final, since its value may be partial credit.
    place = last.lineno - 1 if isinstance(last, ast.Expr) else len(lines)
    if isinstance(last, ast.Expr) and last.col_offset:
        return None
    return "\n".join([*lines[:place], f"{WITNESS} = {token}", *lines[place:]])


class Execution:
    """`notebook` is the executed copy. `incidents` tells of cells that had to be stopped."""

    def __init__(
        self,
        notebook: NotebookNode,
        connect: Callable[[], Conversation],
        settings: Execute,
        deadline: float,
    ) -> None:
        self.notebook = deepcopy(notebook)
        self.incidents: list[str] = []
        self.connect, self.settings, self.deadline = connect, settings, deadline
        self.recorder = Recorder(self.notebook)
        self.conversation: Conversation | None = None
        self.history: list[tuple[str, float]] = []
        """What a new kernel must run to catch up: each cell's code, and the time for it."""

    def run(self) -> None:
        count = 0
        for index, cell in enumerate(self.notebook.cells):
            if cell.cell_type != "code":
                continue
            self.recorder.begin(cell, index)
            cell.execution_count = None
            skipped = self.settings.skip_cells_with_tag in cell.metadata.get("tags", [])
            if skipped or not cell.source.strip():
                continue
            if conversation := self._kernel():
                try:
                    self._run_cell(conversation, cell, index)
                except KernelLost as loss:
                    self.conversation = None
                    self._report(cell, "KernelLostError", str(loss))
            else:
                reason = "was not run, because the submission's time was up"
                self.recorder.fail({"ename": OUT_OF_TIME, "evalue": f"This cell {reason}."})
                self.incidents += [] if self._timed_out() else ["its time ran out"]
            cell.execution_count = count = count + 1

    def _timed_out(self) -> bool:
        return "its time ran out" in self.incidents

    def _kernel(self) -> Conversation | None:
        """A kernel that has run the cells so far, unless time is up."""
        while time.monotonic() < self.deadline:
            if self.conversation:
                return self.conversation
            conversation = self.connect()
            language = conversation.greet(self.settings.startup_timeout)
            self.notebook.metadata.language_info = from_dict(language)
            self.recorder.reader.kc = conversation.kernel.client
            self.is_python = language.get("name") == "python"
            if self.is_python:
                code = f"exec({PREPARATION!r}, {{}})"
                conversation.execute(code, self.settings.startup_timeout, silent=True)
            for place, (code, timeout) in enumerate(self.history):
                try:
                    _check(conversation.execute(code, self._within_deadline(timeout))[0])
                except KernelLost:
                    del self.history[place]
                    break
            else:
                self.conversation = conversation
        return None

    def _within_deadline(self, timeout: float) -> float:
        return min(timeout, self.deadline - time.monotonic())

    def _run_cell(self, conversation: Conversation, cell: NotebookNode, index: int) -> None:
        choose = self.settings.timeout_func
        timeout = (choose(cell) if choose else self.settings.timeout) or -1
        timeout = timeout if timeout > 0 else math.inf
        is_test = self.is_python and is_grade(cell) and not is_solution(cell)
        code = witnessed(cell.source, index) if is_test else None
        allowed = self._within_deadline(timeout)
        reply, interrupted = conversation.execute(
            code or cell.source,
            allowed,
            self.recorder.take,
            user_expressions={"witness": WITNESS} if code else {},
        )
        if reply.get("status") != "ok":
            self.recorder.fail({"ename": "Error", "evalue": "", **reply})
        elif code and _witness(reply) != str(index):
            self._report(cell, "TestNotRunError", "was kept from running by earlier code")
        for output in cell.outputs:
            if code and output.output_type == "error":
                output.traceback = [WITNESS_LINE.sub("", f) for f in output.traceback]
        if interrupted:
            name = "CellTimeoutError" if allowed == timeout else OUT_OF_TIME
            self._report(cell, name, f"was stopped after {allowed:.0f} s")
        _check(reply)
        # A cell that never ends may still define things before it sticks.
        self.history.append((cell.source, max(1, allowed / 10) if interrupted else timeout))

    def _report(self, cell: NotebookNode, name: str, what: str) -> None:
        self.recorder.fail({"ename": name, "evalue": f"This cell {what}."})
        grade_id = cell.metadata.get("nbgrader", {}).get("grade_id")
        self.incidents.append(f"{f'cell {grade_id}' if grade_id else 'a cell'} {what}")


def _witness(reply: dict[str, Any]) -> str | None:
    found = reply.get("user_expressions", {}).get("witness", {})
    return found.get("data", {}).get("text/plain")


def _check(reply: dict[str, Any]) -> None:
    """Give up a kernel that still answers, but would fail the cells that follow."""
    if any(item.get("source") == "ask_exit" for item in reply.get("payload", [])):
        raise KernelLost("ended its kernel")
    if str(reply.get("ename")).endswith("MemoryError"):
        raise KernelLost("ran out of memory")
