"""Grade whatever is new or changed. Threads read, run and score; one alone writes."""

import json
import stat
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import rmtree

from fda_helpers.errors import UserError
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.gradebook import Ledger
from fda_helpers.instructor.grading.markup import harmless
from fda_helpers.instructor.grading.master import Master, masters
from fda_helpers.instructor.grading.records import State, Status, record, states
from fda_helpers.instructor.grading.reference import try_solutions
from fda_helpers.instructor.grading.scoring import Marks, grounds, marks_of
from fda_helpers.instructor.grading.steps import Steps
from fda_helpers.instructor.grading.submission import NeedsAttention, Reader, Submission
from fda_helpers.instructor.kernels.files import copy_files, supporting_files
from fda_helpers.instructor.kernels.runner import Runner
from fda_helpers.instructor.progress import with_progress
from fda_helpers.instructor.saving import save

TO_DO = (Status.NEW, Status.STALE, Status.BY_NBGRADER)
OUR_FAILURE = "grading it failed with"
HAS_A_MARK = (Status.GRADED, Status.STALE, Status.REGRADE_FAILED, Status.BY_NBGRADER)


@dataclass(frozen=True)
class Summary:
    states: dict[str, State]
    attempted: list[str]
    """The students whose work was looked at in this run."""
    unsound: list[str]
    """The tests that the instructor's own solutions fail."""


@dataclass(frozen=True)
class _Marked:
    submission: Submission
    notebooks: dict[str, NotebookNode]
    marks: dict[str, Marks]
    incidents: list[str]


def grade(
    course: Course,
    assignment: str,
    *,
    students: Sequence[str] = (),
    confined: bool = True,
    force: bool = False,
    discard_marks: bool = False,
) -> Summary:
    with course.lock():
        found = states(course, assignment)
        if not found:
            raise UserError(
                f"There is no work in {course.folder('submitted', assignment, '*')}: "
                "bring it in with `fda collect`."
            )
        if unknown := sorted(set(students) - found.keys()):
            raise UserError(f"{', '.join(unknown)} submitted nothing for {assignment}.")
        found = {s: state for s, state in found.items() if s in students or not students}
        due = [
            s
            for s, state in found.items()
            if force or state.status in TO_DO or state.problem.startswith(OUR_FAILURE)
        ]
        if not due:
            return Summary(found, [], [])
        given = masters(course, assignment)
        models = [n for master in given.values() for n in (master.source, master.full)]
        files = supporting_files(course.folder("source", assignment), course.config)
        with Runner(models, files, course.config, confined=confined) as runner:
            batch = _Batch(course, assignment, given, runner)
            trial = runner.pool.submit(
                try_solutions, given, batch.steps, runner, confined=confined, force=force
            )
            results = batch.grade({s: found[s] for s in due}, trial, discard_marks)
            found.update(with_progress(results, "Grading", len(due)))
        return Summary(found, due, trial.result())


class _Batch:
    def __init__(
        self, course: Course, assignment: str, given: dict[str, Master], runner: Runner
    ) -> None:
        self.course, self.assignment = course, assignment
        self.masters, self.runner = given, runner
        self.reader = Reader(course, assignment, given)
        self.steps = Steps(course, assignment)

    def grade(
        self, due: dict[str, State], trial: Future, discard_marks: bool
    ) -> Iterator[tuple[str, State]]:
        with self.course.gradebook() as book:
            full = {name: master.full for name, master in self.masters.items()}
            ledger = Ledger(book, self.assignment, full, discard_marks=discard_marks)
            for student, result in self.runner.each(self._attempt, self._announced(due)):
                trial.result()  # Nothing is written until the solutions have had their turn.
                state = replace(due[student], problem="", repairs=[], incidents=[])
                if not self.steps.converter.create_student and not ledger.knows(student):
                    result = "the student is not in the gradebook: add them, then use --force"
                if isinstance(result, str):
                    had_mark = state.status in HAS_A_MARK
                    status = Status.REGRADE_FAILED if had_mark else Status.NEEDS_ATTENTION
                    state = replace(state, status=status, problem=result)
                else:
                    self._save(student, result, ledger)
                    repairs, incidents = result.submission.repairs, result.incidents
                    state = State(Status.GRADED, state.inputs, "", repairs, incidents)
                record(self.course, self.assignment, student, state)
                yield student, state

    def _submitted(self, student: str) -> Path:
        return self.course.folder("submitted", self.assignment, student)

    def _announced(self, students: Iterable[str]) -> Iterator[str]:
        for student in students:
            self.steps.hook("pre", self._submitted(student))
            yield student

    def _attempt(self, student: str) -> _Marked | str:
        """The student's results, or why there are none."""
        try:
            return self._mark(student)
        except NeedsAttention as problem:
            return str(problem)
        except UserError:
            raise
        except Exception as error:  # One submission never stops the class.
            return f"{OUR_FAILURE} {error!r}, and the next run will try again"

    def _mark(self, student: str) -> _Marked:
        steps = self.steps
        submission = self.reader.read(self._submitted(student))
        prepared = [
            steps.apply(steps.before_running, notebook, student, name)
            for name, notebook in submission.notebooks.items()
        ]
        runs = dict(
            zip(submission.notebooks, self.runner.run(prepared, submission.files), strict=True)
        )
        marked = _Marked(submission, {}, {}, [i for run in runs.values() for i in run.incidents])
        for name, master in self.masters.items():
            notebook = runs[name].notebook if name in runs else deepcopy(master.full)
            notebook = steps.apply(steps.before_scoring, notebook, student, name)
            marked.marks[name] = marks_of(notebook, handed_in=name in runs)
            marked.notebooks[name] = steps.apply(steps.after_scoring, notebook, student, name)
            harmless(marked.notebooks[name])
        return marked

    def _save(self, student: str, marked: _Marked, ledger: Ledger) -> None:
        """Stopped anywhere in here, the record says that the mark is not to be relied on."""
        folder = self.course.folder("autograded", self.assignment, student)
        paths = {name: folder / f"{name}.ipynb" for name in marked.notebooks}
        changed = {name: _changed(paths[name], new) for name, new in marked.notebooks.items()}
        record(self.course, self.assignment, student, None)
        # Marks first: until the old notebooks go, a rerun can still tell what has changed.
        ledger.enter(student, marked.submission.timestamp, marked.marks, changed)

        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.iterdir():
            if old.is_dir() and not old.is_symlink():
                rmtree(str(old))
                continue
            _allow_changes(old)
            if old not in paths.values():
                old.unlink()
        copy_files(marked.submission.files, folder)
        for name, notebook in marked.notebooks.items():
            notebook = self.steps.apply(self.steps.after_saving, notebook, student, name)
            text = json.dumps(notebook, ensure_ascii=False)
            save(paths[name], text.encode(errors="replace"))
        self.steps.converter.set_permissions(self.assignment, student)
        self.steps.hook("post", self._submitted(student))


def _allow_changes(path: Path) -> None:
    """nbgrader makes these files read-only, and Windows then refuses to replace them."""
    with suppress(OSError):
        path.chmod(stat.S_IRUSR | stat.S_IWUSR | path.stat().st_mode)


def _changed(previous: Path, notebook: NotebookNode) -> set[str]:
    """The graded cells that a marker would no longer find as they were."""
    before = {}
    with suppress(OSError, ValueError):
        old = nbformat.v4.reads(previous.read_text(encoding="utf-8"))
        harmless(old)  # In case it was nbgrader that wrote it.
        before = grounds(old)
    return {name for name, now in grounds(notebook).items() if before.get(name) != now}
