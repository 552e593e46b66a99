"""Share notebooks out among kernels."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from jupyter_client.kernelspec import (
    NATIVE_KERNEL_NAME,
    KernelSpec,
    KernelSpecManager,
    NoSuchKernel,
)
from nbformat import NotebookNode
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from traitlets import TraitError
from traitlets.config import Config

from fda_helpers.errors import UserError
from fda_helpers.instructor.kernels.conversation import Conversation
from fda_helpers.instructor.kernels.execution import Execution
from fda_helpers.instructor.kernels.files import Files, copy_files, files_under
from fda_helpers.instructor.kernels.launch import ConfinedKernels, Kernel, OrdinaryKernels
from fda_helpers.instructor.kernels.settings import MEGABYTE, Grading
from fda_helpers.instructor.kernels.visibility import package_of

Job = TypeVar("Job")
Result = TypeVar("Result")

IMPORT = re.compile(r"^\s*(?:from (\w[\w.]*) )?import (?:\(([^)]*)\)|([\w., ]+))", re.M)
STEPS = ("source", "solution", "submitted", "autograded", "feedback")


@dataclass(frozen=True)
class Run:
    notebook: NotebookNode
    incidents: list[str]


def imports_of(notebooks: Iterable[NotebookNode]) -> list[str]:
    """The notebooks' import statements, one name to each."""
    statements: dict[str, None] = {}
    sources = {c.source: None for n in notebooks for c in n.cells if c.cell_type == "code"}
    for module, bracketed, plain in IMPORT.findall("\n".join(sources)):
        for name in re.findall(r"(?:^|,)\s*([A-Za-z_][\w.]*)", bracketed or plain):
            statements[f"from {module} import {name}" if module else f"import {name}"] = None
    return list(statements)


class Runner:
    """Kernels for notebooks like the given ones, which must be the instructor's own."""

    def __init__(
        self, models: Sequence[NotebookNode], files: Files, config: Config, *, confined: bool = True
    ) -> None:
        try:
            self.limits = Grading(config=config)
            self.settings = Execute(config=config)
        except TraitError as error:
            raise UserError(f"Mend nbgrader_config.py: {error}") from None
        self.specs = {name: _spec(name, config) for name in set(map(self._kernel_name, models))}
        self.stop = threading.Event()
        self.jobs = self.limits.jobs or _cores()
        self.pool = ThreadPoolExecutor(self.jobs)
        course = CourseDirectory(config=config)
        root = Path(course.root)
        private = [root, *(root / getattr(course, f"{s}_directory") for s in STEPS)]
        # A module beside the notebook comes before an installed one of the same name.
        local = {name.split("/")[0].removesuffix(".py") for name in files}
        imports = [s for s in imports_of(models) if package_of(s) not in local]
        self.kernels = (
            ConfinedKernels(imports, self.specs, private, self.limits)
            if confined
            else OrdinaryKernels()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self.pool.shutdown(cancel_futures=True)
        self.kernels.close()

    def each(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Result]]:
        """Each job with its result as it finishes, with only a few in hand at any time."""
        waiting = iter(jobs)
        running: dict[Future[Result], Job] = {}
        while True:
            for job in islice(waiting, 2 * self.jobs - len(running)):
                running[self.pool.submit(work, job)] = job
            if not running:
                return
            # With a timeout, since on Windows Ctrl-C cannot break an endless wait.
            for future in wait(running, 1, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def run(self, notebooks: Sequence[NotebookNode], files: Files) -> list[Run]:
        """Run one submission's notebooks. Each finds the files as the last one left them."""
        self.kernels.check()
        usual = self.settings.timeout if (self.settings.timeout or 0) > 0 else 180
        deadline = time.monotonic() + (self.limits.total_timeout or 20 * usual)
        runs: list[Run] = []
        with ExitStack() as folders:
            kernel = None
            for notebook in notebooks:
                if kernel:
                    kernel.kill()
                    # Out here a link leads to the real file system, and a sparse file fills up.
                    if not kernel.folder.is_symlink():
                        left = dict(files_under(kernel.folder))
                        room = _size(files) + self.limits.disk_mb * MEGABYTE
                        files = left if _size(left) <= room else files
                run, kernel = self._run_one(notebook, files, deadline, folders)
                runs.append(run)
        # Kernels die with their parent, and that must not be taken for the student's doing.
        self.kernels.check()
        return runs

    def _run_one(
        self, notebook: NotebookNode, files: Files, deadline: float, folders: ExitStack
    ) -> tuple[Run, Kernel | None]:
        name = self._kernel_name(notebook)
        current = folders.enter_context(ExitStack())
        kernel = None

        def connect() -> Conversation:
            nonlocal kernel
            current.close()
            kernel = self.kernels.start(name, self.specs[name], _size(files))
            current.callback(kernel.discard)
            copy_files(files, kernel.folder)
            conversation = Conversation(kernel, self.stop)
            current.callback(conversation.close)
            return conversation

        execution = Execution(notebook, connect, self.settings, deadline)
        execution.run()
        return Run(execution.notebook, execution.incidents), kernel

    def _kernel_name(self, notebook: NotebookNode) -> str:
        named = notebook.metadata.get("kernelspec", {}).get("name")
        name = self.settings.kernel_name or named or "python"
        return NATIVE_KERNEL_NAME if name == "python" else name


def _spec(name: str, config: Config) -> KernelSpec:
    try:
        return KernelSpecManager(config=config).get_kernel_spec(name)
    except NoSuchKernel:
        raise UserError(
            f"The notebook asks for the kernel {name!r}, which is not installed: install "
            "it, or set c.Execute.kernel_name in nbgrader_config.py."
        ) from None


def _size(files: Files) -> int:
    return sum(path.stat().st_size + 4096 for path in files.values())


def _cores() -> int:
    with suppress(AttributeError):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
