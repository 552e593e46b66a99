"""Run notebooks in real kernels: confined, within limits, and on every core.

The warm parent imports this package too, so its top level loads nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbformat import NotebookNode
    from traitlets.config import Config


def run_notebooks(
    notebooks: Sequence[NotebookNode], files: Path, config: Config, *, confined: bool = True
) -> Iterator[NotebookNode]:
    """Executed copies of the notebooks, in order. An error does not stop a notebook.

    Each runs in a fresh scratch folder that holds what `files` does, except notebooks.
    """
    from fda_helpers.instructor.kernels.files import supporting_files
    from fda_helpers.instructor.kernels.runner import Runner

    if not notebooks:
        return
    data = supporting_files(files, config)
    with Runner(notebooks, data, config, confined=confined) as runner:
        early = {}
        due = 0
        for index, (run,) in runner.each(
            lambda index: runner.run([notebooks[index]], data), range(len(notebooks))
        ):
            early[index] = run.notebook
            while due in early:
                yield early.pop(due)
                due += 1


@cache
def can_confine() -> bool:
    """Whether this system lets kernels be confined, found by trying."""
    from traitlets.config import Config

    from fda_helpers.instructor.kernels.launch import KernelFailure
    from fda_helpers.instructor.kernels.runner import Runner

    try:
        with Runner([], {}, Config()) as runner:
            runner.kernels.check()
    except KernelFailure:
        return False
    return True
